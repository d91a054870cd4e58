//! `std::pair` and `std::tuple`, and the chain of pairs that carries any fixed number of wires.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Needs, Passing, Way};
use crate::rust::RustType;

pub(super) fn chain_type(wires: impl DoubleEndedIterator<Item = TokenStream>) -> TokenStream {
    wires.rfold(quote!(abi::End), |rest, wire| quote!(abi::Pair<#wire, #rest>))
}

pub(super) fn chain(wires: impl DoubleEndedIterator<Item = TokenStream>) -> TokenStream {
    wires.rfold(quote!(abi::END), |rest, wire| quote!(abi::Pair(#wire, #rest)))
}

/// The place of one wire in a chain called `wire`.
pub(super) fn link(index: usize) -> TokenStream {
    let (first, rest) = (syn::Index::from(0), vec![syn::Index::from(1); index]);
    quote!(wire #(.#rest)* .#first)
}

/// Each codec, with a comma before it.
pub(super) fn codecs(items: &[Way]) -> String {
    items.iter().map(|item| format!(", {}", item.codec())).collect()
}

pub(crate) struct Tuple {
    pub cpp: String,
    pub items: Vec<Way>,
}

impl Passing for Tuple {
    fn parameter(&self) -> RustType {
        RustType::Tuple(self.items.iter().map(|item| item.parameter()).collect())
    }

    fn result(&self) -> RustType {
        RustType::Tuple(self.items.iter().map(|item| item.result()).collect())
    }

    fn wire_in(&self) -> TokenStream {
        chain_type(self.items.iter().map(|item| item.wire_in()))
    }

    fn wire_out(&self) -> TokenStream {
        chain_type(self.items.iter().map(|item| item.wire_out()))
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        chain(self.items.iter().enumerate().map(|(index, item)| {
            let index = syn::Index::from(index);
            item.lower(&quote!(#place.#index))
        }))
    }

    fn lift(&self, wire: &TokenStream) -> TokenStream {
        let items = self.items.iter().enumerate().map(|(index, item)| item.lift(&link(index)));
        quote!({ let wire = #wire; (#(#items,)*) })
    }

    fn codec(&self) -> String {
        format!("tenon::Tuple<{}{}>", self.cpp, codecs(&self.items))
    }

    fn sent(&self) -> Needs {
        Needs::all(self.items.iter().map(|item| item.sent()))
    }

    fn received(&self) -> Needs {
        Needs::all(self.items.iter().map(|item| item.received()))
    }
}
