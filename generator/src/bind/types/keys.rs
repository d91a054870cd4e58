//! The keys by which the name lock and `verify` know what is bound. Users' locks store them, so they cannot change.

use super::calls::{Site, Usage};
use crate::api::{Bound, Rejections};
use crate::model::{ClassId, Decl, Function, Model, Scope, Style};

/// A shim that a class needs, though no header declares it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Duty {
    Destroy,
    Copy,
    Size,
    Box,
    Array,
    Share,
    Catch,
}

pub(super) fn admitted(rejections: &Rejections, key: &str) -> Bound<()> {
    rejections.get(key).cloned().map_or(Ok(()), Err)
}

/// For a function with its first `count` parameters.
pub(crate) fn function(model: &Model, function: &Function, count: usize, site: Site) -> String {
    let own = model.function_name(function, Style::Key) + &model.spell_overload(function, count, Style::Key);
    match site.usage {
        Usage::Subclass => own + " for a subclass",
        Usage::Aggregate => own + " from fields",
        Usage::Call | Usage::Getter => inherited(model, own, &function.decl, site.class),
    }
}

/// For a field, a variable or an enumerator, as `class` offers it.
pub(crate) fn data(model: &Model, decl: &Decl, class: Option<ClassId>) -> String {
    inherited(model, model.qualified(decl, Style::Key), decl, class)
}

fn inherited(model: &Model, own: String, decl: &Decl, class: Option<ClassId>) -> String {
    match class.filter(|&id| decl.scope != Scope::Class(id)) {
        Some(heir) => format!("{own} in {}", model.class_name(heir, Style::Key)),
        None => own,
    }
}

pub(crate) fn duty(model: &Model, id: ClassId, duty: Duty) -> String {
    format!("{duty:?} {}", model.class_name(id, Style::Key))
}

pub(crate) fn cast(model: &Model, from: ClassId, to: ClassId) -> String {
    format!("{} as {}", model.class_name(from, Style::Key), model.class_name(to, Style::Key))
}

/// The same for a method and for one that overrides or repeats it.
pub(crate) fn method_identity(model: &Model, method: &Function) -> String {
    let arguments = method.instance.as_ref().map(|instance| model.arguments(&instance.arguments, Style::Prose));
    format!("{}{}{}", method.decl.name, arguments.unwrap_or_default(), model.overload(method, method.parameters.len()))
}
