//! Constants and enums, and what else a class and a namespace can both hold.

use super::callable::{Callable, Symbol};
use super::choice::Chooser;
use super::docs::Docs;
use super::generic::Generic;
use crate::model::Scalar;
use crate::preset::Gate;
use crate::rust::{Life, Path, RustType};

#[derive(Default)]
pub(crate) struct Members {
    pub constants: Vec<Constant>,
    pub callables: Vec<Callable>,
    pub generics: Vec<Generic>,
    pub choosers: Vec<Chooser>,
}

pub(crate) struct Constant {
    pub name: String,
    pub docs: Docs,
    pub value: Literal,
    pub gate: Gate,
}

pub(crate) enum Literal {
    Integer(Scalar, i128),
    Float(Scalar, f64),
    Text(String),
    Bytes(Vec<u8>),
    /// Of an enum's type, around its integer.
    Enum(RustType, Scalar, i128),
}

impl Literal {
    pub fn ty(&self) -> RustType {
        match self {
            Self::Integer(scalar, _) | Self::Float(scalar, _) => (*scalar).into(),
            Self::Text(_) => RustType::STR.shared(Life::Static),
            Self::Bytes(_) => RustType::BYTE.slice().shared(Life::Static),
            Self::Enum(ty, ..) => ty.clone(),
        }
    }
}

pub(crate) struct EnumItem {
    pub path: Path,
    pub docs: Docs,
    pub integer: Scalar,
    pub enumerators: Vec<Constant>,
    /// The bit operators that it gets from Rust, by their C++ symbols.
    pub bit_operators: Vec<&'static str>,
    pub code: Option<StatusCode>,
    pub gate: Gate,
}

/// What makes an enum a C API's status.
pub(crate) struct StatusCode {
    pub success: i128,
    pub description: Option<Description>,
}

/// The function that gives a code's text: as its result, or else through its second parameter.
pub(crate) struct Description {
    pub symbol: Symbol,
    pub by_pointer: bool,
}
