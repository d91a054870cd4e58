//! The implementations of `std`'s operator traits.

use super::callable::Delegate;
use crate::rust::RustType;

/// Each symbol, with its trait and that trait's method.
const ARITHMETIC: [(&str, &str, &str); 10] = [
    ("+", "Add", "add"),
    ("-", "Sub", "sub"),
    ("*", "Mul", "mul"),
    ("/", "Div", "div"),
    ("%", "Rem", "rem"),
    ("&", "BitAnd", "bitand"),
    ("|", "BitOr", "bitor"),
    ("^", "BitXor", "bitxor"),
    ("<<", "Shl", "shl"),
    (">>", "Shr", "shr"),
];

pub(crate) struct OperatorImpl {
    pub kind: OperatorKind,
    pub implementor: Implementor,
    pub left: Operand,
    pub right: Option<Operand>,
    /// For the traits that have an `Output`.
    pub output: Option<RustType>,
    pub delegate: Delegate,
}

/// A value that a trait's method takes, and hands to a bound function.
#[derive(Clone)]
pub(crate) struct Operand {
    pub ty: RustType,
    pub handing: Handing,
}

#[derive(Clone, Copy)]
pub(crate) enum Handing {
    AsIs,
    Borrowed,
    Dereferenced,
    /// It is an owner, which lends its object.
    Owned,
    /// It is a reference to an owner.
    BehindOwner,
}

/// Which type gets an operator.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Implementor {
    /// The left operand's.
    Left,
    /// Each owner of the left operand, through the runtime.
    OwnersOnLeft,
    /// The same for the right operand, if the left is a number.
    OwnersOnRight,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) enum OperatorKind {
    /// The trait's name and its method's.
    Binary(&'static str, &'static str),
    Assign(&'static str, &'static str),
    Unary(&'static str, &'static str),
    Equal,
    Less,
    Index,
    IndexMut,
    Display,
}

impl OperatorKind {
    /// For a symbol such as `+` or `+=`.
    pub fn arithmetic(symbol: &str) -> Option<Self> {
        let find = |symbol: &str| ARITHMETIC.iter().find(|(own, ..)| *own == symbol);
        let assign = symbol.strip_suffix('=').and_then(find).map(|(_, name, method)| Self::Assign(name, method));
        find(symbol).map(|(_, name, method)| Self::Binary(name, method)).or(assign)
    }
}
