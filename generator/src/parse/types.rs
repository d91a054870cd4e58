//! From clang's types to the model's.

use clang_sys::*;

use super::clang::{Cursor, Ty};
use super::importer::Importer;
use super::integers;
use super::namespaces::{is_standard, surroundings};
use super::spelling::{is_internal, last_arguments};
use crate::model::{Argument, INTERNAL, Prototype, Scalar, Type};

/// Each alias between a written type and its meaning, the written one first.
pub(super) fn aliases<'u>(ty: Ty<'u>) -> impl Iterator<Item = Ty<'u>> {
    std::iter::successors(Some(ty), |ty| {
        let alias =
            ty.declaration().filter(|decl| matches!(decl.kind(), CXCursor_TypedefDecl | CXCursor_TypeAliasDecl))?;
        Some(alias.aliased())
    })
    .take(64)
}

/// What a class's `operator*`, or its base's, refers to.
pub(super) fn iterated(class: Ty) -> Option<Ty> {
    let is_dereference = |method: &Cursor| method.name() == "operator*" && method.parameters().is_empty();
    match class.methods().into_iter().find(is_dereference).map(|method| method.ty().result().canonical()) {
        Some(item) if item.kind() == CXType_LValueReference => Some(item.pointee()),
        Some(item) => Some(item),
        None => class.bases().into_iter().find_map(|base| iterated(base.ty().canonical())),
    }
}

pub(super) fn scalar(kind: CXTypeKind) -> Option<Scalar> {
    Some(match kind {
        CXType_Bool => Scalar::Bool,
        CXType_Char_S | CXType_Char_U => Scalar::Char,
        CXType_SChar => Scalar::SignedChar,
        CXType_UChar => Scalar::UnsignedChar,
        CXType_Char16 => Scalar::Char16,
        CXType_Char32 => Scalar::Char32,
        CXType_WChar => Scalar::WideChar,
        CXType_Short => Scalar::Short,
        CXType_UShort => Scalar::UnsignedShort,
        CXType_Int => Scalar::Int,
        CXType_UInt => Scalar::Unsigned,
        CXType_Long => Scalar::Long,
        CXType_ULong => Scalar::UnsignedLong,
        CXType_LongLong => Scalar::LongLong,
        CXType_ULongLong => Scalar::UnsignedLongLong,
        CXType_Int128 => Scalar::Int128,
        CXType_UInt128 => Scalar::UnsignedInt128,
        CXType_Float => Scalar::Float,
        CXType_Double => Scalar::Double,
        _ => return None,
    })
}

impl Importer<'_> {
    pub(super) fn import(&mut self, ty: Ty) -> Type {
        self.import_as(ty.canonical(), ty)
    }

    /// `exact` gives the meaning. `hint` is the same type as it was written, and is used only for the names of integers.
    fn import_as<'u>(&mut self, exact: Ty<'u>, hint: Ty<'u>) -> Type {
        let hint = if hint.unqualified().is_same(exact.unqualified()) { hint } else { exact };
        let resolved = aliases(hint).last().unwrap_or(hint);
        let mut inner = |part: fn(Ty<'u>) -> Ty<'u>| Box::new(self.import_as(part(exact).canonical(), part(resolved)));
        let bare = match exact.kind() {
            _ if exact.is_volatile() => Type::Other("a volatile type".into()),
            CXType_Void => Type::Void,
            CXType_NullPtr => Type::Std("nullptr_t".into(), Vec::new()),
            CXType_Pointer => Type::Pointer(inner(Ty::pointee)),
            CXType_LValueReference => Type::Reference(inner(Ty::pointee)),
            CXType_RValueReference => Type::RValue(inner(Ty::pointee)),
            CXType_ConstantArray | CXType_IncompleteArray => match inner(Ty::element) {
                item if item.is_va_list_item() => Type::Array(item, None),
                item => Type::Array(item, exact.array_len()),
            },
            CXType_FunctionProto => {
                let result = *inner(Ty::result);
                let mut hints = resolved.parameters().into_iter();
                let parameters = exact
                    .parameters()
                    .into_iter()
                    .map(|ty| self.import_as(ty.canonical(), hints.next().unwrap_or(ty)).adjusted())
                    .collect();
                Type::Function(Box::new(Prototype {
                    result,
                    parameters,
                    variadic: exact.is_variadic(),
                    noexcept: exact.is_noexcept(),
                }))
            }
            CXType_Record | CXType_Enum => self.tagged(exact.unqualified(), resolved),
            kind => scalar(kind).map_or_else(|| other(exact.unqualified()), |it| integers::as_written(it, hint)),
        };
        if exact.is_const() { bare.constant() } else { bare }
    }

    fn tagged<'u>(&mut self, exact: Ty<'u>, hint: Ty<'u>) -> Type {
        let Some(cursor) = exact.declaration() else { return other(exact) };
        let (path, outer) = surroundings(cursor);
        if !is_standard(&path) && !cursor.name().starts_with("__va_list") {
            return if exact.kind() == CXType_Enum {
                Type::Enum(self.enumeration(cursor))
            } else {
                let id = self.class(cursor);
                self.note_written_arguments(id, exact, hint);
                Type::Class(id)
            };
        }
        let name = [path.get(1..).unwrap_or_default(), &[cursor.name()]].concat().join("::");
        match name.as_str() {
            "byte" => Type::number(Scalar::Byte),
            // The first is aarch64's `va_list`, and the second what x86-64's is an array of.
            "__va_list" => Type::Array(Box::new(Type::va_list_item()), None),
            _ if path.is_empty() => Type::va_list_item(),
            _ if outer.is_some() || path[0] != "std" || name.starts_with('_') || name.contains("::_") => {
                match iterated(exact) {
                    Some(item) => Type::Iterator(Box::new(self.import(item))),
                    None => Type::Other(INTERNAL.into()),
                }
            }
            _ => Type::Std(name, self.template_arguments(exact, hint).unwrap_or_default()),
        }
    }

    pub(super) fn template_arguments<'u>(&mut self, exact: Ty<'u>, hint: Ty<'u>) -> Option<Vec<Argument>> {
        let types = exact.template_arguments()?;
        let mut hints = hint.template_arguments().unwrap_or_default().into_iter();
        let spelling = exact.spelling();
        let argument = |(ty, text): (Option<Ty<'u>>, &str)| match (ty, hints.next().flatten()) {
            (Some(ty), hint) => Argument::Type(self.import_as(ty.canonical(), hint.unwrap_or(ty))),
            (None, _) if text.starts_with(|c: char| c.is_ascii_digit()) => {
                Argument::Value(text.trim_end_matches(['U', 'L']).to_owned())
            }
            (None, _) => Argument::Value(text.to_owned()),
        };
        Some(types.into_iter().zip(last_arguments(&spelling)).map(argument).collect())
    }
}

fn other(ty: Ty) -> Type {
    let spelling = ty.spelling();
    Type::Other(match () {
        () if is_internal(&spelling) => INTERNAL.into(),
        () if spelling.contains('/') => "an unnamed type".into(),
        () => spelling,
    })
}
