//! The names that are taken in each module.

use std::collections::BTreeMap;

use super::namer::{Ledger, Namer};
use crate::api::Lock;

/// Generated code uses these, and a function or a constant of the same name would hide them.
const PRELUDE: &[&str] = &["Ok", "Err", "Some", "None"];
/// What the crate's root has of its own.
const ROOT_TYPES: &[&str] = &["runtime", "ext"];
const ROOT_VALUES: &[&str] = &["load", "SHIMS", "__LIBRARY", "__PLACES", "__START"];

pub(crate) struct Registry<'l> {
    /// Of types, traits and modules.
    pub types: Namespace,
    /// Of functions and constants.
    pub values: Namespace,
    pub ledger: Ledger<'l>,
}

/// One of Rust's two kinds of names, in every module.
pub(crate) struct Namespace {
    reserved: &'static [&'static str],
    reserved_in_root: &'static [&'static str],
    modules: BTreeMap<Vec<String>, Namer>,
}

impl<'l> Registry<'l> {
    pub(super) fn new(earlier: &'l Lock) -> Self {
        Self {
            types: Namespace { reserved: &[], reserved_in_root: ROOT_TYPES, modules: BTreeMap::new() },
            values: Namespace { reserved: PRELUDE, reserved_in_root: ROOT_VALUES, modules: BTreeMap::new() },
            ledger: Ledger::new(earlier),
        }
    }
}

impl Namespace {
    pub fn of(&mut self, module: &[String]) -> &mut Namer {
        let own = if module.is_empty() { self.reserved_in_root } else { &[] };
        let reserved = self.reserved.iter().chain(own).copied();
        self.modules.entry(module.to_vec()).or_insert_with(|| Namer::reserving(reserved))
    }
}
