//! Which functions a class offers: its own, those that C++ implies, and those that it inherits.

use super::Items;
use super::functions::Candidate;
use super::inheritance::{self, Ancestor};
use crate::api::{Inline, Slot};
use crate::bind::names::Rank;
use crate::bind::rules::Ruled;
use crate::bind::types::{Site, Usage};
use crate::model::{
    Access, Adapter, ClassId, Decl, Field, Function, FunctionKind, InstanceRole, Method, Parameter, Scope, Template,
    Transfer, Type,
};

fn candidate(id: ClassId, ruled: Ruled, rank: Rank, reported: bool) -> Candidate {
    Candidate { ruled, site: Site::new(id, Usage::Call), rank, reported }
}

impl<'a> Items<'a> {
    pub(super) fn candidates(&self, id: ClassId) -> Vec<Candidate<'a>> {
        let class = &self.model[id];
        let mut candidates = Vec::new();
        let is_offered = |it: &Function| !self.is_clone(it, id) && !it.is_instance_for(InstanceRole::Conversion);
        for ruled in self.types.rules.methods(id).iter().filter(|ruled| is_offered(&ruled.function)) {
            let rank = if ruled.function.transfer(id).is_some() { Rank::Tried } else { Rank::Own };
            candidates.push(candidate(id, ruled.clone(), rank, class.in_scope));
        }
        let has_name = class.in_scope && !class.decl.name.is_empty();
        candidates.extend(self.implied_default(id).map(|ruled| candidate(id, ruled, Rank::Own, has_name)));
        candidates.extend(self.implied_assignment(id).map(|ruled| candidate(id, ruled, Rank::Inherited, false)));
        candidates.extend(self.implied_item_at(id).map(|ruled| candidate(id, ruled, Rank::Tried, false)));
        self.add_forwarded_constructors(&mut candidates, id);
        for ancestor in inheritance::ancestors(self.facts, id) {
            let methods = self.types.rules.methods(ancestor.id).iter();
            let repeated = methods.filter(|ruled| self.is_repeated(&ruled.function, &ancestor));
            candidates.extend(repeated.map(|ruled| candidate(id, ruled.clone(), Rank::Inherited, false)));
        }
        candidates
    }

    /// Whether it is a copy constructor that Rust calls through `Clone` or `ToOwned`.
    pub(super) fn is_clone(&self, function: &Function, id: ClassId) -> bool {
        let shape = self.facts.shape(id);
        function.transfer(id) == Some(Transfer::Copy) && self.facts.can_clone(id) && !shape.view
    }

    fn is_repeated(&self, method: &Function, ancestor: &Ancestor) -> bool {
        let is_wanted = match method.kind {
            FunctionKind::Static => true,
            FunctionKind::Method(_) if method.operator() == Some("=") => false,
            FunctionKind::Method(own) if own.is_const => ancestor.readers,
            FunctionKind::Method(_) => ancestor.writers,
            FunctionKind::Constructor { .. } | FunctionKind::Free | FunctionKind::Friend => false,
        };
        is_wanted && !ancestor.is_hidden(self.model, &method.decl.name)
    }

    fn declares(&self, id: ClassId, test: impl Fn(&Function) -> bool) -> bool {
        self.types.rules.methods(id).iter().any(|ruled| test(&ruled.function))
    }

    fn implied_default(&self, id: ClassId) -> Option<Ruled<'a>> {
        let (class, traits) = (&self.model[id], self.model[id].traits());
        let is_implied = (class.has_members || traits.trivially_constructible)
            && traits.default_constructible
            && !self.declares(id, |method| method.is_constructor() && method.required() == 0);
        is_implied.then(|| self.types.rules.of_implied_constructor(id, Vec::new()))
    }

    /// An inline class needs none: Rust assigns it.
    fn implied_assignment(&self, id: ClassId) -> Option<Ruled<'a>> {
        let (class, shape) = (&self.model[id], self.facts.shape(id));
        let is_implied = class.has_members
            && !shape.is_inline()
            && shape.copyable
            && class.traits().assignable
            && !self.declares(id, |method| method.operator() == Some("="));
        let other = Parameter::new("other", Type::Class(id).constant().reference());
        is_implied.then(|| {
            self.types.rules.of_implied(id, "operator=", FunctionKind::Method(Method::plain(false)), vec![other])
        })
    }

    /// The safe way to the item that one of a class's own iterators is at.
    fn implied_item_at(&self, id: ClassId) -> Option<Ruled<'a>> {
        let (iterator, item) = (self.facts.own_iterator(id)?, self.model[id].item.as_ref()?);
        let decl =
            Decl { scope: Scope::Class(id), name: "item_at".into(), comment: None, ..self.model[id].decl.clone() };
        Some(self.types.rules.of_function(Function {
            parameters: vec![Parameter::new("position", Type::Class(iterator).constant().reference())],
            adapter: Some(Adapter::Function("tenon::standard::item_at")),
            ..Function::getter(decl, item.ty.clone())
        }))
    }

    fn add_forwarded_constructors(&self, candidates: &mut Vec<Candidate<'a>>, id: ClassId) {
        let forwarded = self.forwarded_constructors(id);
        if forwarded.is_empty() {
            return;
        }
        // The pointee's constructors are the ones that people mean, so they keep their names.
        for known in candidates.iter_mut().filter(|it| it.function().is_constructor() && it.function().required() > 0) {
            known.rank = known.rank.max(Rank::Inherited);
        }
        let shortest_call = |function: &Function| self.model.overload(function, function.required());
        for ruled in forwarded {
            let mut constructors = candidates.iter().map(Candidate::function).filter(|known| known.is_constructor());
            if !constructors.any(|known| shortest_call(known) == shortest_call(&ruled.function)) {
                candidates.push(candidate(id, ruled, Rank::Own, false));
            }
        }
    }

    /// A wrapper whose constructor takes any arguments is taken to pass them on to its pointee's.
    ///
    /// ```cpp
    /// template <class... Args> explicit Holder(Args&&... args);
    /// const Layer* operator->() const;  // so `Holder` gets each constructor of `Layer`
    /// ```
    fn forwarded_constructors(&self, id: ClassId) -> Vec<Ruled<'a>> {
        let with_pointee = |class| Some((class, inheritance::pointee(self.facts, class)?.class));
        let Some((wrapper, target)) = self.model.lineage(id).into_iter().find_map(with_pointee) else {
            return Vec::new();
        };
        let forwards = |template: &Template| {
            template.decl.scope == Scope::Class(wrapper)
                && template.decl.name == self.model[wrapper].decl.name
                && template.signature.contains("...")
        };
        if !self.model.templates.iter().any(forwards) {
            return Vec::new();
        }
        let is_forwarded = |method: &&Function| {
            method.is_constructor()
                && method.access == Access::Public
                && method.instance.is_none()
                && !method.parameters.is_empty()
                && method.transfer(target).is_none()
        };
        let forward = |method: &Function| {
            let mut parameters = method.parameters.clone();
            // With no arguments, the wrapper's own default constructor is called.
            parameters[0].default = None;
            self.types.rules.of_implied_constructor(id, parameters)
        };
        self.model[target].methods.iter().filter(is_forwarded).map(forward).collect()
    }

    /// Brace initialisation, for an aggregate that has no Rust literal.
    pub(super) fn aggregate(&self, id: ClassId, inline: Option<&Inline>) -> Option<Candidate<'a>> {
        let class = &self.model[id];
        let has_literal = inline.is_some_and(|inline| inline.slots.iter().all(Slot::is_field));
        let is_plain = class.fields.iter().all(|field| !field.in_union && !matches!(field.ty, Type::Array(..)));
        let is_aggregate = class.traits().aggregate && class.bases.is_empty() && !class.fields.is_empty();
        (is_aggregate && is_plain && !has_literal).then(|| Candidate {
            ruled: self.types.rules.of_implied_constructor(id, class.fields.iter().map(Field::as_parameter).collect()),
            site: Site::new(id, Usage::Aggregate),
            rank: Rank::Inherited,
            reported: false,
        })
    }
}
