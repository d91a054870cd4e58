//! What everything is called in Rust.
//!
//! Each item makes a `Wish` for names, and the `Namer` of its module or class grants them all together. Types and
//! modules are named here at once. Functions are named by `items`, which first finds out which can be bound.

mod data;
mod namer;
mod operators;
mod overloads;
mod parameters;
mod paths;
mod registry;
mod suffixes;
#[cfg(test)]
mod tests;
mod words;

pub(super) use namer::{Ledger, Namer, Wish};
pub(super) use operators::operator_word;
pub(super) use overloads::{Overload, Rank, Spelling};
pub(super) use parameters::{parameter_names, variadic_name};
pub(super) use registry::Registry;

use super::types::Types;
use crate::api::Lock;
use crate::model::{ClassId, Model, Style};
use crate::preset::{Case, Preset};
use crate::rust::Root;
use paths::Paths;

pub(super) struct Names<'t> {
    model: &'t Model,
    types: &'t Types<'t>,
    case: Case,
    /// What earlier runs gave out.
    pub lock: &'t Lock,
    pub crate_name: String,
    pub paths: Paths,
}

impl<'t> Names<'t> {
    /// The registry has the names that types and modules have taken.
    pub fn new(types: &'t Types<'t>, preset: &Preset, root: Root, lock: &'t Lock) -> (Self, Registry<'t>) {
        let mut registry = Registry::new(lock);
        let paths = Paths::new(types, root, &preset.root, &mut registry);
        (Self { model: types.model, types, case: preset.case, lock, crate_name: preset.identifier(), paths }, registry)
    }

    /// The C++ class that forwards a class's virtual methods to Rust.
    pub fn forwarder(&self, id: ClassId) -> String {
        self.support_name("Subclass", id, Style::Prose)
    }

    /// What makes a counted pointer from a raw one. All instances of its template share it.
    pub fn retainer(&self, pointer: ClassId) -> String {
        self.support_name("Retain", pointer, Style::Family)
    }

    pub fn deleter(&self, id: ClassId) -> String {
        self.support_name("Deleter", id, Style::Prose)
    }

    /// A name for C++ that Tenon writes about a class, which no other crate's can share.
    fn support_name(&self, role: &str, id: ClassId, style: Style) -> String {
        let class = words::of_text(&self.model.class_name(id, style).replace("::", " in "));
        format!("Tenon{role}_{}_{class}", self.crate_name)
    }
}
