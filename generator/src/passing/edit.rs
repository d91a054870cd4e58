//! A result that is a writable reference to a string or a container, of which Rust gets a copy.

use proc_macro2::TokenStream;
use quote::quote;

use super::{InOut, Needs, Passing, Way};
use crate::rust::{Known, Life, RustType};

/// The copy is written back.
pub(crate) struct Edit {
    pub copy: InOut,
    pub life: Life,
}

/// The copy cannot be changed.
pub(crate) struct Snapshot(pub Way);

impl Passing for Edit {
    fn parameter(&self) -> RustType {
        Known::Edit.of(self.copy.inner.result().reference(self.life, true))
    }

    fn wire_in(&self) -> TokenStream {
        self.copy.wire_out()
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        self.copy.inner.lower(place)
    }

    fn lift(&self, wire: &TokenStream) -> TokenStream {
        let (inner, edited) = (&self.copy.inner, self.lower(&quote!((*value))));
        let (value, arena) = (inner.lift(&quote!(wire)), inner.sent().arena());
        quote!({
            let abi::Pair(wire, original) = #wire;
            abi::edit(#value, original, |original, value| { #arena original.store(#edited) })
        })
    }

    fn codec(&self) -> String {
        self.copy.codec()
    }

    fn received(&self) -> Needs {
        self.copy.inner.received()
    }
}

impl Passing for Snapshot {
    fn parameter(&self) -> RustType {
        Known::Snapshot.of(self.0.result())
    }

    fn wire_in(&self) -> TokenStream {
        self.0.wire_out()
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        self.0.lower(place)
    }

    fn lift(&self, wire: &TokenStream) -> TokenStream {
        let value = self.0.lift(wire);
        quote!(abi::snapshot(#value))
    }

    fn codec(&self) -> String {
        self.0.codec()
    }

    fn received(&self) -> Needs {
        self.0.received()
    }
}
