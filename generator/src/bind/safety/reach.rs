//! Whether one value could supply another's pointer.

use std::collections::HashSet;

use super::Facts;
use super::targets::refers_to_arguments;
use crate::api::Sharing;
use crate::bind::types::{Form, Owners};
use crate::model::{ClassId, Scalar, Type};
use crate::protobuf;
use crate::rust::primitive_name;

/// Whether a pointer to `target` can hold the address of an `object`.
pub(super) fn fits(object: &Type, target: &Type) -> bool {
    // `size_t` is known only by its name, which a template's instance has lost.
    let is_size = |scalar| matches!(scalar, Scalar::Size | Scalar::Difference);
    let same_number = object.scalar().zip(target.scalar()).is_some_and(|(a, b)| {
        primitive_name(a) == primitive_name(b) || (a.is_count() && b.is_count() && is_size(a) != is_size(b))
    });
    let same_type = object.bare() == target.bare() || same_number || (object.is_bytes() && target.is_bytes());
    same_type && (target.is_const() || !object.is_const())
}

pub(super) fn fits_any(object: &Type, targets: &[Type]) -> bool {
    targets.iter().any(|target| fits(object, target))
}

/// The targets that are not `object` itself. A pointer to a shared object stays valid while a count is held, and one
/// to what is inside it does not.
pub(super) fn inside_only(object: &Type, targets: &[Type]) -> Vec<Type> {
    targets.iter().filter(|target| !fits(object, target)).cloned().collect()
}

