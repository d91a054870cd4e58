//! Enums and constants.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::{defined, docs, impls, literal};
use crate::api::{Constant, EnumItem, OperatorKind};
use crate::rust::{Path, RustType, ident};

pub(super) fn constant(Constant { name, docs, value, .. }: &Constant) -> TokenStream {
    let (docs, name) = (docs::attributes(docs, name, &[]), ident(name));
    let (ty, value) = (value.ty(), literal::value(value));
    quote!(#docs pub const #name: #ty = #value;)
}

fn bit_operator(path: &Path, symbol: &str) -> TokenStream {
    let sign: TokenStream = symbol.parse().unwrap_or_default();
    match OperatorKind::arithmetic(symbol) {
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
    let EnumItem { path, enumerators, .. } = item;
    let (label, integer) = (path.name(), RustType::from(item.integer));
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
