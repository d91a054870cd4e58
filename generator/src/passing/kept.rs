//! An argument whose C++ value is moved to the shim's `scratch`, which the result may then take over.

use proc_macro2::{Ident, TokenStream};

use super::{Needs, OnFailure, Passing, Way};

pub(crate) struct Kept {
    pub inner: Way,
    /// C++ that stands before and after the kept value, to make the argument.
    pub around: (&'static str, &'static str),
}

impl Passing for Kept {
    fn parameter(&self) -> TokenStream {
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
        format!("{}scratch.keep({}){}", self.around.0, self.inner.argument(name), self.around.1)
    }
}
