//! Lowers an optional parameter with no closure, each of which costs rustc as much as a function.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

/// How the wire comes from a parameter's type, which is `Copy`.
pub(crate) enum Shortcut {
    Itself,
    Address,
    Span,
    Maybe(Box<Self>),
}

impl Shortcut {
    /// The function that lowers an `Option` of it.
    fn for_option(&self) -> Option<TokenStream> {
        match self {
            Self::Itself => Some(quote!(abi::Maybe::of)),
            Self::Address => Some(quote!(abi::Maybe::address)),
            Self::Span => Some(quote!(abi::Maybe::span)),
            Self::Maybe(_) => None,
        }
    }

    /// `None` where it would save nothing.
    pub fn lower(&self, name: &Ident) -> Option<TokenStream> {
        let Self::Maybe(inner) = self else { return None };
        match &**inner {
            Self::Maybe(value) => value.for_option().map(|lower| quote!(abi::Maybe::of(#name.map(#lower)))),
            value => value.for_option().map(|lower| quote!(#lower(#name))),
        }
    }
}
