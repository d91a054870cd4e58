//! Chooses the functions to audit, and those that their calls need.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use wildmatch::WildMatch;

use super::Options;
use super::catalogue::{Catalogue, Function, Purpose};
use super::shape::Demand;
use crate::error::{Error, Result};
use crate::rust::Path;

/// How many makers and how many readers of a class come with a part of the crate that uses it.
const HELPERS: usize = 4;

/// Its lists are of indexes into the catalogue, in order.
pub(super) struct Choice {
    pub targets: Vec<usize>,
    /// The targets that might be callable, and their helpers.
    pub compiled: Vec<usize>,
    pub is_whole: bool,
}

/// The functions that give each class, as each with the index of that part. The most direct come first.
type Makers<'a> = HashMap<&'a Path, Vec<(usize, usize)>>;

fn makers_for<'a>(
    catalogue: &'a Catalogue,
    makers: &'a Makers,
    demand: Demand,
) -> impl Iterator<Item = usize> + use<'a> {
    let (all, usage) = (makers.get(demand.class).into_iter().flatten(), demand.usage);
    all.filter_map(move |&(function, part)| {
        let part = &catalogue.functions[function].parts[part];
        usage.accepts(part.holder, part.life).then_some(function)
    })
}

/// Also gives the functions whose arguments could be made, if every call succeeded.
fn survey(catalogue: &Catalogue) -> (Makers<'_>, BTreeSet<usize>) {
    let (mut makers, mut callable) = (Makers::new(), BTreeSet::new());
    loop {
        let is_new = |&(index, function): &(usize, &Function)| {
            let mut has = |demand: Demand| makers_for(catalogue, &makers, demand).next().is_some();
            let is_open = function.purpose != Purpose::Excluded && !callable.contains(&index);
            is_open && function.parameters.iter().all(|ty| catalogue.can_make(ty, &mut has))
        };
        let mut found: Vec<_> = catalogue.functions.iter().enumerate().filter(is_new).collect();
        if found.is_empty() {
            return (makers, callable);
        }
        found.sort_by_key(|(_, function)| function.parameters.len());
        for (index, function) in found {
            callable.insert(index);
            for (at, part) in function.parts.iter().enumerate() {
                makers.entry(&part.class).or_default().push((index, at));
            }
        }
    }
}

impl Choice {
    pub fn new(catalogue: &Catalogue, options: &Options) -> Result<Self> {
        let (functions, mut rng) = (&catalogue.functions, Rng::with_seed(options.seed));
        let globs: Vec<_> = options.only.iter().map(|pattern| WildMatch::new(pattern)).collect();
        let is_named = |function: &Function| globs.is_empty() || globs.iter().any(|glob| glob.matches(&function.name));
        let mut targets: Vec<_> = (0..functions.len()).collect();
        targets.retain(|&index| matches!(functions[index].purpose, Purpose::Audited | Purpose::Excluded));
        targets.retain(|&index| is_named(&functions[index]));
        if let Some(idle) = globs.iter().find(|glob| !targets.iter().any(|&it| glob.matches(&functions[it].name))) {
            return Err(Error::new(format!("no safe function matches `{idle}`"))
                .remedy("`--only` takes Rust paths without the crate's name"));
        }
        if targets.is_empty() {
            return Err(
                Error::new("there is no safe function to audit").remedy("`tenon generate` says what waits on `trust`")
            );
        }
        if let Some(size) = options.sample {
            rng.shuffle(&mut targets);
            targets.truncate(size.get());
            targets.sort_unstable();
        }
        let (makers, callable) = survey(catalogue);
        let is_whole = options.sample.is_none() && globs.is_empty();
        let compiled =
            if is_whole { callable } else { with_helpers(catalogue, &makers, &callable, &targets, &mut rng) };
        Ok(Self { targets, compiled: compiled.into_iter().collect(), is_whole })
    }
}

fn with_helpers(
    catalogue: &Catalogue,
    makers: &Makers,
    callable: &BTreeSet<usize>,
    targets: &[usize],
    rng: &mut Rng,
) -> BTreeSet<usize> {
    let functions = &catalogue.functions;
    let mut readers = HashMap::<_, Vec<usize>>::new();
    for &index in callable {
        if let [only] = &functions[index].parameters[..]
            && let Some((class, false)) = catalogue.borrowed_class(only)
        {
            readers.entry(class).or_default().push(index);
        }
    }
    let mut pending: Vec<_> = callable.iter().copied().filter(|&it| functions[it].purpose == Purpose::Sample).collect();
    for &target in targets.iter().filter(|target| callable.contains(target)) {
        let Function { parameters, parts, .. } = &functions[target];
        let borrowed = parameters.iter().filter_map(|ty| Some(catalogue.borrowed_class(ty)?.0));
        for class in borrowed.chain(parts.iter().map(|part| &part.class)) {
            pending.extend(rng.choose_multiple(readers.remove(class).unwrap_or_default(), HELPERS));
        }
        pending.push(target);
    }
    let mut chosen = BTreeSet::new();
    while let Some(function) = pending.pop() {
        if chosen.insert(function) {
            let demands = functions[function].parameters.iter();
            demands.for_each(|ty| {
                catalogue
                    .each_demand(ty, &mut |demand| pending.extend(makers_for(catalogue, makers, demand).take(HELPERS)));
            });
        }
    }
    chosen
}
