//! `std::chrono::duration`, and a `time_point` of the system clock. A value that the other side cannot hold is an error.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Needs, Passing};
use crate::rust::{Known, RustType};

pub(crate) struct Time {
    pub cpp: String,
    pub kind: TimeKind,
}

#[derive(Clone, Copy)]
pub(crate) enum TimeKind {
    Duration,
    Signed,
    Moment,
}

impl Passing for Time {
    fn parameter(&self) -> RustType {
        RustType::from(match self.kind {
            TimeKind::Duration => Known::Duration,
            TimeKind::Signed => Known::SignedDuration,
            TimeKind::Moment => Known::SystemTime,
        })
    }

    fn wire_in(&self) -> TokenStream {
        quote!(abi::Time)
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        match self.kind {
            TimeKind::Duration => quote!(abi::Time::of(#place)),
            TimeKind::Signed => quote!(abi::Time::of_signed(#place)),
            TimeKind::Moment => quote!(abi::Time::of_moment(#place)),
        }
    }

    fn lift(&self, wire: &TokenStream) -> TokenStream {
        match self.kind {
            TimeKind::Duration => quote!(#wire.take()),
            TimeKind::Signed => quote!(#wire.signed()),
            TimeKind::Moment => quote!(#wire.moment()),
        }
    }

    fn codec(&self) -> String {
        match self.kind {
            TimeKind::Duration => format!("tenon::Time<{}>", self.cpp),
            TimeKind::Signed => format!("tenon::Time<{}, true>", self.cpp),
            TimeKind::Moment => format!("tenon::Moment<{}>", self.cpp),
        }
    }

    fn sent(&self) -> Needs {
        Needs::THROWS
    }

    fn received(&self) -> Needs {
        Needs::THROWS
    }
}
