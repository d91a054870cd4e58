//! What kind of Rust type a parameter or a result has, for the traits that must be written in terms of it.

use proc_macro2::{TokenStream, TokenTree};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outline {
    /// `impl AsRef<[u8]>`.
    Bytes,
    /// `impl Into<T>`.
    Into,
    /// Any other `impl`.
    Generic,
    Shared,
    Exclusive,
    Raw,
    Optional,
    Other,
}

impl Outline {
    pub fn of(ty: &TokenStream) -> Self {
        let start: Vec<_> = ty.clone().into_iter().take(4).map(|token| token.to_string()).collect();
        match start.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["impl", "AsRef", "<", "[u8]"] => Self::Bytes,
            ["impl", "Into", ..] => Self::Into,
            ["impl", ..] => Self::Generic,
            ["&", "mut", ..] | ["&", "'", _, "mut"] => Self::Exclusive,
            ["&", ..] => Self::Shared,
            ["*", ..] => Self::Raw,
            ["Option", ..] => Self::Optional,
            _ => Self::Other,
        }
    }

    pub fn is_reference(self) -> bool {
        matches!(self, Self::Shared | Self::Exclusive)
    }

    pub fn is_generic(self) -> bool {
        matches!(self, Self::Bytes | Self::Into | Self::Generic)
    }
}

/// Whether a type has this token anywhere in it. A lifetime is two: `'` and its name.
pub(super) fn has_token(ty: &TokenStream, wanted: &str) -> bool {
    ty.clone().into_iter().any(|token| match token {
        TokenTree::Group(group) => has_token(&group.stream(), wanted),
        token => token.to_string() == wanted,
    })
}
