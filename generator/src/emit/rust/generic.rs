//! Generic functions, and the traits that list their instances.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::function::{declared, generics, returning, safety};
use super::{Writer, defined, docs};
use crate::api::{Generic, GenericInstance, GenericSignature, GenericTrait, SelfBy};
use crate::emit::comment::code_span;
use crate::rust::{RustType, ident};

fn parameters(signature: &GenericSignature) -> (Vec<Ident>, Vec<RustType>) {
    signature.parameters.iter().map(|(name, ty)| (ident(name), ty.clone())).unzip()
}

fn guarded(signature: &GenericSignature, call: TokenStream) -> TokenStream {
    if signature.hazards.is_empty() { call } else { quote!(unsafe { #call }) }
}

/// Prefixed, so that a trait in scope hides none of its type's own methods.
fn method_name(signature: &GenericSignature) -> Ident {
    format_ident!("__{}", signature.name)
}

pub(super) fn function(Generic { docs, bound, has_opaque, signature, .. }: &Generic) -> TokenStream {
    let docs = docs::attributes(docs, &signature.name, &signature.hazards);
    let (name, method) = (ident(&signature.name), method_name(signature));
    let (safety, result) = (safety(&signature.hazards), returning(&signature.result));
    let unsized_too = has_opaque.then(|| quote!(+ ?Sized));
    let generics = generics(signature.lifetime, [quote!(T: #bound #unsized_too)]);
    let (names, types) = parameters(signature);
    let receiver = signature.receiver.as_ref().map(declared).map(|receiver| quote!(#receiver,));
    let this = signature
        .receiver
        .as_ref()
        .map(|it| if matches!(it.by, SelfBy::Owner) { quote!(this,) } else { quote!(self,) });
    let body = guarded(signature, quote!(T::#method(#this #(#names),*)));
    quote!(#docs #[inline] pub #safety fn #name #generics (#receiver #(#names: #types),*) #result { #body })
}

/// The head of the trait's method, and the arguments that it passes on.
fn trait_method(signature: &GenericSignature) -> (TokenStream, TokenStream) {
    let signature = signature.replaced(&RustType::T, &RustType::SelfType);
    let (mut names, mut types) = parameters(&signature);
    if let Some(receiver) = &signature.receiver {
        names.insert(0, format_ident!("this"));
        types.insert(0, receiver.ty());
    }
    let (safety, result) = (safety(&signature.hazards), returning(&signature.result));
    let (method, generics) = (method_name(&signature), generics(signature.lifetime, []));
    (quote!(#safety fn #method #generics (#(#names: #types),*) #result), quote!(#(#names),*))
}

pub(super) fn definition(writer: &Writer, item: &GenericTrait) -> TokenStream {
    let name = defined(&item.name);
    let supertrait = if item.has_opaque { quote!(abi::Native) } else { quote!(Sized) };
    let docs = docs::lines([format!("The types that {} is bound for.", code_span(&item.cpp))]);
    let methods: Vec<_> = item.signatures.iter().map(trait_method).collect();
    let impls = item.instances.iter().map(|GenericInstance { ty, functions, gate }| {
        let bodies =
            item.signatures.iter().zip(&methods).zip(functions).map(|((signature, (head, arguments)), function)| {
                let body = guarded(signature, quote!(#function(#arguments)));
                quote!(#[inline] #head { #body })
            });
        writer.gated(*gate - item.gate, quote!(impl #name for #ty { #(#bodies)* }))
    });
    let heads = methods.iter().map(|(head, _)| head);
    quote!(#docs pub trait #name: #supertrait + 'static { #(#[doc(hidden)] #heads;)* } #(#impls)*)
}
