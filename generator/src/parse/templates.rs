//! Templates, and the instances of them that the preset lists or that are worth a try.

use std::rc::Rc;

use clang_sys::*;
use wildmatch::WildMatch;

use super::callee::{Callee, argument_alias};
use super::clang::{Cursor, Ty};
use super::functors::{FunctorUse, is_number, names_functor};
use super::guessed::Likeness;
use super::identity::origin;
use super::importer::Importer;
use super::parameters::has_default;
use super::probe::Probe;
use super::spelling::{overload, signature, spelt_arguments, split_list};
use crate::model::*;
use crate::preset::Matched;
use crate::protobuf;

/// Whether a parameter has the template's own type, and either is named as a functor is.
fn takes_functor(cursor: Cursor) -> bool {
    let Some(ty) = cursor.children().into_iter().find(is_template_parameter) else { return false };
    let is_it = |parameter: &Cursor| {
        let whole = parameter.ty().canonical();
        let value = Some(whole.pointee())
            .filter(|_| whole.kind() != CXType_Pointer && whole.pointee().kind() != CXType_Invalid);
        value.unwrap_or(whole).unqualified().is_same(ty.ty())
    };
    cursor.parameters().iter().filter(|it| is_it(it)).any(|it| names_functor(&ty.name()) || names_functor(&it.name()))
}

fn functor_use(cursor: Cursor, required: &[String]) -> FunctorUse {
    let is_writable = |ty: &String| ty.ends_with(" &") && !ty.starts_with("const") && !ty.contains("type-parameter");
    let changes_object = cursor.templated_kind() == CXCursor_CXXMethod && !cursor.is_const();
    let result = Some(cursor.ty().result().canonical().spelling()).filter(|ty| is_number(ty));
    FunctorUse { result, has_writable: changes_object || required.iter().any(is_writable) }
}

/// `required` has the types of the parameters that have no default.
fn likeness(cursor: Cursor, name: &str, required: &[String], seeks_functor: bool) -> Likeness {
    let is_member = cursor.templated_kind() == CXCursor_CXXMethod;
    let is_implicit = cursor.templated_kind() == CXCursor_Constructor && !cursor.is_explicit();
    match (name, required) {
        ("operator[]", _) => Likeness::Subscript,
        ("operator=" | "operator<<", _) if is_member => Likeness::Ordinary,
        _ if name.starts_with("operator") => Likeness::Operator,
        (_, [only]) if is_implicit && only.contains("vector<type-parameter") => Likeness::ListConversion,
        _ if seeks_functor && takes_functor(cursor) => Likeness::Functor,
        (_, []) if is_member && cursor.is_const() => Likeness::Getter,
        _ => Likeness::Ordinary,
    }
}

fn is_template_parameter(cursor: &Cursor) -> bool {
    matches!(
        cursor.kind(),
        CXCursor_TemplateTypeParameter | CXCursor_NonTypeTemplateParameter | CXCursor_TemplateTemplateParameter
    )
}

