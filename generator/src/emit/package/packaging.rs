//! The two ways in which bindings reach cargo.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use crate::preset::Preset;

/// What the output is to cargo.
#[derive(Clone, Copy)]
pub(crate) enum Packaging {
    Crate,
    /// A module of the crate whose build script is running.
    Module,
}

impl Packaging {
    /// The path by which generated code finds its own root.
    pub fn root(self, preset: &Preset) -> TokenStream {
        let name = format_ident!("{}", preset.identifier());
        match self {
            Self::Crate => quote!(crate),
            Self::Module => quote!(crate::#name),
        }
    }
}
