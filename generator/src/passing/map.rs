//! `std::map` and `std::unordered_map`, as Rust's own maps, copied each way.

use proc_macro2::TokenStream;
use quote::quote;

use super::tuple::{chain, link};
use super::{Needs, Passing, Tuple};
use crate::rust::{Known, Life, RustType};

pub(crate) struct Map {
    pub cpp: String,
    pub rust: Known,
    /// The key and the value, as they are received.
    pub entry: Tuple,
}

impl Passing for Map {
    fn parameter(&self) -> RustType {
        let map = self.result();
        if self.sent().has(Needs::MUTABLE) { map } else { map.shared(Life::Elided) }
    }

    fn result(&self) -> RustType {
        RustType::Known(self.rust, self.entry.items.iter().map(|part| part.result()).collect())
    }

    fn wire_in(&self) -> TokenStream {
        quote!(abi::Span)
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        let each = if self.sent().has(Needs::MUTABLE) { quote!(iter_mut) } else { quote!(iter) };
        let wire = chain(
            self.entry.items.iter().zip([quote!((*key)), quote!((*item))]).map(|(part, place)| part.lower(&place)),
        );
        quote!(abi::Span::collect(&arena, #place.#each().map(|(key, item)| #wire)))
    }

    fn lift(&self, wire: &TokenStream) -> TokenStream {
        let parts = self.entry.items.iter().enumerate().map(|(index, part)| part.lift(&link(index)));
        let (each, whole) = (self.entry.wire_out(), self.result());
        quote!(#wire.into_vec::<#each>().into_iter().map(|wire| (#(#parts),*)).collect::<#whole>())
    }

    fn codec(&self) -> String {
        format!("tenon::List<{}, {}>", self.cpp, self.entry.codec())
    }

    fn sent(&self) -> Needs {
        self.entry.sent() | Needs::ARENA | Needs::THROWS
    }

    fn received(&self) -> Needs {
        self.entry.received() | Needs::ALLOCATE | Needs::THROWS
    }
}
