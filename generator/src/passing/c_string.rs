//! A `const char*` or a `const wchar_t*` that is not null.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::ext::IdentExt;

use super::{Needs, OnFailure, Passing};
use crate::model::Scalar;
use crate::rust::{Known, Life, RustType};

/// The very bytes that the other side has.
pub(crate) struct CStrRef {
    pub life: Life,
}

impl Passing for CStrRef {
    fn parameter(&self) -> RustType {
        RustType::from(Known::CStr).shared(self.life)
    }

    fn wire_in(&self) -> TokenStream {
        quote!(Raw)
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        quote!(abi::address(#place))
    }

    fn lift(&self, wire: &TokenStream) -> TokenStream {
        quote!(abi::c_str(#wire))
    }

    fn codec(&self) -> String {
        "tenon::Pointer<const char>".into()
    }
}

/// A copy: sent from any bytes, to which Rust adds the NUL, and received as an owned string.
pub(crate) struct CStringCopy;

impl Passing for CStringCopy {
    fn parameter(&self) -> RustType {
        RustType::any_bytes()
    }

    fn result(&self) -> RustType {
        Known::CString.into()
    }

    fn wire_in(&self) -> TokenStream {
        quote!(Raw)
    }

    fn wire_out(&self) -> TokenStream {
        quote!(abi::Span)
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        quote!(abi::address(#place.as_c_str()))
    }

    fn lift(&self, wire: &TokenStream) -> TokenStream {
        quote!(abi::c_string(#wire))
    }

    fn codec(&self) -> String {
        "tenon::CTextCopy".into()
    }

    fn received(&self) -> Needs {
        Needs::ALLOCATE | Needs::THROWS
    }

    fn prepare(&self, name: &Ident, failure: OnFailure) -> TokenStream {
        let label = name.unraw().to_string();
        let text = failure.unwrap(&quote!(abi::CText::new(#name.as_ref(), #label)));
        quote!(let #name = #text;)
    }
}

/// A copy of a string of wider units, to which the shim adds the NUL.
pub(crate) struct WideString {
    pub unit: Scalar,
}

impl Passing for WideString {
    fn parameter(&self) -> RustType {
        RustType::from(self.unit).slice().shared(Life::Elided)
    }

    fn result(&self) -> RustType {
        Known::Vec.of(self.unit.into())
    }

    fn wire_in(&self) -> TokenStream {
        quote!(abi::Span)
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        quote!(abi::Span::non_null(#place))
    }

    fn lift(&self, wire: &TokenStream) -> TokenStream {
        quote!(#wire.into_vec())
    }

    fn codec(&self) -> String {
        format!("tenon::Terminated<{}>", self.unit.spelling())
    }

    fn sent(&self) -> Needs {
        Needs::THROWS
    }

    fn received(&self) -> Needs {
        Needs::ALLOCATE | Needs::THROWS
    }

    fn argument(&self, name: &str) -> String {
        format!("{name}.text().c_str()")
    }
}
