//! What every way of passing a value must give.

use std::rc::Rc;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::failure::OnFailure;
use super::needs::Needs;
use super::shortcut::Shortcut;
use crate::rust::RustType;

pub(crate) type Way = Rc<dyn Passing>;

pub(crate) trait Passing {
    /// The Rust type of a parameter.
    fn parameter(&self) -> RustType;
    /// The Rust type in which it is received.
    fn result(&self) -> RustType {
        self.parameter()
    }
    fn wire_in(&self) -> TokenStream;
    fn wire_out(&self) -> TokenStream {
        self.wire_in()
    }
    /// Makes the wire from a place that holds either of the Rust types.
    fn lower(&self, place: &TokenStream) -> TokenStream;
    fn shortcut(&self) -> Option<Shortcut> {
        None
    }
    /// Makes the received value from its wire.
    fn lift(&self, wire: &TokenStream) -> TokenStream {
        wire.clone()
    }
    /// Whether `lift` gives its wire back as it is, so that a shorter body will do.
    fn is_its_wire(&self) -> bool {
        false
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
    /// The argument where it lies, for one that `argument` would move, or that is a local.
    fn in_place(&self, _name: &str) -> Option<String> {
        None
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
