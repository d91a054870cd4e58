//! What the bodies of a class's functions, taken together, say about its objects.

use std::collections::HashSet;

use crate::api::Shape;
use crate::bind::types::{Site, Types, Usage};
use crate::evidence::{Conduct, Evidence, Holder, Keep, Party};
use crate::model::code::Special;
use crate::model::{Access, ClassId, Function, Transfer, Type};

#[derive(Clone, Copy)]
pub(crate) struct Bodies<'t> {
    pub types: &'t Types<'t>,
    pub evidence: &'t Evidence,
}

impl<'t> Bodies<'t> {
    pub fn special(self, id: ClassId, special: Special) -> Option<&'t Conduct> {
        self.evidence.of_special(&self.types.model[id], special)
    }

    /// `None` for a function that has no body, or whose body is not read.
    pub fn of(self, function: &Function, site: Site) -> Option<&'t Conduct> {
        match site.class {
            _ if function.identity.is_some() => self.evidence.of_function(function),
            Some(id) if function.is_constructor() && function.parameters.is_empty() => {
                self.special(id, Special::Default)
            }
            Some(id) if function.operator() == Some("=") && site.usage == Usage::Call => {
                self.special(id, Special::Assign)
            }
            _ => None,
        }
    }

    fn of_members(self, id: ClassId) -> impl Iterator<Item = &'t Conduct> {
        let methods = self.types.model[id].methods.iter().filter_map(move |method| self.evidence.of_function(method));
        methods.chain(self.special(id, Special::Default))
    }

    pub fn captures_itself(self, id: ClassId) -> bool {
        let has_closure = self.types.parts_of(id).any(|part| self.types.form(part).is_function());
        has_closure && self.refers_to_itself(id)
    }

    fn refers_to_itself(self, id: ClassId) -> bool {
        self.of_members(id).any(|it| it.refers_to_itself)
    }

    /// Whether something keeps the address of an object, or changes it behind a `&`. Its parts are not looked at.
    pub fn pins(self, id: ClassId) -> bool {
        let gives_this = |conduct: &Conduct| {
            let is_kept = |keep: &&Keep| keep.kept == Party::Object && !keep.is_indirect;
            conduct.refers_to_itself || conduct.keeps.iter().filter(is_kept).any(|keep| keep.holder != Holder::Result)
        };
        self.evidence.is_changed_through_const(&self.types.model[id]) || self.of_members(id).any(gives_this)
    }

    /// Whether a copy of each member makes two objects that free one thing, or one that points into the other.
    ///
    /// ```cpp
    /// class Buffer { char* data = new char[64]; public: ~Buffer() { delete[] data; } };
    /// ```
    pub fn is_copied_badly(self, id: ClassId) -> bool {
        let class = &self.types.model[id];
        if self.special(id, Special::Copy).is_some_and(|copy| copy.copies_owner) {
            return true;
        }
        if class.has_own_copy || self.types.rules[id].borrows_nothing() {
            return false;
        }
        let may_own =
            |ty: &Type| matches!(ty.bare(), Type::Pointer(to) if !to.is_const() && !matches!(**to, Type::Function(_)));
        let frees = self.special(id, Special::Destroy).is_some_and(|destructor| {
            let is_hidden = destructor
                .doubt
                .as_ref()
                .is_some_and(|it| it.deed.is_none() && it.function.ends_with(&format!("~{}", class.decl.name)));
            destructor.frees_field_itself
                || (is_hidden && !class.traits().polymorphic && class.fields.iter().any(|it| may_own(&it.ty)))
        });
        let mut parts = self.types.parts_of(id).filter_map(|part| part.fixed_array().map_or(part, |it| it.0).class());
        frees || self.refers_to_itself(id) || parts.any(|part| self.is_copied_badly(part))
    }

    /// The same for a move, which is a copy unless the class says otherwise.
    pub fn is_moved_badly(self, id: ClassId) -> bool {
        let mut moves =
            self.types.model[id].methods.iter().filter(|it| it.transfer(id) == Some(Transfer::Move)).peekable();
        match moves.peek() {
            Some(_) => moves.any(|it| self.evidence.of_function(it).is_some_and(|it| it.copies_owner)),
            None => self.is_copied_badly(id),
        }
    }

    /// Whether a constructor may leave a field without a value.
    pub fn leaves_unset(self, id: ClassId) -> bool {
        let class = &self.types.model[id];
        let shows_number = class
            .fields
            .iter()
            .any(|it| it.access == Access::Public && (it.ty.scalar().is_some() || matches!(it.ty, Type::Enum(_))));
        let constructors = class.methods.iter().filter(|method| method.is_constructor());
        constructors
            .filter_map(|it| self.evidence.of_function(it))
            .any(|it| it.leaves_unset || (it.is_opaque && shows_number))
    }

    /// The classes of the objects that a function takes from a static, or puts in one.
    fn made_global(self, function: &Function) -> Vec<ClassId> {
        let Some(Conduct { gives, publishes, .. }) = self.evidence.of_function(function) else { return Vec::new() };
        let counted = |ty: &Type| self.types.form(ty.decayed()).pointee()?.0.class();
        let is_from_nowhere = function.method().is_none() && function.parameters.is_empty();
        let is_lent = gives.is_static || (gives.is_hidden && is_from_nowhere);
        let lent = function.result.pointee().and_then(Type::class).filter(|_| is_lent);
        let parameters = function.parameters.iter().enumerate();
        let published = parameters.filter(|(at, _)| publishes.contains(&Party::Parameter(*at))).map(|(_, it)| &it.ty);
        let shared = published.chain(gives.shares_static.then_some(&function.result));
        lent.into_iter().chain(shared.filter_map(counted)).collect()
    }

    /// The classes of which every thread can get one object, and whose methods change it with no lock.
    ///
    /// ```cpp
    /// class Registry { public: static Registry& instance(); void add(int id) { ids.push_back(id); } };
    /// ```
    pub fn contested_classes(self, shapes: &[Shape]) -> HashSet<ClassId> {
        let (model, mut found) = (self.types.model, HashSet::new());
        for id in self.types.rules.wanted_functions().flat_map(|ruled| self.made_global(&ruled.function)) {
            let changes = |method: &Function| {
                let can_be_called = method.method().is_some_and(|it| it.is_const || shapes[id.0].is_shared());
                can_be_called && self.evidence.of_function(method).is_some_and(|it| it.changes.contains(&Party::Object))
            };
            let lineage = model.lineage(id);
            if !lineage.iter().any(|&it| self.types.rules[it].sync)
                && lineage.iter().flat_map(|&it| &model[it].methods).any(changes)
            {
                found.extend(lineage);
            }
        }
        found
    }
}
