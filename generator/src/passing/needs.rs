//! What a passing asks of the function around it.

use std::ops::BitOr;

use proc_macro2::TokenStream;
use quote::quote;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Needs(u8);

impl Needs {
    pub const NOTHING: Self = Self(0);
    /// C++ calls Rust's allocator, as `allocate`.
    pub const ALLOCATE: Self = Self(1);
    /// C++ keeps temporaries in `scratch`.
    pub const SCRATCH: Self = Self(2);
    /// Rust keeps wires in `arena`.
    pub const ARENA: Self = Self(4);
    /// The conversion itself may throw.
    pub const THROWS: Self = Self(8);
    /// Lowering borrows its place mutably.
    pub const MUTABLE: Self = Self(16);
    /// It holds a raw pointer, so to send it is unsafe.
    pub const RAW: Self = Self(32);
    /// It counts towards the memory limit.
    pub const OWNED: Self = Self(64);

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NOTHING }
    }

    pub fn all(each: impl IntoIterator<Item = Self>) -> Self {
        each.into_iter().fold(Self::NOTHING, Self::bitor)
    }

    /// The statement that declares `arena`, if it is needed.
    pub fn arena(self) -> Option<TokenStream> {
        self.has(Self::ARENA).then(|| quote!(let arena = abi::Arena::new();))
    }
}

impl BitOr for Needs {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
