//! Which types, functions, traits and constants each module gets, and the line of the report for each declaration.

mod aliases;
mod arguments;
mod casts;
mod choosers;
mod claims;
mod classes;
mod constants;
mod contents;
mod conversions;
mod enums;
mod expectations;
mod fields;
mod functions;
mod generics;
mod inheritance;
mod layout;
mod lifecycle;
mod manifest;
mod members;
mod namespaces;
mod operands;
mod operators;
mod output;
mod protected;
mod ranges;
mod relaxed;
mod report;
mod stand_ins;
mod subclass;
mod support;
mod table;
mod type_sets;

use std::collections::BTreeSet;

use super::names::{Names, Registry};
use super::safety::Facts;
use super::signature::Signatures;
use super::types::Types;
use crate::api::{Api, Bound};
use crate::model::{Model, Type};
use crate::rust::Path;
use contents::Contents;
use output::Output;

/// The earlier steps, all finished. What this step makes goes in an [`Output`].
struct Items<'a> {
    model: &'a Model,
    types: &'a Types<'a>,
    facts: &'a Facts<'a>,
    names: &'a Names<'a>,
    signatures: &'a Signatures<'a>,
    contents: Contents<'a>,
}

/// An item that is named earlier has the first choice of names.
pub(super) fn bind<'a>(signatures: &'a Signatures<'a>, registry: Registry<'a>, pinned: &BTreeSet<String>) -> Api {
    let Signatures { model, types, facts, names, .. } = *signatures;
    let items = Items { model, types, facts, names, signatures, contents: Contents::of(types) };
    let mut out = Output::new(model, types.features, registry);

    items.bind_enums(&mut out);
    let of_classes = items.bind_classes(&mut out);
    let of_namespaces = items.bind_namespaces(&mut out);
    aliases::bind(signatures, &of_namespaces.values, &mut out);
    let operators = of_classes.operators.iter().chain(&of_namespaces.operators);
    operators::bind(signatures, &operators.collect::<Vec<_>>(), &of_classes.conversions, &mut out);
    type_sets::bind(signatures, &mut out);
    out.report.add_templates(types);
    out.report.add_leftovers(types);

    Api {
        modules: out.modules,
        support: support::gather(facts, names),
        expectations: expectations::gather(types, &items.contents, pinned, &out.report.entries),
        report: out.report.entries,
        suggestions: out.tally.suggestions(types),
        lock: out.registry.ledger.into_lock(),
        manifest: manifest::describe(signatures),
        inherited_features: Vec::new(),
    }
}

impl Items<'_> {
    /// The path of a class or an enum, or why it has none.
    fn path_of(&self, ty: &Type) -> Bound<&Path> {
        self.types.homes.of(ty)?;
        self.names.paths.of(ty).ok_or_else(|| self.types.unsupported(ty))
    }
}
