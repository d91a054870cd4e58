//! What Rust finds on a class through `Deref`: its first base, or the class that its `operator->` leads to.

use std::collections::HashSet;

use crate::api::Sharing;
use crate::bind::rules::Ruled;
use crate::bind::safety::Facts;
use crate::bind::types::{Types, keys};
use crate::evidence::Check;
use crate::model::{ClassId, Model, Type};

/// An ancestor, and which of its members the class must repeat for Rust to find them.
pub(super) struct Ancestor {
    pub id: ClassId,
    /// The `const` ones.
    pub readers: bool,
    pub writers: bool,
    /// The classes between the two, whose members hide the ancestor's.
    pub between: Vec<ClassId>,
}

/// What a class's own `operator->` points to.
pub(super) struct Pointee {
    pub class: ClassId,
    pub is_const: bool,
    /// What must hold first.
    pub checks: Vec<Check>,
}

impl Ancestor {
    pub fn is_hidden(&self, model: &Model, name: &str) -> bool {
        self.between.iter().map(|&class| &model[class]).any(|class| {
            class.methods.iter().any(|method| method.decl.name == name)
                || class.fields.iter().any(|field| field.decl.name == name)
        })
    }
}

fn can_cast(types: &Types, from: ClassId, to: ClassId) -> bool {
    types.has_shims
        && types.homes.is_bound(&Type::Class(to))
        && types.admitted(&keys::cast(types.model, from, to)).is_ok()
}

/// The base that a class derefs to.
pub(super) fn first_base(facts: &Facts, id: ClassId) -> Option<ClassId> {
    let mut usable = facts.model.ancestors(id);
    usable.retain(|&base| can_cast(facts.types, id, base));
    let first = usable.iter().find(|&&base| !facts.types.is_stateless(base)).or(usable.first());
    first.copied().filter(|_| pointee(facts, id).is_none())
}

/// The class itself, and then each that `Deref` leads to.
pub(super) fn deref_chain(facts: &Facts, id: ClassId) -> Vec<ClassId> {
    let next = |&at: &ClassId| first_base(facts, at).or_else(|| Some(pointee(facts, at)?.class));
    let mut seen = HashSet::new();
    std::iter::successors(Some(id), next).take_while(|&at| seen.insert(at)).collect()
}

pub(super) fn ancestors(facts: &Facts, id: ClassId) -> Vec<Ancestor> {
    let (model, first) = (facts.model, first_base(facts, id));
    // `Deref` also reaches what the first base repeats.
    let reached = first.map(|first| model.lineage(first)).unwrap_or_default();
    let lends_mutably = first.is_some_and(|first| !facts.shape(first).is_inline());
    let lineage = model.lineage(id);
    let ancestor = |base: ClassId| Ancestor {
        id: base,
        readers: !reached.contains(&base),
        writers: !reached.contains(&base) || !lends_mutably,
        between: lineage.iter().copied().filter(|&class| model.ancestors(class).contains(&base)).collect(),
    };
    lineage[1..].iter().copied().filter(|&base| can_cast(facts.types, id, base)).map(ancestor).collect()
}

pub(super) fn pointee(facts: &Facts, id: ClassId) -> Option<Pointee> {
    let is_arrow = |ruled: &&Ruled| ruled.function.operator() == Some("->") && ruled.rules.skip.is_none();
    let arrows = || facts.types.rules.methods(id).iter().filter(is_arrow);
    let of_const = arrows().find(|arrow| arrow.function.method().is_some_and(|method| method.is_const))?;
    let class = of_const.function.result.pointee()?.class()?;
    // Through a shared wrapper, the pointee could be replaced while it is borrowed.
    let is_usable = class != id && facts.shape(id).sharing == Sharing::None && can_cast(facts.types, id, class);
    let is_const = arrows().all(|arrow| arrow.function.result.pointee().is_none_or(Type::is_const));
    let checks = is_usable.then(|| facts.checks_of_safe(of_const))??;
    Some(Pointee { class, is_const, checks })
}
