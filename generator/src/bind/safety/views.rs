//! Finds the classes whose objects may point into something that does not last, so that no copy may outlive it.

use std::collections::BTreeSet;

use super::Facts;
use super::invocation::Invocation;
use super::lending::PointerResult;
use crate::api::Bound;
use crate::bind::rules::Ruled;
use crate::bind::types::{Form, Site};
use crate::model::{ClassId, Decl, Dispatch, Function, Scope, Type};

/// The same facts with every view marked. A view may make what is built from it, or lent by it, a view too.
pub(super) fn add_all(mut facts: Facts) -> Facts {
    let types = facts.types;
    let getters = facts.implied_getters();
    let makers: Vec<_> = types.rules.wanted_functions().filter(|ruled| facts.may_make_view(ruled)).collect();
    let lenders: Vec<_> = types.rules.wanted_functions().filter(|ruled| facts.may_lend_view(&ruled.function)).collect();
    let mut found = facts.given_to_callbacks();
    found.extend(types.model.class_ids().filter(|&id| types.rules.fields(id).iter().any(|field| field.rules.borrows)));
    loop {
        for ruled in &makers {
            found.extend(facts.full_invocation(ruled).iter().flat_map(|call| facts.views_made_by(call)));
        }
        for ruled in lenders.iter().copied().chain(&getters) {
            found.extend(facts.full_invocation(ruled).and_then(|call| facts.views_lent_by(&call)).unwrap_or_default());
        }
        // A copy of the base that holds the pointers would have them too. With a destructor, it may own by them.
        let only_points = |id: &&ClassId| types.model[**id].traits().trivially_destructible;
        let bases: Vec<_> = found.iter().filter(only_points).flat_map(|&id| types.model.ancestors(id)).collect();
        found.extend(bases.into_iter().filter(|&id| facts.shape(id).copyable && facts.copy_shares_targets(id)));
        found.retain(|&id| !facts.shape(id).view && !types.homes.is_inherited(&Type::Class(id)));
        if found.is_empty() {
            return facts;
        }
        while let Some(id) = found.pop_first() {
            facts.shapes[id.0].view = true;
        }
    }
}

impl<'t> Facts<'t> {
    fn may_make_view(&self, Ruled { function, rules }: &Ruled) -> bool {
        let keeps = self.bodies.of(function, Site::of(function)).is_some_and(|conduct| !conduct.keeps.is_empty());
        let is_marked = function.marks.lent || function.parameters.iter().any(|parameter| parameter.marks.lent);
        let may_point = |id: ClassId| {
            keeps
                || is_marked
                || self.model[id].mark.is_some()
                || !self.targets.of_class(id).is_empty()
                || self.has_hidden_storage(id)
        };
        let owned = self.owned_in(&self.yielded(function, Site::of(function)));
        rules.borrows || !rules.owning.is_empty() || owned.iter().any(|owned| may_point(owned.class))
    }

    fn may_lend_view(&self, function: &Function) -> bool {
        !self.lent_classes(function).is_empty()
    }

    /// Adds the classes that Rust could copy out of a value, and whose copies would point to what they do not own.
    fn copyable_in(&self, ty: &Type, found: &mut BTreeSet<ClassId>) {
        if let Some(id) = self.types.plain_class(ty) {
            found.extend((self.shape(id).copyable && self.copy_shares_targets(id)).then_some(id));
        } else if let Some(to) = ty.pointee() {
            self.copyable_in(to, found);
        } else {
            self.types.contents(ty).iter().for_each(|part| self.copyable_in(part, found));
        }
    }

    /// Those that its result refers to, and those in the containers that it fills.
    fn lent_classes(&self, function: &Function) -> BTreeSet<ClassId> {
        let pointees = function.parameters.iter().filter_map(|parameter| parameter.ty.pointee());
        let filled = pointees.filter(|to| self.types.is_edited(to));
        let is_by_value = self.types.plain_class(&function.result).is_some();
        let referred_to = if is_by_value { Vec::new() } else { self.lent_by(&function.result) };
        let mut found = BTreeSet::new();
        filled.chain(&referred_to).for_each(|ty| self.copyable_in(ty, &mut found));
        found
    }

