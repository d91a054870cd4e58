//! Values that are their own wire: numbers, enums and raw pointers. And the value that is nothing.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::{Needs, Passing, Shortcut};
use crate::rust::{Known, RustType};

pub(crate) struct Plain {
    pub rust: RustType,
    pub cpp: String,
    pub raw: bool,
}

impl Plain {
    /// The address of a C++ type that Rust need not know.
    pub fn address(cpp: &str) -> Self {
        Self { rust: Known::Raw.into(), cpp: format!("{cpp}*"), raw: true }
    }

    /// An owner of any class, as the runtime sees it.
    pub fn owned_wire() -> Self {
        Self { rust: Known::OwnedWire.into(), cpp: "tenon::OwnedWire".into(), raw: false }
    }
}

impl Passing for Plain {
    fn parameter(&self) -> RustType {
        self.rust.clone()
    }

    fn wire_in(&self) -> TokenStream {
        self.rust.to_token_stream()
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        place.clone()
    }

    fn shortcut(&self) -> Option<Shortcut> {
        Some(Shortcut::Itself)
    }

    fn codec(&self) -> String {
        format!("tenon::Plain<{}>", self.cpp)
    }

    fn sent(&self) -> Needs {
        Needs::RAW.when(self.raw)
    }

    fn is_its_wire(&self) -> bool {
        true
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
    fn parameter(&self) -> RustType {
        RustType::UNIT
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
