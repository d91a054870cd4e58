//! Finds the classes whose objects may point into something that does not last, so that no copy may outlive it.

use std::collections::BTreeSet;

use super::Binder;
use super::forms::Form;
use super::functions::Site;
use super::results::Lending;
use super::signature::gives_position;
use crate::model::{Access, ClassId, Decl, Dispatch, Function, FunctionKind, Method, Scope, Type};
use crate::passing::Needs;

impl Binder<'_> {
    /// A view may make what is built from it, or lent by it, a view too.
    pub(super) fn decide_views(&mut self) {
        let makers: Vec<_> = self.functions().filter(|function| self.may_make_view(function)).cloned().collect();
        let lenders = self.functions().cloned().chain(self.implied_getters());
        let lenders: Vec<_> = lenders.filter(|function| !self.lent_classes(function).is_empty()).collect();
        let mut found = self.given_to_callbacks();
        loop {
            found.extend(makers.iter().flat_map(|function| self.views_made_by(function, Site::of(function))));
            found.extend(lenders.iter().flat_map(|function| self.views_lent_by(function)));
            found.retain(|id| !self.shape(*id).view && self.inherited_type(&Type::Class(*id)).is_none());
            if found.is_empty() {
                return;
            }
            std::mem::take(&mut found).into_iter().for_each(|id| self.shapes[id.0].view = true);
        }
    }

    fn may_make_view(&self, function: &Function) -> bool {
        let mut owned = Vec::new();
        self.owned_in(&self.yielded(function, Site::of(function)), false, &mut owned);
        let by_rule = self
            .function_rules(function)
            .is_ok_and(|rules| rules.flag(|rule| &rule.borrows) || !rules.list(|rule| &rule.owning).is_empty());
        by_rule || owned.iter().any(|(id, _)| !self.class_targets(*id).is_empty() || self.has_unseen_parts(*id))
    }

    fn views_made_by(&self, function: &Function, site: Site) -> Vec<ClassId> {
        self.with_call(function, function.parameters.len(), site, |call| self.borrows(call))
            .map(|borrows| borrows.views)
            .unwrap_or_default()
    }

    /// Adds the classes that Rust could copy out of a value, and whose copies would point to what they do not own.
    fn copyable_in(&self, ty: &Type, found: &mut BTreeSet<ClassId>) {
        match (ty.bare(), self.form(ty)) {
            (Type::Class(id), Form::Plain) => {
                found.extend((self.shape(*id).copyable && self.copy_shares_targets(*id)).then_some(*id));
            }
            (Type::Pointer(to) | Type::Reference(to) | Type::RValue(to), _) => self.copyable_in(to, found),
            _ => self.contents(ty).iter().for_each(|part| self.copyable_in(part, found)),
        }
    }

    /// Those that its result refers to, and those in the containers that it fills.
    fn lent_classes(&self, function: &Function) -> BTreeSet<ClassId> {
        let filled = function.parameters.iter().filter_map(|parameter| parameter.ty.pointee());
        let is_by_value = function.result.class().is_some() && self.is_plain(&function.result);
        let referred_to = if is_by_value { Vec::new() } else { self.lent_by(&function.result) };
        let mut found = BTreeSet::new();
        filled.filter(|to| self.is_edited(to)).chain(&referred_to).for_each(|ty| self.copyable_in(ty, &mut found));
        found
    }

    /// What an `unsafe` function lends is its caller's concern, as is what lies behind a raw pointer.
    fn views_lent_by(&self, function: &Function) -> Vec<ClassId> {
        let views = self.with_call(function, function.parameters.len(), Site::of(function), |call| {
            let (sources, result) = (self.sources(call), &function.result);
            let lending = Lending { positional: gives_position(call, result), ..self.borrows(call)?.lending };
            let is_raw =
                matches!(result.bare(), Type::Pointer(_)) && self.receive(result, &lending)?.sent().has(Needs::RAW);
            let is_safe = !is_raw && call.rules.get(|rule| &rule.unsafe_because).is_none();
            let is_passed_on = |id| sources.iter().any(|source| source.referent.class() == Some(id));
            let is_view =
                |&id: &ClassId| !is_passed_on(id) && sources.iter().any(|source| self.may_store(source, id, function));
            Ok(self.lent_classes(function).into_iter().filter(|id| is_safe && is_view(id)).collect())
        });
        views.unwrap_or_default()
    }

    /// For the items of ranges, and for public fields. An aggregate's fields hold only what its maker put there.
    fn implied_getters(&self) -> impl Iterator<Item = Function> {
        let classes = self.model.class_ids().filter(|&id| self.model[id].has_members);
        classes.flat_map(|id| {
            let class = &self.model[id];
            let fields = class.fields.iter().filter(|field| {
                field.access == Access::Public && field.ty.pointee().is_none() && !class.traits().aggregate
            });
            let iter = Decl { scope: Scope::Class(id), name: "iter".into(), ..class.decl.clone() };
            let item = class.item.as_ref().map(|item| (iter, &item.ty));
            fields.map(|field| (field.decl.clone(), &field.ty)).chain(item).map(|(decl, ty)| {
                Function::implied(decl, FunctionKind::Method(Method::plain(true)), Vec::new(), ty.clone().reference())
            })
        })
    }

    /// What C++ gives to a closure or an override may point anywhere.
    fn given_to_callbacks(&self) -> BTreeSet<ClassId> {
        let mut found = BTreeSet::new();
        for parameter in self.functions().flat_map(|function| &function.parameters) {
            if let Form::Function(prototype) = self.form(parameter.ty.decayed()) {
                prototype.parameters.iter().for_each(|ty| self.copyable_in(ty, &mut found));
            }
        }
        let is_subclassed =
            |&id: &ClassId| self.model[id].has_members && self.preset.rules.is_subclassable(self.model, id);
        let lineages = self.model.class_ids().filter(is_subclassed).flat_map(|id| self.model.lineage(id));
        let is_virtual = |method: &&Function| method.method().is_some_and(|method| method.dispatch != Dispatch::Direct);
        for method in lineages.flat_map(|id| &self.model[id].methods).filter(is_virtual) {
            method.parameters.iter().for_each(|parameter| self.copyable_in(&parameter.ty, &mut found));
        }
        found
    }
}
