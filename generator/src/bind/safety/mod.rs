//! What Rust may do with each class, and what each call may keep, lend or leave dangling.
//!
//! Declarations are all the evidence. Nothing here knows a Rust name or how a value crosses.

mod borrows;
mod conditions;
mod data;
mod exceptions;
mod flat;
mod hazards;
mod holding;
mod invocation;
mod lending;
mod purposes;
mod ranges;
mod reach;
mod sharing;
mod sources;
mod stores;
mod targets;
#[cfg(test)]
mod tests;
mod views;

pub(super) use borrows::{Borrows, Lending};
pub(super) use data::Reading;
pub(super) use flat::Flat;
pub(super) use invocation::{Invocation, Moving};
pub(super) use lending::PointerResult;
pub(super) use purposes::Purpose;
pub(super) use ranges::Walk;
pub(super) use sources::Origin;

use super::types::Types;
use crate::api::Shape;
use crate::model::{ClassId, Model, Type};
use targets::Targets;

pub(super) struct Facts<'t> {
    pub model: &'t Model,
    pub types: &'t Types<'t>,
    pub targets: Targets<'t>,
    /// By class.
    shapes: Vec<Shape>,
}

impl<'t> Facts<'t> {
    /// Whether a class is a view depends on what the calls that make it borrow, and that depends on the shapes of
    /// their arguments. So this starts from shapes with no views, and adds views until no call shows another.
    pub fn new(types: &'t Types<'t>) -> Self {
        let (model, targets) = (types.model, Targets::new(types));
        if !types.has_shims {
            return Self { model, types, targets, shapes: holding::in_c(types) };
        }
        let shared = sharing::decide(types, holding::abilities(types));
        let hopeful = Self { model, types, shapes: holding::decide(&targets, shared), targets };
        let Self { targets, shapes, .. } = views::add_all(hopeful);
        Self { model, types, shapes: holding::decide(&targets, shapes), targets }
    }

    pub fn shape(&self, id: ClassId) -> Shape {
        self.shapes[id.0]
    }

    /// Whether it is a class whose shape passes a test.
    pub fn is_class(&self, ty: &Type, test: impl FnOnce(Shape) -> bool) -> bool {
        ty.class().is_some_and(|id| test(self.shape(id)))
    }

    /// Whether it is a class that is changed through `&`.
    pub fn is_shared(&self, ty: &Type) -> bool {
        self.is_class(ty, Shape::is_shared)
    }
}
