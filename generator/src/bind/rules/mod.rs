//! What the preset says about each declaration. Patterns are matched here, and later steps read plain fields.

mod listed;
mod resolved;

use std::borrow::Cow;
use std::ops::Index;
use std::rc::Rc;

pub(super) use listed::{Listed, may_be_array};
pub(super) use resolved::{ByType, ClassRules, DeclRules, FunctionRules, Remedies, TemplateRules, Vocabulary};

use crate::api::Hazard;
use crate::model::{Access, ClassId, Decl, EnumId, Field, Function, FunctionKind, Model, Parameter, Scope, Type};
use crate::preset::Rules;

/// A function with its rules.
#[derive(Clone)]
pub(super) struct Ruled<'m> {
    pub function: Cow<'m, Function>,
    pub rules: Rc<FunctionRules<'m>>,
}

/// A public field with its rules.
pub(super) struct RuledField<'m> {
    pub class: ClassId,
    /// Among all the fields of its class.
    pub index: usize,
    pub field: &'m Field,
    pub rules: DeclRules<'m>,
}

pub(super) enum Subject<'a> {
    Class(ClassId),
    Function(&'a Function),
    Other(&'a Decl),
}

pub(super) struct Rulebook<'m> {
    model: &'m Model,
    written: &'m Rules,
    names_features: bool,
    classes: Vec<ClassRules<'m>>,
    enums: Vec<DeclRules<'m>>,
    templates: Vec<TemplateRules<'m>>,
    free_functions: Vec<Ruled<'m>>,
    /// The public ones of each class.
    methods: Vec<Vec<Ruled<'m>>>,
    fields: Vec<Vec<RuledField<'m>>>,
}

fn ruled<'m>(model: &Model, written: &'m Rules, mut function: Cow<'m, Function>) -> Ruled<'m> {
    let matched = written.of_function(model, &function);
    if let Some(&required) = matched.get(|rule| &rule.required) {
        function.to_mut().parameters.iter_mut().take(required).for_each(|parameter| parameter.default = None);
    }
    Ruled { rules: Rc::new(FunctionRules::new(matched, model, &function)), function }
}

/// Whether a class is a node that keeps its whole tree alive, and so is a handle though no rule says so.
///
/// ```cpp
/// class Node { std::shared_ptr<Memory> memory; Data* data; public: Node operator[](const char* key) const; };
/// ```
fn is_counted_node(model: &Model, id: ClassId) -> bool {
    let class = &model[id];
    let gives_node = |method: &Function| method.operator() == Some("[]") && method.result.class() == Some(id);
    let points_to_object = |field: &Field| field.ty.pointee().is_none_or(|to| to.class().is_some());
    (class.traits().copyable && class.methods.iter().any(gives_node))
        && class.fields.iter().any(|field| field.ty.is_std("shared_ptr"))
        && class.fields.iter().all(|field| field.access != Access::Public && points_to_object(field))
}

