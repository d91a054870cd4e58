//! One type that a `const T&` parameter takes.

use super::callable::Callable;
use crate::preset::Gate;
use crate::rust::RustType;

#[derive(Clone)]
pub(crate) struct Conversion {
    /// What the argument refers to.
    pub from: RustType,
    pub to: RustType,
    pub path: ConversionPath,
    pub accepted: Accepted,
    pub gate: Gate,
}

#[derive(Clone)]
pub(crate) enum ConversionPath {
    /// It is the class itself.
    Itself,
    /// It derefs to this type, which converts.
    Through(RustType),
    /// The shim that makes the object, whose one parameter is the source.
    Constructor(Box<Callable>, SourceKind),
}

/// What a constructor gets of the source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SourceKind {
    /// Rust's own object or number.
    InPlace,
    Copy,
    CString,
    /// A copy, which then replaces the original.
    Output,
}

/// How the argument may be written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Accepted {
    /// As `&` or `&mut`.
    References,
    /// As those, or by value.
    Any,
    /// Only as `&mut`, since the class writes to it.
    Exclusive,
}
