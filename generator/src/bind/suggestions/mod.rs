//! Which rules would make calls safe or simple. They are guesses for a person to confirm, and change no binding.

mod likeness;
mod pointers;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::types::Types;
use crate::api::{Callable, Proposed, Suggestion};
use crate::model::{Function, Style, Type};
use pointers::Pointers;

/// What the bound functions take and give.
#[derive(Default)]
pub(super) struct Tally {
    /// For each class and enum, the functions outside it that give it by value, and those that mention it.
    uses: HashMap<Type, Uses>,
    pointers: Pointers,
}

#[derive(Default)]
struct Uses {
    returning: usize,
    mentioning: usize,
}

fn gather_named<'t>(ty: &'t Type, found: &mut HashSet<&'t Type>) {
    match ty {
        Type::Class(_) | Type::Enum(_) => _ = found.insert(ty),
        _ => ty.parts().into_iter().for_each(|part| gather_named(part, found)),
    }
}

impl Tally {
    pub fn add(&mut self, types: &Types, function: &Function, callable: &Callable) {
        let mut named = HashSet::new();
        let signature = function.parameters.iter().map(|parameter| &parameter.ty).chain([&function.result]);
        signature.for_each(|ty| gather_named(ty, &mut named));
        for ty in named.into_iter().filter(|ty| ty.class().is_none_or(|id| function.decl.scope.class() != Some(id))) {
            let uses = self.uses.entry(ty.clone()).or_default();
            uses.mentioning += 1;
            uses.returning += usize::from(function.result.bare() == ty && callable.status.is_none());
        }
        // A class that is converted has no methods in Rust.
        let owner = || likeness::recognise(types, &Type::Class(function.decl.scope.class()?));
        if (callable.takes_raw_pointer() || matches!(function.result, Type::Pointer(_)))
            && !owner().is_some_and(|likeness| likeness.is_converted())
        {
            self.pointers.add(types, function, callable);
        }
    }

    pub fn suggestions(self, types: &Types) -> Vec<Suggestion> {
        let (model, mut by_name, mut converted) = (types.model, BTreeMap::<_, Suggestion>::new(), HashSet::new());
        for ty in model.named_types() {
            let Some(uses) = self.uses.get(&ty) else { continue };
            let Some(likeness) = likeness::recognise(types, &ty) else { continue };
            converted.extend(ty.class().filter(|_| likeness.is_converted()));
            // The instances of a template share its rule.
            let name = model.spell(&ty, Style::Family);
            let suggestion = by_name.entry(name.clone()).or_insert_with(|| Suggestion {
                calls: 0,
                advice: likeness.advice(&name),
                rules: vec![Proposed { patterns: vec![name], settings: vec![likeness.setting()] }],
            });
            suggestion.calls += if likeness.is_status() { uses.returning } else { uses.mentioning };
        }
        let mut all: Vec<_> = by_name.into_values().chain(self.pointers.suggestions(model, &converted)).collect();
        all.retain(|suggestion| suggestion.calls > 0);
        all.sort_by_key(|suggestion| Reverse(suggestion.calls));
        all
    }
}
