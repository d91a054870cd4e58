//! Orders the trials, and shares them among the workers.
//!
//! A round sees only what earlier rounds found, so a seed gives the same calls however many workers there are, and
//! however often the audit is resumed.

use std::sync::Mutex;
use std::thread;

use fastrand::Rng;
use tenon_build::Progress;

use super::catalogue::{Catalogue, Purpose};
use super::choice::Choice;
use super::journal::{Journal, Record};
use super::stock::{Stock, Ticket};
use super::trial::{Pass, Trial};
use super::worker::Worker;
use crate::error::Result;

pub(super) struct Rounds<'a> {
    pub catalogue: &'a Catalogue,
    pub choice: &'a Choice,
    pub seed: u64,
    pub workers: Vec<Worker<'a>>,
    pub journal: Journal,
}

impl Rounds<'_> {
    pub fn run(mut self) -> Result<Journal> {
        let progress =
            Progress::steps("Looking for a call of each function that succeeds".into(), self.choice.compiled.len());
        let mut round = 0;
        while self.round(Pass::Reach, round, &progress)? {
            round += 1;
        }
        drop(progress);
        let stressed = self.choice.compiled.iter().filter(|&&function| self.is_stressed(function)).count();
        self.round(Pass::Stress, round, &Progress::steps("Trying edge values and sequences".into(), stressed))?;
        Ok(self.journal)
    }

    /// In the audit of a whole crate, the methods of its traits are targets too.
    fn is_stressed(&self, function: usize) -> bool {
        let is_supporting = self.catalogue.functions[function].purpose == Purpose::Supporting;
        (is_supporting && self.choice.is_whole) || self.choice.targets.binary_search(&function).is_ok()
    }

    /// Tries each function whose arguments can be made now. It says whether there was any.
    fn round(&mut self, pass: Pass, round: usize, progress: &Progress) -> Result<bool> {
        let (catalogue, records) = (self.catalogue, &self.journal.records);
        let stock = Stock::gather(catalogue, records.values().filter(|record| record.round < round), self.seed);
        let earlier = |function| records.get(&(Pass::Reach, function)).filter(|record| record.round < round);
        let is_due = |&function: &usize| {
            let is_wanted = match pass {
                // The samples come first, so that all else can be made from them.
                Pass::Reach if round == 0 => catalogue.functions[function].parameters.is_empty(),
                Pass::Reach => earlier(function).is_none(),
                Pass::Stress => self.is_stressed(function),
            };
            let mut parameters = catalogue.functions[function].parameters.iter();
            is_wanted && parameters.all(|ty| catalogue.can_make(ty, &mut |demand| stock.has(demand)))
        };
        let due = self.choice.compiled.iter().copied().filter(is_due);
        let (done, due): (Vec<_>, Vec<_>) = due.partition(|&function| records.contains_key(&(pass, function)));
        progress.advance(done.len());
        let had_any = round == 0 || done.len() + due.len() > 0;

        let (queue, journal, seed) = (Mutex::new(due.into_iter()), &self.journal, self.seed);
        let next = || queue.lock().ok()?.next();
        let work = |worker: &mut Worker| -> Result<Vec<Record>> {
            let mut found = Vec::new();
            while let Some(function) = next() {
                let success = earlier(function).and_then(|record| record.success.clone());
                let record =
                    Record { function, pass, round, calls: 0, limits: 0, success, recipes: Vec::new(), fault: None };
                let own_seed = Ticket::of((pass as u8, &catalogue.functions[function].name)).place(seed);
                let record = Trial::run(worker, &stock, record, Rng::with_seed(own_seed))?;
                journal.write(&record)?;
                progress.advance(1);
                found.push(record);
            }
            Ok(found)
        };
        let found = thread::scope(|scope| {
            let threads: Vec<_> = self.workers.iter_mut().map(|worker| scope.spawn(|| work(worker))).collect();
            let joined =
                threads.into_iter().map(|thread| thread.join().unwrap_or_else(|it| std::panic::resume_unwind(it)));
            joined.collect::<Result<Vec<_>>>()
        })?;
        self.journal.records.extend(found.into_iter().flatten().map(|record| ((pass, record.function), record)));
        Ok(had_any)
    }
}
