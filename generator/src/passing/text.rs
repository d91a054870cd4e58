//! Strings that know their length, as bytes; and paths.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Life, Needs, Passing};

pub(crate) struct Text {
    pub cpp: String,
    pub bytes: Bytes,
    /// Making the C++ string allocates.
    pub owning: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Bytes {
    /// Sent from anything with bytes, and received as a copy.
    Any,
    /// Sent from a reference to anything with bytes, which the result borrows.
    Tied(Life),
    /// Sent as a slice, where a generic type would hinder inference.
    Slice(Life),
    /// Received as a borrow.
    View(Life),
    /// Received as a plain vector, to be edited.
    Vector,
}

impl Passing for Text {
    fn parameter(&self) -> TokenStream {
        match self.bytes {
            Bytes::Tied(life) => quote!(&#life (impl AsRef<[u8]> + ?Sized)),
            Bytes::Slice(life) => quote!(&#life [u8]),
            _ => quote!(impl AsRef<[u8]>),
        }
    }

    fn result(&self) -> TokenStream {
        match self.bytes {
            Bytes::View(life) => quote!(&#life abi::BStr),
            Bytes::Vector => quote!(Vec<u8>),
            _ => quote!(abi::BString),
        }
    }

    fn wire_in(&self) -> TokenStream {
        quote!(abi::Span)
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        match self.bytes {
            Bytes::Tied(_) | Bytes::Slice(_) | Bytes::View(_) => quote!(abi::bytes(#place)),
            Bytes::Any | Bytes::Vector => quote!(abi::bytes(&#place)),
        }
    }

    fn lift(&self, wire: &TokenStream) -> TokenStream {
        match self.bytes {
            Bytes::View(_) => quote!(abi::BStr::new(#wire.as_slice::<u8>())),
            Bytes::Vector => quote!(#wire.into_vec::<u8>()),
            _ => quote!(abi::BString::new(#wire.into_vec())),
        }
    }

    fn codec(&self) -> String {
        format!("tenon::{}<{}>", if matches!(self.bytes, Bytes::View(_)) { "TextView" } else { "Text" }, self.cpp)
    }

    fn sent(&self) -> Needs {
        Needs::THROWS.when(self.owning)
    }

    fn received(&self) -> Needs {
        (Needs::ALLOCATE | Needs::THROWS).when(!matches!(self.bytes, Bytes::View(_)))
    }
}

pub(crate) struct Path {
    pub generic: bool,
}

impl Passing for Path {
    fn parameter(&self) -> TokenStream {
        if self.generic { quote!(impl AsRef<::std::path::Path>) } else { quote!(&::std::path::Path) }
    }

    fn result(&self) -> TokenStream {
        quote!(::std::path::PathBuf)
    }

    fn wire_in(&self) -> TokenStream {
        quote!(abi::Span)
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        quote!(abi::path_bytes(&#place))
    }

    fn lift(&self, wire: &TokenStream) -> TokenStream {
        quote!(abi::path_from(#wire.into_vec()))
    }

    fn codec(&self) -> String {
        "tenon::Path<std::filesystem::path>".into()
    }

    fn sent(&self) -> Needs {
        Needs::THROWS
    }

    fn received(&self) -> Needs {
        Needs::ALLOCATE | Needs::THROWS
    }
}
