//! A Rust reference to the C++ object itself: a C++ reference, or a pointer that is not null.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Life, Needs, Passing};

pub(crate) struct Reference {
    pub rust: TokenStream,
    /// What it refers to, with its `const`.
    pub cpp: String,
    pub mutable: bool,
    pub life: Life,
    pub pointer: bool,
    /// What it refers to holds raw pointers.
    pub raw: bool,
    /// If not empty, a result must be one of these arguments, and Rust checks that it is.
    pub one_of: Vec<TokenStream>,
}

impl Reference {
    pub fn to(rust: TokenStream, cpp: String, mutable: bool, life: Life) -> Self {
        Self { rust, cpp, mutable, life, pointer: false, raw: false, one_of: Vec::new() }
    }
}

impl Passing for Reference {
    fn parameter(&self) -> TokenStream {
        let Self { rust, life, .. } = self;
        if self.mutable { quote!(&#life mut #rust) } else { quote!(&#life #rust) }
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
