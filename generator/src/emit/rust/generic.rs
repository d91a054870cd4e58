//! Generic functions, and the traits that list their instances.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::function::{generics, returning, safety};
use super::{Writer, defined, docs};
use crate::bind::api::{Generic, GenericShape, GenericTrait};
use crate::bind::words::ident;
use crate::emit::comment::code_span;

fn parameters(shape: &GenericShape) -> (Vec<Ident>, Vec<&TokenStream>) {
    shape.parameters.iter().map(|(name, ty)| (ident(name), ty)).unzip()
}

fn guarded(shape: &GenericShape, call: TokenStream) -> TokenStream {
    if shape.hazards.is_empty() { call } else { quote!(unsafe { #call }) }
}

/// Prefixed, so that a trait in scope hides none of its type's own methods.
fn method(shape: &GenericShape) -> Ident {
    format_ident!("__{}", shape.method)
}

pub(super) fn function(Generic { name, docs, bound, shape, .. }: &Generic) -> TokenStream {
    let (docs, name, (names, types)) = (docs::attributes(docs, name, &shape.hazards), ident(name), parameters(shape));
    let (safety, generics, result, method) = (
        safety(&shape.hazards),
        generics(shape.lifetime, [quote!(T: #bound)]),
        returning(&shape.result),
        method(shape),
    );
    let (declared, this) = shape
        .receiver
        .as_ref()
        .map(|receiver| (&receiver.declared, quote!(self,)))
        .map(|(declared, this)| (quote!(#declared,), this))
        .unzip();
    let body = guarded(shape, quote!(T::#method(#this #(#names),*)));
    quote!(#docs #[inline] pub #safety fn #name #generics (#declared #(#names: #types),*) #result { #body })
}

/// The trait method's signature, and the arguments that it passes on.
fn signature(shape: &GenericShape) -> (TokenStream, TokenStream) {
    let shape = shape.with(&quote!(T), &quote!(Self));
    let (mut names, mut types) = parameters(&shape);
    if let Some(receiver) = &shape.receiver {
        names.insert(0, format_ident!("this"));
        types.insert(0, &receiver.ty);
    }
    let (safety, generics, result, method) =
        (safety(&shape.hazards), generics(shape.lifetime, []), returning(&shape.result), method(&shape));
    (quote!(#safety fn #method #generics (#(#names: #types),*) #result), quote!(#(#names),*))
}

pub(super) fn definition(writer: &Writer, item: &GenericTrait) -> TokenStream {
    let (name, supertrait) = (defined(&item.name), &item.supertrait);
    let docs = docs::lines([format!("The types that {} is bound for.", code_span(&item.cpp))]);
    let signatures: Vec<_> = item.shapes.iter().map(signature).collect();
    let impls = item.instances.iter().map(|(gate, ty, functions)| {
        let methods =
            item.shapes.iter().zip(&signatures).zip(functions).map(|((shape, (signature, arguments)), function)| {
                let body = guarded(shape, quote!(#function(#arguments)));
                quote!(#[inline] #signature { #body })
            });
        writer.gated(*gate - item.gate, quote!(impl #name for #ty { #(#methods)* }))
    });
    let declarations = signatures.iter().map(|(signature, _)| signature);
    quote!(#docs pub trait #name: #supertrait + 'static { #(#[doc(hidden)] #declarations;)* } #(#impls)*)
}
