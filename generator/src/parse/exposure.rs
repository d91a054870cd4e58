//! Follows what the API mentions, and decides how much of each class to import.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::importer::{Importer, Progress};
use super::probe::Probe;
use crate::model::{ClassId, Naming, Scope, Style, Type};

/// An instance this many mentions away from a declaration that is no instance gets no members.
/// It ends templates whose members mention ever larger instances.
const MOST_GENERATIONS: u8 = 3;
/// Only this many instances of one template get members, of those that only other instances mention.
/// It ends expression templates, which multiply in each generation.
const MOST_INDIRECT_INSTANCES: usize = 48;

/// The instances that only an alias or another instance mentions get this many methods in all.
/// A library may have an alias for each size and type of matrix, and use few of them.
const MOST_SPARE_METHODS: usize = 600;

/// The instances that get members only while [`MOST_SPARE_METHODS`] lasts.
#[derive(Default)]
pub(super) struct Spares {
    /// Each with its generation.
    waiting: Vec<(ClassId, u8)>,
    spent: usize,
}

impl Spares {
    pub fn are_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }
}

impl Importer<'_> {
    /// For the target of an alias.
    pub(super) fn expose_aliased(&mut self, ty: &Type, scope: &Scope) {
        match ty.class().filter(|&id| self.generation(scope) == 0 && self.is_spare(id)) {
            Some(id) => self.expose_spare(id, 1),
            None => self.expose_in(ty, scope),
        }
    }

    fn is_spare(&self, id: ClassId) -> bool {
        let (class, rules) = (&self.model[id], || self.preset.rules.of_class(&self.model, id));
        let is_asked_for = || rules().flag(|rule| &rule.every_instance) || rules().is_vocabulary();
        class.in_scope && class.arguments.is_some() && class.standard.is_none() && !is_asked_for()
    }

    fn expose_spare(&mut self, id: ClassId, generation: u8) {
        self.expose_class(id, generation, false);
        self.spares.waiting.push((id, generation));
    }

    /// The nearest go first, and the templates take turns.
    pub(super) fn admit_spares(&mut self) {
        let (mut turns, mut seen) = (HashMap::<_, usize>::new(), HashSet::new());
        let mut waiting = std::mem::take(&mut self.spares.waiting);
        waiting.retain(|&(id, _)| !self.progress[id.0].wants_members && seen.insert(id));
        let with_turn = |(id, generation)| {
            let turn = turns.entry(self.model.class_name(id, Style::Family)).or_default();
            *turn += 1;
            (generation, *turn, id)
        };
        for (generation, _, id) in BTreeSet::from_iter(waiting.into_iter().map(with_turn)) {
            let lacking = self.model.lineage(id).into_iter().filter(|class| !self.progress[class.0].wants_members);
            let cost: usize = lacking.map(|class| self.progress[class.0].member_count).sum();
            if self.spares.spent + cost <= MOST_SPARE_METHODS {
                self.spares.spent += cost;
                self.expose_class(id, generation, true);
            }
        }
    }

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
                // A twin's members mention nothing new.
                let is_twin = class.standard.is_some();
                let generation = generation - u8::from(is_twin && class.arguments.is_some());
                let members = class.in_scope && (is_twin || generation <= MOST_GENERATIONS);
                let members = members && (is_twin || generation <= 1 || self.admits_indirect(*id));
                match members && generation > 1 && self.is_spare(*id) {
                    true => self.expose_spare(*id, generation),
                    false => self.expose_class(*id, generation, members),
                }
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
        let bound = !rules.is_vocabulary() && rules.skip().is_none();
        // A class that is not bound still has its members reported, and an optional's say what it holds.
        let wants_members = rules.flag(|rule| &rule.optional) || (members && (bound || class.arguments.is_none()));
        if class.exposed && (!wants_members || self.progress[id.0].wants_members) {
            return;
        }
        let arguments: Vec<_> =
            class.arguments.iter().flatten().filter_map(|argument| argument.ty().cloned()).collect();
        let scope = class.decl.scope.clone();
        self.model.classes[id.0].exposed = true;
        self.progress[id.0] = Progress { generation, wants_members, ..self.progress[id.0] };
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
        rules.skip().is_some() || rules.is_vocabulary() || self.is_in_skipped_class(&self.model[*id].decl.scope)
    }
}
