//! The Rust functions for one C++ function: one without its defaulted arguments, and one with them.

use std::collections::HashMap;

use super::Items;
use super::report::Report;
use crate::api::{Bound, Callable, SkipReason};
use crate::bind::c_api;
use crate::bind::names::{Overload, Rank};
use crate::bind::rules::Ruled;
use crate::bind::safety::UserPair;
use crate::bind::types::{Site, Types, keys};
use crate::model::{Function, InstanceRole, with_fundamental_types};

/// A function to bind.
pub(super) struct Candidate<'a> {
    pub ruled: Ruled<'a>,
    pub site: Site,
    pub rank: Rank,
    /// It gets a line in the report.
    pub reported: bool,
}

/// A function that is bound.
pub(super) struct Offered<'a> {
    pub candidate: Candidate<'a>,
    /// At least one. The first takes the fewest arguments.
    pub callables: Vec<Callable>,
}

impl Candidate<'_> {
    pub fn function(&self) -> &Function {
        &self.ruled.function
    }

    /// The numbers of arguments that it is bound with.
    fn counts(&self, types: &Types) -> Vec<usize> {
        let (required, all) = (self.function().required(), self.function().parameters.len());
        // A closure is both its function and its `void*`.
        let splits_closure = UserPair::of(types, &self.ruled).is_some_and(|pair| pair.first() + 1 == required);
        let required = required + usize::from(splits_closure);
        if required == all || self.function().variadic { vec![all] } else { vec![required, all] }
    }
}

impl Offered<'_> {
    pub fn function(&self) -> &Function {
        self.candidate.function()
    }

    pub fn overload(&self) -> Overload<'_> {
        Overload {
            ruled: &self.candidate.ruled,
            keys: self.callables.iter().map(|callable| callable.key.clone()).collect(),
            rank: match self.function().instance.as_ref().map(|instance| instance.role) {
                Some(InstanceRole::Ordinary | InstanceRole::Conversion) => Rank::Instance,
                Some(InstanceRole::Subscript) => Rank::Tried,
                Some(InstanceRole::Closure) | None => self.candidate.rank,
            },
            raw: self.callables[0].has_raw_pointer(),
        }
    }
}

impl<'a> Items<'a> {
    /// Binds what can be bound, and reports the rest. Two calls that look the same are both left out.
    ///
    /// ```cpp
    /// void draw(int x);
    /// void draw(int x, int y = 0);  // only `draw(x, y)` can be called
    /// ```
    pub(super) fn offer(&self, candidates: Vec<Candidate<'a>>, report: &mut Report) -> Vec<Offered<'a>> {
        let mut uses = HashMap::<_, usize>::new();
        for candidate in &candidates {
            for count in candidate.counts(self.types) {
                let key = keys::function(self.model, candidate.function(), count, candidate.site);
                *uses.entry(with_fundamental_types(&key).into_owned()).or_default() += 1;
            }
        }
        let is_ambiguous = |callable: &Callable| uses[&*with_fundamental_types(&callable.key)] > 1;
        let unless_ambiguous = |it: Callable| if is_ambiguous(&it) { Err(SkipReason::Ambiguous) } else { Ok(it) };

        let mut offered = Vec::new();
        for candidate in candidates {
            let (mut callables, mut last_reason) = (Vec::new(), None);
            for count in candidate.counts(self.types) {
                match self.callable(&candidate, count).and_then(unless_ambiguous) {
                    Ok(callable) => callables.push(callable),
                    Err(reason) => last_reason = Some(reason),
                }
            }
            match last_reason.filter(|_| callables.is_empty()) {
                None => offered.push(Offered { candidate, callables }),
                Some(reason) if candidate.reported => report.add_function(candidate.function(), Err(reason)),
                Some(_) => {}
            }
        }
        offered
    }

    pub(super) fn callable(&self, candidate: &Candidate, count: usize) -> Bound<Callable> {
        let decl = &candidate.function().decl;
        if decl.scope.class().is_none() && self.contents.renaming_macros.contains(decl.name.as_str()) {
            Err(SkipReason::HiddenByMacro)
        } else if self.types.has_shims {
            self.signatures.function(&candidate.ruled, count, candidate.site)
        } else {
            c_api::function(self.signatures, &candidate.ruled, count, candidate.site)
        }
    }
}
