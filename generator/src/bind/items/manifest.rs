//! Lists the types and headers of a crate, for the presets that inherit from its own.

use crate::api::{Manifest, Shape};
use crate::bind::signature::Signatures;

pub(super) fn describe(signatures: &Signatures) -> Manifest {
    let Signatures { model, facts, names, .. } = *signatures;
    let shape = |id| Shape { converts: signatures.converts(id), ..facts.shape(id) };
    let own = || model.named_types().filter(|ty| facts.types.homes.is_own(ty));
    let features = own().map(|ty| (model.prose(&ty), facts.types.gates.features_of(&ty)));
    let features = Some(features.filter(|(_, names)| !names.is_empty()).collect());
    let types = own().filter_map(|ty| Some((model.prose(&ty), names.paths.of(&ty)?, ty.class().map(shape))));

    let classes = model.classes.iter().filter(|class| class.in_scope && class.traits.is_some());
    let decls = (classes.map(|class| &class.decl))
        .chain(model.enums.iter().filter(|item| item.in_scope).map(|item| &item.decl))
        .chain(model.functions.iter().map(|item| &item.decl))
        .chain(model.variables.iter().map(|item| &item.decl))
        .chain(model.macros.iter().map(|item| &item.decl));
    let mut manifest = Manifest::new(&names.crate_name, decls.map(|decl| decl.header.clone()).collect(), types);
    manifest.features = features;
    manifest
}
