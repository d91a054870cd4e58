//! The worst that declarations suggest of a body that is not read, or not all of it.

use super::Facts;
use super::invocation::Invocation;
use super::sources::{Origin, Source};
use crate::bind::guesses;
use crate::model::{ClassId, ClassMark, Marks, Type};

impl Invocation<'_> {
    pub(super) fn is_opaque(&self) -> bool {
        !self.is_getter() && self.conduct.is_none_or(|conduct| conduct.is_opaque)
    }

    pub(super) fn marks(&self, origin: Origin) -> &Marks {
        match origin {
            Origin::Object => &self.function.marks,
            Origin::Parameter(index) => &self.function.parameters[index].marks,
        }
    }
}

impl Facts<'_> {
    /// Whether it has room for any pointer: in a pimpl, an heir, a `std::function`, a `std::any` or a `void*`.
    pub(super) fn has_hidden_storage(&self, id: ClassId) -> bool {
        let hides = |part: &Type| {
            let part = self.model.as_standard(part);
            let is_incomplete = |to: &Type| to.class().is_some_and(|class| self.model[class].layout.is_none());
            part.is_std("any")
                || part.is_std("function")
                || matches!(part.bare(), Type::Other(_))
                || part.pointee().is_some_and(|to| *to.bare() == Type::Void)
                || self.types.form(part).pointee().is_some_and(|(to, _)| is_incomplete(to))
        };
        let is_hidden =
            || self.types.parts_of(id).any(|part| hides(part) || self.types.contents(part).iter().any(hides));
        !self.types.rules[id].borrows_nothing()
            && (self.model[id].is_abstract || self.has_unseen_parts(id) || is_hidden())
    }

    /// A setter of such a class may keep an object or a stream.
    ///
    /// ```cpp
    /// class Logger { std::unique_ptr<Impl> impl; public: void set_sink(Sink& sink); };
    /// ```
    pub(super) fn may_hide(&self, call: &Invocation, source: &Source, holder: &Source) -> bool {
        let referent = &source.referent;
        let is_object = source.is_direct()
            && self.types.plain_class(referent).is_some_and(|id| !self.types.rules[id].borrows_nothing());
        let is_variable = source.is_direct() && !referent.is_const() && referent.scalar().is_some();
        let is_value = referent.is_const() && self.is_class(referent, |shape| shape.is_inline() || shape.is_shared());
        call.is_opaque()
            && holder.is_object()
            && !holder.referent.is_const()
            && guesses::may_keep(&call.function.decl.name)
            && ((is_object && !is_value) || is_variable || self.types.form(referent).is_stream())
            && holder.referent.class().is_some_and(|id| self.has_hidden_storage(id))
    }

    /// What a method makes may point into the object that made it.
    ///
    /// ```cpp
    /// class Statement { std::unique_ptr<Impl> impl; };
    /// class Database { public: Statement prepare(); };
    /// ```
    pub(super) fn may_hide_in_result(&self, call: &Invocation, source: &Source, holder: ClassId) -> bool {
        let is_other = source.referent.class().is_some_and(|id| {
            !self.model.lineage(id).contains(&holder)
                && !self.model.lineage(holder).contains(&id)
                && !self.types.rules[id].borrows_nothing()
        });
        let is_maker = source.is_object() || (!source.referent.is_const() && !call.function.is_constructor());
        let hides = self.has_unseen_parts(holder) || (self.has_hidden_storage(holder) && !self.shape(holder).copyable);
        let is_pointer = self.model[holder].mark == Some(ClassMark::Pointer) && source.referent.class() != Some(holder);
        is_pointer
            || (call.is_opaque()
                && !call.copies
                && source.is_direct()
                && is_maker
                && is_other
                && hides
                && !self.shape(holder).is_shared())
    }

    /// Whether a result may be the object that owns `self`, which could free `self` if it could be changed.
    ///
    /// ```cpp
    /// class Node { Node* up; std::vector<std::unique_ptr<Node>> children; public: Node* parent(); };
    /// ```
    pub(super) fn may_give_owner(&self, call: &Invocation, targets: &[Type]) -> bool {
        let Some(id) = call.site.class.filter(|_| call.function.method().is_some()) else { return false };
        let is_pointed_to = |target: &Type| self.types.parts_of(id).any(|part| part.pointee() == Some(target));
        let owns = |target: &Type| {
            let parts = target.class().into_iter().flat_map(|class| self.types.parts_of(class));
            parts.filter(|part| part.pointee().is_none()).any(|part| self.reaches(part, &[Type::Class(id)]))
        };
        let is_foreign = call.conduct.is_some_and(|conduct| conduct.gives.is_foreign);
        let is_named = call.is_opaque() && guesses::gives_parent(&call.function.decl.name);
        // A tree may hide its links, as a wrapper of a C struct does.
        let is_kin = |target: &Type| target.class().is_some_and(|class| self.model.lineage(id).contains(&class));
        let may_own = |target| (is_foreign || (is_named && is_pointed_to(target))) && owns(target);
        targets.iter().any(|target| (is_named && is_kin(target)) || may_own(target))
    }
}
