//! The known ways to make an object of each class, and to read one.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use fastrand::Rng;

use super::case::Case;
use super::catalogue::{Catalogue, Holder, Purpose};
use super::journal::Record;
use super::shape::Demand;
use crate::rust::{Life, Path};

/// How many recipes are kept for one class in one holder: first the shortest, and then any.
const SHORTEST: usize = 8;
const OTHERS: usize = 56;
pub(super) const LONGEST_RECIPE: usize = 16;

/// Picks are made by lot, and not by index. So a function that leaves the crate changes only the picks that it had
/// won, and after a mend the same seed makes nearly the same calls.
#[derive(Clone, Copy)]
pub(super) struct Ticket(u64);

impl Ticket {
    pub fn of(names: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        names.hash(&mut hasher);
        Self(hasher.finish())
    }

    /// The least place wins.
    pub fn place(self, lot: u64) -> u64 {
        Rng::with_seed(self.0 ^ lot).u64(..)
    }
}

pub(super) struct Recipe<'a> {
    pub case: &'a Case,
    pub is_sample: bool,
    pub ticket: Ticket,
    holder: Holder,
    life: Life,
    length: usize,
}

#[derive(Default)]
pub(super) struct Stock<'a> {
    /// The shortest first.
    recipes: HashMap<&'a Path, Vec<Recipe<'a>>>,
    /// The functions that take nothing but a reference to the class.
    readers: HashMap<&'a Path, Vec<(usize, Ticket)>>,
}

impl<'a> Stock<'a> {
    /// `records` are in the order of their functions, so that the stock does not depend on which ended first.
    pub fn gather(catalogue: &'a Catalogue, records: impl Iterator<Item = &'a Record>, seed: u64) -> Self {
        let mut stock = Self::default();
        for record in records {
            let function = &catalogue.functions[record.function];
            if let [only] = &function.parameters[..]
                && let Some((class, false)) = catalogue.borrowed_class(only)
                && record.success.is_some()
                && record.fault.is_none()
            {
                stock.readers.entry(class).or_default().push((record.function, Ticket::of(&function.name)));
            }
            for case in &record.recipes {
                let maker = &catalogue.functions[case.call.function];
                let Some(part) = case.part.map(|part| &maker.parts[part]) else { continue };
                let is_sample = maker.purpose == Purpose::Sample && case.then.is_empty();
                let names: Vec<_> = case.own_calls().map(|call| &catalogue.functions[call.function].name).collect();
                let (ticket, length) = (Ticket::of((names, case.part)), case.calls().len());
                let recipe = Recipe { case, is_sample, ticket, holder: part.holder, life: part.life, length };
                stock.recipes.entry(&part.class).or_default().push(recipe);
            }
        }
        stock.recipes.values_mut().for_each(|recipes| thin_out(recipes, seed));
        stock
    }

    pub fn recipes(&self, demand: Demand) -> impl Iterator<Item = &Recipe<'a>> {
        let (all, usage) = (self.recipes.get(demand.class).into_iter().flatten(), demand.usage);
        all.filter(move |recipe| usage.accepts(recipe.holder, recipe.life))
    }

    pub fn has(&self, demand: Demand) -> bool {
        self.recipes(demand).next().is_some()
    }

    pub fn readers(&self, class: &Path) -> &[(usize, Ticket)] {
        self.readers.get(class).map_or(&[], Vec::as_slice)
    }
}

fn thin_out(recipes: &mut Vec<Recipe>, seed: u64) {
    recipes.sort_by_key(|recipe| recipe.ticket.place(seed));
    let mut lengths = HashMap::<_, Vec<usize>>::new();
    for recipe in recipes.iter() {
        lengths.entry((recipe.holder, recipe.life)).or_default().push(recipe.length);
    }
    lengths.values_mut().for_each(|lengths| lengths.sort_unstable());
    let mut counts = HashMap::<_, usize>::new();
    recipes.retain(|recipe| {
        let kind = (recipe.holder, recipe.life);
        let is_short = lengths[&kind].get(SHORTEST).is_none_or(|&bound| recipe.length < bound);
        let count = counts.entry(kind).or_default();
        *count += 1;
        recipe.is_sample || is_short || *count <= OTHERS
    });
    recipes.sort_by_key(|recipe| recipe.length);
}
