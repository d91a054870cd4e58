//! Follows what the API mentions, and decides how much of each class to import.

use super::importer::{Importer, Progress};
use super::probe::Probe;
use crate::model::{ClassId, Naming, Scope, Style, Type};

/// An instance this many mentions away from a declaration that is no instance gets no members.
/// It ends templates whose members mention ever larger instances.
const MOST_GENERATIONS: u8 = 3;
/// Only this many instances of one template get members, of those that only other instances mention.
/// It ends expression templates, which multiply in each generation.
const MOST_INDIRECT_INSTANCES: usize = 48;

impl Importer<'_> {
    pub(super) fn expose_in(&mut self, ty: &Type, scope: &Scope) {
        self.expose(ty, self.generation(scope));
    }

    fn generation(&self, scope: &Scope) -> u8 {
        match scope {
            Scope::Class(id) => self.progress[id.0].generation,
            _ => 0,
        }
    }

    /// Marks the types in `ty` as part of the API. `generation` is that of the declaration that mentions it.
    pub(super) fn expose(&mut self, ty: &Type, generation: u8) {
        match ty {
            Type::Class(id) => {
                let class = &self.model[*id];
                let generation =
                    if class.arguments.is_some() { generation + 1 } else { self.generation(&class.decl.scope) };
                let members = class.in_scope && generation <= MOST_GENERATIONS;
                let members = members && (generation <= 1 || self.admits_indirect(*id));
                self.expose_class(*id, generation, members);
            }
            Type::Enum(id) => {
                self.model.enums[id.0].exposed = true;
                self.expose_scope(&self.model[*id].decl.scope.clone(), generation);
            }
            _ => ty.parts().into_iter().for_each(|part| self.expose(part, generation)),
        }
    }

    fn admits_indirect(&mut self, id: ClassId) -> bool {
        if self.progress[id.0].wants_members {
            return true;
        }
        let admitted = self.indirect_instances.entry(self.model.class_name(id, Style::Family)).or_default();
        if admitted.len() < MOST_INDIRECT_INSTANCES {
            admitted.insert(id);
        }
        admitted.contains(&id)
    }

    fn expose_scope(&mut self, scope: &Scope, generation: u8) {
        if let Scope::Class(outer) = scope {
            self.expose(&Type::Class(*outer), generation);
        }
    }

    /// A class's bases need their members, in scope or not, because the class offers them.
    pub(super) fn expose_bases(&mut self, id: ClassId) {
        let Progress { generation, wants_members, .. } = self.progress[id.0];
        for base in self.model[id].public_bases().collect::<Vec<_>>() {
            self.expose_class(base, generation, wants_members);
        }
    }

    fn expose_class(&mut self, id: ClassId, generation: u8, members: bool) {
        let class = &self.model[id];
        if class.naming == Naming::Impossible || (class.exposed && (!members || self.progress[id.0].wants_members)) {
            return;
        }
        let rules = self.preset.rules.of_class(&self.model, id);
        let bound = !rules.is_vocabulary() && rules.get(|rule| &rule.skip).is_none();
        // A class that is not bound still has its members reported, and an optional's say what it holds.
        let wants_members = rules.flag(|rule| &rule.optional) || (members && (bound || class.arguments.is_none()));
        if class.exposed && (!wants_members || self.progress[id.0].wants_members) {
            return;
        }
        let arguments: Vec<_> =
            class.arguments.iter().flatten().filter_map(|argument| argument.ty().cloned()).collect();
        let scope = class.decl.scope.clone();
        self.model.classes[id.0].exposed = true;
        self.progress[id.0] = Progress { generation, wants_members };
        self.probes.push(Probe::Class(id));
        self.expose_scope(&scope, generation.saturating_sub(1));
        if rules.is_vocabulary() || rules.get(|rule| &rule.status).is_some() {
            arguments.iter().for_each(|argument| self.expose(argument, generation.saturating_sub(1)));
        }
    }

    pub(super) fn lacks_members(&self, id: ClassId) -> bool {
        self.progress[id.0].wants_members && !self.model[id].has_members
    }

    /// Nothing that such a class's members mention becomes part of the API.
    pub(super) fn is_in_skipped_class(&self, scope: &Scope) -> bool {
        let Scope::Class(id) = scope else { return false };
        let rules = self.preset.rules.of_class(&self.model, *id);
        rules.get(|rule| &rule.skip).is_some()
            || rules.is_vocabulary()
            || self.is_in_skipped_class(&self.model[*id].decl.scope)
    }
}
