//! The trait that a subclass implements, and the type through which it calls its base.

use proc_macro2::TokenStream;
use quote::quote;

use super::function::{returning, safety};
use super::{Writer, class, defined, docs};
use crate::api::{BaseAccess, Override, Subclass};
use crate::emit::comment::code_span;
use crate::rust::ident;

fn method(item: &Override) -> TokenStream {
    let hazards = item.inherited.as_ref().map(|inherited| &inherited.hazards[..]).unwrap_or_default();
    let (docs, name, safety) = (docs::attributes(&item.docs, &item.name, hazards), ident(&item.name), safety(hazards));
    let names: Vec<_> = item.parameter_names.iter().map(|name| ident(name)).collect();
    let mut types = item.callback.parameters.iter().map(|way| way.result());
    let (base, result) = (types.next(), returning(&item.on_failure.wrap_type(item.callback.result.result())));
    let call =
        if safety.is_some() { quote!(unsafe { base.#name(#(#names),*) }) } else { quote!(base.#name(#(#names),*)) };
    let body = match &item.inherited {
        None => quote!(;),
        Some(inherited) if inherited.on_failure == item.on_failure => quote!({ #call }),
        Some(_) => quote!({ abi::pass_on(#call) }),
    };
    quote!(#docs #safety fn #name(&self, base: #base, #(#names: #types),*) #result #body)
}

pub(super) fn overrides(item: &Subclass) -> TokenStream {
    let docs = docs::lines([
        format!("The virtual methods of {}, for a subclass in Rust.", code_span(&item.cpp)),
        String::new(),
        "Each gets the C++ object as `base`. One that is left out keeps its C++ body.".into(),
    ]);
    let (name, methods) = (defined(item.overrides.name()), item.methods.iter().map(method));
    quote!(#docs pub trait #name { #(#methods)* })
}

impl Writer<'_> {
    pub(super) fn base(&self, item: &Subclass) -> TokenStream {
        let Subclass { class, base, .. } = item;
        let docs = docs::lines([format!(
            "A subclass's {}. Its own methods run the C++ bodies, not the overrides.",
            code_span(&item.cpp)
        )]);
        let (definition, native, inherits) = (
            class::opaque(item.base.name()),
            self.native(base, None),
            self.inherits(base, class, &self.body(&item.upcast), BaseAccess { mutable: true, deref: true }),
        );
        let methods = item.methods.iter().filter_map(|method| method.inherited.as_ref()).chain(&item.protected);
        let methods = methods.map(|callable| self.function(callable));
        let constructors = item.constructors.iter().map(|callable| self.function(callable));
        let label = item.base.name();
        let debug = super::impls::debug(base, &quote!(formatter.debug_struct(#label).finish_non_exhaustive()));
        quote!(#docs #definition impl #base { #(#methods)* } impl #class { #(#constructors)* } #native #inherits #debug)
    }
}
