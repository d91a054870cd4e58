//! What the preset's own C++ becomes, at the top of each file of shims.

use crate::preset::Gate;

#[derive(Default)]
pub(crate) struct Support {
    pub definitions: Vec<(Gate, Definition)>,
    /// The macros that have the names of members, and so must go.
    pub shadowed: Vec<String>,
    /// In the order in which they are caught.
    pub messages: Vec<Message>,
}

pub(crate) enum Definition {
    /// The text of a header of Tenon's own.
    Header(&'static str),
    /// Makes a counted pointer from a raw one, by its constructor or else by `retain`.
    Retainer { name: String, retain: Option<String> },
    /// Says how Rust's owners must destroy a class: under the lock for statics, in order, or with its closures.
    Destruction { class: String, locks: bool, is_ordered: bool, has_closures: bool },
    /// Gives what an object's Rust owner keeps alive, by an expression in which `{}` is the object.
    Holding { class: String, expression: String },
    /// Frees an object by an expression in which `{}` is the object.
    Deleter { name: String, class: String, expression: String },
}

/// How to get the text of an exception.
pub(crate) struct Message {
    pub class: String,
    /// `{}` is the exception.
    pub expression: String,
    pub gate: Gate,
}
