//! A question for the compiler. `questions.rs` writes it as C++, and `answers.rs` reads what came of it.

use std::rc::Rc;

use super::callee::Callee;
use crate::model::{ClassId, Decl, Leftover, Type, Variable};

pub(super) enum Probe {
    Class(ClassId),
    Item(ClassId),
    /// An operator that is a template, or a template's friend, and takes this instance.
    Operator(ClassId, &'static str),
    /// A call to a friend of this instance, and what is left of the friend if the call fails.
    Friend(ClassId, String, Leftover),
    ClassInstance(Decl, String),
    FunctionInstance(Rc<Callee>, String),
    /// All but its type is known.
    StaticMember(Variable),
    /// The qualified name of an enumerator in this instance. Clang fills in the enum only when one is named.
    Enumerator(ClassId, String),
    MemberType(Decl),
    /// The type that a rule gives to the macro with this index, and the names of its parameters.
    Signature(usize, Vec<String>),
    Expansion(usize),
    Value(Constant),
    /// The bytes of a string constant of this length. Libclang's own reading would stop at a NUL.
    Bytes(Constant, Type, usize),
}

#[derive(Clone, Copy)]
pub(super) enum Constant {
    Variable(usize),
    Macro(usize),
}
