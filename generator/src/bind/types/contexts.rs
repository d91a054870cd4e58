//! Finds the classes whose objects belong to a context: the nodes of a document, or the terms of a solver.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::Types;
use super::forms::{Form, ListKind};
use crate::model::{Access, ClassId, Function, Style, Type};
use crate::preset::squeezed;

/// A handle has room for a few pointers.
const LARGEST_HANDLE: u64 = 32;

#[derive(Default)]
pub(crate) struct Contexts {
    /// The context of each class that has one.
    tied: BTreeMap<ClassId, ClassId>,
    /// Those contexts, and their heirs.
    contexts: BTreeSet<ClassId>,
}

impl Contexts {
    /// Rules come first. The guesses are only for classes whose library is trusted.
    pub(super) fn find(types: &Types) -> Self {
        let (model, mut found) = (types.model, Self::default());
        let named = |name: &str| model.class_ids().find(|&id| squeezed(&model.class_name(id, Style::Prose)) == name);
        for id in model.class_ids() {
            if let Some(context) = types.rules[id].context.and_then(|name| named(&squeezed(name))) {
                found.add(types, id, context);
            }
        }
        for id in model.class_ids().filter(|&id| types.may_be_tied(id)) {
            if let Some(document) = types.document_of(id) {
                types.handles_from(id).into_iter().for_each(|handle| found.add(types, handle, document));
            } else if let Some(context) = types.pointed_context(id) {
                found.add(types, id, context);
            }
        }
        found.tied.retain(|id, _| !found.contexts.contains(id));
        found
    }

    fn add(&mut self, types: &Types, id: ClassId, context: ClassId) {
        for class in types.descendants(id).into_iter().chain([id]) {
            self.tied.entry(class).or_insert(context);
        }
        self.contexts.extend(types.descendants(context).into_iter().chain([context]));
    }

    pub fn of(&self, id: ClassId) -> Option<ClassId> {
        self.tied.get(&id).copied()
    }

    pub fn is_context(&self, id: ClassId) -> bool {
        self.contexts.contains(&id)
    }
}

impl<'m> Types<'m> {
    fn public_methods(&self, id: ClassId) -> impl Iterator<Item = &'m Function> + use<'m> {
        self.rules.methods(id).iter().map(|ruled| &*ruled.function)
    }

    /// A copyable class that keeps its pointers to itself, and is no iterator.
    fn may_be_tied(&self, id: ClassId) -> bool {
        let (class, rules) = (&self.model[id], &self.rules[id]);
        let is_ruled = rules.context.is_some() || rules.borrows_nothing() || rules.shared.is_some() || rules.opaque;
        (class.in_scope && class.has_members && class.traits().copyable && self.homes.is_own(&Type::Class(id)))
            && (rules.is_trusted && !is_ruled && !rules.relocatable)
            && class.fields.iter().all(|field| field.access != Access::Public)
            && !self.public_methods(id).any(|method| method.operator() == Some("++"))
    }

    /// The class that a value is made with and points to, if functions make such values from each other.
    ///
    /// ```cpp
    /// class Term { Solver* solver; public: Term(Solver& solver); };
    /// Term operator+(const Term& a, const Term& b);
    /// ```
    fn pointed_context(&self, id: ClassId) -> Option<ClassId> {
        let is_made_with = |to: &&Type| {
            let takes = |it: &Function| it.parameters.first().is_some_and(|first| first.ty.pointee() == Some(to));
            !to.is_const() && self.public_methods(id).any(|method| method.is_constructor() && takes(method))
        };
        let pointed_to = self.model[id].fields.iter().filter(|it| matches!(it.ty, Type::Pointer(_)));
        let context = self.plain_class(pointed_to.filter_map(|field| field.ty.pointee()).find(is_made_with)?)?;
        let family: BTreeSet<_> = self.descendants(id).into_iter().chain([id]).collect();
        let is_kin = |ty: &Type| ty.class().is_some_and(|class| family.contains(&class));
        let combines = |function: &Function| {
            is_kin(&function.result)
                && !function.is_constructor()
                && function.parameters.iter().any(|parameter| is_kin(parameter.ty.decayed()))
        };
        let is_apart = !family.contains(&context) && !self.model.lineage(id).contains(&context);
        let is_tied = is_apart
            && self.model[context].has_members
            && self.rules.wanted_functions().any(|ruled| combines(&ruled.function))
            && family.iter().all(|&class| self.points_to_what_stays(class, context));
        is_tied.then_some(context)
    }

    fn is_handle(&self, id: ClassId) -> bool {
        let class = &self.model[id];
        self.may_be_tied(id)
            && class.traits().trivially_copyable
            && class.layout.is_some_and(|layout| layout.size <= LARGEST_HANDLE)
            && class.fields.iter().any(|field| field.ty.pointee().is_some_and(|to| to.class().is_some()))
    }

    /// The class that gives out the first of some handles, which lead to more of their own class.
    ///
    /// ```cpp
    /// class Node { Data* data; public: Node child(const char* name) const; };
    /// class Document { public: ~Document(); Node root() const; };
    /// ```
    fn document_of(&self, id: ClassId) -> Option<ClassId> {
        let gives_one = |method: &Function| method.method().is_some() && method.result.class() == Some(id);
        let navigates = |method: &Function| gives_one(method) && method.operator().is_none_or(|it| it == "[]");
        if !self.is_handle(id) || !self.public_methods(id).any(navigates) {
            return None;
        }
        let is_document = |&class: &ClassId| {
            self.model[class].traits.is_some_and(|traits| !traits.trivially_destructible)
                && !self.model[class].fields.iter().any(|field| field.ty.class() == Some(id))
                && self.public_methods(class).any(|method| gives_one(method) && method.required() == 0)
        };
        self.model.class_ids().find(is_document).filter(|&document| self.points_to_what_stays(id, document))
    }

    /// A handle's class, and those of the handles that its methods lead to.
    fn handles_from(&self, id: ClassId) -> BTreeSet<ClassId> {
        let (mut found, mut pending) = (BTreeSet::from([id]), vec![id]);
        while let Some(class) = pending.pop() {
            let given = self.public_methods(class).filter_map(|method| method.result.class());
            pending.extend(given.filter(|&handle| self.is_handle(handle) && found.insert(handle)));
        }
        found
    }

    /// Whether none of a class's pointers can be to an item of a vector or a string, which moves when that grows.
    fn points_to_what_stays(&self, id: ClassId, context: ClassId) -> bool {
        let inside = self.own_bytes(id);
        let targets: Vec<_> = inside.iter().filter_map(|part| part.pointee()).map(Type::bare).collect();
        let mut pending: Vec<_> = targets.iter().map(|&ty| ty.clone()).chain([Type::Class(context)]).collect();
        let mut seen = HashSet::new();
        while let Some(ty) = pending.pop() {
            let items = self.contents(&ty);
            let grows = matches!(self.form(&ty), Form::List { kind: ListKind::Vector, .. } | Form::Text { .. });
            if grows && items.iter().any(|item| targets.contains(&item.bare())) {
                return false;
            }
            let parts = ty.class().filter(|&class| seen.insert(class)).into_iter().flat_map(|it| self.parts_of(it));
            pending.extend(parts.chain(ty.pointee()).cloned().chain(items));
        }
        !inside.iter().any(|part| matches!(part, Type::Iterator(_)) || self.is_view(part))
    }
}
