//! Chooses what to pass for an `impl Convert<T>` or an `impl OneOf<T>`.

use std::collections::HashMap;

use super::{Function, Purpose};
use crate::rust::{Known, Life, RustType, Trait};

/// By the class that they convert to, in the order of its constructors.
#[derive(Default)]
pub(in crate::audit) struct Sources(HashMap<RustType, Vec<RustType>>);

fn is_list(reference: &RustType) -> bool {
    matches!(reference, RustType::Reference { to, .. } if matches!(**to, RustType::Slice(_) | RustType::Known(Known::Vec, _)))
}

impl Sources {
    /// A type that is read may also be lent mutably, which adds nothing.
    pub(super) fn add(&mut self, target: &RustType, source: RustType, mutable: bool) {
        let known = self.0.entry(target.clone()).or_default();
        if !known.contains(&source.clone().shared(Life::Elided)) {
            known.push(source.reference(Life::Elided, mutable));
        }
    }

    /// The variant that is a set's alternatives all at once.
    pub(super) fn add_variant(&mut self, set: &RustType, variant: RustType) {
        let RustType::Known(known, cases) = variant else { return };
        let lent = |case| if let RustType::Reference { to, .. } = case { to.shared(Life::Elided) } else { case };
        self.0.insert(set.clone(), vec![RustType::Known(known, cases.into_iter().map(lent).collect())]);
    }

    /// The first source that passes a test, or else the first of all.
    fn chosen(&self, parameter: &RustType, is_preferred: fn(&RustType) -> bool) -> RustType {
        let RustType::Impl(Trait::Convert | Trait::OneOf, target) = parameter else { return parameter.clone() };
        let all = self.0.get(&target[0]).map_or(&[][..], Vec::as_slice);
        all.iter()
            .find(|it| is_preferred(it))
            .or(all.first())
            .cloned()
            .unwrap_or(target[0].clone().shared(Life::Elided))
    }

    /// Each function takes the first source of each class. One that can take lists is there again with those.
    pub(super) fn fill_in(&self, functions: &mut Vec<Function>) {
        // A function that only chooses among overloads has nothing to try that those lack.
        let chooses = |ty: &RustType| matches!(ty, RustType::Impl(Trait::OneOf, set) if !self.0.contains_key(&set[0]));
        functions.retain(|function| !function.parameters.iter().any(chooses));
        let mut with_lists = Vec::new();
        for function in functions.iter_mut() {
            let [usual, lists] = [|_: &RustType| true, is_list]
                .map(|test| Vec::from_iter(function.parameters.iter().map(|it| self.chosen(it, test))));
            function.parameters = usual;
            if lists != function.parameters && function.purpose == Purpose::Audited {
                with_lists.push(Function { parameters: lists, ..function.clone() });
            }
        }
        functions.extend(with_lists);
    }
}
