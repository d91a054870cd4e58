//! The other forms in which a function is offered, each named by a suffix.

use std::rc::Rc;

use super::Signatures;
use super::parameters::Frame;
use crate::api::{Callable, Docs, Hazard, Parameter};
use crate::bind::safety::Purpose;
use crate::bind::types::Usage;
use crate::model::{ClassId, Function, FunctionKind, Method, Type};
use crate::passing::{Edit, InOut, Snapshot, Time, TimeKind, Way};
use crate::rust::{Known, Life, RustType};

pub(super) const IN_PLACE: &str = "in_place";

/// A form that was bound from a changed declaration quotes the header's own.
fn form_of(callable: &Callable, variant: Callable) -> Callable {
    Callable { variants: Vec::new(), docs: Docs { notes: variant.docs.notes, ..callable.docs.clone() }, ..variant }
}

impl Signatures<'_> {
    pub(super) fn variants(&self, frame: Frame, callable: &Callable) -> Vec<(&'static str, Callable)> {
        if frame.call.site.usage != Usage::Call || frame.call.function.instance.is_some() {
            return Vec::new();
        }
        let editing = self.editing(&frame, callable).map(|it| ("edit", it));
        let in_place = self.in_place(&frame, callable).map(|it| (IN_PLACE, it));
        let signed = self.signed(&frame, callable).map(|it| ("signed", it));
        let exclusive = self.exclusive(&frame, callable).map(|it| ("mut", it));
        let unchecked = self.unchecked(frame, callable).map(|it| ("unchecked", it));
        [editing, in_place, signed, exclusive, unchecked].into_iter().flatten().collect()
    }

    /// A reference to the twin of a container, for a reference to that container.
    pub(super) fn to_twin(&self, ty: &Type, class: Option<ClassId>) -> Option<Type> {
        let Type::Reference(to) = ty else { return None };
        let id = self.model.twins.get(to.bare()).copied().filter(|&id| Some(id) != class)?;
        let twin = if to.is_const() { Type::Class(id).constant() } else { Type::Class(id) };
        (self.types.homes.is_bound(&twin) && !to.is_std("pair")).then(|| twin.reference())
    }

    /// The form of a function that takes or lends C++'s own container, with no copy.
    fn in_place(&self, frame: &Frame, callable: &Callable) -> Option<Callable> {
        let (call, mut function) = (frame.call, frame.call.function.clone());
        let is_lent = callable.result.as_ref().is_some_and(|way| way.result().is_reference());
        let has_use =
            |to: &Type| if to.is_const() { !is_lent } else { !self.facts.is_pointed_into(to, call.site.class) };
        let result =
            self.to_twin(&function.result, call.site.class).filter(|_| function.result.pointee().is_some_and(has_use));
        let mut is_changed = result.is_some();
        function.result = result.clone().unwrap_or(function.result);
        for (parameter, _) in
            function.parameters.iter_mut().zip(&call.purposes).filter(|(_, it)| **it == Purpose::Ordinary)
        {
            if let Some(twin) =
                self.to_twin(&parameter.ty, None).filter(|twin| !twin.pointee().is_some_and(Type::is_const))
            {
                (parameter.ty, is_changed) = (twin, true);
            }
        }
        let ruled = is_changed.then(|| self.types.rules.of_function(function))?;
        let (key, expression) = (format!("{} in place", callable.key), self.call(&ruled.function, call.site));
        let variant = self.shim(key, &ruled, call.purposes.len(), call.site, expression).ok()?;
        let lends = variant.result.as_ref().is_some_and(|way| way.result().is_reference());
        (lends || result.is_none()).then(|| form_of(callable, variant))
    }

    /// The form of a const method that lends a part of its object to be changed, for which Rust needs `&mut self`.
    ///
    /// ```cpp
    /// Setting& Config::lookup(const char* path) const;
    /// ```
    fn exclusive(&self, frame: &Frame, callable: &Callable) -> Option<Callable> {
        let (call, mut function) = (frame.call, frame.call.function.clone());
        let (id, method) = (call.site.class?, function.method().filter(|method| method.is_const)?);
        let is_twin = |it: &Function| it.decl.name == function.decl.name && it.method().is_some_and(|it| !it.is_const);
        let lends = |callable: &Callable| callable.success_type().contains(&RustType::is_exclusive_reference);
        let is_writable = function.result.pointee().is_some_and(|to| !to.is_const() && to.class().is_some());
        // Each copy of an object could lend the same part.
        let is_sole_owner = !self.model[id].traits().copyable && !self.facts.shape(id).view;
        if !is_writable || !is_sole_owner || lends(callable) || self.model[id].methods.iter().any(is_twin) {
            return None;
        }
        function.kind = FunctionKind::Method(Method { is_const: false, ..method });
        let ruled = self.types.rules.of_function(function);
        let (key, expression) = (format!("{} to change", callable.key), self.call(call.function, call.site));
        let variant = self.shim(key, &ruled, call.purposes.len(), call.site, expression).ok().filter(lends)?;
        Some(form_of(callable, variant))
    }

    /// The form of a function in which a duration may be negative.
    fn signed(&self, frame: &Frame, callable: &Callable) -> Option<Callable> {
        let signed = |ty: &Type, way: &Way| {
            let time = Time { cpp: self.model.code(ty.decayed()), kind: TimeKind::Signed };
            (way.result() == Known::Duration.into() && ty.decayed().is_std("chrono::duration"))
                .then(|| Rc::new(time) as Way)
        };
        let (mut variant, mut is_changed) = (callable.clone(), false);
        let declared = |name: &String| {
            frame.names.iter().position(|it| it == name).map(|at| &frame.call.function.parameters[at].ty)
        };
        let parameters = variant.parameters.iter_mut().filter_map(|it| Some((declared(&it.name)?, &mut it.way)));
        for (ty, way) in parameters.chain(variant.result.as_mut().map(|way| (&frame.call.result, way))) {
            if let Some(signed) = signed(ty, way) {
                (*way, is_changed) = (signed, true);
            }
        }
        variant.key += " with signs";
        (is_changed && self.types.admitted_with(&variant.key).is_ok()).then_some(variant)
    }

    /// The `unsafe` form of a function that asks for `'static`, which takes plain borrows.
    fn unchecked(&self, mut frame: Frame, callable: &Callable) -> Option<Callable> {
        let kept = frame.borrows.lives.iter_mut().zip(&frame.names).filter(|(life, _)| **life == Life::Static);
        let mut names = Vec::new();
        for (life, name) in kept {
            *life = Life::Call;
            names.push(name.clone());
        }
        let parameters = (!names.is_empty()).then(|| self.parameters(&frame).ok())??;
        let is_borrowed = |parameter: &Parameter| parameter.way.parameter().has_life(|life| life == Life::Call);
        let hazards = [callable.hazards.clone(), vec![Hazard::Outlives(names)]].concat();
        let unchecked = Callable { parameters, hazards, lifetime: true, shares_shim: true, ..callable.clone() };
        unchecked.parameters.iter().any(is_borrowed).then_some(unchecked)
    }

    /// The form of a function that lends a slice or a string in place, through which that can also grow and shrink.
    fn editing(&self, frame: &Frame, callable: &Callable) -> Option<Callable> {
        let key = format!("{} to edit", callable.key);
        callable.result.as_ref().filter(|way| way.result().is_reference() && self.types.admitted_with(&key).is_ok())?;
        Some(Callable { key, result: Some(self.edit(frame)?), ..callable.clone() })
    }

    /// A write to a mere copy of a container would be lost. So the copy is written back, or cannot be changed.
    pub(super) fn without_lost_writes(&self, frame: &Frame, way: Way) -> Way {
        let is_writable = matches!(&frame.call.result, Type::Reference(to) if self.facts.is_edited_value(to));
        if !is_writable || frame.call.is_getter() || way.result().is_reference() {
            return way;
        }
        self.edit(frame).unwrap_or_else(|| Rc::new(Snapshot(way)))
    }

    fn edit(&self, frame: &Frame) -> Option<Way> {
        let (Type::Reference(to), lending) = (&frame.call.result, frame.borrows.lending) else { return None };
        let life = lending.life.filter(|_| lending.mutable && self.facts.can_replace(frame.call, to))?;
        Some(Rc::new(Edit {
            copy: InOut { cpp: self.model.code(to), inner: self.edited_copy(to).ok()?, pointer: false },
            life,
        }))
    }
}
