//! The functions, variables and macros of namespaces.

use std::collections::{BTreeMap, BTreeSet};

use super::Items;
use super::contents::Declared;
use super::functions::Candidate;
use super::operators::Operator;
use super::output::Output;
use super::table::{Named, Table};
use crate::api::Members;
use crate::bind::names::{Rank, Spelling};
use crate::bind::rules::Ruled;
use crate::bind::types::Site;
use crate::model::Scope;
use crate::rust::Path;

/// Rust items outside classes, by their C++ names.
pub(super) type ByCppName = BTreeMap<String, Vec<Path>>;

/// What later steps need of the namespaces.
#[derive(Default)]
pub(super) struct OfNamespaces {
    pub operators: Vec<Operator>,
    /// The functions and constants.
    pub values: ByCppName,
}

/// The C++ name and the Rust name of each member that users can reach.
fn public_names(members: &Members) -> impl Iterator<Item = (&String, &String)> {
    let callables = members.callables.iter().filter(|callable| callable.public);
    (callables.map(|callable| (&callable.docs.alias, &callable.name)))
        .chain(members.generics.iter().map(|generic| (&generic.docs.alias, &generic.signature.name)))
        .chain(members.choosers.iter().map(|chooser| (&chooser.docs.alias, &chooser.signature.name)))
        .chain(members.constants.iter().map(|constant| (&constant.docs.alias, &constant.name)))
}

impl<'a> Items<'a> {
    pub(super) fn bind_namespaces(&self, out: &mut Output) -> OfNamespaces {
        let namespaces = self.contents.scopes.keys().copied().filter(|scope| scope.class().is_none());
        let scopes = namespaces.chain(self.model.macros.iter().map(|item| &item.decl.scope));
        let modules: BTreeSet<_> =
            scopes.filter_map(|scope| self.names.paths.module_of(scope)).chain([&[][..]]).collect();

        let mut found = OfNamespaces::default();
        for module in modules {
            let owner = self.names.paths.module(module);
            let Named { members, functions } = self.bind_module(&owner, out);
            found.operators.extend(functions.iter().filter_map(|offered| Operator::of(offered, &owner, module)));
            for (cpp, name) in public_names(&members) {
                found.values.entry(cpp.clone()).or_default().push(owner.join(name));
            }
            if module.is_empty() || !members.callables.is_empty() || !members.constants.is_empty() {
                out.module(module).members = members;
            }
        }
        found
    }

    /// The preset's `root` and the global namespace share a module, and so a table.
    fn bind_module(&self, owner: &Path, out: &mut Output) -> Named<'a> {
        let module = owner.segments.as_slice();
        let is_here = |scope: &Scope| scope.class().is_none() && self.names.paths.module_of(scope) == Some(module);
        let scopes = self.contents.scopes.iter().filter(|(scope, _)| is_here(scope));
        let scopes: Vec<&Declared> = scopes.map(|(_, declared)| declared).collect();
        let candidate = |&ruled: &&Ruled<'a>| Candidate {
            ruled: ruled.clone(),
            site: Site::of(&ruled.function),
            rank: Rank::Own,
            reported: true,
        };
        let candidates = scopes.iter().flat_map(|declared| &declared.functions).map(candidate).collect();

        let mut table = Table::new(self.signatures);
        table.add_functions(self.offer(candidates, &mut out.report), "new", Spelling::Free);
        for declared in scopes {
            self.add_data(&mut table, declared, &mut out.report);
        }
        for item in self.model.macros.iter().filter(|item| is_here(&item.decl.scope)) {
            self.add_macro(&mut table, item, &mut out.report);
        }
        let mut namer = std::mem::take(out.registry.values.of(module));
        let named = table.finish(owner, module, &mut namer, out);
        *out.registry.values.of(module) = namer;
        named
    }
}
