//! Reads back the types that `rust/tokens.rs` prints. One that the audit has no use for is [`UNKNOWN`].

use syn::ext::IdentExt;
use syn::{GenericArgument, Lifetime, PathArguments, PathSegment, Type, TypeParamBound};

use crate::rust::{Known, Life, Path, Root, RustType, Trait};

pub(super) const UNKNOWN: RustType = RustType::T;

const PRIMITIVES: [&str; 16] = [
    "bool", "str", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize",
];

/// Where a type is written.
pub(super) struct Scope<'a> {
    pub root: &'a Root,
    pub self_type: RustType,
    /// The type parameters that are bounded by the runtime's `Outcome`, each with that trait's argument.
    pub outcomes: Vec<(String, RustType)>,
}

pub(super) fn life(lifetime: Option<&Lifetime>) -> Life {
    match lifetime.map(|lifetime| lifetime.ident.to_string()).as_deref() {
        None | Some("_") => Life::Elided,
        Some("static") => Life::Static,
        Some(_) => Life::Call,
    }
}

fn known(name: &str) -> Option<Known> {
    Some(match name {
        "Option" => Known::Option,
        "Result" => Known::Result,
        "Vec" => Known::Vec,
        "BTreeMap" => Known::BTreeMap,
        "BTreeSet" => Known::BTreeSet,
        "HashMap" => Known::HashMap,
        "HashSet" => Known::HashSet,
        "CStr" => Known::CStr,
        "CString" => Known::CString,
        "Duration" => Known::Duration,
        "Path" => Known::Path,
        "PathBuf" => Known::PathBuf,
        "BufRead" => Known::DynBufRead,
        "Write" => Known::DynWrite,
        "BStr" => Known::BStr,
        "BString" => Known::BString,
        "Complex" => Known::Complex,
        "Owned" => Known::Owned,
        "Shared" => Known::Shared,
        variant if variant.starts_with("Variant") => Known::Variant,
        _ => return None,
    })
}

fn generic_arguments(segment: &PathSegment) -> impl Iterator<Item = &GenericArgument> {
    let list = if let PathArguments::AngleBracketed(list) = &segment.arguments { Some(&list.args) } else { None };
    list.into_iter().flatten()
}

pub(super) fn first_trait<'a>(bounds: impl IntoIterator<Item = &'a TypeParamBound>) -> Option<&'a syn::Path> {
    bounds.into_iter().find_map(|bound| if let TypeParamBound::Trait(bound) = bound { Some(&bound.path) } else { None })
}

impl Scope<'_> {
    pub fn ty(&self, ty: &Type) -> RustType {
        self.understood(ty).unwrap_or(UNKNOWN)
    }

    pub fn arguments(&self, segment: &PathSegment) -> Vec<RustType> {
        let types = generic_arguments(segment).filter_map(|argument| match argument {
            GenericArgument::Type(ty) => Some(self.ty(ty)),
            GenericArgument::AssocType(binding) => Some(self.ty(&binding.ty)),
            _ => None,
        });
        types.collect()
    }

    fn understood(&self, ty: &Type) -> Option<RustType> {
        Some(match ty {
            Type::Paren(inner) => self.ty(&inner.elem),
            Type::Slice(slice) => self.ty(&slice.elem).slice(),
            Type::Tuple(tuple) => RustType::Tuple(tuple.elems.iter().map(|field| self.ty(field)).collect()),
            Type::Array(array) => {
                let syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(len), .. }) = &array.len else { return None };
                RustType::Array(Box::new(self.ty(&array.elem)), len.base10_parse().ok()?)
            }
            Type::Reference(reference) => {
                let to = match self.ty(&reference.elem) {
                    // `&impl AsRef<T>` takes a `&T`.
                    RustType::Reference { to, .. } if matches!(*reference.elem, Type::Paren(_)) => *to,
                    to => to,
                };
                to.reference(life(reference.lifetime.as_ref()), reference.mutability.is_some())
            }
            Type::ImplTrait(bounded) => self.implementor(first_trait(&bounded.bounds)?.segments.last()?)?,
            Type::TraitObject(object) => self.named(first_trait(&object.bounds)?)?,
            Type::Path(named) => self.named(&named.path)?,
            _ => return None,
        })
    }

    fn implementor(&self, bound: &PathSegment) -> Option<RustType> {
        if let PathArguments::Parenthesized(closure) = &bound.arguments {
            let syn::ReturnType::Type(_, output) = &closure.output else { return None };
            let output = quote::quote!(#output).to_string();
            let (_, result) = self.outcomes.iter().find(|(name, _)| *name == output)?;
            // Only their number matters, and whether the result is `()`.
            let parameters = vec![RustType::UNIT; closure.inputs.len()];
            let result = Box::new(if *result == RustType::UNIT { RustType::UNIT } else { Known::Error.into() });
            return Some(RustType::BoxedClosure { parameters, result, life: Life::Static });
        }
        let argument = self.arguments(bound).pop()?;
        match &*bound.ident.to_string() {
            "AsRef" | "Argument" => Some(argument.shared(Life::Elided)),
            "Into" => Some(argument),
            "Numbers" | "Objects" => Some(argument.slice().shared(Life::Elided)),
            "OptionalNumbers" => Some(Known::Option.of(argument.slice().shared(Life::Elided))),
            "OrNone" => Some(Known::Option.of(argument.shared(Life::Elided))),
            "OneOf" => Some(Trait::OneOf.of(argument)),
            "Convert" => Some(Trait::Convert.of(argument)),
            "Iterator" => Some(Trait::Iterator.of(argument)),
            _ => None,
        }
    }

    fn named(&self, path: &syn::Path) -> Option<RustType> {
        let names: Vec<_> = path.segments.iter().map(|segment| segment.ident.unraw().to_string()).collect();
        let (first, rest) = names.split_first()?;
        let last = path.segments.last()?;
        let is_standard = ["core", "std"].contains(&&**first);
        Some(match &*last.ident.to_string() {
            _ if first == "crate" => RustType::Item(Path::new(self.root.clone(), rest)),
            _ if path.leading_colon.is_some() && !is_standard => {
                RustType::Item(Path::new(Root::Dependency(first.clone()), rest))
            }
            "Self" => self.self_type.clone(),
            "c_char" => RustType::Char,
            "WChar" => RustType::WideChar,
            "Borrowing" => {
                let GenericArgument::Lifetime(lifetime) = generic_arguments(last).next()? else { return None };
                RustType::Borrowing(life(Some(lifetime)), Box::new(self.arguments(last).pop()?))
            }
            name => match PRIMITIVES.iter().find(|primitive| **primitive == name) {
                Some(primitive) => RustType::Primitive(primitive),
                None => RustType::Known(known(name)?, self.arguments(last)),
            },
        })
    }
}
