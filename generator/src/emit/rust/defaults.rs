//! The struct in which `named!` sets a function's default arguments. It is beside the function, and has no public name.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::api::Callable;
use crate::passing::Setting;
use crate::rust::{Life, RustType, ident};

fn name_of(callable: &Callable) -> Ident {
    format_ident!("{}_defaults", callable.name)
}

/// The runtime's type for a field, and that type's argument.
fn kind(setting: &Setting) -> (TokenStream, Option<RustType>) {
    let (name, ty) = match setting {
        Setting::Exact(ty) => (quote!(Exact), Some(ty)),
        Setting::Converted(ty) | Setting::ConvertedAndLent(ty) => (quote!(Converted), Some(ty)),
        Setting::OptionalConverted(ty) => (quote!(OptionalConverted), Some(ty)),
        Setting::List(item) => (quote!(List), Some(item)),
        Setting::OptionalList(item) => (quote!(OptionalList), Some(item)),
        Setting::Text => (quote!(Text), None),
        Setting::OptionalText => (quote!(OptionalText), None),
    };
    (quote!(abi::settings::#name), ty.map(RustType::made_named))
}

fn borrows(callable: &Callable) -> bool {
    callable.settings().any(|(_, setting)| kind(setting).1.is_none_or(|ty| ty.has_life(|life| life == Life::Call)))
}

pub(super) fn definition(callable: &Callable) -> Option<TokenStream> {
    callable.settings().next()?;
    let fields = callable.settings().map(|(name, setting)| {
        let (name, (kind, argument)) = (ident(name), kind(setting));
        let argument = argument.map_or(quote!('a), |ty| quote!(#ty));
        quote!(pub #name: #kind<#argument>)
    });
    let (name, life) = (name_of(callable), borrows(callable).then(|| quote!(<'a>)));
    Some(quote!(pub struct #name #life { #(#fields),* }))
}

/// The function's last parameter, and the statements that turn it into that struct.
pub(super) fn parameter(callable: &Callable) -> Option<(TokenStream, TokenStream)> {
    callable.settings().next()?;
    let (name, life) = (name_of(callable), borrows(callable).then(|| quote!(<'_>)));
    let (fields, kinds): (Vec<_>, Vec<_>) = callable.settings().map(|(name, it)| (ident(name), kind(it).0)).unzip();
    let filled = callable.on_failure.unwrap(&quote!(set(&mut defaults, values)));
    let statements = quote! {
        let named = {
            let ((values, set), mut defaults) = (named, #name { #(#fields: #kinds(None)),* });
            #filled;
            defaults
        };
    };
    Some((quote!(named: abi::Named<#name #life, Values>), statements))
}
