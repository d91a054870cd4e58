//! What a class gets from its bases, and from the class that its `operator->` leads to.

use super::Binder;
use super::api::{BaseAccess, Callable, Impl};
use super::lifecycle::address;
use super::shapes::Sharing;
use crate::model::{Access, ClassId, Method, Style, Type};
use crate::passing::Life;

/// An ancestor, and which of its members the class must repeat for Rust to find them.
pub(super) struct Ancestor {
    pub id: ClassId,
    pub readers: bool,
    pub writers: bool,
    /// The classes between the two, whose members hide the ancestor's.
    between: Vec<ClassId>,
}

impl Binder<'_> {
    fn cast_key(&self, from: ClassId, to: ClassId) -> String {
        format!("{} as {}", self.model.class_name(from, Style::Prose), self.model.class_name(to, Style::Prose))
    }

    fn can_upcast(&self, id: ClassId, base: ClassId) -> bool {
        self.has_shims() && self.class_paths[base.0].is_ok() && self.admitted(&self.cast_key(id, base)).is_ok()
    }

    /// The base that a class derefs to.
    pub(super) fn first_base(&self, id: ClassId) -> Option<ClassId> {
        let usable: Vec<_> = self.model.ancestors(id).into_iter().filter(|&base| self.can_upcast(id, base)).collect();
        usable
            .iter()
            .find(|&&base| !self.is_stateless(base))
            .or(usable.first())
            .copied()
            .filter(|_| self.pointee(id).is_none())
    }

    pub(super) fn ancestors(&self, id: ClassId) -> Vec<Ancestor> {
        let chain: Vec<_> = std::iter::successors(self.first_base(id), |&class| self.first_base(class)).collect();
        // `Deref` also reaches what those on the chain repeat.
        let reached = chain.first().map(|&first| self.model.lineage(first)).unwrap_or_default();
        let lends_mutably = chain.first().is_some_and(|&first| !self.shape(first).is_inline());
        let lineage = self.model.lineage(id);
        let ancestor = |base: ClassId| Ancestor {
            id: base,
            readers: !reached.contains(&base),
            writers: !reached.contains(&base) || !lends_mutably,
            between: lineage.iter().copied().filter(|&class| self.model.ancestors(class).contains(&base)).collect(),
        };
        lineage[1..].iter().filter(|&&base| self.can_upcast(id, base)).map(|&base| ancestor(base)).collect()
    }

    pub(super) fn is_hidden(&self, ancestor: &Ancestor, name: &str) -> bool {
        ancestor.between.iter().map(|&class| &self.model[class]).any(|class| {
            class.methods.iter().any(|method| method.decl.name == name)
                || class.fields.iter().any(|field| field.decl.name == name)
        })
    }

    /// What the class's own `operator->` points to, and whether that is `const`.
    pub(super) fn pointee(&self, id: ClassId) -> Option<(ClassId, bool)> {
        let arrows = || {
            self.model[id].methods.iter().filter(|method| {
                method.access == Access::Public
                    && method.operator() == Some("->")
                    && self.function_rules(method).is_ok()
            })
        };
        let target =
            arrows().find(|arrow| arrow.method().is_some_and(|method| method.is_const))?.result.pointee()?.class()?;
        // Through a shared wrapper, the pointee could be replaced while it is borrowed.
        let usable = self.has_shims()
            && target != id
            && self.class_paths[target.0].is_ok()
            && self.shape(id).sharing == Sharing::None
            && self.admitted(&self.cast_key(id, target)).is_ok();
        usable.then(|| (target, arrows().all(|arrow| arrow.result.pointee().is_none_or(Type::is_const))))
    }

    pub(super) fn conversions_to_bases(&self, id: ClassId) -> Vec<Impl> {
        let cpp = |id| self.model.code(&Type::Class(id));
        let cast = |from, to, before: String, after| Callable {
            name: "cast".into(),
            ..Callable::internal(self.cast_key(from, to), before, after)
        };
        let first = self.first_base(id);
        // Only an inline class's size is asserted.
        let size = |id: ClassId| self.model[id].layout.filter(|_| self.shape(id).is_inline()).map(|layout| layout.size);
        let inherits = |Ancestor { id: base, .. }| {
            let upcast =
                cast(id, base, String::new(), "").taking("object", address(&cpp(id))).giving(address(&cpp(base)));
            let downcast = cast(base, id, format!("dynamic_cast<{}*>(", cpp(id)), ")")
                .taking("object", address(&cpp(base)))
                .giving(address(&cpp(id)));
            let downcast = (self.model[base].traits().polymorphic && self.admitted(&downcast.key).is_ok())
                .then(|| Box::new(downcast));
            Impl::Inherits {
                base: self.class_tokens(base),
                upcast,
                in_place: size(id).is_some() && size(id) == size(base),
                downcast,
                access: BaseAccess { mutable: !self.shape(base).is_inline(), deref: first == Some(base) },
            }
        };
        let mut impls: Vec<_> = self.ancestors(id).into_iter().map(inherits).collect();
        impls.extend(self.model[id].traits().polymorphic.then(|| Impl::Downcasts(!self.shape(id).is_shared())));
        if let Some((target, is_const)) = self.pointee(id) {
            let receiver = Some(self.receiver(id, Method::plain(true), Life::Elided));
            let arrow = cast(id, target, "self.lift().operator->()".into(), "")
                .giving(address(&format!("const {}", cpp(target))));
            // Copies of a wrapper may reach one object.
            let mutable = !is_const && !self.shape(id).copyable && !self.shape(target).is_shared();
            impls.push(Impl::Pointee {
                target: self.class_tokens(target),
                arrow: Callable { receiver, noexcept: false, gate: self.class_gate(target), ..arrow },
                mutable,
            });
        }
        impls
    }
}
