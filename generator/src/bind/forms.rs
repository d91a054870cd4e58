//! Recognises the types that cross as Rust's own: the standard library's, and those that the preset names.

use super::Binder;
use crate::model::{Argument, ClassId, Prototype, Scalar, Type};
use crate::passing::Absence;

pub(super) enum Form {
    /// None of the others: a number, a pointer, an array, or a class with a Rust type of its own.
    Plain,
    Text {
        view: bool,
    },
    /// The item of a view has its `const`.
    List {
        item: Type,
        kind: ListKind,
    },
    Map {
        key: Type,
        value: Type,
        order: Order,
    },
    Optional(Type, Absence),
    Tuple(Vec<Type>),
    Variant(Vec<Type>),
    Unique(Type),
    Shared(Type),
    Counted(Type),
    Function(Prototype),
    Stream {
        writes: bool,
    },
    Time,
    Path,
    Nothing,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ListKind {
    Vector,
    View,
    /// It owns its items, but not in one block.
    Linked,
    /// A `std::array` whose items Rust cannot hold as C++ does.
    Array,
    Set(Order),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    Sorted,
    Hashed,
}

pub(super) fn character() -> Type {
    Type::Scalar(Scalar::Char).constant()
}

fn standard(name: &str, arguments: &[Argument]) -> Form {
    let types: Vec<_> = arguments.iter().filter_map(Argument::ty).cloned().collect();
    let list = |item: &Type, kind| Form::List { item: item.clone(), kind };
    let order = if name.starts_with("unordered") { Order::Hashed } else { Order::Sorted };
    match (name, types.as_slice()) {
        ("basic_string", [Type::Scalar(Scalar::Char)]) => Form::Text { view: false },
        ("basic_string_view", [Type::Scalar(Scalar::Char)]) => Form::Text { view: true },
        ("basic_ostream", [Type::Scalar(Scalar::Char)]) => Form::Stream { writes: true },
        ("basic_istream", [Type::Scalar(Scalar::Char)]) => Form::Stream { writes: false },
        ("vector", [Type::Scalar(Scalar::Bool)]) => list(&types[0], ListKind::Linked),
        ("vector", [item]) => list(item, ListKind::Vector),
        ("span", [item]) => list(item, ListKind::View),
        ("initializer_list", [item]) => list(&item.clone().constant(), ListKind::View),
        ("set" | "unordered_set", [item]) => list(item, ListKind::Set(order)),
        ("map" | "unordered_map", [key, value]) => Form::Map { key: key.clone(), value: value.clone(), order },
        (
            "vector" | "list" | "deque" | "basic_string" | "set" | "unordered_set" | "multiset" | "unordered_multiset",
            [item, ..],
        ) => list(item, ListKind::Linked),
        ("map" | "unordered_map" | "multimap" | "unordered_multimap", [key, value, ..]) => {
            list(&pair(key, value), ListKind::Linked)
        }
        ("optional", [item]) => Form::Optional(item.clone(), Absence::Standard),
        ("pair" | "tuple", _) => Form::Tuple(types),
        ("variant", _) => Form::Variant(types),
        ("unique_ptr", [item]) => Form::Unique(item.clone()),
        ("shared_ptr", [item]) => Form::Shared(item.clone()),
        ("function", [Type::Function(prototype)]) => Form::Function((**prototype).clone()),
        ("chrono::duration", _) => Form::Time,
        ("filesystem::path", _) => Form::Path,
        ("monostate" | "nullptr_t" | "nullopt_t", _) => Form::Nothing,
        _ => Form::Plain,
    }
}

/// The length that is part of the type of a `std::array` or a `std::span`.
pub(super) fn fixed_len(ty: &Type) -> Option<u64> {
    let Type::Std(_, arguments) = ty.bare() else { return None };
    if let [_, Argument::Value(len)] = arguments.as_slice() { len.parse().ok() } else { None }
}

pub(super) fn pair(key: &Type, value: &Type) -> Type {
    Type::Std("pair".into(), vec![Argument::Type(key.clone()), Argument::Type(value.clone())])
}

impl Binder<'_> {
    pub(super) fn form(&self, ty: &Type) -> Form {
        match ty.bare() {
            Type::Std(name, arguments) => match arguments.first().and_then(Argument::ty) {
                Some(item) if name == "array" && !self.is_plain(item) => {
                    Form::List { item: item.clone(), kind: ListKind::Array }
                }
                _ => standard(name, arguments),
            },
            Type::Class(id) => self.library_form(*id).unwrap_or(Form::Plain),
            _ => Form::Plain,
        }
    }

    pub(super) fn is_plain(&self, ty: &Type) -> bool {
        matches!(self.form(ty), Form::Plain)
    }

    fn library_form(&self, id: ClassId) -> Option<Form> {
        let (rules, class) = (&self.rules[id.0], &self.model[id]);
        if rules.flag(|rule| &rule.string) {
            Some(Form::Text { view: class.traits().trivially_destructible })
        } else if rules.flag(|rule| &rule.slice) {
            Some(Form::List { item: class.type_argument(0)?.clone().constant(), kind: ListKind::View })
        } else if rules.flag(|rule| &rule.optional) {
            // It need not hold its argument as it is: an optional slice of `T` holds a slice.
            let unwrap =
                class.methods.iter().find(|method| method.operator() == Some("*") && method.parameters.is_empty());
            Some(Form::Optional(
                unwrap.map(|method| method.result.decayed()).or(class.type_argument(0))?.clone(),
                Absence::Custom,
            ))
        } else {
            rules.get(|rule| &rule.counted).and(class.type_argument(0)).cloned().map(Form::Counted)
        }
    }

    /// The types that a form holds by value, or by an owning pointer.
    pub(super) fn contents(&self, ty: &Type) -> Vec<Type> {
        match self.form(ty) {
            Form::List { item, .. }
            | Form::Optional(item, _)
            | Form::Unique(item)
            | Form::Shared(item)
            | Form::Counted(item) => vec![item],
            Form::Map { key, value, .. } => vec![key, value],
            Form::Tuple(items) | Form::Variant(items) => items,
            Form::Text { .. } | Form::Path => vec![Type::Scalar(Scalar::Char)],
            Form::Plain if matches!(ty.bare(), Type::Std(..) | Type::Array(..)) => {
                ty.bare().parts().into_iter().cloned().collect()
            }
            _ => Vec::new(),
        }
    }
}
