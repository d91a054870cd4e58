//! A Rust reference to the C++ object itself: a C++ reference, or a pointer that is not null.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::{Needs, Passing, Shortcut};
use crate::rust::{Life, RustType, ident};

pub(crate) struct Reference {
    pub rust: RustType,
    /// What it refers to, with its `const`.
    pub cpp: String,
    pub mutable: bool,
    pub life: Life,
    pub pointer: bool,
    /// What it refers to holds raw pointers.
    pub raw: bool,
    /// If not empty, a result must be one of these arguments, and Rust checks that it is.
    pub one_of: Vec<Argument>,
}

/// Something that a Rust function was given.
#[derive(Clone)]
pub(crate) enum Argument {
    Receiver,
    Named(String),
}

impl ToTokens for Argument {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self {
            Self::Receiver => tokens.extend(quote!(self)),
            Self::Named(name) => ident(name).to_tokens(tokens),
        }
    }
}

impl Reference {
    pub fn to(rust: RustType, cpp: String, mutable: bool, life: Life) -> Self {
        Self { rust, cpp, mutable, life, pointer: false, raw: false, one_of: Vec::new() }
    }
}

impl Passing for Reference {
    fn parameter(&self) -> RustType {
        self.rust.clone().reference(self.life, self.mutable)
    }

    fn wire_in(&self) -> TokenStream {
        quote!(Raw)
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        if self.mutable { quote!(abi::address_mut(#place)) } else { quote!(abi::address(#place)) }
    }

    fn lift(&self, wire: &TokenStream) -> TokenStream {
        let Self { rust, one_of, .. } = self;
        let address =
            if one_of.is_empty() { wire.clone() } else { quote!(abi::one_of(#wire, [#(abi::address(#one_of)),*])) };
        if self.mutable { quote!(abi::object_mut::<#rust>(#address)) } else { quote!(abi::object::<#rust>(#address)) }
    }

    fn shortcut(&self) -> Option<Shortcut> {
        (!self.mutable).then_some(Shortcut::Address)
    }

    fn codec(&self) -> String {
        format!("tenon::{}<{}>", if self.pointer { "Pointer" } else { "Ref" }, self.cpp)
    }

    fn sent(&self) -> Needs {
        Needs::MUTABLE.when(self.mutable) | Needs::RAW.when(self.raw)
    }

    fn binds_mut(&self) -> bool {
        false
    }
}
