//! Strings that know their length, as bytes; and paths.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Needs, Passing, Shortcut};
use crate::rust::{Known, Life, RustType, Trait};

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
    fn parameter(&self) -> RustType {
        match self.bytes {
            Bytes::Tied(life) => RustType::any_bytes().shared(life),
            Bytes::Slice(life) => RustType::BYTE.slice().shared(life),
            Bytes::Any | Bytes::View(_) | Bytes::Vector => RustType::any_bytes(),
        }
    }

    fn result(&self) -> RustType {
        match self.bytes {
            Bytes::View(life) => RustType::from(Known::BStr).shared(life),
            Bytes::Vector => Known::Vec.of(RustType::BYTE),
            Bytes::Any | Bytes::Tied(_) | Bytes::Slice(_) => Known::BString.into(),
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

    fn shortcut(&self) -> Option<Shortcut> {
        matches!(self.bytes, Bytes::Slice(_)).then_some(Shortcut::Span)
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

pub(crate) struct FilePath {
    pub generic: bool,
}

impl Passing for FilePath {
    fn parameter(&self) -> RustType {
        let path = RustType::from(Known::Path);
        if self.generic { Trait::AsRef.of(path) } else { path.shared(Life::Elided) }
    }

    fn result(&self) -> RustType {
        Known::PathBuf.into()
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
