//! Small models for the unit tests of `bind`, which need no libclang and no compiler.

use super::rules::Rulebook;
use super::safety::Facts;
use super::types::Types;
use super::{Input, prepare};
use crate::api::{Api, Lock, Rejections};
use crate::evidence::Evidence;
use crate::model::{
    Access, Argument, Base, Class, ClassId, Decl, Field, Function, FunctionKind, Layout, Method, Model, Naming,
    Parameter, Scalar, Scope, Traits, Type,
};
use crate::preset::Preset;
use crate::rust::Root;

pub(super) const INT: Type = Type::number(Scalar::Int);
pub(super) const SIZE: Type = Type::number(Scalar::Size);
const CHAR: Type = Type::number(Scalar::Char);
/// Every field of a sample is taken to have this layout.
const WORD: Layout = Layout { size: 8, align: 8 };

/// A sample has no bodies.
const TRUST: &str = "[[rule]]\nmatch = \"*\"\ntrust = \"It is a sample.\"";

/// Parameters or fields.
type Named<'a> = &'a [(&'a str, Type)];

pub(super) fn c_string() -> Type {
    CHAR.constant().pointer()
}

pub(super) fn string() -> Type {
    standard("basic_string", CHAR)
}

pub(super) fn string_view() -> Type {
    standard("basic_string_view", CHAR)
}

/// `std::name<argument>`.
pub(super) fn standard(name: &str, argument: Type) -> Type {
    Type::Std(name.to_owned(), vec![Argument::Type(argument)])
}

pub(super) fn const_ref(ty: Type) -> Type {
    ty.constant().reference()
}

fn decl(scope: Scope, name: &str) -> Decl {
    Decl { scope, name: name.to_owned(), header: "sample.h".into(), feature: None, comment: None, deprecated: false }
}

fn function(decl: Decl, kind: FunctionKind, parameters: Named, result: Type) -> Function {
    let parameters = parameters.iter().map(|(name, ty)| Parameter::new(name, ty.clone()));
    Function::implied(decl, kind, parameters.collect(), result)
}

#[derive(Default)]
pub(super) struct Sample {
    pub model: Model,
    /// The `[[rule]]` tables of its preset.
    pub rules: &'static str,
    pub lock: Lock,
}

impl Sample {
    /// A class in the global namespace, with private fields and the special members that C++ would give it.
    pub fn class(&mut self, name: &str, fields: Named) -> ClassId {
        let id = ClassId(self.model.classes.len());
        let is_trivial = fields.iter().all(|(_, ty)| self.is_trivial(ty));
        let traits = Traits {
            trivially_copyable: is_trivial,
            trivially_destructible: is_trivial,
            copyable: !fields.iter().any(|(_, ty)| ty.is_std("unique_ptr")),
            destructible: true,
            plain_new: true,
            ..Traits::default()
        };
        let field = |(index, (name, ty)): (usize, &(&str, Type))| Field {
            decl: decl(Scope::Class(id), name),
            ty: ty.clone(),
            access: Access::Private,
            offset: index as u64 * WORD.size,
            layout: Some(WORD),
            is_mutable: false,
            in_union: false,
            callback_names: Vec::new(),
        };
        self.model.classes.push(Class {
            decl: decl(Scope::Namespace(Vec::new()), name),
            naming: Naming::Direct,
            identity: name.to_owned(),
            mark: None,
            keyword: "class",
            arguments: None,
            in_scope: true,
            exposed: true,
            layout: Some(Layout { size: fields.len().max(1) as u64 * WORD.size, ..WORD }),
            is_abstract: false,
            has_own_copy: false,
            traits: Some(traits),
            has_members: true,
            bases: Vec::new(),
            fields: fields.iter().enumerate().map(field).collect(),
            methods: Vec::new(),
            item: None,
            standard: None,
        });
        id
    }

    fn is_trivial(&self, ty: &Type) -> bool {
        match ty.bare() {
            Type::Class(id) => self.model[*id].traits().trivially_copyable,
            Type::Std(name, _) => name == "basic_string_view",
            _ => true,
        }
    }

    pub fn derive(&mut self, heir: ClassId, base: ClassId) {
        self.model.classes[heir.0].bases.push(Base { ty: Type::Class(base), access: Access::Public });
    }

    pub fn function(&mut self, name: &str, parameters: Named, result: Type) -> &mut Function {
        let decl = decl(Scope::Namespace(Vec::new()), name);
        self.model.functions.push(function(decl, FunctionKind::Free, parameters, result));
        self.model.functions.last_mut().unwrap()
    }

    pub fn constructor(&mut self, class: ClassId, parameters: Named) {
        let name = self.model[class].decl.name.clone();
        self.member(class, &name, FunctionKind::Constructor { explicit: true }, parameters, Type::Void);
    }

    pub fn method(&mut self, class: ClassId, name: &str, parameters: Named, result: Type) {
        self.member(class, name, FunctionKind::Method(Method::plain(false)), parameters, result);
    }

    pub fn const_method(&mut self, class: ClassId, name: &str, parameters: Named, result: Type) {
        self.member(class, name, FunctionKind::Method(Method::plain(true)), parameters, result);
    }

    fn member(&mut self, class: ClassId, name: &str, kind: FunctionKind, parameters: Named, result: Type) {
        self.model.classes[class.0].methods.push(function(decl(Scope::Class(class), name), kind, parameters, result));
    }

    fn preset(&self) -> Preset {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("preset.toml");
        std::fs::write(
            &path,
            format!("format = 1\nname = \"sample\"\nheaders = [\"sample.h\"]\n{}\n{TRUST}", self.rules),
        )
        .unwrap();
        Preset::load(&path).unwrap()
    }

    /// Runs the steps up to `safety`.
    pub fn with_facts<T>(&self, ask: impl FnOnce(&Facts) -> T) -> T {
        let (preset, rejections) = (self.preset(), Rejections::new());
        let rules = Rulebook::resolve(&self.model, &preset.rules);
        ask(&Facts::new(&Types::new(&self.model, &rules, &preset, &[], &rejections), &Evidence::default()))
    }

    /// Runs every step.
    pub fn api(&self) -> Api {
        let preset = &self.preset();
        prepare(Input {
            pinned: &Default::default(),
            model: &self.model,
            evidence: &Evidence::default(),
            preset,
            lock: &self.lock,
            inherited: &[],
            root: Root::Crate,
        })(&Rejections::new())
    }
}
