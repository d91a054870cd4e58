//! A closure as C spells one: a function pointer, and the `void*` that is handed back to it.

use proc_macro2::{Ident, TokenStream};

use super::{Closure, Needs, OnFailure, Passing};
use crate::rust::RustType;

pub(crate) struct UserFunction {
    /// Its `cpp` is the function's type.
    pub closure: Closure,
    /// Of the `void*` among that function's parameters.
    pub position: usize,
    /// The `void*` is passed before the function.
    pub is_user_first: bool,
    pub keeper: Keeper,
}

/// What keeps a closure after the call that takes it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Keeper {
    Nobody,
    /// The method's object, until Rust destroys it.
    Object,
    /// The object that a constructor makes.
    Result,
    /// It is kept for ever.
    Library,
}

impl Passing for UserFunction {
    fn parameter(&self) -> RustType {
        self.closure.parameter()
    }

    fn wire_in(&self) -> TokenStream {
        self.closure.wire_in()
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        self.closure.lower(place)
    }

    fn codec(&self) -> String {
        format!("tenon::UserFunction<{}, {}, {}>", self.closure.cpp, self.position, self.closure.callback.codecs())
    }

    /// The closure's error comes after the result has been stored.
    fn sent(&self) -> Needs {
        self.closure.sent() | Needs::ALLOCATE | Needs::SCRATCH.when(self.keeper == Keeper::Result)
    }

    fn generics(&self) -> Option<TokenStream> {
        self.closure.generics()
    }

    fn binds_mut(&self) -> bool {
        self.closure.binds_mut()
    }

    fn prepare(&self, name: &Ident, failure: OnFailure) -> TokenStream {
        self.closure.prepare(name, failure)
    }

    fn declare(&self, name: &str) -> Option<String> {
        let ticket = match self.keeper {
            Keeper::Nobody => "for_call()",
            Keeper::Object => "for_keeper(self.object)",
            Keeper::Result => "for_result(scratch)",
            Keeper::Library => "for_keeper(nullptr)",
        };
        Some(format!("auto {name}_local = {name}.{ticket};"))
    }

    fn argument(&self, name: &str) -> String {
        let (function, user) = (format!("{name}.function"), format!("{name}_local.user"));
        if self.is_user_first { format!("{user}, {function}") } else { format!("{function}, {user}") }
    }
}
