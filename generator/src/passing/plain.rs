//! Values that are their own wire: numbers, enums and raw pointers. And the value that is nothing.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Needs, Passing};

pub(crate) struct Plain {
    pub rust: TokenStream,
    pub cpp: String,
    pub raw: bool,
}

impl Passing for Plain {
    fn parameter(&self) -> TokenStream {
        self.rust.clone()
    }

    fn wire_in(&self) -> TokenStream {
        self.rust.clone()
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        place.clone()
    }

    fn codec(&self) -> String {
        format!("tenon::Plain<{}>", self.cpp)
    }

    fn sent(&self) -> Needs {
        Needs::RAW.when(self.raw)
    }

    fn is_returnable(&self) -> bool {
        true
    }

    fn store(&self, out: &str, value: &str) -> String {
        format!("*{out} = {value};")
    }
}

/// `void` or `std::monostate`.
pub(crate) struct Nothing {
    pub cpp: String,
}

impl Passing for Nothing {
    fn parameter(&self) -> TokenStream {
        quote!(())
    }

    fn wire_in(&self) -> TokenStream {
        quote!(abi::End)
    }

    fn lower(&self, _: &TokenStream) -> TokenStream {
        quote!(abi::END)
    }

    fn lift(&self, _: &TokenStream) -> TokenStream {
        quote!(())
    }

    fn codec(&self) -> String {
        format!("tenon::Nothing<{}>", self.cpp)
    }
}
