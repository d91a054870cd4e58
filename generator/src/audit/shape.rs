//! What kind of value a parameter takes. Drawing, sending, receiving and printing a value all go by this.

use tenon_runtime::wide::WChar;

use super::catalogue::{Catalogue, Holder, Item};
use crate::rust::{Known, Life, Path, RustType};

pub(super) enum Shape<'a> {
    Bool,
    Integer {
        least: i128,
        most: i128,
    },
    Float,
    Duration,
    Enum {
        path: &'a Path,
        integer: &'a RustType,
        enumerators: &'a [(String, i128)],
    },
    Text(Text),
    /// A slice, a vector, a set or a map. A map's item is a tuple.
    List(List, RustType),
    Option(&'a RustType),
    Fields(Fields, Vec<&'a RustType>),
    Variant(&'a [RustType]),
    Object(Demand<'a>),
    /// A reference to a value that is made for the call.
    Reference {
        life: Life,
        mutable: bool,
        to: &'a RustType,
    },
    Writer,
    Closure(Closure),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Text {
    /// `[u8]` and `Vec<u8>`.
    Bytes,
    Str,
    C,
    /// The runtime's.
    BString,
    Path,
    Reader,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum List {
    Slice,
    Collection(Known),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fields {
    Tuple,
    Array,
    Complex,
}

/// It does nothing, and fails if it would have to give a value.
#[derive(Clone, Copy)]
pub(super) struct Closure {
    pub arity: usize,
    pub fails: bool,
}

/// How a call uses an object.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Demand<'a> {
    pub class: &'a Path,
    pub usage: Usage,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Usage {
    Borrow {
        mutable: bool,
    },
    /// It borrows for ever, so the object is leaked.
    Leak {
        mutable: bool,
    },
    BorrowShared,
    Move(Holder),
}

impl Usage {
    /// Whether a variable will do, which has this holder and borrows for `life`.
    pub fn accepts(self, holder: Holder, life: Life) -> bool {
        match self {
            Self::Borrow { mutable } => !mutable || holder.is_mutable(),
            Self::Leak { mutable } => life == Life::Static && (!mutable || holder.is_mutable()),
            Self::BorrowShared => holder == Holder::Shared,
            Self::Move(wanted) => holder == wanted,
        }
    }
}

fn integer(name: &str) -> Option<Shape<'static>> {
    let bits = match &name[1..] {
        "size" => usize::BITS,
        digits => digits.parse().ok()?,
    };
    let most = i128::MAX >> (128 - bits);
    Some(match name.starts_with('i') {
        true => Shape::Integer { least: !most, most },
        false => Shape::Integer { least: 0, most: most.saturating_mul(2).saturating_add(1) },
    })
}

impl Catalogue {
    /// `None` for a type of which the audit can make no value.
    pub fn shape<'a>(&'a self, ty: &'a RustType) -> Option<Shape<'a>> {
        let object = |class, usage| Some(Shape::Object(Demand { class: self.class(class)?, usage }));
        Some(match ty {
            RustType::Primitive("bool") => Shape::Bool,
            RustType::Primitive("f32" | "f64") => Shape::Float,
            RustType::Primitive("str") => Shape::Text(Text::Str),
            RustType::Primitive(name) => integer(name)?,
            RustType::WideChar => Shape::Integer { least: WChar::MIN.into(), most: WChar::MAX.into() },
            RustType::Char => {
                Shape::Integer { least: std::ffi::c_char::MIN.into(), most: std::ffi::c_char::MAX.into() }
            }
            RustType::Item(path) => match self.items.get(path)? {
                Item::Enum { integer, enumerators } => Shape::Enum { path, integer, enumerators },
                Item::Class { .. } => object(ty, Usage::Move(Holder::Inline))?,
            },
            RustType::Reference { life, mutable, to } => match (life, &**to) {
                (Life::Static, _) if self.class(to).is_some() => object(to, Usage::Leak { mutable: *mutable })?,
                _ if self.class(to).is_some() => object(to, Usage::Borrow { mutable: *mutable })?,
                (Life::Elided | Life::Call, RustType::Known(Known::Shared, class)) if !mutable => {
                    object(&class[0], Usage::BorrowShared)?
                }
                _ => Shape::Reference { life: *life, mutable: *mutable, to },
            },
            RustType::Slice(item) if **item == RustType::BYTE => Shape::Text(Text::Bytes),
            RustType::Slice(item) => Shape::List(List::Slice, (**item).clone()),
            RustType::Array(item, len) if *len <= 256 => Shape::Fields(Fields::Array, vec![&**item; *len as usize]),
            RustType::Tuple(fields) => Shape::Fields(Fields::Tuple, fields.iter().collect()),
            RustType::BoxedClosure { parameters, result, .. } => {
                Shape::Closure(Closure { arity: parameters.len(), fails: **result != RustType::UNIT })
            }
            RustType::Known(known, arguments) => match (known, &arguments[..]) {
                (Known::Option, [item]) => Shape::Option(item),
                (Known::Vec, [item]) if *item == RustType::BYTE => Shape::Text(Text::Bytes),
                (Known::Vec | Known::BTreeSet | Known::HashSet, [item]) => {
                    Shape::List(List::Collection(*known), item.clone())
                }
                (Known::BTreeMap | Known::HashMap, entry) => {
                    Shape::List(List::Collection(*known), RustType::Tuple(entry.to_vec()))
                }
                (Known::CStr | Known::CString, _) => Shape::Text(Text::C),
                (Known::BStr | Known::BString, _) => Shape::Text(Text::BString),
                (Known::Path | Known::PathBuf, _) => Shape::Text(Text::Path),
                (Known::DynBufRead, _) => Shape::Text(Text::Reader),
                (Known::DynWrite, _) => Shape::Writer,
                (Known::Duration, _) => Shape::Duration,
                (Known::Complex, [part]) => Shape::Fields(Fields::Complex, vec![part, part]),
                (Known::Variant, cases) => Shape::Variant(cases),
                (Known::Owned, [class]) => object(class, Usage::Move(Holder::Owned))?,
                (Known::Shared, [class]) => object(class, Usage::Move(Holder::Shared))?,
                _ => return None,
            },
            _ => return None,
        })
    }

    /// Whether a value can be made, given objects for the demands that pass a test.
    pub fn can_make(&self, ty: &RustType, has: &mut dyn FnMut(Demand) -> bool) -> bool {
        match self.shape(ty) {
            None => false,
            Some(Shape::Object(demand)) => has(demand),
            Some(Shape::Reference { to, .. }) => self.can_make(to, has),
            Some(Shape::Fields(_, fields)) => fields.into_iter().all(|field| self.can_make(field, has)),
            Some(Shape::Closure(_)) => true,
            // The harness must name the type of what is left out, too.
            Some(_) if ty.contains(&|part| matches!(part, RustType::T | RustType::BoxedClosure { .. })) => false,
            Some(Shape::Variant(cases)) => cases.iter().any(|case| self.can_make(case, has)),
            Some(_) => true,
        }
    }

    /// Visits each object that a value may have.
    pub fn each_demand(&self, ty: &RustType, visit: &mut dyn FnMut(Demand)) {
        match self.shape(ty) {
            Some(Shape::Object(demand)) => visit(demand),
            Some(Shape::Reference { to: inner, .. } | Shape::Option(inner)) => self.each_demand(inner, visit),
            Some(Shape::List(_, item)) => self.each_demand(&item, visit),
            Some(Shape::Fields(_, fields)) => fields.into_iter().for_each(|field| self.each_demand(field, visit)),
            Some(Shape::Variant(cases)) => cases.iter().for_each(|case| self.each_demand(case, visit)),
            _ => {}
        }
    }
}

impl Shape<'_> {
    /// The type of one item in a `Value::List` of this shape.
    pub fn item(&self, index: usize) -> &RustType {
        match self {
            Self::List(_, item) => item,
            Self::Option(item) => item,
            Self::Fields(_, fields) => fields[index],
            _ => unreachable!("only these shapes are drawn as lists with items"),
        }
    }
}
