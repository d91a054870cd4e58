//! From clang's types to the little that the analysis of bodies needs of them.

use clang_sys::*;

use super::reader::{Reader, innermost, is_array, referent, title};
use crate::model::Scalar;
use crate::model::code::{Family, Kind, Passed, Sort};
use crate::parse::clang::{Cursor, Ty};
use crate::parse::namespaces::{is_standard, surroundings};
use crate::parse::types::{iterated, scalar};

/// Standard classes of which any use is safe, beside the exceptions.
const INERT: [&str; 24] = [
    "allocator",
    "basic_string_buf",
    "bitset",
    "complex",
    "default_delete",
    "duration",
    "equal_to",
    "error_code",
    "exception_ptr",
    "greater",
    "hash",
    "in_place_t",
    "integral_constant",
    "less",
    "monostate",
    "nullopt_t",
    "partial_ordering",
    "path",
    "strong_ordering",
    "time_point",
    "type_index",
    "type_info",
    "weak_ordering",
    "enable_shared_from_this",
];

fn family(class: Cursor, ty: Ty) -> Family {
    let name = class.name();
    match name.as_str() {
        "basic_string" => Family::Text,
        "basic_string_view" => Family::TextView,
        "span" | "initializer_list" => Family::View,
        "vector" | "deque" | "stack" | "queue" | "priority_queue" => Family::Vector,
        "list" => Family::Linked,
        "array" => Family::Array(ty.fields().first().and_then(|it| it.ty().canonical().array_len()).unwrap_or(0)),
        "optional" => Family::Optional,
        "unique_ptr" => Family::Unique,
        "shared_ptr" | "__shared_ptr" | "__shared_ptr_access" => Family::Shared,
        "pair" | "tuple" | "variant" | "any" | "weak_ptr" | "__weak_ptr" | "reference_wrapper" => Family::Holder,
        "function" => Family::Function,
        "lock_guard" | "scoped_lock" | "unique_lock" => Family::Lock,
        "shared_lock" => Family::ReadLock,
        "once_flag" | "condition_variable" => Family::Synchronised,
        name if name.ends_with("map") || name.ends_with("set") && name != "bitset" => Family::Map,
        name if name.ends_with("mutex") || name.contains("atomic") => Family::Synchronised,
        name if name.ends_with("stream") || name.contains("ios") => Family::Stream,
        name if name.contains("insert_iterator") || name.contains("stream") => Family::Unknown,
        name if name.contains("iterator") || name.contains("Iter") || name == "__wrap_iter" => {
            if iterated(ty).is_some() || name.ends_with("base") { Family::Iterator } else { Family::Unknown }
        }
        name if INERT.contains(&name) || name.starts_with("_Set") || is_exception(ty) => Family::Inert,
        _ => Family::Unknown,
    }
}

fn is_exception(ty: Ty) -> bool {
    ty.declaration().is_some_and(|class| class.name() == "exception")
        || ty.bases().into_iter().any(|base| is_exception(base.ty().canonical()))
}

/// Whether the standard library declares it.
pub(super) fn is_of_std(cursor: Cursor) -> bool {
    is_standard(&surroundings(cursor).0)
}

pub(super) fn is_lambda(class: Cursor) -> bool {
    class.is_record() && class.is_unnamed() && class.name().contains("(lambda")
}

/// The types among a class's template arguments.
pub(super) fn type_arguments(ty: Ty) -> Vec<Ty> {
    ty.canonical().unqualified().template_arguments().into_iter().flatten().flatten().map(Ty::canonical).collect()
}

/// How a parameter of this type gets its argument.
pub(super) fn passed(ty: Ty) -> Passed {
    match ty.canonical() {
        ty if ty.kind() == CXType_RValueReference => Passed::Moved,
        ty if ty.kind() != CXType_LValueReference => Passed::Value,
        ty if ty.pointee().is_const() || innermost(ty.pointee()).is_const() => Passed::Const,
        _ => Passed::Mutable,
    }
}

