//! `size_t`, `int64_t` and their kin, which are plain integers to the compiler, so that only their names tell.

use clang_sys::CXType_Unexposed;
use tenon_build::fundamental_type;

use super::clang::Ty;
use super::importer::Importer;
use super::types::aliases;
use crate::model::{Argument, ClassId, Function, Model, Scalar, Type, Written};

/// `hint` is how a header wrote the number.
pub(super) fn as_written(scalar: Scalar, hint: Ty) -> Type {
    let spellings = Vec::from_iter(aliases(hint).map(|ty| ty.unqualified().spelling()));
    let names =
        spellings.iter().map(|it| it.trim_start_matches("::").trim_start_matches("std::").trim_start_matches('_'));
    let pointer_sized = names.clone().find_map(|name| match name {
        "size_t" | "uintptr_t" => Some(Scalar::Size),
        "ptrdiff_t" | "ssize_t" | "intptr_t" => Some(Scalar::Difference),
        _ => None,
    });
    if let (Scalar::Long | Scalar::UnsignedLong, Some(pointer_sized)) = (scalar, pointer_sized) {
        return Type::number(pointer_sized);
    }
    let written = match names.into_iter().find(|name| fundamental_type(name) == Some(scalar.spelling())) {
        Some(alias) => Written::As(alias.into()),
        None if aliases(hint).last().is_some_and(|ty| ty.kind() == CXType_Unexposed) => Written::AsParameter,
        None => Written::Plainly,
    };
    Type::Scalar(scalar, written)
}

impl Importer<'_> {
    /// An instance has one name however it is mentioned, and any mention that says more than `long` decides that.
    pub(super) fn note_written_arguments<'u>(&mut self, id: ClassId, exact: Ty<'u>, hint: Ty<'u>) {
        let known = self.model[id].arguments.iter().flatten().filter_map(Argument::ty);
        if !known.into_iter().any(has_number) {
            return;
        }
        let written = self.template_arguments(exact, hint).unwrap_or_default();
        for (known, written) in self.model.classes[id.0].arguments.iter_mut().flatten().zip(&written) {
            known.ty_mut().zip(written.ty()).into_iter().for_each(|(known, written)| adopt(known, written));
        }
    }
}

fn has_number(ty: &Type) -> bool {
    matches!(ty, Type::Scalar(..)) || ty.parts().into_iter().any(has_number)
}

fn adopt(known: &mut Type, written: &Type) {
    match (known, written) {
        (Type::Scalar(_, Written::As(_)), _) | (_, Type::Scalar(_, Written::Plainly)) => {}
        (Type::Scalar(_, known), Type::Scalar(_, written)) => known.clone_from(written),
        (known, _) => known.parts_mut().into_iter().zip(written.parts()).for_each(|(it, written)| adopt(it, written)),
    }
}

/// Gives the members of each instance the aliases in its arguments, which clang has forgotten by then.
///
/// ```cpp
/// template <class T> struct Box : Base<T> { void set(T item, long count); };
/// Box<int64_t> box;  // Base<int64_t>, and set(int64_t, long)
/// ```
pub(super) fn substitute_aliases(model: &mut Model) {
    // A class is mentioned before those that its members mention.
    for id in model.class_ids() {
        let scopes = std::iter::successors(Some(id), |&id| model[id].decl.scope.class());
        let arguments = Vec::from_iter(scopes.flat_map(|id| model[id].arguments.clone()).flatten());
        let class = &mut model.classes[id.0];
        let mut mentioned = Vec::new();
        let bases = class.bases.iter_mut().map(|base| &mut base.ty);
        for ty in bases.chain(class.fields.iter_mut().map(|field| &mut field.ty)) {
            substitute(ty, &arguments, &mut mentioned);
        }
        class.methods.iter_mut().for_each(|method| substitute_in_function(method, &arguments, &mut mentioned));
        while let Some(other) = mentioned.pop() {
            for ty in model.classes[other.0].arguments.iter_mut().flatten().filter_map(Argument::ty_mut) {
                substitute(ty, &arguments, &mut mentioned);
            }
        }
    }
    model.functions.iter_mut().for_each(|function| substitute_in_function(function, &[], &mut Vec::new()));
}

fn substitute_in_function(function: &mut Function, of_class: &[Argument], mentioned: &mut Vec<ClassId>) {
    let own = function.instance.iter().flat_map(|instance| &instance.arguments);
    let arguments = Vec::from_iter(own.chain(of_class).cloned());
    for ty in function.parameters.iter_mut().map(|parameter| &mut parameter.ty).chain([&mut function.result]) {
        substitute(ty, &arguments, mentioned);
    }
}

fn substitute(ty: &mut Type, arguments: &[Argument], mentioned: &mut Vec<ClassId>) {
    match ty {
        _ if arguments.is_empty() => {}
        Type::Scalar(scalar, written @ Written::AsParameter) => {
            let alias = arguments.iter().filter_map(Argument::ty).find_map(|argument| alias_of(*scalar, argument));
            *written = alias.unwrap_or(Written::AsParameter);
        }
        Type::Class(id) => mentioned.push(*id),
        _ => ty.parts_mut().into_iter().for_each(|part| substitute(part, arguments, mentioned)),
    }
}

fn alias_of(wanted: Scalar, ty: &Type) -> Option<Written> {
    match ty {
        Type::Scalar(scalar, written @ Written::As(_)) if *scalar == wanted => Some(written.clone()),
        _ => ty.parts().into_iter().find_map(|part| alias_of(wanted, part)),
    }
}
