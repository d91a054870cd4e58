//! The Rust types that have exactly a C++ type's layout, and so can stand behind a pointer.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::shapes::Holding;
use super::{Binder, Bound, SkipReason, words};
use crate::model::{Argument, Prototype, Scalar, Type};

pub(super) struct Flat {
    pub rust: TokenStream,
    pub copy: bool,
    /// It is, or holds, a raw pointer.
    pub raw: bool,
}

pub(super) fn scalar(scalar: Scalar) -> TokenStream {
    if scalar == Scalar::Char {
        quote!(::core::ffi::c_char)
    } else {
        words::ident(words::rust_scalar(scalar)).to_token_stream()
    }
}

impl Binder<'_> {
    /// For a sized type.
    pub(super) fn flat(&self, ty: &Type) -> Option<Flat> {
        let plain = |rust| Some(Flat { rust, copy: true, raw: false });
        let array = |item: &Type, len: u64| {
            let (item, len) = (self.flat(item)?, Literal::u64_unsuffixed(len));
            let rust = &item.rust;
            Some(Flat { rust: quote!([#rust; #len]), ..item })
        };
        match ty.bare() {
            Type::Scalar(own) => plain(scalar(*own)),
            Type::Enum(_) => plain(self.path_tokens(self.path_of(ty).ok()?)),
            Type::Class(id) if self.shape(*id).is_inline() => Some(Flat {
                rust: self.path_tokens(self.path_of(ty).ok()?),
                copy: self.shape(*id).holding == Holding::Trivial,
                raw: false,
            }),
            Type::Pointer(to) if self.model.can_name(to) => {
                Some(Flat { rust: self.raw_pointer(to), copy: true, raw: true })
            }
            Type::Array(item, Some(len)) => array(item, *len),
            Type::Std(name, arguments) => match (name.as_str(), arguments.as_slice()) {
                ("array", [Argument::Type(item), Argument::Value(len)]) => {
                    array(item, len.parse().ok().filter(|&len| len > 0)?)
                }
                ("complex", [Argument::Type(Type::Scalar(part))]) if part.is_floating() => {
                    let part = scalar(*part);
                    plain(quote!(abi::Complex<#part>))
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// For anything that a Rust reference can refer to: a flat type, or an opaque class.
    pub(super) fn referent(&self, ty: &Type) -> Bound<Flat> {
        match self.flat(ty) {
            Some(flat) => Ok(flat),
            None if !self.model.can_name(ty) && ty.class().is_none() => Err(self.unsupported(ty)),
            None => Ok(Flat { rust: self.path_tokens(self.path_of(ty)?), copy: false, raw: false }),
        }
    }

    pub(super) fn unsupported(&self, ty: &Type) -> SkipReason {
        SkipReason::Unsupported(self.model.prose(ty))
    }

    fn raw_pointer(&self, to: &Type) -> TokenStream {
        if let Type::Function(prototype) = to
            && let Some((signature, _)) = self.function_pointer(prototype)
        {
            return quote!(Option<unsafe #signature>);
        }
        let pointee = match (self.flat(to), self.referent(to)) {
            (Some(flat), _) => flat.rust,
            (None, Ok(Flat { rust, .. })) => return quote!(abi::Ptr<#rust>),
            (None, Err(_)) => quote!(::core::ffi::c_void),
        };
        if to.is_const() { quote!(*const #pointee) } else { quote!(*mut #pointee) }
    }

    /// `extern "C" fn(…)`, and whether it has a raw pointer in it. Only what C passes in registers of its own is allowed.
    pub(super) fn function_pointer(&self, prototype: &Prototype) -> Option<(TokenStream, bool)> {
        let simple = |ty: &Type| match ty.bare() {
            Type::Reference(to) => self.flat(&Type::Pointer(to.clone())),
            Type::Scalar(_) | Type::Enum(_) | Type::Pointer(_) => self.flat(ty),
            _ => None,
        };
        let parameters: Vec<_> = prototype.parameters.iter().map(simple).collect::<Option<_>>()?;
        let result = if prototype.result == Type::Void { None } else { Some(simple(&prototype.result)?) };
        let raw = prototype.variadic || parameters.iter().chain(&result).any(|flat| flat.raw);
        let types = parameters.iter().map(|flat| flat.rust.clone()).chain(prototype.variadic.then(|| quote!(...)));
        let result = result.map(|Flat { rust, .. }| quote!(-> #rust));
        Some((quote!(extern "C" fn(#(#types),*) #result), raw))
    }
}
