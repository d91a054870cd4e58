//! Where a generated item is.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::identifier::ident;

/// What a path starts from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Root {
    Crate,
    /// The bindings are this module of the user's own crate.
    Module(String),
    /// The crate of an inherited preset.
    Dependency(String),
}

/// The path of a module, a type or a function. Names are plain here, without `r#`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Path {
    pub root: Root,
    pub segments: Vec<String>,
}

impl Path {
    pub fn new(root: Root, segments: &[String]) -> Self {
        Self { root, segments: segments.to_vec() }
    }

    pub fn join(&self, name: &str) -> Self {
        let mut path = self.clone();
        path.segments.push(name.to_owned());
        path
    }

    /// The last segment. The root itself has no name.
    pub fn name(&self) -> &str {
        self.segments.last().map_or("", String::as_str)
    }

    /// All but the last segment.
    pub fn module(&self) -> &[String] {
        self.segments.split_last().map_or(&[], |(_, module)| module)
    }

    /// Whether it is in the bindings that are being made.
    pub fn is_own(&self) -> bool {
        !matches!(self.root, Root::Dependency(_))
    }

    /// As a user writes it after the crate's name. A dependency's path starts with that crate's.
    pub fn text(&self) -> String {
        let dependency = match &self.root {
            Root::Dependency(name) => Some(name.clone()),
            Root::Crate | Root::Module(_) => None,
        };
        let segments = self.segments.iter().map(|name| ident(name).to_string());
        dependency.into_iter().chain(segments).collect::<Vec<_>>().join("::")
    }
}

impl ToTokens for Root {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let (start, name) = match self {
            Self::Crate => (quote!(crate), None),
            Self::Module(name) => (quote!(crate::), Some(ident(name))),
            Self::Dependency(name) => (quote!(::), Some(ident(name))),
        };
        tokens.extend(quote!(#start #name));
    }
}

impl ToTokens for Path {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let (root, segments) = (&self.root, self.segments.iter().map(|name| ident(name)));
        tokens.extend(quote!(#root #(::#segments)*));
    }
}
