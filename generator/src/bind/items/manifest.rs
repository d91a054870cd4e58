//! Lists the types and headers of a crate, for the presets that inherit from its own.

use crate::api::Manifest;
use crate::bind::names::Names;
use crate::bind::safety::Facts;

pub(super) fn describe(facts: &Facts, names: &Names) -> Manifest {
    let model = facts.model;
    let own = model.named_types().filter(|ty| facts.types.homes.is_own(ty));
    let types =
        own.filter_map(|ty| Some((model.prose(&ty), names.paths.of(&ty)?, ty.class().map(|id| facts.shape(id)))));

    let classes = model.classes.iter().filter(|class| class.in_scope && class.traits.is_some());
    let decls = (classes.map(|class| &class.decl))
        .chain(model.enums.iter().filter(|item| item.in_scope).map(|item| &item.decl))
        .chain(model.functions.iter().map(|item| &item.decl))
        .chain(model.variables.iter().map(|item| &item.decl))
        .chain(model.macros.iter().map(|item| &item.decl));
    Manifest::new(&names.crate_name, decls.map(|decl| decl.header.clone()).collect(), types)
}
