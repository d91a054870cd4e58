//! What a Rust function does with an error.

use proc_macro2::TokenStream;
use quote::quote;

use crate::rust::RustType;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum OnFailure {
    Return,
    Panic,
}

impl OnFailure {
    /// The value of a `Result`.
    pub fn unwrap(self, result: &TokenStream) -> TokenStream {
        match self {
            Self::Return => quote!(#result?),
            Self::Panic => quote!(abi::raise(#result)),
        }
    }

    pub fn wrap_type(self, ty: RustType) -> RustType {
        match self {
            Self::Return => ty.or_error(),
            Self::Panic => ty,
        }
    }
}
