//! The operator traits of `std`, each of which calls a bound function.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::impls::{delegated, handed};
use crate::api::{OperatorImpl, OperatorKind};
use crate::rust::ident;

pub(super) fn implementation(item: &OperatorImpl) -> TokenStream {
    let OperatorImpl { output, delegate, .. } = item;
    let other = item.right.as_ref().map(|right| handed(right, quote!(other)));
    let arguments: Vec<_> = [handed(&item.left, quote!(self))].into_iter().chain(other).collect();
    let (left, right) = (&item.left.ty, item.right.as_ref().map(|right| &right.ty));
    let call = delegated(delegate, &arguments);
    let (name, items) = match item.kind {
        OperatorKind::Binary(name, method) => {
            let (name, method) = (ident(name), ident(method));
            (
                quote!(::core::ops::#name<#right>),
                quote!(type Output = #output; #[inline] fn #method(self, other: #right) -> #output { #call }),
            )
        }
        OperatorKind::Assign(name, method) => {
            let (name, method) = (format_ident!("{name}Assign"), format_ident!("{method}_assign"));
            (
                quote!(::core::ops::#name<#right>),
                quote!(#[inline] fn #method(&mut self, other: #right) { let _ = #call; }),
            )
        }
        OperatorKind::Unary(name, method) => {
            let (name, method) = (ident(name), ident(method));
            (quote!(::core::ops::#name), quote!(type Output = #output; #[inline] fn #method(self) -> #output { #call }))
        }
        OperatorKind::Equal => {
            (quote!(PartialEq<#right>), quote!(#[inline] fn eq(&self, other: &#right) -> bool { #call }))
        }
        OperatorKind::Less => (
            quote!(PartialOrd),
            quote! {
                #[inline]
                fn lt(&self, other: &Self) -> bool { #call }
                fn partial_cmp(&self, other: &Self) -> Option<::core::cmp::Ordering> { abi::order(self, other) }
            },
        ),
        OperatorKind::Index => (
            quote!(::core::ops::Index<#right>),
            quote!(type Output = #output; #[inline] fn index(&self, other: #right) -> &#output { #call }),
        ),
        OperatorKind::IndexMut => (
            quote!(::core::ops::IndexMut<#right>),
            quote!(#[inline] fn index_mut(&mut self, other: #right) -> &mut #output { #call }),
        ),
        OperatorKind::Display => {
            let call = delegated(delegate, &[&[quote!(stream)], &arguments[..]].concat());
            let body = quote!(abi::display(formatter, |stream| { let _ = #call; }));
            (
                quote!(::core::fmt::Display),
                quote!(fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result { #body }),
            )
        }
    };
    quote!(impl #name for #left { #items })
}
