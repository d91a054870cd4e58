//! Enums and constants.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::{defined, docs, impls};
use crate::bind::api::{Constant, EnumItem, OperatorKind};
use crate::bind::operators::arithmetic;
use crate::bind::words::ident;

pub(super) fn constant(Constant { name, docs, ty, value, .. }: &Constant) -> TokenStream {
    let (docs, name) = (docs::attributes(docs, name, &[]), ident(name));
    quote!(#docs pub const #name: #ty = #value;)
}

fn bit_operator(path: &TokenStream, symbol: &str) -> TokenStream {
    let sign: TokenStream = symbol.parse().unwrap_or_default();
    match arithmetic(symbol) {
        Some(OperatorKind::Binary(name, method)) => {
            let (name, method) = (ident(name), ident(method));
            quote!(impl ::core::ops::#name for #path { type Output = Self; #[inline] fn #method(self, other: Self) -> Self { Self(self.0 #sign other.0) } })
        }
        Some(OperatorKind::Assign(name, method)) => {
            let (name, method) = (format_ident!("{name}Assign"), format_ident!("{method}_assign"));
            quote!(impl ::core::ops::#name for #path { #[inline] fn #method(&mut self, other: Self) { self.0 #sign other.0; } })
        }
        _ => {
            quote!(impl ::core::ops::Not for #path { type Output = Self; #[inline] fn not(self) -> Self { Self(!self.0) } })
        }
    }
}

pub(super) fn definition(item: &EnumItem) -> TokenStream {
    let EnumItem { name: label, path, integer, enumerators, .. } = item;
    let (docs, name) = (docs::attributes(&item.docs, label, &[]), defined(label));
    let (constants, operators) =
        (enumerators.iter().map(constant), item.bit_operators.iter().map(|symbol| bit_operator(path, symbol)));
    let (labels, names): (Vec<_>, Vec<_>) =
        enumerators.iter().map(|enumerator| (&enumerator.name, ident(&enumerator.name))).unzip();
    let debug =
        impls::debug(path, &quote!(abi::debug_enum(formatter, #label, self.0, &[#((Self::#names.0, #labels)),*])));
    quote! {
        #docs
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(transparent)]
        pub struct #name(pub #integer);
        impl #path { #(#constants)* }
        #debug
        #(#operators)*
    }
}
