//! `Option`: for an optional, or for a pointer that may be null.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Needs, Passing, Shortcut, Way};
use crate::rust::{Known, RustType};

pub(crate) struct Optional {
    pub cpp: String,
    pub inner: Way,
    pub absence: Absence,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Absence {
    /// `std::optional`.
    Standard,
    /// A library's own optional.
    Custom,
    /// The inner passing is of the pointer itself.
    Null,
    /// The inner passing is of what the pointer points to.
    Pointer,
}

impl Passing for Optional {
    fn parameter(&self) -> RustType {
        Known::Option.of(self.inner.parameter())
    }

    fn result(&self) -> RustType {
        Known::Option.of(self.inner.result())
    }

    fn wire_in(&self) -> TokenStream {
        let inner = self.inner.wire_in();
        quote!(abi::Maybe<#inner>)
    }

    fn wire_out(&self) -> TokenStream {
        let inner = self.inner.wire_out();
        quote!(abi::Maybe<#inner>)
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        let borrow = if self.sent().has(Needs::MUTABLE) { quote!(as_mut) } else { quote!(as_ref) };
        let inner = self.inner.lower(&quote!((*item)));
        quote!(abi::Maybe::of(#place.#borrow().map(|item| #inner)))
    }

    fn lift(&self, wire: &TokenStream) -> TokenStream {
        let inner = self.inner.lift(&quote!(wire));
        if self.inner.is_its_wire() { quote!(#wire.take()) } else { quote!(#wire.take().map(|wire| #inner)) }
    }

    fn shortcut(&self) -> Option<Shortcut> {
        self.inner.shortcut().map(Box::new).map(Shortcut::Maybe)
    }

    fn codec(&self) -> String {
        let (cpp, inner) = (&self.cpp, self.inner.codec());
        match self.absence {
            Absence::Standard => format!("tenon::StdOptional<{cpp}, {inner}>"),
            Absence::Custom => format!("tenon::Optional<{cpp}, {inner}>"),
            Absence::Pointer => format!("tenon::Addressed<{cpp}, {inner}>"),
            Absence::Null => format!("tenon::Optional<{cpp}, {inner}, false>"),
        }
    }

    fn sent(&self) -> Needs {
        self.inner.sent() | (Needs::SCRATCH | Needs::THROWS).when(self.absence == Absence::Pointer)
    }

    fn received(&self) -> Needs {
        self.inner.received()
    }
}
