//! A pointer and the length after it, as one slice.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Needs, Passing, Way};
use crate::rust::{Life, RustType};

pub(crate) struct PointerAndLength {
    /// `None` for bytes.
    pub item: Option<RustType>,
    pub pointer_cpp: String,
    pub length_cpp: String,
    pub life: Life,
}

impl Passing for PointerAndLength {
    fn parameter(&self) -> RustType {
        match (&self.item, self.life) {
            (None, Life::Elided) => RustType::any_bytes(),
            (None, life) => RustType::any_bytes().shared(life),
            (Some(item), life) => item.clone().slice().shared(life),
        }
    }

    fn wire_in(&self) -> TokenStream {
        quote!(abi::Span)
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        if self.item.is_some() { quote!(abi::Span::non_null(#place)) } else { quote!(abi::bytes(&#place)) }
    }

    fn codec(&self) -> String {
        "tenon::Span".into()
    }

    fn sent(&self) -> Needs {
        Needs::THROWS
    }

    fn argument(&self, name: &str) -> String {
        // An empty Rust slice has an address that C++ must not read, even to look for a NUL.
        let data = if self.item.is_some() { format!("{name}.data") } else { format!("tenon::readable({name})") };
        format!("static_cast<{}>({data}), tenon::length<{}>({name}.size)", self.pointer_cpp, self.length_cpp)
    }
}

/// The same for objects that Rust cannot lay side by side, so that the shim copies them into a vector.
pub(crate) struct CopiesAndLength {
    pub list: Way,
    pub length_cpp: String,
}

impl Passing for CopiesAndLength {
    fn parameter(&self) -> RustType {
        self.list.parameter()
    }

    fn wire_in(&self) -> TokenStream {
        self.list.wire_in()
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        self.list.lower(place)
    }

    fn codec(&self) -> String {
        self.list.codec()
    }

    fn sent(&self) -> Needs {
        self.list.sent()
    }

    fn declare(&self, name: &str) -> Option<String> {
        Some(format!("const auto {name}_local = {};", self.list.argument(name)))
    }

    fn argument(&self, name: &str) -> String {
        format!("{name}_local.data(), tenon::length<{}>({name}_local.size())", self.length_cpp)
    }

    fn in_place(&self, name: &str) -> Option<String> {
        Some(format!("{name}_local"))
    }
}
