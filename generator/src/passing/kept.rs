//! An argument whose C++ value is moved to the shim's `scratch`, which the result may then take over.

use proc_macro2::{Ident, TokenStream};

use super::{Needs, OnFailure, Passing, Way};
use crate::rust::RustType;

pub(crate) struct Kept {
    pub inner: Way,
    pub passed_as: PassedAs,
}

/// How the argument is made from the kept value.
#[derive(Clone, Copy)]
pub(crate) enum PassedAs {
    Itself,
    Moved,
    Address,
    /// The value is a pointer, and the argument is what it points to.
    Pointee,
    /// The value is a smart pointer, and the argument is its raw one.
    RawPointer,
}

impl Passing for Kept {
    fn parameter(&self) -> RustType {
        self.inner.parameter()
    }

    fn wire_in(&self) -> TokenStream {
        self.inner.wire_in()
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        self.inner.lower(place)
    }

    fn codec(&self) -> String {
        self.inner.codec()
    }

    fn sent(&self) -> Needs {
        self.inner.sent() | Needs::SCRATCH | Needs::THROWS
    }

    fn generics(&self) -> Option<TokenStream> {
        self.inner.generics()
    }

    fn binds_mut(&self) -> bool {
        self.inner.binds_mut()
    }

    fn prepare(&self, name: &Ident, failure: OnFailure) -> TokenStream {
        self.inner.prepare(name, failure)
    }

    fn argument(&self, name: &str) -> String {
        let kept = format!("scratch.keep({})", self.inner.argument(name));
        match self.passed_as {
            PassedAs::Itself => kept,
            PassedAs::Moved => format!("std::move({kept})"),
            PassedAs::Address => format!("std::addressof({kept})"),
            PassedAs::Pointee => format!("*{kept}"),
            PassedAs::RawPointer => format!("{kept}.get()"),
        }
    }
}
