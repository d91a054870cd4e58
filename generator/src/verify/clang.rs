//! Finds the pieces that do not compile, with a clang for each core.

use std::collections::{BTreeMap, HashSet};
use std::sync::Mutex;
use std::thread;

use tenon_build::Progress;

use super::precedent::substance;
use super::sift::sift;
use super::{Trial, compile};
use crate::api::Rejections;
use crate::emit::package::cpp;
use crate::emit::{Piece, Shims};
use crate::error::Result;
use crate::parse::{Checker, Input, Recipe, spawn_deep};

/// A batch with a fault in it is parsed again, so batches are small.
const BATCH: usize = 2000;
/// Each holds all of the headers in memory.
const MOST_CHECKERS: usize = 8;

pub(super) struct Clang<'a> {
    input: &'a Input<'a>,
    recipe: Recipe,
    checkers: Vec<Checker>,
    passed: HashSet<String>,
}

fn recipe(input: &Input, trial: &Trial) -> Recipe {
    Recipe::new(input, &trial.path(cpp::SUPPORT))
}

/// Parses the headers with their function bodies.
pub(crate) fn first_checker(input: &Input, trial: &Trial) -> Result<Checker> {
    let checker = recipe(input, trial).checker()?;
    // Clang is stricter than g++ about the bodies of templates that nothing uses.
    match checker.refuse_errors(input) {
        Err(error) if !compile::accepts_headers(trial)? => Err(error),
        _ => Ok(checker),
    }
}

impl<'a> Clang<'a> {
    pub fn new(input: &'a Input<'a>, trial: &Trial, checker: Checker) -> Self {
        Self { input, recipe: recipe(input, trial), checkers: vec![checker], passed: HashSet::new() }
    }

    pub fn forget(&mut self) {
        self.passed.clear();
    }

    /// Checks `pieces`, which are among `shims`. If any essential one fails, only those are given, since binding
    /// again changes the others.
    pub fn rejections<'p>(&mut self, shims: &'p Shims, pieces: impl Iterator<Item = &'p Piece>) -> Result<Rejections> {
        let mut pieces: Vec<&Piece> = pieces.collect();
        let (definitions, mut seen) = (shims.definitions_for(&pieces), HashSet::new());
        pieces.extend(definitions);
        pieces.retain(|piece| !self.passed.contains(substance(&piece.code)) && seen.insert(&piece.code));
        let (essential, others): (Vec<_>, Vec<_>) = pieces.into_iter().partition(|piece| piece.essential);
        for mut pending in [essential, others].into_iter().filter(|pending| !pending.is_empty()) {
            // Classes with like names use like instances, which a batch makes only once.
            pending.sort_by_key(|piece| &piece.group);
            let found = self.check(shims, &pending)?;
            let passed = pending.iter().filter(|piece| !found.contains_key(&piece.key));
            self.passed.extend(passed.map(|piece| substance(&piece.code).to_owned()));
            if !found.is_empty() {
                return Ok(found);
            }
        }
        Ok(Rejections::new())
    }

    fn check(&mut self, shims: &Shims, pending: &[&Piece]) -> Result<Rejections> {
        let (name, path, recipe) = (&self.input.preset.name, &self.input.preset.path, &self.recipe);
        let progress = Progress::steps(format!("Checking {} shims of {name}", pending.len()), pending.len());
        let queue = Mutex::new(pending.chunks(BATCH).enumerate());
        let next = || queue.lock().ok()?.next();
        let work = |checker: Option<Checker>| -> Result<_> {
            let (mut checker, mut found) = (checker.map_or_else(|| recipe.checker(), Ok)?, Vec::new());
            while let Some((index, batch)) = next() {
                let definitions = shims.definitions_for(batch).map(|piece| piece.code.as_str());
                let head: String = [shims.prelude.as_str()].into_iter().chain(definitions).collect();
                found.push((index, sift(&mut checker, &head, batch, path)?));
                progress.advance(batch.len());
            }
            Ok((checker, found))
        };
        let cores = thread::available_parallelism().map_or(1, usize::from).min(MOST_CHECKERS);
        let outcomes: Vec<_> = thread::scope(|scope| {
            let checkers = (0..cores.min(pending.len().div_ceil(BATCH))).map(|_| self.checkers.pop());
            let threads: Vec<_> = checkers.map(|checker| spawn_deep(scope, || work(checker))).collect();
            threads.into_iter().map(|join| join?()).collect()
        });
        let mut by_batch = BTreeMap::new();
        for outcome in outcomes {
            let (checker, found) = outcome?;
            self.checkers.push(checker);
            by_batch.extend(found);
        }
        Ok(by_batch.into_values().flatten().collect())
    }
}
