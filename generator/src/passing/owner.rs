//! Pointers that own, and are not null: `Owned` for one owner, and `Shared` for a count.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Needs, Passing};
use crate::rust::{Known, Life, RustType};

/// The Rust type that owns an object. One that `borrows` points into something else.
pub(super) fn owner_type(class: &RustType, borrows: Option<Life>) -> RustType {
    match borrows {
        Some(life) => RustType::Borrowing(life, Box::new(class.clone())),
        None => Known::Owned.of(class.clone()),
    }
}

/// Makes that owner from its wire.
pub(super) fn lift_owner(wire: &TokenStream, class: &RustType, borrows: Option<Life>) -> TokenStream {
    if borrows.is_some() { quote!(#wire.borrowing::<#class>()) } else { quote!(#wire.owned::<#class>()) }
}

/// `std::unique_ptr`, or a raw pointer that the preset says owns.
pub(crate) struct Sole {
    pub rust: RustType,
    /// The class, with its `const`.
    pub cpp: String,
    pub pointer: SolePointer,
    pub borrows: Option<Life>,
}

pub(crate) enum SolePointer {
    Unique,
    /// A raw pointer that `delete` frees.
    Raw,
    /// One that the deleter of this name frees.
    RawWithDeleter(String),
    /// One to a subclass that Rust wrote, which is freed as that subclass.
    Subclass,
}

impl Passing for Sole {
    fn parameter(&self) -> RustType {
        owner_type(&self.rust, self.borrows)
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
        lift_owner(wire, &self.rust, self.borrows)
    }

    fn codec(&self) -> String {
        let cpp = &self.cpp;
        match &self.pointer {
            SolePointer::Unique => format!("tenon::Unique<{cpp}>"),
            SolePointer::Raw => format!("tenon::Owning<{cpp}>"),
            SolePointer::RawWithDeleter(deleter) => format!("tenon::OwningWith<{cpp}, {deleter}>"),
            SolePointer::Subclass => format!("tenon::OwningAs<{cpp}>"),
        }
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
    pub rust: RustType,
    /// The class, with its `const`.
    pub cpp: String,
    pub pointer: CountedPointer,
}

pub(crate) enum CountedPointer {
    Standard,
    /// The library's pointer type, and the name of what makes one from a raw pointer.
    Library {
        cpp: String,
        retainer: String,
    },
}

impl Passing for Counted {
    fn parameter(&self) -> RustType {
        self.result().shared(Life::Elided)
    }

    fn result(&self) -> RustType {
        Known::Shared.of(self.rust.clone())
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
        let class = &self.cpp;
        match &self.pointer {
            CountedPointer::Standard => format!("tenon::SharedPtr<{class}>"),
            CountedPointer::Library { cpp, retainer } => format!("tenon::Counted<{cpp}, {class}, {retainer}>"),
        }
    }

    fn sent(&self) -> Needs {
        Needs::THROWS
    }
}