impl<'m> Rulebook<'m> {
    pub fn resolve(model: &'m Model, written: &'m Rules) -> Self {
        let functions = |all: &'m [Function]| {
            let public = all.iter().filter(|function| function.access == Access::Public);
            public.map(|function| ruled(model, written, Cow::Borrowed(function))).collect()
        };
        let fields = |class: ClassId| {
            let public = model[class].fields.iter().enumerate().filter(|(_, field)| field.access == Access::Public);
            let rules = |field: &Field| written.of_decl(model, &field.decl).into();
            public.map(|(index, field)| RuledField { class, index, field, rules: rules(field) }).collect()
        };
        let class = |id| {
            let rules = ClassRules::new(&written.of_class(model, id), written.is_subclassable(model, id));
            // Each use of an iterator is checked or `unsafe`, so it needs no lifetime.
            let (is_twin, is_iterator) = (model[id].standard.is_some(), model[id].is_standard_iterator());
            let is_ruled = written.of_class(model, id).get(|rule| &rule.handle).is_some() || rules.shared.is_some();
            let handle = rules.handle || (!is_ruled && rules.is_trusted && is_counted_node(model, id));
            let copies = if is_twin { is_iterator } else { rules.copies };
            ClassRules {
                is_trusted: rules.is_trusted || is_twin,
                opaque: rules.opaque || is_twin,
                copies,
                handle,
                ..rules
            }
        };
        Self {
            model,
            written,
            names_features: written.has_any(|rule| rule.feature.is_some()),
            classes: model.class_ids().map(class).collect(),
            enums: model.enums.iter().map(|item| written.of_enum(model, item).into()).collect(),
            templates: model.templates.iter().map(|item| written.of_template(model, item).into()).collect(),
            free_functions: functions(&model.functions),
            methods: model.classes.iter().map(|class| functions(&class.methods)).collect(),
            fields: model.class_ids().map(fields).collect(),
        }
    }

    pub fn free_functions(&self) -> &[Ruled<'m>] {
        &self.free_functions
    }

    /// The public methods and constructors of a class.
    pub fn methods(&self, id: ClassId) -> &[Ruled<'m>] {
        &self.methods[id.0]
    }

    /// Every public function and method that the preset does not skip.
    pub fn wanted_functions(&self) -> impl Iterator<Item = &Ruled<'m>> {
        self.free_functions.iter().chain(self.methods.iter().flatten()).filter(|ruled| ruled.rules.skip.is_none())
    }

    /// The public fields of a class.
    pub fn fields(&self, id: ClassId) -> &[RuledField<'m>] {
        &self.fields[id.0]
    }

    pub fn protected_fields(&self, class: ClassId) -> Vec<RuledField<'m>> {
        let fields = self.model[class].fields.iter().enumerate().filter(|(_, field)| field.access == Access::Protected);
        fields.map(|(index, field)| RuledField { class, index, field, rules: self.of_decl(&field.decl) }).collect()
    }

    /// By its index in the model.
    pub fn template(&self, index: usize) -> &TemplateRules<'m> {
        &self.templates[index]
    }

    /// For a function that is not in the model's public lists: one that C++ implies, or one for a subclass.
    pub fn of_function(&self, function: Function) -> Ruled<'m> {
        ruled(self.model, self.written, Cow::Owned(function))
    }

    /// For a member that C++ or Tenon implies.
    pub fn of_implied(&self, id: ClassId, name: &str, kind: FunctionKind, parameters: Vec<Parameter>) -> Ruled<'m> {
        let decl =
            Decl { scope: Scope::Class(id), name: name.to_owned(), comment: None, ..self.model[id].decl.clone() };
        self.of_function(Function::implied(decl, kind, parameters, Type::Void))
    }

    pub fn of_implied_constructor(&self, id: ClassId, parameters: Vec<Parameter>) -> Ruled<'m> {
        self.of_implied(id, &self.model[id].decl.name, FunctionKind::Constructor { explicit: true }, parameters)
    }

    /// The `unsafe` rule that singles out a class's copy constructor, whether the class declares that or not.
    pub fn copy_hazard(&self, id: ClassId) -> Option<Hazard> {
        let hazard = |ty| self.of_implied_constructor(id, vec![Parameter::new("other", ty)]).rules.hazard.clone();
        hazard(Type::Class(id).constant().reference()).filter(|_| hazard(Type::Void).is_none())
    }

    /// For a variable, an enumerator, an alias or a macro. The one place that binds it asks, and passes the answer on.
    pub fn of_decl(&self, decl: &Decl) -> DeclRules<'m> {
        self.written.of_decl(self.model, decl).into()
    }

    /// The feature that a rule puts a class, a function or any other declaration behind.
    pub fn feature_of(&self, subject: Subject) -> Option<&'m str> {
        let (model, written) = (self.model, self.written);
        let matched = self.names_features.then(|| match subject {
            Subject::Class(id) => written.of_class(model, id),
            Subject::Function(function) => written.of_function(model, function),
            Subject::Other(decl) => written.of_decl(model, decl),
        });
        matched?.get(|rule| &rule.feature).map(String::as_str)
    }

    /// Why a namespace, or one around it, is left out.
    pub fn skipped_namespace(&self, path: &[String]) -> Option<&'m str> {
        self.written.skipped_namespace(path)
    }

    /// The name of the Rust type that takes the place of a typedef.
    pub fn stand_in(&self, typedef: &str) -> Option<&'m str> {
        self.written.of(&[typedef], None).get(|rule| &rule.stand_in).map(String::as_str)
    }
}

impl<'m> Index<ClassId> for Rulebook<'m> {
    type Output = ClassRules<'m>;

    fn index(&self, id: ClassId) -> &Self::Output {
        &self.classes[id.0]
    }
}

impl<'m> Index<EnumId> for Rulebook<'m> {
    type Output = DeclRules<'m>;

    fn index(&self, id: EnumId) -> &Self::Output {
        &self.enums[id.0]
    }
}
