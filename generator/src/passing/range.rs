//! An object with `begin()` and `end()`, received as an iterator.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Needs, Passing, Way};
use crate::rust::{RustType, Trait};

pub(crate) struct Range {
    pub cpp: String,
    pub item: Way,
}

impl Passing for Range {
    fn parameter(&self) -> RustType {
        Trait::Iterator.of(self.item.result())
    }

    fn wire_in(&self) -> TokenStream {
        quote!(abi::Invocable)
    }

    fn lower(&self, _: &TokenStream) -> TokenStream {
        unreachable!("a range is only ever a result")
    }

    fn lift(&self, wire: &TokenStream) -> TokenStream {
        let (each, item) = (self.item.wire_out(), self.item.lift(&quote!(wire)));
        quote!({
            let cursor = #wire;
            ::core::iter::from_fn(move || abi::raise(cursor.invoke::<(), abi::Maybe<#each>>(())).take().map(|wire| #item))
        })
    }

    fn codec(&self) -> String {
        format!("tenon::Range<{}, {}>", self.cpp, self.item.codec())
    }

    fn received(&self) -> Needs {
        Needs::THROWS
    }
}
