//! A parameter that takes whatever converts to its type, as `c"text"` does to `Option<&CStr>`.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::{Needs, OnFailure, Passing, Way};
use crate::rust::{RustType, Trait};

pub(crate) struct Converted {
    pub inner: Way,
}

impl Passing for Converted {
    fn parameter(&self) -> RustType {
        Trait::Into.of(self.inner.parameter())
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
        self.inner.sent()
    }

    fn binds_mut(&self) -> bool {
        false
    }

    fn prepare(&self, name: &Ident, _: OnFailure) -> TokenStream {
        let (inner, mutable) = (self.inner.parameter(), self.inner.binds_mut().then(|| quote!(mut)));
        quote!(let #mutable #name: #inner = #name.into();)
    }
}
