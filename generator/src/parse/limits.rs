//! Refuses headers that are far larger than any real library's, before the slow stages see them.

use std::collections::HashMap;

use crate::error::{Error, Result};
use crate::model::{Decl, Model, Scope, Style};

const MOST_DECLARATIONS: usize = 500_000;
/// Naming compares each overload with the others.
const MOST_OVERLOADS: usize = 2000;
/// Each level is a folder of the crate, or a part of a name.
const MOST_NESTING: usize = 64;

fn depth(model: &Model, scope: &Scope) -> usize {
    let classes = std::iter::successors(scope.class(), |&id| model[id].decl.scope.class());
    classes.count() + model.namespace(scope).len()
}

/// Gives the number of declarations so far.
pub(super) fn check(model: &Model) -> Result<usize> {
    let functions = || model.functions.iter().chain(model.classes.iter().flat_map(|class| &class.methods));
    let decls = || {
        (functions().map(|item| &item.decl))
            .chain(model.classes.iter().map(|item| &item.decl))
            .chain(model.classes.iter().flat_map(|class| &class.fields).map(|item| &item.decl))
            .chain(model.enums.iter().map(|item| &item.decl))
            .chain(model.variables.iter().map(|item| &item.decl))
            .chain(model.aliases.iter().map(|item| &item.decl))
            .chain(model.macros.iter().map(|item| &item.decl))
    };
    let count = decls().count() + model.enums.iter().map(|item| item.enumerators.len()).sum::<usize>();
    if count > MOST_DECLARATIONS {
        return Err(Error::new(format!("the headers have {count} declarations, and the limit is {MOST_DECLARATIONS}"))
            .remedy("list fewer `headers` or `namespaces`, or split the library among presets that inherit"));
    }
    if let Some(Decl { header, name, scope, .. }) = decls().find(|decl| depth(model, &decl.scope) > MOST_NESTING) {
        let what =
            format!("{header}: `{name}` is nested {} deep, and the limit is {MOST_NESTING}", depth(model, scope));
        return Err(Error::new(what).remedy("skip a namespace around it with a [[rule]]"));
    }
    let mut overloads = HashMap::<_, usize>::new();
    // A template's instances are asked for by the preset.
    for decl in functions().filter(|function| function.instance.is_none()).map(|function| &function.decl) {
        let count = overloads.entry((&decl.scope, &decl.name)).or_default();
        *count += 1;
        if *count > MOST_OVERLOADS {
            let name = model.qualified(decl, Style::Prose);
            return Err(Error::new(format!("{}: `{name}` has more than {MOST_OVERLOADS} overloads", decl.header))
                .remedy("leave that header or its namespace out of the preset"));
        }
    }
    Ok(count)
}
