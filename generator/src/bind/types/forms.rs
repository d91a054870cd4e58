//! Recognises the types that cross as Rust's own: the standard library's, and those that the preset names.
//!
//! Every `match` on a [`Form`] lists them all, so that a new one compiles only when each analysis has a place for it.

use super::Types;
use crate::bind::rules::Vocabulary;
use crate::model::{Argument, ClassId, Prototype, Scalar, Type};
use crate::passing::Absence;

pub(crate) enum Form {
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
pub(crate) enum ListKind {
    Vector,
    View,
    /// It owns its items, but not in one block.
    Linked,
    /// A `std::array` whose items Rust cannot hold as C++ does.
    Array,
    Set(Order),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    Sorted,
    Hashed,
}

impl Form {
    /// It points to items that it does not own.
    pub fn is_view(&self) -> bool {
        use Form::*;
        match self {
            Text { view } => *view,
            List { kind, .. } => *kind == ListKind::View,
            Plain | Map { .. } | Optional(..) | Tuple(_) | Variant(_) => false,
            Unique(_) | Shared(_) | Counted(_) | Function(_) | Stream { .. } | Time | Path | Nothing => false,
        }
    }

    /// For a smart pointer: what it points to, and whether others may own that too.
    pub fn pointee(&self) -> Option<(&Type, Owners)> {
        use Form::*;
        match self {
            Unique(to) => Some((to, Owners::One)),
            Shared(to) | Counted(to) => Some((to, Owners::Several)),
            Plain | Text { .. } | List { .. } | Map { .. } | Optional(..) | Tuple(_) | Variant(_) => None,
            Function(_) | Stream { .. } | Time | Path | Nothing => None,
        }
    }

    pub fn is_function(&self) -> bool {
        matches!(self, Self::Function(_))
    }

    pub fn is_stream(&self) -> bool {
        matches!(self, Self::Stream { .. })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Owners {
    One,
    Several,
}

/// What a C string or a string view points to.
pub(crate) fn character() -> Type {
    Type::number(Scalar::Char).constant()
}

fn standard(name: &str, arguments: &[Argument]) -> Form {
    let types: Vec<_> = arguments.iter().filter_map(Argument::ty).cloned().collect();
    let list = |item: &Type, kind| Form::List { item: item.clone(), kind };
    let order = if name.starts_with("unordered") { Order::Hashed } else { Order::Sorted };
    match (name, types.as_slice()) {
        ("basic_string", [Type::Scalar(Scalar::Char, _)]) => Form::Text { view: false },
        ("basic_string_view", [Type::Scalar(Scalar::Char, _)]) => Form::Text { view: true },
        ("basic_string_view", [unit]) => list(&unit.clone().constant(), ListKind::View),
        ("basic_ostream", [Type::Scalar(Scalar::Char, _)]) => Form::Stream { writes: true },
        ("basic_istream", [Type::Scalar(Scalar::Char, _)]) => Form::Stream { writes: false },
        ("vector", [Type::Scalar(Scalar::Bool, _)]) => list(&types[0], ListKind::Linked),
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
        ("unique_ptr", [item, ..]) => Form::Unique(item.clone()),
        ("shared_ptr", [item]) => Form::Shared(item.clone()),
        ("function", [Type::Function(prototype)]) => Form::Function((**prototype).clone()),
        ("chrono::duration", _) => Form::Time,
        ("chrono::time_point", [clock, ..]) if clock.is_std("chrono::system_clock") => Form::Time,
        ("filesystem::path", _) => Form::Path,
        ("monostate" | "nullptr_t" | "nullopt_t", _) => Form::Nothing,
        _ => Form::Plain,
    }
}

/// The length that is part of the type of a `std::array` or a `std::span`.
pub(crate) fn fixed_len(ty: &Type) -> Option<u64> {
    let Type::Std(_, arguments) = ty.bare() else { return None };
    if let [_, Argument::Value(len)] = arguments.as_slice() { len.parse().ok() } else { None }
}

pub(crate) fn pair(key: &Type, value: &Type) -> Type {
    Type::Std("pair".into(), vec![Argument::Type(key.clone()), Argument::Type(value.clone())])
}

impl Types<'_> {
    pub fn form(&self, ty: &Type) -> Form {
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

    fn library_form(&self, id: ClassId) -> Option<Form> {
        let class = &self.model[id];
        Some(match self.rules[id].vocabulary? {
            Vocabulary::String => Form::Text { view: class.traits().trivially_destructible },
            Vocabulary::Slice => Form::List { item: class.type_argument(0)?.clone().constant(), kind: ListKind::View },
            Vocabulary::Optional => {
                // It need not hold its argument as it is: an optional slice of `T` holds a slice.
                let mut methods = class.methods.iter();
                let unwrap = methods.find(|method| method.operator() == Some("*") && method.parameters.is_empty());
                let item = unwrap.map(|method| method.result.decayed()).or(class.type_argument(0))?;
                Form::Optional(item.clone(), Absence::Custom)
            }
            Vocabulary::Counted if class.extends_shared_ptr() => Form::Shared(class.type_argument(0)?.clone()),
            Vocabulary::Counted => Form::Counted(class.type_argument(0)?.clone()),
        })
    }

    pub fn is_plain(&self, ty: &Type) -> bool {
        matches!(self.form(ty), Form::Plain)
    }

    /// The class, unless it crosses as one of Rust's own types.
    pub fn plain_class(&self, ty: &Type) -> Option<ClassId> {
        ty.class().filter(|_| self.is_plain(ty))
    }

    pub fn is_view(&self, ty: &Type) -> bool {
        self.form(ty).is_view()
    }

    /// Behind a pointer or a reference, this is a string, container or stream that the callee may change.
    pub fn is_edited(&self, ty: &Type) -> bool {
        !ty.is_const() && !self.is_plain(ty)
    }

    /// A const reference to it is a Rust reference, where one to anything else is a value.
    pub fn is_object(&self, ty: &Type) -> bool {
        let is_number =
            matches!(ty.bare(), Type::Scalar(..) | Type::Enum(_) | Type::Pointer(_)) || ty.is_std("complex");
        !is_number && self.is_plain(ty)
    }

    /// The types that a form holds by value, or by an owning pointer.
    pub fn contents(&self, ty: &Type) -> Vec<Type> {
        use Form::*;
        match self.form(ty) {
            List { item, .. } | Optional(item, _) | Unique(item) | Shared(item) | Counted(item) => vec![item],
            Map { key, value, .. } => vec![key, value],
            Tuple(items) | Variant(items) => items,
            Text { .. } | Path => vec![Type::number(Scalar::Char)],
            Plain if matches!(ty.bare(), Type::Std(..) | Type::Array(..)) => {
                ty.bare().parts().into_iter().cloned().collect()
            }
            Plain | Function(_) | Stream { .. } | Time | Nothing => Vec::new(),
        }
    }
}
