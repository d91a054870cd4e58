//! A subclass written in Rust: its trait, and the C++ class that calls that trait.

use std::collections::{BTreeMap, BTreeSet};

use super::callable::Callable;
use super::docs::Docs;
use crate::passing::{Callback, OnFailure};
use crate::preset::Gate;
use crate::rust::Path;

pub(crate) struct Subclass {
    pub cpp: String,
    pub class: Path,
    /// The trait.
    pub overrides: Path,
    /// The type through which an override calls the C++ bodies.
    pub base: Path,
    pub upcast: Callable,
    pub forwarder: Forwarder,
    pub methods: Vec<Override>,
    pub constructors: Vec<Callable>,
    /// The functions of `base` for the protected members.
    pub protected: Vec<Callable>,
    pub gate: Gate,
}

/// The C++ class whose virtual methods call the trait's.
pub(crate) struct Forwarder {
    pub key: String,
    pub name: String,
    pub base: String,
    /// The protected methods that it passes calls on to: each one's name, and its name in full.
    pub methods: BTreeMap<String, String>,
    /// The protected fields that it makes public, by their names in full.
    pub fields: BTreeSet<String>,
}

pub(crate) struct Override {
    pub name: String,
    pub docs: Docs,
    pub parameter_names: Vec<String>,
    pub callback: Callback,
    pub on_failure: OnFailure,
    /// The C++ body, unless the method is pure.
    pub inherited: Option<Callable>,
    pub cpp: Overridden,
}

/// A virtual method as C++ spells it.
pub(crate) struct Overridden {
    pub name: String,
    pub qualified: String,
    pub parameters: Vec<String>,
    pub result: String,
    /// The string that `result` refers to, if the object must keep one.
    pub kept: Option<String>,
    /// What follows the parameters, such as ` const &`.
    pub qualifiers: String,
    pub is_const: bool,
    pub noexcept: bool,
}
