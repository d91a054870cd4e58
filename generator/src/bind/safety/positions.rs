//! Whether an iterator that Rust passes can be checked to be in the object that it is passed to.

use super::Facts;
use super::invocation::Invocation;
use super::sources::{Origin, name_of};
use crate::api::Hazard;
use crate::bind::guesses;
use crate::model::{Adapter, ClassId, Function, Type};

impl Facts<'_> {
    fn iterator(&self, ty: &Type) -> Option<ClassId> {
        ty.decayed().class().filter(|&id| self.model[id].is_standard_iterator())
    }

    /// What a class's const `begin()` and `end()` give, if that is an iterator of the standard library. A deque's has
    /// more pointers than `==` compares.
    pub fn own_iterator(&self, id: ClassId) -> Option<ClassId> {
        let gives = |name: &str| {
            let is_end = |it: &&Function| it.decl.name == name && it.method().is_some_and(|it| it.is_const);
            let methods = self.types.rules.methods(id).iter().map(|ruled| &*ruled.function);
            methods.filter(is_end).find_map(|end| self.iterator(&end.result).filter(|_| end.parameters.is_empty()))
        };
        let is_of_deque =
            |it: &ClassId| self.model[*it].decl.scope.class().is_some_and(|it| self.model[it].decl.name == "deque");
        gives("begin").filter(|begin| gives("end") == Some(*begin) && !is_of_deque(begin))
    }

    /// The indexes of the iterators that a call would follow.
    fn positions(&self, call: &Invocation) -> Vec<usize> {
        let is_own = call.site.class.is_some_and(|id| self.model[id].is_standard_iterator());
        let is_harmless = is_own || matches!(call.function.adapter, Some(Adapter::Function(_)));
        let passed = call.function.parameters.iter().enumerate().take(call.purposes.len());
        passed.filter(|(_, it)| !is_harmless && self.iterator(&it.ty).is_some()).map(|(index, _)| index).collect()
    }

    pub(super) fn position_condition(&self, call: &Invocation) -> Option<String> {
        let [index] = self.positions(call)[..] else { return None };
        let own = self.own_iterator(call.function.method().and(call.function.decl.scope.class())?)?;
        let passed = self.iterator(&call.function.parameters[index].ty)?;
        let check = if guesses::inserts(&call.function.decl.name) { "is_in" } else { "is_at_item" };
        let is_own = self.model[own].decl.scope == self.model[passed].decl.scope;
        is_own.then(|| format!("tenon::standard::{check}({{}}, {{{}}})", index + 1))
    }

    pub(super) fn position_hazards(&self, call: &Invocation) -> Vec<Hazard> {
        let is_iterator = call.site.class.is_some_and(|id| self.model[id].is_standard_iterator());
        let moves = is_iterator && matches!(call.function.operator(), Some("*" | "++"));
        let is_checked = !call.rules.requires.is_empty() || self.position_condition(call).is_some();
        let unchecked = self.positions(call).into_iter().filter(|_| !is_checked).map(Origin::Parameter);
        let origins = moves.then_some(Origin::Object).into_iter().chain(unchecked);
        origins.map(|origin| Hazard::Position(name_of(origin, call.function))).collect()
    }
}
