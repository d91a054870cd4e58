//! The state that the walk and the probes share. Each kind of declaration has its methods in a file of its own.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use wildmatch::WildMatch;

use super::callee::Callee;
use super::exposure::Spares;
use super::guessed::Guessed;
use super::headers::Headers;
use super::integers::substitute_aliases;
use super::probe::Probe;
use super::specialisations::Specialisations;
use crate::model::{ClassId, EnumId, Model};
use crate::preset::Preset;

/// Builds the model. Entities keep their identity from one round to the next by their USR.
pub(super) struct Importer<'a> {
    pub preset: &'a Preset,
    pub headers: Headers<'a>,
    pub model: Model,
    pub classes: HashMap<String, ClassId>,
    pub enums: HashMap<String, EnumId>,
    /// Indexes into the model's free functions.
    pub functions: HashMap<String, usize>,
    /// Variables, aliases and templates that are already in the model.
    pub seen: BTreeSet<String>,
    /// Members that only their definition, outside their class, calls `inline`.
    pub inline_members: BTreeSet<String>,
    /// One for each of the model's classes.
    pub progress: Vec<Progress>,
    /// By their template's name.
    pub indirect_instances: HashMap<String, BTreeSet<ClassId>>,
    /// For the next round.
    pub probes: Vec<Probe>,
    pub for_each_class: Vec<(Rc<Callee>, WildMatch)>,
    pub specialisations: Specialisations,
    pub guessed: Guessed,
    pub spares: Spares,
    /// The name of every macro that takes no arguments, whoever defines it.
    pub plain_macros: BTreeSet<String>,
}

/// How much of a class the API calls for.
#[derive(Default)]
pub(super) struct Progress {
    /// How many mentions lie between it and a declaration that is no instance.
    pub generation: u8,
    pub wants_members: bool,
    /// How many methods and method templates it declares.
    pub member_count: usize,
}

impl<'a> Importer<'a> {
    pub fn new(preset: &'a Preset, headers: Headers<'a>) -> Self {
        Self {
            preset,
            headers,
            model: Model::default(),
            classes: HashMap::new(),
            enums: HashMap::new(),
            functions: HashMap::new(),
            seen: BTreeSet::new(),
            inline_members: BTreeSet::new(),
            progress: Vec::new(),
            indirect_instances: HashMap::new(),
            probes: Vec::new(),
            for_each_class: Vec::new(),
            specialisations: Specialisations::default(),
            guessed: Guessed::default(),
            spares: Spares::default(),
            plain_macros: BTreeSet::new(),
        }
    }

    pub fn finish(self) -> Model {
        let mut model = self.model;
        substitute_aliases(&mut model);
        let leftovers = self.specialisations.leftovers(&model);
        model.leftovers.extend(leftovers);
        let methods = model.classes.iter().flat_map(|class| &class.methods).map(|method| &method.decl);
        let fields = model.classes.iter().flat_map(|class| &class.fields).map(|field| &field.decl);
        let statics = model.variables.iter().map(|variable| &variable.decl).filter(|it| it.scope.class().is_some());
        let names = methods.chain(fields).chain(statics).map(|decl| &decl.name);
        model.shadowed = names.filter(|name| self.plain_macros.contains(*name)).cloned().collect();
        (model.headers, model.platform_headers) = self.headers.names(&self.preset.features);
        model
    }
}
