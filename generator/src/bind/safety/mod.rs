//! What Rust may do with each class, and what each call may keep, lend or leave dangling.
//!
//! It goes by declarations, and by what `evidence` has found in bodies. Nothing here knows a Rust name or how a
//! value crosses.

mod borrows;
mod closures;
mod conditions;
mod conduct;
mod data;
mod exceptions;
mod flat;
mod grounds;
mod hazards;
mod hidden;
mod holding;
mod invocation;
mod lending;
mod positions;
mod proxies;
mod purposes;
mod ranges;
mod reach;
mod sharing;
mod sources;
mod stores;
mod targets;
#[cfg(test)]
mod tests;
mod ties;
mod views;

pub(super) use borrows::{Borrows, Lending};
pub(super) use closures::UserPair;
pub(super) use data::Reading;
pub(super) use flat::Flat;
pub(super) use invocation::{Invocation, Moving};
pub(super) use lending::PointerResult;
pub(super) use proxies::implicit_source;
pub(super) use purposes::Purpose;
pub(super) use ranges::Walk;
pub(super) use sources::Origin;

use std::collections::HashSet;

use super::types::Types;
use crate::api::Shape;
use crate::evidence::Evidence;
use crate::model::{ClassId, Model, Type};
use conduct::Bodies;
use targets::Targets;

pub(super) struct Facts<'t> {
    pub model: &'t Model,
    pub types: &'t Types<'t>,
    pub targets: Targets<'t>,
    pub bodies: Bodies<'t>,
    /// The classes whose one object several threads could change at once.
    contested: HashSet<ClassId>,
    /// By class.
    shapes: Vec<Shape>,
}

impl<'t> Facts<'t> {
    /// Whether a class is a view depends on what the calls that make it borrow, and that depends on the shapes of
    /// their arguments. So this starts from shapes with no views, and adds views until no call shows another.
    pub fn new(types: &'t Types<'t>, evidence: &'t Evidence) -> Self {
        let (model, targets, bodies) = (types.model, Targets::new(types), Bodies { types, evidence });
        if !types.has_shims {
            return Self { model, types, targets, bodies, contested: HashSet::new(), shapes: holding::in_c(bodies) };
        }
        let shared = sharing::decide(types, holding::abilities(bodies));
        let contested = bodies.contested_classes(&shared);
        let hopeful =
            Self { model, types, bodies, contested, shapes: holding::decide(&targets, bodies, shared), targets };
        let facts = views::add_all(hopeful);
        Self { shapes: holding::decide(&facts.targets, bodies, facts.shapes), ..facts }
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
