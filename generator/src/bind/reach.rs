//! What a value may point to, and whether one value could supply another's pointer. Types are all the evidence.

use std::collections::HashSet;

use super::Binder;
use super::forms::{Form, ListKind, character};
use crate::model::{ClassId, Type};

impl Binder<'_> {
    /// What a value of this type points to without owning it, each with its `const`.
    pub(super) fn targets(&self, ty: &Type) -> Vec<Type> {
        match (ty.bare(), self.form(ty)) {
            // These last as long as the program.
            _ if ty.pointee().is_some_and(|to| to.is_std("type_info") || to.is_std("error_category")) => Vec::new(),
            (Type::Pointer(to) | Type::Reference(to) | Type::RValue(to), _) if !matches!(**to, Type::Function(_)) => {
                vec![(**to).clone()]
            }
            (_, Form::Text { view: true }) => vec![character()],
            (_, Form::List { item, kind: ListKind::View }) => [self.targets(&item), vec![item]].concat(),
            (Type::Std(name, arguments), _) if name == "reference_wrapper" => {
                arguments.iter().filter_map(|argument| argument.ty().cloned()).collect()
            }
            (Type::Class(id), Form::Plain) => self.class_targets(*id),
            // What is shared is given only what lasts for ever.
            (_, Form::Shared(_) | Form::Counted(_)) => Vec::new(),
            (Type::Std(name, _), _) if name == "weak_ptr" => Vec::new(),
            _ => self.contents(ty).iter().flat_map(|part| self.targets(part)).collect(),
        }
    }

    pub(super) fn class_targets(&self, id: ClassId) -> Vec<Type> {
        let rules = &self.rules[id.0];
        if rules.flag(|rule| &rule.copies) || rules.flag(|rule| &rule.handle) {
            return Vec::new();
        }
        if let Some(known) = self.targets.borrow().get(&id) {
            return known.clone();
        }
        // A class may contain itself through a container.
        self.targets.borrow_mut().insert(id, Vec::new());
        let mut seen = HashSet::new();
        let targets: Vec<_> = self
            .parts_of(id)
            .flat_map(|part| self.targets(part))
            .filter(|target| seen.insert(target.clone()))
            .collect();
        self.targets.borrow_mut().insert(id, targets.clone());
        targets
    }

    /// Whether a copy points to what the original does. It cannot own that, or the two would both free it.
    pub(super) fn copy_shares_targets(&self, id: ClassId) -> bool {
        let (mut pending, mut seen) = (vec![Type::Class(id)], HashSet::new());
        while let Some(ty) = pending.pop() {
            match (ty.bare(), self.form(&ty)) {
                _ if self.targets(&ty).is_empty() => {}
                (Type::Class(id), Form::Plain) if self.model[*id].traits().trivially_destructible => return true,
                (Type::Class(id), Form::Plain) if self.model[*id].has_own_copy || !seen.insert(*id) => {}
                (Type::Class(id), Form::Plain) => pending.extend(self.parts_of(*id).cloned()),
                _ if ty.pointee().is_some() || self.is_view(&ty) || ty.is_std("reference_wrapper") => return true,
                _ => pending.extend(self.contents(&ty)),
            }
        }
        false
    }

    /// It owns an object whose fields the headers do not show: an incomplete one, or one behind an interface.
    pub(super) fn has_unseen_parts(&self, id: ClassId) -> bool {
        let rules = &self.rules[id.0];
        let is_unseen = |class: ClassId| self.model[class].layout.is_none() || self.model[class].is_abstract;
        !rules.flag(|rule| &rule.copies)
            && !rules.flag(|rule| &rule.handle)
            && self.parts_of(id).any(|part| match (part.bare(), self.form(part)) {
                (_, Form::Unique(to)) => to.class().is_some_and(is_unseen),
                (Type::Pointer(to), _) => to.class().is_some_and(|class| self.model[class].layout.is_none()),
                (Type::Class(inner), Form::Plain) => self.has_unseen_parts(*inner),
                _ => false,
            })
    }

    /// Whether a const method could free one of `targets`, because it lies in memory that a `mutable` field owns.
    pub(super) fn may_refill(&self, object: &Type, targets: &[Type]) -> bool {
        self.caches(object).into_iter().any(|cache| self.reaches(cache.pointee().unwrap_or(cache), targets))
    }

    /// The types of a const object's `mutable` fields that may own memory.
    pub(super) fn caches(&self, object: &Type) -> Vec<&Type> {
        let Some(id) = object.class().filter(|_| object.is_const()) else { return Vec::new() };
        let owns_memory =
            |ty: &&Type| !self.is_plain(ty) || ty.class().is_some() || ty.pointee().is_some_and(|to| !to.is_const());
        let classes = self.own_bytes(id).iter().filter_map(Type::class).chain([id]).collect::<Vec<_>>();
        let others = classes.into_iter().filter(|&class| !crate::protobuf::frees_nothing_it_lent(self.model, class));
        let fields = others.flat_map(|class| &self.model[class].fields).filter(|field| field.is_mutable);
        fields.map(|field| &field.ty).filter(owns_memory).collect()
    }

    /// The types of a class's bases and fields.
    pub(super) fn parts_of(&self, id: ClassId) -> impl Iterator<Item = &Type> {
        let class = &self.model[id];
        class.bases.iter().map(|base| &base.ty).chain(class.fields.iter().map(|field| &field.ty))
    }

    /// Whether a pointer to one of `targets` could be had from `source`: to it, a part of it, or what it owns.
    pub(super) fn reaches(&self, source: &Type, targets: &[Type]) -> bool {
        let (mut pending, mut seen) = (vec![(source.clone(), false)], HashSet::new());
        while let Some((ty, owns_pointers)) = pending.pop() {
            if targets.iter().any(|target| fits(&ty, target)) {
                return true;
            }
            let inside = |part: &Type| if ty.is_const() { part.clone().constant() } else { part.clone() };
            match (ty.bare(), self.form(&ty)) {
                (Type::Class(id), Form::Plain) if seen.insert((*id, ty.is_const())) => {
                    // A class that is no view and has no destructor points only to what lasts for ever.
                    let owns = !self.model[*id].traits().trivially_destructible
                        || self.shapes.get(id.0).is_some_and(|shape| shape.view);
                    pending.extend(self.parts_of(*id).map(|part| (inside(part), owns)));
                }
                (Type::Pointer(to) | Type::Reference(to), _) if owns_pointers => pending.push(((**to).clone(), false)),
                (_, Form::Unique(to) | Form::Shared(to) | Form::Counted(to)) => pending.push((to, false)),
                _ => pending.extend(self.contents(&ty).iter().map(|part| (inside(part), owns_pointers))),
            }
        }
        false
    }
}

/// Whether a pointer to `target` can hold the address of an `object`.
pub(super) fn fits(object: &Type, target: &Type) -> bool {
    let is_bytes = |ty: &Type| *ty.bare() == Type::Void || ty.scalar().is_some_and(|scalar| scalar.is_byte());
    let same_number = object.scalar().zip(target.scalar()).is_some_and(|(a, b)| {
        super::words::rust_scalar(a) == super::words::rust_scalar(b)
            || (a.is_count() && b.is_count() && is_size(a) != is_size(b))
    });
    (target.is_const() || !object.is_const())
        && (object.bare() == target.bare() || same_number || (is_bytes(object) && is_bytes(target)))
}

/// `size_t` is known only by its name, which a template's instance has lost.
fn is_size(scalar: crate::model::Scalar) -> bool {
    matches!(scalar, crate::model::Scalar::Size | crate::model::Scalar::Difference)
}
