//! Sets of types, and the functions that choose an overload by one.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::function::{declared, generics, returning, safety};
use super::{Writer, docs};
use crate::api::{Chooser, Making, Member, SelfBy, TypeSet};
use crate::rust::{Known, Life, Path, RustType, ident};

/// The enum that has a case for each of a set's alternatives.
fn cases_of(set: &Path) -> Path {
    Path::new(set.root.clone(), set.module()).join(&format!("{}_", set.name()))
}

pub(super) fn chooser(Chooser { docs, signature, position, set, overloads, on_failure, .. }: &Chooser) -> TokenStream {
    let docs = docs::attributes(docs, &signature.name, &signature.hazards);
    let (name, safety, result) = (ident(&signature.name), safety(&signature.hazards), returning(&signature.result));
    let (names, types): (Vec<_>, Vec<_>) = signature.parameters.iter().map(|(name, ty)| (ident(name), ty)).unzip();
    let receiver = signature.receiver.iter().map(declared);
    let this = signature
        .receiver
        .as_ref()
        .map(|it| if matches!(it.by, SelfBy::Owner) { quote!(this,) } else { quote!(self,) });

    let (argument, cases) = (&names[*position], cases_of(set));
    let chosen = on_failure.unwrap(&quote!(abi::OneOf::<#set>::chosen(&#argument)));
    let arms = overloads.iter().enumerate().map(|(index, overload)| {
        let (case, call) = (format_ident!("V{index}"), quote!(#overload(#this #(#names),*)));
        let call = if safety.is_some() { quote!(unsafe { #call }) } else { call };
        quote!(#cases::#case(#argument) => #call,)
    });
    let generics = generics(signature.lifetime, []);
    quote! {
        #docs #[inline]
        pub #safety fn #name #generics (#(#receiver,)* #(#names: #types),*) #result { match #chosen { #(#arms)* } }
    }
}

fn made(making: Making) -> TokenStream {
    match making {
        Making::Cloned => quote!(Clone::clone(self)),
        Making::Lent => quote!(self),
        Making::Bytes => quote!(self.as_bytes()),
        Making::OnlyItem => quote!(::core::slice::from_ref(self)),
        Making::Literal => quote!(abi::integer(*self)?),
        Making::FromValue => quote!(abi::convert(*self)?),
        Making::FromReference => quote!(abi::convert(self)?),
    }
}

impl Writer<'_> {
    /// Gives its items, and the name of its enum of cases if it has one.
    pub(super) fn type_set(&self, set: &TypeSet) -> (TokenStream, Option<String>) {
        let (path, name) = (&set.path, ident(set.path.name()));
        let types: Vec<_> = set.alternatives.iter().map(|it| it.ty().made_named()).collect();
        let life = types.iter().any(|ty| ty.has_life(|life| life == Life::Call)).then(|| quote!(<'a>));
        let variant = RustType::Known(Known::Variant, types.clone());
        let own = (!set.is_variant).then(|| cases_of(path));
        let (cases, chosen, definition) = match &own {
            Some(cases) => {
                let (name, labels) = (ident(cases.name()), (0..types.len()).map(|index| format_ident!("V{index}")));
                (
                    quote!(#cases),
                    quote!(#cases #life),
                    quote!(#[doc(hidden)] pub enum #name #life { #(#labels(#types)),* }),
                )
            }
            None => {
                let name = format_ident!("Variant{}", types.len());
                (quote!(abi::#name), quote!(#variant), quote!())
            }
        };
        let implementation = |generics: Option<&TokenStream>, ty: &RustType, value: TokenStream| {
            quote!(impl #generics abi::OneOf<#path> for #ty {
                #[inline]
                fn chosen(&self) -> Result<<#path as abi::Alternatives>::Chosen<'_>, Error> { Ok(#value) }
            })
        };
        let members = set.members.iter().map(|Member { ty, case, making, gate }| {
            let (case, value) = (format_ident!("V{case}"), made(*making));
            self.gated(*gate - set.gate, implementation(None, ty, quote!(#cases::#case(#value))))
        });
        let itself = set.is_variant.then(|| implementation(life.as_ref(), &variant, quote!(*self)));

        let listed: Vec<_> = set.alternatives.iter().map(|it| format!("`{}`", it.ty().text(self.root))).collect();
        let docs = docs::lines([format!("Any of these, or what converts to one: {}.", listed.join(", "))]);
        let items = quote! {
            #docs pub enum #name {}
            #definition
            impl abi::Alternatives for #path { type Chosen<'a> = #chosen; }
            #itself
            #(#members)*
        };
        (items, own.map(|cases| cases.name().to_owned()))
    }
}
