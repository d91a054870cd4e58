//! A parameter that takes more than its own Rust type, as C++ does. Rust converts the argument, so the shim is the same.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::{Needs, OnFailure, Passing, Shortcut, Way};
use crate::rust::{RustType, Trait};

pub(crate) struct Relaxed {
    pub inner: Way,
    pub takes: Takes,
}

/// The first four have the type of an item, or of what is optional.
#[derive(Clone)]
pub(crate) enum Takes {
    Numbers(RustType),
    OptionalNumbers(RustType),
    Objects(RustType),
    OrNone(RustType),
    /// Whatever converts to its own type, as a value does to an `Option`.
    Into,
    /// With the set of a variant's alternatives.
    OneOf(RustType),
}

impl Passing for Relaxed {
    fn parameter(&self) -> RustType {
        match self.takes.clone() {
            Takes::Numbers(item) => Trait::Numbers.of(item),
            Takes::OptionalNumbers(item) => Trait::OptionalNumbers.of(item),
            Takes::Objects(item) => Trait::Objects.of(item),
            Takes::OrNone(class) => Trait::OrNone.of(class),
            Takes::Into => Trait::Into.of(self.inner.parameter()),
            Takes::OneOf(set) => Trait::OneOf.of(set),
        }
    }

    fn prepare(&self, name: &Ident, failure: OnFailure) -> TokenStream {
        let (ty, room) = (self.inner.parameter(), format_ident!("_{}_room", name));
        match &self.takes {
            Takes::Numbers(_) => quote!(let #name = abi::Numbers::numbers(&#name);),
            Takes::OptionalNumbers(_) => quote!(let #name = abi::OptionalNumbers::optional_numbers(&#name);),
            Takes::Objects(_) => quote!(let #name = abi::Objects::objects(&#name);),
            Takes::OrNone(_) => {
                let lent = failure.unwrap(&quote!(abi::OrNone::lend(&#name, &mut #room)));
                quote!(let mut #room = None; let #name = #lent;)
            }
            Takes::Into => {
                let mutable = self.inner.binds_mut().then(|| quote!(mut));
                quote!(let #mutable #name: #ty = #name.into();)
            }
            Takes::OneOf(set) => {
                let chosen = failure.unwrap(&quote!(abi::OneOf::<#set>::chosen(&#name)));
                quote!(let #name = #chosen;)
            }
        }
    }

    fn wire_in(&self) -> TokenStream {
        self.inner.wire_in()
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        self.inner.lower(place)
    }

    fn shortcut(&self) -> Option<Shortcut> {
        self.inner.shortcut()
    }

    fn codec(&self) -> String {
        self.inner.codec()
    }

    fn sent(&self) -> Needs {
        self.inner.sent()
    }

    fn binds_mut(&self) -> bool {
        false
    }

    fn argument(&self, name: &str) -> String {
        self.inner.argument(name)
    }
}
