//! `std::chrono::duration`, as Rust's `Duration`. A value that the other side cannot hold is an error.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Needs, Passing};
use crate::rust::{Known, RustType};

pub(crate) struct Time {
    pub cpp: String,
}

impl Passing for Time {
    fn parameter(&self) -> RustType {
        Known::Duration.into()
    }

    fn wire_in(&self) -> TokenStream {
        quote!(abi::Time)
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        quote!(abi::Time::of(#place))
    }

    fn lift(&self, wire: &TokenStream) -> TokenStream {
        quote!(#wire.take())
    }

    fn codec(&self) -> String {
        format!("tenon::Time<{}>", self.cpp)
    }

    fn sent(&self) -> Needs {
        Needs::THROWS
    }

    fn received(&self) -> Needs {
        Needs::THROWS
    }
}
