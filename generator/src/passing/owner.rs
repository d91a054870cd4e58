//! Pointers that own, and are not null: `Owned` for one owner, and `Shared` for a count.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Life, Needs, Passing, owner_of};

/// `std::unique_ptr`, or a raw pointer that the preset says owns.
pub(crate) struct Sole {
    pub rust: TokenStream,
    pub codec: String,
    pub borrows: Option<Life>,
}

impl Passing for Sole {
    fn parameter(&self) -> TokenStream {
        owner_of(&self.rust, self.borrows).0
    }

    fn wire_in(&self) -> TokenStream {
        quote!(Raw)
    }

    fn wire_out(&self) -> TokenStream {
        quote!(abi::OwnedWire)
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        quote!(abi::offer(&mut #place))
    }

    fn lift(&self, wire: &TokenStream) -> TokenStream {
        let make = owner_of(&self.rust, self.borrows).1;
        quote!(#wire.#make())
    }

    fn codec(&self) -> String {
        self.codec.clone()
    }

    fn sent(&self) -> Needs {
        Needs::MUTABLE | Needs::THROWS
    }

    fn received(&self) -> Needs {
        Needs::OWNED
    }
}

/// `std::shared_ptr`, or a library's own counted pointer.
pub(crate) struct Counted {
    pub rust: TokenStream,
    pub codec: String,
}

impl Passing for Counted {
    fn parameter(&self) -> TokenStream {
        let shared = self.result();
        quote!(&#shared)
    }

    fn result(&self) -> TokenStream {
        let rust = &self.rust;
        quote!(abi::Shared<#rust>)
    }

    fn wire_in(&self) -> TokenStream {
        quote!(Raw)
    }

    fn wire_out(&self) -> TokenStream {
        quote!(abi::SharedWire)
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        let rust = &self.rust;
        quote!(abi::share::<#rust>(&#place))
    }

    fn lift(&self, wire: &TokenStream) -> TokenStream {
        let rust = &self.rust;
        quote!(#wire.shared::<#rust>())
    }

    fn codec(&self) -> String {
        self.codec.clone()
    }

    fn sent(&self) -> Needs {
        Needs::THROWS
    }
}