    /// A copy of what is lent would outlive the loan. What an `unsafe` function lends is its caller's concern, as is
    /// what lies behind a raw pointer.
    ///
    /// ```cpp
    /// struct Token { const char* start; };
    /// class Lexer { std::string text; Token last; public: const Token& token() const; };
    /// ```
    fn views_lent_by(&self, call: &Invocation) -> Bound<Vec<ClassId>> {
        let (function, lending) = (call.function, self.borrows(call)?.lending);
        let is_raw = matches!(function.result.bare(), Type::Pointer(to)
            if call.gives_position() || self.pointer_result(&function.result, to, lending) == PointerResult::Raw);
        if is_raw || call.rules.hazard.is_some() {
            return Ok(Vec::new());
        }
        let sources = self.sources(call);
        let is_passed_on = |id| sources.iter().any(|source| source.referent.class() == Some(id));
        let may_point_in = |id| sources.iter().any(|source| self.may_store(source, id, function));
        Ok(self.lent_classes(function).into_iter().filter(|&id| !is_passed_on(id) && may_point_in(id)).collect())
    }

    /// Those that may lend a view, for the items of ranges and for public fields. An aggregate holds only what its
    /// maker put there, which may point into it only if it owns memory and that maker is C++.
    fn implied_getters(&self) -> Vec<Ruled<'t>> {
        let (mut getters, filled) = (Vec::new(), self.filled_by_cpp());
        for id in self.model.class_ids().filter(|&id| self.model[id].has_members) {
            let class = &self.model[id];
            let fields = self.types.rules.fields(id).iter().map(|ruled| ruled.field);
            let only_holds =
                class.traits().aggregate && (class.traits().trivially_destructible || !filled.contains(&id));
            for field in fields.filter(|field| field.ty.pointee().is_none() && !only_holds) {
                getters.push(Function::getter(field.decl.clone(), field.ty.clone().reference()));
            }
            if let Some(item) = &class.item {
                let iter = Decl { scope: Scope::Class(id), name: "iter".into(), ..class.decl.clone() };
                getters.push(Function::getter(iter, item.ty.clone().reference()));
            }
        }
        getters.retain(|getter| self.may_lend_view(getter));
        getters.into_iter().map(|getter| self.types.rules.of_function(getter)).collect()
    }

    /// The classes whose fields some function can set: it gives them, changes them, or does so to what holds them.
    fn filled_by_cpp(&self) -> BTreeSet<ClassId> {
        let mut pending: Vec<_> = self.model.variables.iter().map(|variable| variable.ty.clone()).collect();
        for Ruled { function, .. } in self.types.rules.wanted_functions() {
            let changes_object = function.is_constructor() || function.method().is_some_and(|method| !method.is_const);
            pending.extend(function.decl.scope.class().filter(|_| changes_object).map(Type::Class));
            let is_given = |ty: &&Type| {
                ty.pointee().is_some_and(|to| !to.is_const()) || self.types.form(ty.decayed()).is_function()
            };
            pending.extend(function.parameters.iter().map(|parameter| &parameter.ty).filter(is_given).cloned());
            pending.push(function.result.clone());
        }
        let mut filled = BTreeSet::new();
        while let Some(ty) = pending.pop() {
            match ty.class() {
                Some(id) if filled.insert(id) => pending.extend(self.types.parts_of(id).cloned()),
                Some(_) => {}
                None => pending.extend(ty.parts().into_iter().cloned()),
            }
        }
        filled
    }

    /// What C++ gives to a closure or an override may point anywhere.
    fn given_to_callbacks(&self) -> BTreeSet<ClassId> {
        let (model, rules) = (self.model, self.types.rules);
        let mut found = BTreeSet::new();
        for parameter in rules.wanted_functions().flat_map(|ruled| &ruled.function.parameters) {
            if let Form::Function(prototype) = self.types.form(parameter.ty.decayed()) {
                prototype.parameters.iter().for_each(|ty| self.copyable_in(ty, &mut found));
            }
        }
        let subclassed = model.class_ids().filter(|&id| model[id].has_members && rules[id].is_subclassable);
        let methods = subclassed.flat_map(|id| model.lineage(id)).flat_map(|id| &model[id].methods);
        for method in methods.filter(|method| method.dispatch() != Dispatch::Direct) {
            method.parameters.iter().for_each(|parameter| self.copyable_in(&parameter.ty, &mut found));
        }
        found
    }
}