impl<'a> Importer<'a> {
    /// Adds a template to the model, and gives its rules. `None` if it is known or skipped.
    fn template(&mut self, cursor: Cursor, decl: Decl) -> Option<Matched<'a>> {
        // Templates that differ only in their constraints share a USR.
        let identity = format!("{} {:?} {:?}", cursor.usr(), cursor.first_declaration().place(), decl.scope);
        if cursor.is_deleted() || !self.seen.insert(identity) {
            return None;
        }
        let overload = (cursor.kind() == CXCursor_FunctionTemplate).then(|| overload(cursor));
        let template = Template { decl, signature: signature(cursor), overload };
        let rules = self.preset.rules.of_template(&self.model, &template);
        let skipped = rules.skip().is_some() || self.is_in_skipped_class(&template.decl.scope);
        self.model.templates.push(template);
        (!skipped).then_some(rules)
    }

    pub(super) fn class_template(&mut self, cursor: Cursor, scope: &Scope) {
        let decl = self.decl(cursor, scope);
        let Some(rules) = self.template(cursor, decl.clone()) else { return };
        for arguments in rules.instances().unwrap_or_default() {
            rules.note_use(arguments);
            self.probes.push(Probe::ClassInstance(decl.clone(), arguments.to_owned()));
        }
    }

    pub(super) fn function_template(&mut self, cursor: Cursor, scope: &Scope) {
        let decl = self.decl(cursor, scope);
        // Deduction guides look like function templates.
        if !decl.name.starts_with('<') {
            let target = self.model.qualified(&decl, Style::Code);
            self.callee(cursor, decl, target, Vec::new());
        }
    }

    /// `instance` is the class, if `cursor` is from the template that it was made from.
    pub(super) fn member_template(&mut self, cursor: Cursor, id: ClassId, instance: Option<Ty>) {
        let mut decl = self.decl(cursor, &Scope::Class(id));
        let starts_with_int = cursor.parameters().first().is_some_and(|first| first.ty().kind() == CXType_Int);
        if let Some(method) = protobuf::adapt_template(&self.model, id, &decl, starts_with_int) {
            return self.add_method(id, method);
        }
        let class = self.model.code(&Type::Class(id));
        let target = if cursor.templated_kind() == CXCursor_Constructor {
            decl.name = self.model[id].decl.name.clone();
            class
        } else {
            format!("tenon::make<{}{class}&>().{}", if cursor.is_const() { "const " } else { "" }, decl.name)
        };
        self.callee(cursor, decl, target, instance.map(spelt_arguments).unwrap_or_default());
    }

    fn callee(&mut self, cursor: Cursor, decl: Decl, target: String, outer: Vec<String>) {
        let (index, name) = (self.model.templates.len(), decl.name.clone());
        let parameters: Vec<_> = cursor.children().into_iter().filter(is_template_parameter).collect();
        let takes_one_type = parameters.split_first().is_some_and(|(first, rest)| {
            first.kind() == CXCursor_TemplateTypeParameter
                && !first.printed().contains("...")
                && rest.iter().all(|parameter| parameter.printed().contains(" = "))
        });
        let Some(rules) = self.template(cursor, decl) else { return };
        let (listed, patterns) = (rules.instances(), rules.list(|rule| &rule.each_class));
        let required = cursor.parameters().into_iter().filter(|&parameter| !has_default(parameter));
        let required: Vec<_> = required.map(|parameter| parameter.ty().canonical().spelling()).collect();
        let is_guessed = takes_one_type && listed.is_none() && patterns.is_empty();
        let guessed =
            is_guessed.then(|| likeness(cursor, &name, &required, rules.get(|rule| &rule.functors) != Some(&false)));
        let callee = Rc::new(Callee {
            guessed,
            index,
            target,
            deduced: cursor.templated_kind() == CXCursor_Constructor,
            place: origin(cursor),
            parameters: parameters
                .iter()
                .map(|parameter| (parameter.name(), parameter.kind() == CXCursor_TemplateTypeParameter))
                .collect(),
            required,
            outer,
        });
        let probe = |arguments: &&str| Probe::FunctionInstance(callee.clone(), (*arguments).to_owned());
        self.probes.extend(listed.clone().or(guessed.map(Likeness::arguments)).iter().flatten().map(probe));
        let functor = (guessed == Some(Likeness::Functor)).then(|| functor_use(cursor, &callee.required));
        self.guessed.of_functors.extend(functor.map(|declared| (callee.clone(), declared)));
        self.guessed.of_lists.extend((guessed == Some(Likeness::ListConversion)).then(|| callee.clone()));
        self.specialisations.add_template(&callee, listed.is_some() || !patterns.is_empty());
        self.for_each_class.extend(patterns.into_iter().map(|pattern| (callee.clone(), WildMatch::new(pattern))));
    }

    /// Asks for the instances of `each_class` rules, which wait until the headers' classes are all known.
    pub(super) fn instantiate_for_each_class(&mut self) {
        for (callee, pattern) in std::mem::take(&mut self.for_each_class) {
            let model = &self.model;
            let plain = model.class_ids().filter(|&id| model[id].in_scope && model[id].arguments.is_none());
            let matching = plain.filter(|&id| pattern.matches(&model.class_name(id, Style::Prose)));
            self.probes
                .extend(matching.map(|id| Probe::FunctionInstance(callee.clone(), model.code(&Type::Class(id)))));
        }
    }

    pub(super) fn callee_scope(&self, callee: &Callee) -> &Scope {
        &self.model.templates[callee.index].decl.scope
    }

    /// Reads the declarations of [`Callee::probe`].
    pub(super) fn function_instance(&mut self, callee: &Callee, written: &str, answer: &[Cursor]) {
        let Some(call) = answer.last() else { return };
        let calls = call.descendants().into_iter().filter(|cursor| cursor.kind() == CXCursor_CallExpr);
        let is_instance = |&function: &Cursor| function.template().is_some() && origin(function) == callee.place;
        let Some(found) = calls.filter_map(Cursor::referenced).find(is_instance) else { return };
        let argument = |(index, text): (usize, &str)| {
            let alias = answer.iter().find(|alias| alias.name() == argument_alias(index));
            match alias {
                Some(alias) => Argument::Type(self.import(alias.aliased())),
                None => Argument::Value(text.to_owned()),
            }
        };
        let arguments: Vec<_> = split_list(written).into_iter().enumerate().map(argument).collect();
        let scope = self.callee_scope(callee).clone();
        arguments.iter().filter_map(Argument::ty).for_each(|ty| self.expose_in(ty, &scope));
        let template = self.model.templates[callee.index].decl.clone();
        let mut function = self.function(found, &scope);
        function.decl = Decl { deprecated: function.decl.deprecated, ..template };
        let rules = self.preset.rules.of_template(&self.model, &self.model.templates[callee.index]);
        let declared = self.specialisations.instantiated(found)
            || rules.instances().is_some_and(|listed| listed.contains(&written));
        rules.note_use(written);
        let identity = format!("instance {} {}", callee.index, self.model.arguments(&arguments, Style::Prose));
        let guessed = callee.guessed.filter(|_| !declared);
        let role = guessed.map_or(InstanceRole::Ordinary, |likeness| likeness.role(written));
        function.instance = Some(Instance { template: callee.index, arguments, declared, role });
        if !self.seen.insert(identity) {
            return;
        }
        if guessed.is_some() && self.breeds(&function) {
            self.guessed.waiting.push(function);
        } else {
            self.add_instance(function);
        }
    }

    pub(super) fn add_instance(&mut self, function: Function) {
        match function.decl.scope.clone() {
            Scope::Class(id) => self.add_method(id, function),
            scope => {
                self.expose_function(&function, &scope);
                self.model.functions.push(function);
            }
        }
    }
}
