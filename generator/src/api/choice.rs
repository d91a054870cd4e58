//! Sets of types, by which an argument chooses an overload or a variant's alternative.

use super::docs::Docs;
use super::generic::GenericSignature;
use crate::passing::OnFailure;
use crate::preset::Gate;
use crate::rust::{Life, Path, RustType};

/// The function that has the bare name of several overloads, and calls one of them.
pub(crate) struct Chooser {
    pub docs: Docs,
    pub signature: GenericSignature,
    /// The index of the parameter that chooses.
    pub position: usize,
    pub set: Path,
    /// The function for each of the set's alternatives.
    pub overloads: Vec<Path>,
    pub on_failure: OnFailure,
    pub gate: Gate,
}

pub(crate) struct TypeSet {
    pub path: Path,
    pub alternatives: Vec<Alternative>,
    /// What is chosen is a `VariantN`, which is also taken as it is.
    pub is_variant: bool,
    pub members: Vec<Member>,
    pub gate: Gate,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Alternative {
    /// Of a type that is `Copy`.
    Value(RustType),
    /// Of an inline class, or what converts to it.
    Converted(RustType),
    /// A reference to this class.
    Object(RustType),
    Text,
    /// A slice of these.
    List(RustType),
    /// The same, or just one.
    Numbers(RustType),
}

/// A type that stands for an alternative.
pub(crate) struct Member {
    pub ty: RustType,
    /// The index of that alternative.
    pub case: usize,
    pub making: Making,
    pub gate: Gate,
}

/// How an alternative is made from a reference to a member.
#[derive(Clone, Copy)]
pub(crate) enum Making {
    Cloned,
    /// It is that reference, or what that derefs to.
    Lent,
    Bytes,
    OnlyItem,
    /// It is an `i32`, and is checked to fit.
    Literal,
    FromValue,
    FromReference,
}

impl Alternative {
    /// The type that is passed on.
    pub fn ty(&self) -> RustType {
        match self.clone() {
            Self::Value(ty) | Self::Converted(ty) => ty,
            Self::Object(class) => class.shared(Life::Elided),
            Self::Text => RustType::BYTE.slice().shared(Life::Elided),
            Self::List(item) | Self::Numbers(item) => item.slice().shared(Life::Elided),
        }
    }
}
