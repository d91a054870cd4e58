//! `std::variant`, as one of the runtime's `VariantN`. The wire has an option for each alternative.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::tuple::{chain, chain_type, codecs, link};
use super::{Needs, Passing, Way};
use crate::rust::{Known, RustType};

pub(crate) struct Variant {
    pub cpp: String,
    pub cases: Vec<Way>,
}

impl Variant {
    /// The runtime has an enum for each number up to this.
    pub const MOST_CASES: usize = 12;

    fn name(&self) -> Ident {
        format_ident!("Variant{}", self.cases.len())
    }
}

impl Passing for Variant {
    fn parameter(&self) -> RustType {
        RustType::Known(Known::Variant, self.cases.iter().map(|case| case.parameter()).collect())
    }

    fn result(&self) -> RustType {
        RustType::Known(Known::Variant, self.cases.iter().map(|case| case.result()).collect())
    }

    fn wire_in(&self) -> TokenStream {
        chain_type(self.cases.iter().map(|case| case.wire_in()).map(|wire| quote!(abi::Maybe<#wire>)))
    }

    fn wire_out(&self) -> TokenStream {
        chain_type(self.cases.iter().map(|case| case.wire_out()).map(|wire| quote!(abi::Maybe<#wire>)))
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        let (name, mutable) = (self.name(), self.sent().has(Needs::MUTABLE).then(|| quote!(mut)));
        chain(self.cases.iter().enumerate().map(|(index, case)| {
            let (label, wire) = (format_ident!("V{index}"), case.lower(&quote!((*item))));
            quote!(abi::Maybe::of(if let abi::#name::#label(item) = &#mutable #place { Some(#wire) } else { None }))
        }))
    }

    fn lift(&self, wire: &TokenStream) -> TokenStream {
        let name = self.name();
        let cases = self.cases.iter().enumerate().map(|(index, case)| {
            let (label, slot, value) = (format_ident!("V{index}"), link(index), case.lift(&quote!(wire)));
            quote!(if let Some(wire) = #slot.take() { abi::#name::#label(#value) })
        });
        quote!({ let wire = #wire; #(#cases else)* { unreachable!("the shim refuses an empty variant") } })
    }

    fn codec(&self) -> String {
        format!("tenon::Variant<{}{}>", self.cpp, codecs(&self.cases))
    }

    fn sent(&self) -> Needs {
        Needs::all(self.cases.iter().map(|case| case.sent()))
    }

    fn received(&self) -> Needs {
        Needs::all(self.cases.iter().map(|case| case.received())) | Needs::THROWS
    }
}
