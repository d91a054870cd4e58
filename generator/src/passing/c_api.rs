//! What a C function takes and gives, where that is not simply its own wire.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::{Needs, Passing, Way};
use crate::rust::{Known, Life, RustType};

/// A Rust type that the preset puts in place of a typedef, and that converts both ways with `From`.
pub(crate) struct StandIn {
    pub rust: RustType,
    pub inner: Way,
}

impl Passing for StandIn {
    fn parameter(&self) -> RustType {
        self.rust.clone()
    }

    fn wire_in(&self) -> TokenStream {
        self.inner.wire_in()
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        quote!(#place.into())
    }

    fn lift(&self, wire: &TokenStream) -> TokenStream {
        quote!(#wire.into())
    }

    fn codec(&self) -> String {
        self.inner.codec()
    }

    /// Such a typedef is mostly an address in disguise.
    fn sent(&self) -> Needs {
        Needs::RAW
    }
}

/// A `const char*` result that lasts for ever, or null.
pub(crate) struct StaticText;

impl Passing for StaticText {
    fn parameter(&self) -> RustType {
        Known::Option.of(RustType::from(Known::CStr).shared(Life::Static))
    }

    fn wire_in(&self) -> TokenStream {
        quote!(Raw)
    }

    fn lower(&self, _: &TokenStream) -> TokenStream {
        unreachable!("it is only ever a result")
    }

    fn lift(&self, wire: &TokenStream) -> TokenStream {
        quote!(abi::static_text(#wire))
    }

    fn codec(&self) -> String {
        "tenon::Pointer<const char>".into()
    }
}

/// A status that may say that work has not ended yet. Its function returns a `Result`, for the codes that are errors.
pub(crate) struct Progress {
    pub code: Way,
    pub pending: i128,
}

impl Passing for Progress {
    fn parameter(&self) -> RustType {
        Known::Poll.of(RustType::UNIT)
    }

    fn wire_in(&self) -> TokenStream {
        self.code.wire_in()
    }

    fn lower(&self, _: &TokenStream) -> TokenStream {
        unreachable!("it is only ever a result")
    }

    fn lift(&self, wire: &TokenStream) -> TokenStream {
        let pending = Literal::i128_unsuffixed(self.pending);
        quote!(abi::Code::poll(#wire, #pending)?)
    }

    fn codec(&self) -> String {
        self.code.codec()
    }
}
