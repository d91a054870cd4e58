//! The ways in which a value crosses between Rust and C++, one file each.
//!
//! A passing gives its three sides together: the Rust type and conversions, the `extern "C"` wire,
//! and the C++ codec (see the runtime's `tenon.h`). It works in two directions. A value is *sent*
//! from Rust, as an argument or a callback's result, or *received* by Rust, as a result or a
//! callback's argument. `bind` chooses passings, and `emit` only joins what they give.

mod c_api;
mod c_string;
mod closure;
mod converted;
mod in_out;
mod kept;
mod list;
mod map;
mod optional;
mod owner;
mod plain;
mod pointer_and_length;
mod range;
mod reference;
mod stream;
mod text;
mod time;
mod tuple;
mod value;
mod variadic;
mod variant;

use std::ops::BitOr;
use std::rc::Rc;

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};

pub(crate) use c_api::{StandIn, StaticText};
pub(crate) use c_string::{CStrRef, CStringCopy};
pub(crate) use closure::{Callback, Closure, Overrides};
pub(crate) use converted::Converted;
pub(crate) use in_out::InOut;
pub(crate) use kept::Kept;
pub(crate) use list::{FlatItem, Gives, List};
pub(crate) use map::Map;
pub(crate) use optional::{Absence, Optional};
pub(crate) use owner::{Counted, Sole};
pub(crate) use plain::{Nothing, Plain};
pub(crate) use pointer_and_length::PointerAndLength;
pub(crate) use range::Range;
pub(crate) use reference::Reference;
pub(crate) use stream::Stream;
pub(crate) use text::{Bytes, Path, Text};
pub(crate) use time::Time;
pub(crate) use tuple::Tuple;
pub(crate) use value::{Accepts, Storage, Value};
pub(crate) use variadic::Variadic;
pub(crate) use variant::Variant;

pub(crate) type Way = Rc<dyn Passing>;

pub(crate) trait Passing {
    /// The Rust type of a parameter.
    fn parameter(&self) -> TokenStream;
    /// The Rust type in which it is received.
    fn result(&self) -> TokenStream {
        self.parameter()
    }
    fn wire_in(&self) -> TokenStream;
    fn wire_out(&self) -> TokenStream {
        self.wire_in()
    }
    /// Makes the wire from a place that holds either of the Rust types.
    fn lower(&self, place: &TokenStream) -> TokenStream;
    /// Makes the received value from its wire.
    fn lift(&self, wire: &TokenStream) -> TokenStream {
        wire.clone()
    }
    /// The received value is its wire, so nothing need be written to convert it.
    fn is_its_wire(&self) -> bool {
        matches!(&Vec::from_iter(self.lift(&quote!(wire)))[..], [TokenTree::Ident(_)])
    }

    fn codec(&self) -> String;
    fn sent(&self) -> Needs {
        Needs::NOTHING
    }
    fn received(&self) -> Needs {
        Needs::NOTHING
    }

    // The rest applies only to a whole parameter or result, never to a part of one.

    /// A C function can return its wire in a register.
    fn is_returnable(&self) -> bool {
        false
    }

    fn generics(&self) -> Option<TokenStream> {
        None
    }
    fn binds_mut(&self) -> bool {
        self.sent().has(Needs::MUTABLE)
    }
    /// Rust statements before the call.
    fn prepare(&self, _name: &Ident, _failure: OnFailure) -> TokenStream {
        TokenStream::new()
    }
    /// Rust statements right after the call, even if it failed.
    fn restore(&self, _name: &Ident) -> TokenStream {
        TokenStream::new()
    }
    /// A `Result<(), Error>` to look at before the call's own.
    fn outcome(&self, _name: &Ident) -> Option<TokenStream> {
        None
    }
    /// A C++ statement before the call.
    fn declare(&self, _name: &str) -> Option<String> {
        None
    }
    /// The C++ argument, from the shim's parameter.
    fn argument(&self, name: &str) -> String {
        format!("{name}.lift({})", if self.sent().has(Needs::SCRATCH) { "&scratch" } else { "" })
    }
    /// The C++ statement that writes a value to a result's wire.
    fn store(&self, out: &str, value: &str) -> String {
        let allocate = if self.received().has(Needs::ALLOCATE) { "allocate" } else { "nullptr" };
        format!("{}::lower({out}, {value}, {allocate});", self.codec())
    }
    /// Takes a callback's argument from its wire.
    fn arrive(&self, name: &Ident, wire: &TokenStream) -> Arrival {
        let value = self.lift(wire);
        Arrival { before: quote!(let #name = #value;), argument: quote!(#name), after: TokenStream::new() }
    }
}

/// How a callback's argument gets to the Rust code, and back.
pub(crate) struct Arrival {
    pub before: TokenStream,
    pub argument: TokenStream,
    pub after: TokenStream,
}

/// What a passing asks of the function around it.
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

/// What a Rust function does with an error.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum OnFailure {
    Return,
    Panic,
}

impl OnFailure {
    /// The value of a `Result`.
    pub fn unwrap(self, result: &TokenStream) -> TokenStream {
        match self {
            Self::Return => quote!(#result?),
            Self::Panic => quote!(abi::raise(#result)),
        }
    }

    pub fn wrap_type(self, ty: &TokenStream) -> TokenStream {
        match self {
            Self::Return => quote!(Result<#ty, Error>),
            Self::Panic => ty.clone(),
        }
    }
}

/// How long a borrow lasts.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Life {
    Elided,
    /// As long as the function's result.
    Call,
    Static,
}

impl Life {
    /// For the places where a lifetime cannot be left out.
    fn explicit(self) -> TokenStream {
        if self == Self::Elided { quote!('_) } else { self.to_token_stream() }
    }
}

impl ToTokens for Life {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Self::Elided => quote!(),
            Self::Call => quote!('a),
            Self::Static => quote!('static),
        });
    }
}

/// An owned object's Rust type, and the method of its wire that makes one.
fn owner_of(class: &TokenStream, borrows: Option<Life>) -> (TokenStream, TokenStream) {
    match borrows.map(Life::explicit) {
        Some(life) => (quote!(abi::Borrowing<#life, #class>), quote!(borrowing::<#class>)),
        None => (quote!(abi::Owned<#class>), quote!(owned::<#class>)),
    }
}
