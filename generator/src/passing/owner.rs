//! Pointers that own, and are not null: `Owned` for one owner, and `Shared` for a count.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Needs, Passing};
use crate::rust::{Known, Life, RustType};

/// Which of the runtime's types owns an object.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Owner {
    Owned,
    /// The object points into something else.
    Borrowing(Life),
    /// It points only into its context.
    Tied(Life),
}

impl Owner {
    pub fn of(self, class: &RustType) -> RustType {
        match self {
            Self::Owned => Known::Owned.of(class.clone()),
            Self::Borrowing(life) => RustType::Borrowing(life, Box::new(class.clone())),
            Self::Tied(life) => RustType::Tied(life, Box::new(class.clone())),
        }
    }

    pub(super) fn lift(self, wire: &TokenStream, class: &RustType) -> TokenStream {
        match self {
            Self::Owned => quote!(#wire.owned::<#class>()),
            Self::Borrowing(_) => quote!(#wire.borrowing::<#class>()),
            Self::Tied(_) => quote!(#wire.tied::<#class>()),
        }
    }
}

/// `std::unique_ptr`, or a raw pointer that the preset says owns.
pub(crate) struct Sole {
    pub rust: RustType,
    /// The class, with its `const`.
    pub cpp: String,
    pub pointer: SolePointer,
    pub owner: Owner,
}

pub(crate) enum SolePointer {
    Unique,
    /// One with a deleter of its own, by its whole type.
    UniqueWith(String),
    /// A raw pointer that `delete` frees.
    Raw,
    /// One that the deleter of this name frees.
    RawWithDeleter(String),
    /// One to a subclass that Rust wrote, which is freed as that subclass.
    Subclass,
}

impl Passing for Sole {
    fn parameter(&self) -> RustType {
        self.owner.of(&self.rust)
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
        self.owner.lift(wire, &self.rust)
    }

    fn codec(&self) -> String {
        let cpp = &self.cpp;
        match &self.pointer {
            SolePointer::Unique => format!("tenon::Unique<{cpp}>"),
            SolePointer::UniqueWith(pointer) => format!("tenon::UniqueWith<{pointer}>"),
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