impl Facts<'_> {
    /// Whether a pointer to one of `targets` could be had from `source`: to it, a part of it, or what it owns.
    pub(super) fn reaches(&self, source: &Type, targets: &[Type]) -> bool {
        use Form::*;
        let mut pending = vec![(source.clone(), false)];
        let mut seen = HashSet::new();
        while let Some((ty, owns_pointers)) = pending.pop() {
            if fits_any(&ty, targets) {
                return true;
            }
            let inside = |part: &Type| if ty.is_const() { part.clone().constant() } else { part.clone() };
            let contents = || self.types.contents(&ty).into_iter().map(|part| (inside(&part), owns_pointers));
            match self.types.form(&ty) {
                Plain => match ty.bare() {
                    Type::Class(id) if seen.insert((*id, ty.is_const())) => {
                        // A class that is no view and has no destructor points only to what lasts for ever.
                        let owns = !self.model[*id].traits().trivially_destructible || self.shape(*id).view;
                        pending.extend(self.types.parts_of(*id).map(|part| (inside(part), owns)));
                        let mutable = self.model[*id].fields.iter().filter(|field| field.is_mutable);
                        pending.extend(mutable.map(|field| (field.ty.clone(), owns)));
                    }
                    Type::Pointer(to) | Type::Reference(to) if owns_pointers => pending.push(((**to).clone(), false)),
                    Type::Iterator(item) if owns_pointers => pending.push(((**item).clone(), false)),
                    _ => pending.extend(contents()),
                },
                // The `const` of a smart pointer does not reach its object.
                Unique(to) | Shared(to) | Counted(to) => pending.push((to, false)),
                Text { .. } | List { .. } | Map { .. } | Optional(..) | Tuple(_) | Variant(_) | Path => {
                    pending.extend(contents());
                }
                Function(_) | Stream { .. } | Time | Nothing => {}
            }
        }
        false
    }

    /// What the references, pointers and views in a value point to. Those inside a class count only if it is a view.
    pub fn lent_by(&self, ty: &Type) -> Vec<Type> {
        use Form::*;
        let by_contents = || self.types.contents(ty).iter().flat_map(|part| self.lent_by(part)).collect();
        match self.types.form(ty) {
            Plain => match ty.bare() {
                Type::Class(id) if !self.shape(*id).view => Vec::new(),
                Type::Class(_) | Type::Pointer(_) | Type::Reference(_) | Type::RValue(_) => self.targets.of(ty),
                _ => by_contents(),
            },
            form @ (Text { .. } | List { .. }) if form.is_view() => self.targets.of(ty),
            List { .. } | Map { .. } | Optional(..) | Tuple(_) | Variant(_) | Unique(_) => by_contents(),
            Text { .. } | Shared(_) | Counted(_) | Function(_) | Stream { .. } | Time | Path | Nothing => Vec::new(),
        }
    }

    /// Whether a container has pointers or views in it, of which a copy in Rust could outlive what they point to.
    pub fn holds_borrows(&self, container: &Type) -> bool {
        let borrows = |part: &Type| part.class().is_none_or(|id| self.shape(id).view) && self.targets.has_any(part);
        self.types.contents(container).iter().any(borrows)
    }

    /// The classes in a value that Rust will own.
    pub(super) fn owned_in(&self, ty: &Type) -> Vec<Owned> {
        use Form::*;
        let by_contents = || self.types.contents(ty).iter().flat_map(|part| self.owned_in(part)).collect();
        match self.types.form(ty) {
            Plain => match ty.bare() {
                Type::Class(class) => vec![Owned { class: *class, is_shared: false }],
                // A copy is made where the original cannot be borrowed.
                Type::Reference(to) | Type::RValue(to) => match self.types.plain_class(to) {
                    Some(id) if !self.shape(id).view => Vec::new(),
                    _ => self.owned_in(to),
                },
                _ => by_contents(),
            },
            Shared(to) | Counted(to) => {
                self.owned_in(&to).into_iter().map(|owned| Owned { is_shared: true, ..owned }).collect()
            }
            List { .. } | Map { .. } | Optional(..) | Tuple(_) | Variant(_) | Unique(_) => by_contents(),
            Text { .. } | Function(_) | Stream { .. } | Time | Path | Nothing => Vec::new(),
        }
    }

    /// Whether a copy points to what the original does. It cannot own that, or the two would both free it.
    pub(super) fn copy_shares_targets(&self, id: ClassId) -> bool {
        let mut pending = vec![Type::Class(id)];
        let mut seen = HashSet::new();
        while let Some(ty) = pending.pop() {
            match self.types.plain_class(&ty) {
                _ if !self.targets.has_any(&ty) => {}
                Some(id) if self.model[id].traits().trivially_destructible => return true,
                Some(id) if self.model[id].has_own_copy || !seen.insert(id) => {}
                Some(id) => pending.extend(self.types.parts_of(id).cloned()),
                None if ty.pointee().is_some() || self.types.is_view(&ty) || refers_to_arguments(&ty) => return true,
                None if matches!(ty.bare(), Type::Iterator(_)) => return true,
                None => pending.extend(self.types.contents(&ty)),
            }
        }
        false
    }

    /// It owns an object whose fields the headers do not show: an incomplete one, or one behind an interface.
    ///
    /// ```cpp
    /// class Logger { struct Impl; std::unique_ptr<Impl> impl; };
    /// ```
    pub(super) fn has_unseen_parts(&self, id: ClassId) -> bool {
        use Form::*;
        let is_incomplete = |class: ClassId| self.model[class].layout.is_none();
        let is_unseen = |part: &Type| match self.types.form(part) {
            Unique(to) => to.class().is_some_and(|class| is_incomplete(class) || self.model[class].is_abstract),
            Plain => match part.bare() {
                Type::Pointer(to) => to.class().is_some_and(is_incomplete),
                Type::Class(inner) => self.has_unseen_parts(*inner),
                _ => false,
            },
            Text { .. } | List { .. } | Map { .. } | Optional(..) | Tuple(_) | Variant(_) => false,
            Shared(_) | Counted(_) | Function(_) | Stream { .. } | Time | Path | Nothing => false,
        };
        !self.types.rules[id].borrows_nothing() && self.types.parts_of(id).any(is_unseen)
    }

    /// Whether a const method could free one of `targets`, because it lies in memory that a `mutable` field owns.
    ///
    /// ```cpp
    /// class Date { mutable std::string text; public: const char* format() const; };
    /// ```
    pub(super) fn may_refill(&self, object: &Type, targets: &[Type]) -> bool {
        self.caches(object).into_iter().any(|cache| self.cache_reaches(cache, targets))
    }

    /// Whether one of `targets` lies behind a counted pointer that a copy of the object would share.
    ///
    /// ```cpp
    /// class Node { std::shared_ptr<std::string> name_; public: const std::string& name() const; };
    /// ```
    pub(super) fn copies_share(&self, id: ClassId, targets: &[Type]) -> bool {
        let is_copied = self.shape(id).copyable && !self.model[id].has_own_copy;
        is_copied && self.types.parts_of(id).any(|part| self.is_shared_by_copies(part, targets))
    }

    fn is_shared_by_copies(&self, part: &Type, targets: &[Type]) -> bool {
        match (self.types.form(part).pointee(), self.types.plain_class(part)) {
            (Some((to, Owners::Several)), _) if self.is_shared(to) => self.reaches(to, &inside_only(to, targets)),
            (Some((to, owners)), _) => owners == Owners::Several && !to.is_const() && self.reaches(to, targets),
            // What is inside a handle is lent only by that handle's own methods.
            (None, Some(member)) => self.shape(member).sharing != Sharing::Handle && self.copies_share(member, targets),
            // A class may hold itself in a container, so only the pointers in one count.
            (None, None) => {
                let items = self.types.contents(part);
                items
                    .iter()
                    .any(|item| self.types.plain_class(item).is_none() && self.is_shared_by_copies(item, targets))
            }
        }
    }

    pub(super) fn cache_reaches(&self, cache: &Type, targets: &[Type]) -> bool {
        self.reaches(cache.pointee().unwrap_or(cache), targets)
    }

    /// The types of a const object's `mutable` fields that may own memory.
    pub(super) fn caches(&self, object: &Type) -> Vec<&Type> {
        let Some(id) = object.class().filter(|_| object.is_const()) else { return Vec::new() };
        let owns_memory = |ty: &&Type| {
            !self.types.is_plain(ty) || ty.class().is_some() || ty.pointee().is_some_and(|to| !to.is_const())
        };
        let classes =
            self.types.classes_inside(id).filter(|&class| !protobuf::frees_nothing_it_lent(self.model, class));
        let fields = classes.flat_map(|class| &self.model[class].fields).filter(|field| field.is_mutable);
        fields.map(|field| &field.ty).filter(owns_memory).collect()
    }
}

/// An object that Rust receives.
pub(super) struct Owned {
    pub class: ClassId,
    /// It is behind a counted pointer, so C++ may hold it too.
    pub is_shared: bool,
}
