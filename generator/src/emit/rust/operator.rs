//! The operator traits of `std`, each of which calls a bound function.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::function::generics;
use super::impls::{delegated, handed};
use crate::api::{Implementor, OperatorImpl, OperatorKind};
use crate::rust::{Life, RustType, ident};

pub(super) fn implementation(item: &OperatorImpl) -> TokenStream {
    let OperatorImpl { output, delegate, .. } = item;
    let other = item.right.as_ref().map(|right| handed(right, quote!(other)));
    let arguments: Vec<_> = [handed(&item.left, quote!(self))].into_iter().chain(other).collect();
    let (left, right) = (&item.left.ty, item.right.as_ref().map(|right| &right.ty));
    let call = delegated(delegate, &arguments);
    if let OperatorKind::Binary(name, _) | OperatorKind::Unary(name, _) = item.kind
        && item.implementor != Implementor::Left
    {
        return for_owners(item, name);
    }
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
    let is_borrowed = [Some(left), right].into_iter().flatten().any(|ty| ty.has_life(|life| life == Life::Call));
    let generics = generics(is_borrowed, []);
    quote!(impl #generics #name for #left { #items })
}

/// The runtime's trait, by which each owner of an operand gets the operator that is called `name`.
fn for_owners(item: &OperatorImpl, name: &str) -> TokenStream {
    let (name, output) = (ident(name), &item.output);
    let (object, other, kind) = match (item.implementor, &item.right) {
        (Implementor::OwnersOnRight, Some(right)) => {
            (right, Some(&item.left), quote!(abi::operators::Flipped<abi::operators::#name>))
        }
        _ => (&item.left, item.right.as_ref(), quote!(abi::operators::#name)),
    };
    let mut arguments: Vec<_> = [quote!(self)].into_iter().chain(other.map(|it| handed(it, quote!(_other)))).collect();
    if item.implementor == Implementor::OwnersOnRight {
        arguments.reverse();
    }
    let class = if let RustType::Reference { to, .. } = &object.ty { to } else { &object.ty };
    let (other, call) = (other.map_or(RustType::UNIT, |it| it.ty.clone()), delegated(&item.delegate, &arguments));
    quote!(unsafe impl<'a> abi::operators::Operator<'a, #kind, #other> for #class {
        type Output = #output;
        #[inline]
        fn apply(&'a self, _other: #other) -> #output { #call }
    })
}
