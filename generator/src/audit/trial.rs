//! What the audit does with one function.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::case::{Call, Case, Value};
use super::catalogue::{Function, Purpose};
use super::draw::Draw;
use super::journal::Record;
use super::shrink::shrink;
use super::stock::{LONGEST_RECIPE, Stock};
use super::worker::{Ending, Worker};
use crate::error::Result;

/// How many sets of ordinary arguments are tried, in each pass, before a function counts as not reached.
const ATTEMPTS_FOR_A_PARAMETER: usize = 60;
const EDGES_FOR_A_PARAMETER: usize = 12;
const MOST_PARAMETERS: usize = 8;
/// Each costs a process, and a limit may cost the whole time limit too.
const MOST_DEATHS: usize = 3;
const READS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Pass {
    /// Looks for one call that succeeds, and learns recipes from it.
    Reach,
    /// Pushes that call's arguments to edges, and uses its objects afterwards.
    Stress,
}

pub(super) struct Trial<'a, 'w> {
    worker: &'a mut Worker<'w>,
    stock: &'a Stock<'a>,
    function: &'a Function,
    draw: Draw<'a>,
    record: Record,
    /// What the present process has run.
    history: Vec<Case>,
    deaths: usize,
}

impl<'a, 'w> Trial<'a, 'w> {
    /// `record` has what earlier passes found.
    pub fn run(worker: &'a mut Worker<'w>, stock: &'a Stock<'a>, record: Record, rng: Rng) -> Result<Record> {
        worker.refresh();
        let catalogue = worker.catalogue;
        let (function, draw) = (&catalogue.functions[record.function], Draw::new(catalogue, stock, rng));
        let mut trial = Self { worker, stock, function, draw, record, history: Vec::new(), deaths: 0 };
        trial.reach()?;
        match trial.record.pass {
            Pass::Reach => trial.learn()?,
            Pass::Stress => trial.stress()?,
        }
        Ok(trial.record)
    }

    fn attempts(&self, for_each: usize) -> usize {
        1 + for_each * self.function.parameters.len().min(MOST_PARAMETERS)
    }

    fn case(&mut self, case: &Case) -> Result<Ending> {
        let ending = self.worker.run(case)?;
        self.record.calls += 1;
        self.history.push(case.clone());
        if let Ending::Limit | Ending::Crash(_) = ending {
            self.deaths += 1;
            let history = std::mem::take(&mut self.history);
            match &ending {
                Ending::Crash(_) if self.record.fault.is_some() => {}
                Ending::Crash(crash) => {
                    self.record.fault =
                        Some(shrink(self.worker, self.stock, history, crash.clone(), self.record.function)?);
                }
                _ => self.record.limits += 1,
            }
            self.worker.refresh();
        }
        Ok(ending)
    }

    fn call(&mut self, call: &Call) -> Result<Ending> {
        let ending = self.case(&Case::of(call.clone(), None))?;
        if ending == Ending::Returned {
            self.record.success.get_or_insert_with(|| call.clone());
        }
        Ok(ending)
    }

    fn reach(&mut self) -> Result<()> {
        for _ in 0..self.attempts(ATTEMPTS_FOR_A_PARAMETER) {
            if self.record.success.is_some() || self.deaths >= MOST_DEATHS {
                break;
            }
            let call = self.draw.ordinary_call(self.record.function);
            self.call(&call)?;
        }
        Ok(())
    }

    /// A recipe is an object in the call's result, or its first argument once the call has changed that.
    fn learn(&mut self) -> Result<()> {
        let Some(call) = self.record.success.clone() else { return Ok(()) };
        let first = self.function.parameters.first().and_then(|ty| self.worker.catalogue.borrowed_class(ty));
        let changes = first.is_some_and(|(_, mutable)| mutable || self.function.result == crate::rust::RustType::UNIT);
        let changed = (changes && self.function.purpose != Purpose::Sample).then(|| Case::after(&call, 0)).flatten();
        let parts = (0..self.function.parts.len()).map(|part| Case::of(call.clone(), Some(part)));
        for recipe in parts.chain(changed).filter(|recipe| recipe.calls().len() <= LONGEST_RECIPE) {
            if self.case(&recipe)? == Ending::Returned {
                self.record.recipes.push(recipe);
            }
        }
        Ok(())
    }

    fn stress(&mut self) -> Result<()> {
        let first = self.record.success.clone().unwrap_or_else(|| self.draw.ordinary_call(self.record.function));
        let mut calls = [vec![first.clone()], self.draw.sweep(&first)].concat();
        for _ in 1..self.attempts(EDGES_FOR_A_PARAMETER) {
            let mut call =
                if self.draw.rng.u8(..4) > 0 { first.clone() } else { self.draw.ordinary_call(first.function) };
            for _ in 0..self.draw.one_of(&[1, 1, 2]) {
                self.draw.push(&mut call);
            }
            calls.extend((!calls.contains(&call)).then_some(call));
        }
        for mut call in calls {
            if self.record.fault.is_some() || self.deaths >= MOST_DEATHS {
                break;
            }
            let ending = self.call(&call)?;
            (call.panics, call.frees_arguments) = (ending == Ending::Panicked, true);
            let sequels = match ending {
                Ending::Returned => [self.result_after(&call), self.argument_after(&call)],
                Ending::Failed | Ending::Panicked => [None, self.argument_after(&call)],
                Ending::Unmade | Ending::Limit | Ending::Crash(_) => continue,
            };
            for sequel in sequels.into_iter().flatten() {
                let sequel = self.with_reads(sequel);
                self.case(&sequel)?;
            }
        }
        Ok(())
    }

    fn result_after(&mut self, call: &Call) -> Option<Case> {
        Some(Case::of(call.clone(), Some(self.draw.rng.choice(0..self.function.parts.len())?)))
    }

    /// The first argument is the likeliest to have changed.
    fn argument_after(&mut self, call: &Call) -> Option<Case> {
        let parameters = self.function.parameters.iter().enumerate();
        let borrowed = parameters.filter(|(_, ty)| self.worker.catalogue.borrowed_class(ty).is_some());
        let borrowed: Vec<_> = borrowed.map(|(at, _)| at).collect();
        let at = if self.draw.rng.bool() { borrowed.first() } else { self.draw.rng.choice(&borrowed) };
        Case::after(call, *at?)
    }

    fn with_reads(&mut self, mut case: Case) -> Case {
        let functions = &self.worker.catalogue.functions;
        let class = case.part.map(|part| &functions[case.call.function].parts[part].class);
        let readers = class.map_or(&[][..], |class| self.stock.readers(class));
        let given = readers.iter().map(|reader| reader.0).filter(|&it| functions[it].purpose == Purpose::Sample);
        let lots = [(); READS].map(|()| self.draw.rng.u64(..));
        let chosen = lots.into_iter().filter_map(|lot| Some(readers.iter().min_by_key(|it| it.1.place(lot))?.0));
        case.then.extend(given.chain(chosen).map(|reader| Call::new(reader, vec![Value::This])));
        case
    }
}
