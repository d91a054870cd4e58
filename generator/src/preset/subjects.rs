//! The names by which rules know each kind of declaration.

use super::matched::Matched;
use super::rule::Target;
use super::rules::Rules;
use crate::model::{ClassId, Decl, Enum, Function, Model, Style, Template};
use crate::protobuf;

impl Rules {
    fn of_roles(&self, names: &[String], roles: &[&str], overload: Option<&str>) -> Matched<'_> {
        let names: Vec<_> = names.iter().map(String::as_str).chain(roles.iter().copied()).collect();
        self.of(&names, overload)
    }

    /// A template's name alone matches each of its instances.
    pub fn of_class(&self, model: &Model, id: ClassId) -> Matched<'_> {
        let names = [Style::Prose, Style::Family].map(|style| model.class_name(id, style));
        self.of_roles(&names, &protobuf::class_roles(model, id), None).on(Target::Class)
    }

    /// Whether the instances of a template are counted pointers.
    pub fn is_counted(&self, template: &str) -> bool {
        self.has_any(|rule| rule.counted.is_some()) && self.of(&[template], None).get(|rule| &rule.counted).is_some()
    }

    /// An abstract class in scope is there to be subclassed, unless a rule says otherwise.
    pub fn is_subclassable(&self, model: &Model, id: ClassId) -> bool {
        let by_default = model[id].is_abstract && model[id].in_scope;
        self.of_class(model, id).get(|rule| &rule.subclass).copied().unwrap_or(by_default)
    }

    pub fn of_function(&self, model: &Model, function: &Function) -> Matched<'_> {
        let names = [
            model.function_name(function, Style::Prose),
            model.qualified(&function.decl, Style::Prose),
            model.qualified(&function.decl, Style::Family),
        ];
        let overload = model.overload(function, function.parameters.len());
        let rules = self.of_roles(&names, &protobuf::function_roles(model, function), Some(&overload));
        rules.note_parameters(&function.parameters);
        rules.on(Target::Function)
    }

    pub fn of_template(&self, model: &Model, template: &Template) -> Matched<'_> {
        let names = [Style::Prose, Style::Family].map(|style| model.qualified(&template.decl, style));
        let target = if template.overload.is_some() { Target::Function } else { Target::Class };
        self.of_roles(&names, &protobuf::template_roles(model, template), template.overload.as_deref()).on(target)
    }

    pub fn of_enum(&self, model: &Model, item: &Enum) -> Matched<'_> {
        let matched = self.of_decl(model, &item.decl);
        if item.scoped { matched } else { matched.on(Target::PlainEnum) }
    }

    pub fn of_decl(&self, model: &Model, decl: &Decl) -> Matched<'_> {
        self.of(&[&model.qualified(decl, Style::Prose), &model.qualified(decl, Style::Family)], None)
    }
}
