//! The names by which rules know each kind of declaration.

use super::{Matched, Rules};
use crate::model::{ClassId, Decl, Function, Model, Style, Template};

impl Rules {
    /// A template's name alone matches each of its instances.
    pub fn of_class(&self, model: &Model, id: ClassId) -> Matched<'_> {
        self.of(&[&model.class_name(id, Style::Prose), &model.class_name(id, Style::Family)], None)
    }

    /// An abstract class in scope is there to be subclassed, unless a rule says otherwise.
    pub fn is_subclassable(&self, model: &Model, id: ClassId) -> bool {
        let by_default = model[id].traits().is_abstract && model[id].in_scope;
        self.of_class(model, id).get(|rule| &rule.subclass).copied().unwrap_or(by_default)
    }

    pub fn of_function(&self, model: &Model, function: &Function) -> Matched<'_> {
        let names = [
            model.function_name(function, Style::Prose),
            model.qualified(&function.decl, Style::Prose),
            model.qualified(&function.decl, Style::Family),
        ];
        self.of(&names.each_ref().map(String::as_str), Some(&model.overload(function, function.parameters.len())))
    }

    pub fn of_template(&self, model: &Model, template: &Template) -> Matched<'_> {
        let names = [Style::Prose, Style::Family].map(|style| model.qualified(&template.decl, style));
        self.of(&names.each_ref().map(String::as_str), template.overload.as_deref())
    }

    pub fn of_decl(&self, model: &Model, decl: &Decl) -> Matched<'_> {
        self.of(&[&model.qualified(decl, Style::Prose), &model.qualified(decl, Style::Family)], None)
    }
}

impl Matched<'_> {
    /// Whether a class crosses as one of Rust's own types, and so gets no type of its own.
    pub fn is_vocabulary(&self) -> bool {
        self.flag(|rule| &rule.slice)
            || self.flag(|rule| &rule.string)
            || self.flag(|rule| &rule.optional)
            || self.get(|rule| &rule.counted).is_some()
    }
}
