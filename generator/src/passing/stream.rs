//! `std::ostream` and `std::istream`, over Rust's `Write` and `BufRead`.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::{Needs, OnFailure, Passing};
use crate::rust::{Known, Life, RustType};

pub(crate) struct Stream {
    pub writes: bool,
    pub pointer: bool,
}

impl Passing for Stream {
    fn parameter(&self) -> RustType {
        RustType::from(if self.writes { Known::DynWrite } else { Known::DynBufRead }).reference(Life::Elided, true)
    }

    fn wire_in(&self) -> TokenStream {
        quote!(Raw)
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        quote!(#place.address())
    }

    fn codec(&self) -> String {
        if self.writes { "tenon::Writer" } else { "tenon::Reader" }.into()
    }

    fn sent(&self) -> Needs {
        Needs::THROWS
    }

    fn prepare(&self, name: &Ident, _: OnFailure) -> TokenStream {
        if self.writes {
            quote!(let mut #name = abi::Writer::new(#name);)
        } else {
            quote!(let mut #name = abi::Reader::new(#name);)
        }
    }

    fn outcome(&self, name: &Ident) -> Option<TokenStream> {
        Some(quote!(#name.finish()))
    }

    fn declare(&self, name: &str) -> Option<String> {
        Some(format!("auto {name}_local = {name}.local();"))
    }

    fn argument(&self, name: &str) -> String {
        format!("{}{name}_local.get()", if self.pointer { "&" } else { "" })
    }

    fn in_place(&self, name: &str) -> Option<String> {
        Some(format!("({})", self.argument(name)))
    }
}
