//! An object whose context the result borrows, so that the result may outlive the object itself.

use proc_macro2::TokenStream;
use quote::quote;

use super::Passing;
use crate::rust::{RustType, Trait};

pub(crate) struct Within {
    pub rust: RustType,
    /// The class, with its `const`.
    pub cpp: String,
}

impl Passing for Within {
    fn parameter(&self) -> RustType {
        Trait::Within.of(self.rust.clone())
    }

    fn wire_in(&self) -> TokenStream {
        quote!(Raw)
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        quote!(abi::Within::address(&#place))
    }

    fn codec(&self) -> String {
        format!("tenon::Ref<{}>", self.cpp)
    }
}
