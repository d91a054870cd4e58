//! A default argument that may have been set by name. If it has not, the shim evaluates the header's expression.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::{Needs, OnFailure, Passing, Shortcut, Way};
use crate::rust::RustType;

pub(crate) struct Defaulted {
    pub inner: Way,
    pub setting: Setting,
    /// A reference to the parameter's type, which is `&&` unless that is a reference itself.
    pub cpp: String,
    pub default: String,
}

/// How the value is kept until the call. Each is a type of the runtime's `abi::settings`.
#[derive(Clone, PartialEq)]
pub(crate) enum Setting {
    Exact(RustType),
    /// It is passed by value.
    Converted(RustType),
    /// It is passed by reference.
    ConvertedAndLent(RustType),
    OptionalConverted(RustType),
    List(RustType),
    OptionalList(RustType),
    Text,
    OptionalText,
}

impl Passing for Defaulted {
    fn parameter(&self) -> RustType {
        self.inner.parameter()
    }

    /// The function has its defaults in `named`.
    fn prepare(&self, name: &Ident, _: OnFailure) -> TokenStream {
        let value = match self.setting {
            Setting::Exact(_) | Setting::Converted(_) | Setting::Text | Setting::OptionalText => quote!(),
            Setting::ConvertedAndLent(_) => quote!(.as_ref()),
            Setting::OptionalConverted(_) => quote!(.as_ref().map(Option::as_ref)),
            Setting::List(_) => quote!(.as_deref()),
            Setting::OptionalList(_) => quote!(.as_ref().map(Option::as_deref)),
        };
        let mutable = self.inner.sent().has(Needs::MUTABLE).then(|| quote!(mut));
        quote!(let #mutable #name = named.#name.0 #value;)
    }

    fn wire_in(&self) -> TokenStream {
        let inner = self.inner.wire_in();
        quote!(abi::Maybe<#inner>)
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        let borrow = if self.sent().has(Needs::MUTABLE) { quote!(as_mut) } else { quote!(as_ref) };
        let inner = self.inner.lower(&quote!((*item)));
        quote!(abi::Maybe::of(#place.#borrow().map(|item| #inner)))
    }

    fn shortcut(&self) -> Option<Shortcut> {
        self.inner.shortcut().map(Box::new).map(Shortcut::Maybe)
    }

    fn codec(&self) -> String {
        format!("tenon::Maybe<{}>", self.inner.codec())
    }

    /// The default may throw, though the function does not.
    fn sent(&self) -> Needs {
        self.inner.sent() | Needs::THROWS
    }

    fn argument(&self, name: &str) -> String {
        let Self { cpp, default, .. } = self;
        let given = self.inner.argument(&format!("{name}.value"));
        format!("({name}.present ? tenon::parameter<{cpp}>({given}) : tenon::parameter<{cpp}>({default}))")
    }
}
