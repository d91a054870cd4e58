//! A `const T&` that the shim makes from whatever C++ converts to a `T`.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::{Needs, OnFailure, Passing};
use crate::rust::{RustType, Trait};

pub(crate) struct Implicit {
    pub rust: RustType,
    pub cpp: String,
}

fn staged(name: &impl ToString) -> Ident {
    format_ident!("_{}_staged", name.to_string().trim_start_matches("r#"))
}

impl Passing for Implicit {
    fn parameter(&self) -> RustType {
        Trait::Convert.of(self.rust.clone())
    }

    fn wire_in(&self) -> TokenStream {
        quote!(Raw)
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        let staged = staged(place);
        quote!(abi::address(&#staged))
    }

    fn codec(&self) -> String {
        format!("tenon::Converted<{}>", self.cpp)
    }

    /// An output is copied back after the result has been stored.
    fn sent(&self) -> Needs {
        Needs::THROWS | Needs::ALLOCATE
    }

    fn binds_mut(&self) -> bool {
        true
    }

    fn prepare(&self, name: &Ident, failure: OnFailure) -> TokenStream {
        let staged = staged(name);
        let stage = failure.unwrap(&quote!(abi::Convert::stage(&mut #name, &#staged)));
        quote!(let #staged = abi::Conversion::new(); #stage;)
    }

    fn restore(&self, name: &Ident) -> TokenStream {
        let staged = staged(name);
        quote!(abi::Convert::restore(&mut #name, &#staged);)
    }

    fn declare(&self, name: &str) -> Option<String> {
        Some(format!("auto {name}_local = {name}.local();"))
    }

    fn argument(&self, name: &str) -> String {
        format!("{name}_local.get()")
    }
}