impl<'u> Reader<'_, 'u> {
    pub(super) fn sort(&mut self, ty: Ty<'u>) -> Sort {
        let ty = ty.canonical().unqualified();
        if let Some(&sort) = self.sorts.get(&ty.address()) {
            return sort;
        }
        // A class may hold itself, in a container.
        self.sorts.insert(ty.address(), Sort { kind: Kind::Object, ..Sort::default() });
        let sort = self.classify(ty);
        self.sorts.insert(ty.address(), sort);
        sort
    }

    /// A parameter that is written as an array or a function is a pointer.
    pub(super) fn parameter_sort(&mut self, ty: Ty<'u>) -> Sort {
        match ty.canonical() {
            ty if is_array(ty) => pointer_to(if ty.is_const() { None } else { Some(ty.element()) }, ty.element()),
            ty if ty.kind() == CXType_FunctionProto => Sort::POINTER,
            ty => self.sort(referent(ty)),
        }
    }

    fn classify(&mut self, ty: Ty<'u>) -> Sort {
        match ty.kind() {
            CXType_Void => Sort::default(),
            CXType_Pointer => pointer_to(Some(ty.pointee()), ty.pointee()),
            CXType_NullPtr => Sort::POINTER,
            CXType_LValueReference | CXType_RValueReference => Sort::REFERENCE,
            CXType_Enum => ty.declaration().map_or(Sort::ANY, |it| self.sort(it.enum_integer())),
            CXType_LongDouble | CXType_Half | CXType_Float16 | CXType_Float128 => Sort::number(Scalar::Double),
            CXType_Record => ty.declaration().map_or(Sort::ANY, |class| self.of_class(class, ty)),
            _ if is_array(ty) => Sort { kind: Kind::Array(ty.array_len()), ..self.sort(ty.element()) },
            kind => scalar(kind).map_or(Sort::ANY, |it| Sort::number(it.on(self.preset.native.target.processor))),
        }
    }

    fn of_class(&mut self, class: Cursor<'u>, ty: Ty<'u>) -> Sort {
        let is_counted = || self.preset.rules.is_counted(&title(class));
        let family = match is_of_std(class) {
            true => family(class, ty),
            false if class.template().is_some() && is_counted() => Family::Shared,
            false if ty.layout().is_none() => return Sort::ANY,
            false => {
                let parts = ty.bases().into_iter().chain(ty.fields()).map(Cursor::ty).collect();
                return self.holding(Kind::Object, parts);
            }
        };
        let kind = Kind::Standard(family);
        match family {
            Family::Text | Family::Inert | Family::Stream => Sort { kind, ..Sort::default() },
            Family::TextView | Family::View | Family::Iterator | Family::Lock | Family::ReadLock => {
                Sort { kind, ..Sort::POINTER }
            }
            Family::Shared => Sort { kind, points: false, counts: true },
            Family::Function | Family::Unknown => Sort { kind, ..Sort::ANY },
            Family::Holder if class.name().contains("weak_ptr") => Sort { kind, points: false, counts: true },
            Family::Holder if ["any", "reference_wrapper"].contains(&&*class.name()) => Sort { kind, ..Sort::ANY },
            _ => self.holding(kind, type_arguments(ty)),
        }
    }

    fn holding(&mut self, kind: Kind, parts: Vec<Ty<'u>>) -> Sort {
        let parts: Vec<_> = parts.into_iter().map(|part| self.sort(part)).collect();
        Sort { kind, points: parts.iter().any(|it| it.points), counts: parts.iter().any(|it| it.counts) }
    }

    /// The library's own classes that a value is or holds, each with whether it is behind a smart pointer.
    pub(super) fn classes_held(&mut self, ty: Ty<'u>) -> Vec<(Ty<'u>, bool)> {
        let ty = innermost(ty).unqualified();
        match self.sort(ty).kind {
            Kind::Object if ty.kind() == CXType_Record && ty.layout().is_some() => {
                Vec::from_iter(ty.declaration().filter(|&class| !is_lambda(class)).map(|_| (ty, false)))
            }
            Kind::Standard(Family::View | Family::Iterator | Family::Lock | Family::Inert | Family::Function) => {
                Vec::new()
            }
            Kind::Standard(family) => {
                let is_pointer = matches!(family, Family::Unique | Family::Shared);
                let held = type_arguments(ty).into_iter().flat_map(|argument| self.classes_held(argument));
                held.map(|(class, is_behind)| (class, is_behind || is_pointer)).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// `qualified` is the pointee with its `const`, or `None` if it is known to have one.
fn pointer_to(qualified: Option<Ty>, pointee: Ty) -> Sort {
    let is_text = qualified.is_none_or(Ty::is_const) && scalar(pointee.canonical().kind()) == Some(Scalar::Char);
    Sort { kind: if is_text { Kind::TextPointer } else { Kind::Pointer }, ..Sort::POINTER }
}
