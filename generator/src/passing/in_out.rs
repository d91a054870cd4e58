//! A string or a container that the callee may change. It is copied in, and copied back.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::{Arrival, Needs, OnFailure, Passing, Way};
use crate::rust::{Life, RustType};

pub(crate) struct InOut {
    pub cpp: String,
    /// How the value is received.
    pub inner: Way,
    pub pointer: bool,
}

fn back(name: &impl quote::IdentFragment) -> Ident {
    format_ident!("_{}_back", name)
}

impl Passing for InOut {
    fn parameter(&self) -> RustType {
        self.inner.result().reference(Life::Elided, true)
    }

    fn wire_in(&self) -> TokenStream {
        let inner = self.inner.wire_in();
        quote!(abi::Pair<#inner, Raw>)
    }

    fn wire_out(&self) -> TokenStream {
        let inner = self.inner.wire_out();
        quote!(abi::Pair<#inner, abi::Lent>)
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        let (inner, back) = (self.inner.lower(&quote!((*#place))), back(&place.to_string().trim_start_matches("r#")));
        quote!(abi::Pair(#inner, abi::address_mut(&mut #back)))
    }

    fn codec(&self) -> String {
        let moves = if self.inner.sent().has(Needs::MUTABLE) { ", true" } else { "" };
        format!("tenon::InOut<{}, {}{moves}>", self.cpp, self.inner.codec())
    }

    fn sent(&self) -> Needs {
        self.inner.sent() | Needs::ALLOCATE | Needs::THROWS
    }

    fn received(&self) -> Needs {
        self.inner.received() | self.inner.sent()
    }

    fn binds_mut(&self) -> bool {
        false
    }

    fn prepare(&self, name: &Ident, _: OnFailure) -> TokenStream {
        let (back, wire) = (back(name), self.inner.wire_out());
        quote!(let mut #back = abi::Maybe::<#wire>::of(None);)
    }

    fn restore(&self, name: &Ident) -> TokenStream {
        let (back, value) = (back(name), self.inner.lift(&quote!(wire)));
        quote!(if let Some(wire) = #back.take() { *#name = #value; })
    }

    fn declare(&self, name: &str) -> Option<String> {
        let scratch = if self.sent().has(Needs::SCRATCH) { ", &scratch" } else { "" };
        Some(format!("auto {name}_local = {name}.local(allocate{scratch});"))
    }

    fn argument(&self, name: &str) -> String {
        format!("{}{name}_local.get()", if self.pointer { "&" } else { "" })
    }

    fn in_place(&self, name: &str) -> Option<String> {
        Some(format!("({})", self.argument(name)))
    }

    fn arrive(&self, name: &Ident, wire: &TokenStream) -> Arrival {
        let back = back(name);
        let (value, edited) = (self.inner.lift(&quote!(#name)), self.inner.lower(&quote!(#name)));
        Arrival {
            before: quote!(let abi::Pair(#name, #back) = #wire; let mut #name = #value;),
            argument: quote!(&mut #name),
            after: quote!(#back.store(#edited)?;),
        }
    }
}
