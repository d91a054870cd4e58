//! The other forms in which a function is offered, each named by a suffix.

use std::rc::Rc;

use super::Signatures;
use super::parameters::Frame;
use crate::api::{Callable, Hazard, Parameter};
use crate::bind::types::Usage;
use crate::model::Type;
use crate::passing::{Edit, InOut, Snapshot, Way};
use crate::rust::Life;

impl Signatures<'_> {
    pub(super) fn variants(&self, frame: Frame, callable: &Callable) -> Vec<(&'static str, Callable)> {
        if frame.call.site.usage != Usage::Call || frame.call.function.instance.is_some() {
            return Vec::new();
        }
        let editing = self.editing(&frame, callable).map(|it| ("edit", it));
        editing.into_iter().chain(self.unchecked(frame, callable).map(|it| ("unchecked", it))).collect()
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
        callable.result.as_ref().filter(|way| way.result().is_reference() && self.types.admitted(&key).is_ok())?;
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
