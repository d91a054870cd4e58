//! Makes a crash as small as it can be, and finds the function to blame.

use serde::{Deserialize, Serialize};

use super::case::{Call, Case, Value};
use super::catalogue::Catalogue;
use super::shape::Shape;
use super::stock::Stock;
use super::worker::{Crash, Ending, Worker};
use crate::error::Result;
use crate::rust::RustType;

/// How many processes one fault may cost.
const MOST_TRIALS: usize = 80;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Fault {
    /// They run one after another in a new process.
    pub cases: Vec<Case>,
    pub crash: Crash,
    /// An index into the catalogue.
    pub culprit: usize,
    pub recurs: bool,
}

struct Shrinker<'a, 'w> {
    worker: &'a mut Worker<'w>,
    cases: Vec<Case>,
    crash: Crash,
    trials: usize,
}

/// `history` is all that a process ran before it crashed, while `target` was being tried.
pub(super) fn shrink(
    worker: &mut Worker,
    stock: &Stock,
    history: Vec<Case>,
    crash: Crash,
    target: usize,
) -> Result<Fault> {
    let catalogue = worker.catalogue;
    let last = Vec::from_iter(history.last().cloned());
    let mut shrinker = Shrinker { worker, cases: history.clone(), crash, trials: 0 };
    let recurs = shrinker.adopts(last.clone())? || shrinker.adopts(history)?;
    if recurs {
        shrinker.drop_cases()?;
        shrinker.simplify_cases(&Simpler { catalogue, stock })?;
    }
    let cases = if recurs { shrinker.cases } else { last };
    Ok(Fault { culprit: culprit(catalogue, &cases, target), cases, crash: shrinker.crash, recurs })
}

impl Shrinker<'_, '_> {
    /// Takes these cases in place of its own, if they crash too.
    fn adopts(&mut self, cases: Vec<Case>) -> Result<bool> {
        self.trials += 1;
        self.worker.refresh();
        for (index, case) in cases.iter().enumerate() {
            match self.worker.run(case)? {
                Ending::Crash(crash) => {
                    (self.cases, self.crash) = (cases[..=index].to_vec(), crash);
                    return Ok(true);
                }
                Ending::Limit => break,
                _ => {}
            }
        }
        Ok(false)
    }

    /// Leaves out runs of cases, by halves.
    fn drop_cases(&mut self) -> Result<()> {
        let mut run = self.cases.len().next_power_of_two() / 2;
        while run > 0 {
            let mut start = 0;
            while start + run < self.cases.len() && self.trials < MOST_TRIALS {
                if !self.adopts([&self.cases[..start], &self.cases[start + run..]].concat())? {
                    start += run;
                }
            }
            run /= 2;
        }
        Ok(())
    }

    fn simplify_cases(&mut self, simpler: &Simpler) -> Result<()> {
        let (mut index, mut tried) = (0, 0);
        while index < self.cases.len() && self.trials < MOST_TRIALS {
            let case = &self.cases[index];
            let Some(candidate) = simpler.parts(case).chain(simpler.cases(case)).nth(tried) else {
                (index, tried) = (index + 1, 0);
                continue;
            };
            let mut cases = self.cases.clone();
            cases[index] = candidate;
            tried = if self.adopts(cases)? { 0 } else { tried + 1 };
        }
        Ok(())
    }
}

/// Lists what differs from a case, a call or a value in one way that makes it simpler.
struct Simpler<'a> {
    catalogue: &'a Catalogue,
    stock: &'a Stock<'a>,
}

/// Copies of a list, each with one item replaced by one of its alternatives.
fn with_one_changed<T: Clone>(items: &[T], alternatives: impl Fn(usize, &T) -> Vec<T>) -> Vec<Vec<T>> {
    let changed = |at, item| [&items[..at], &[item], &items[at + 1..]].concat();
    let all =
        items.iter().enumerate().flat_map(|(at, item)| alternatives(at, item).into_iter().map(move |it| (at, it)));
    all.map(|(at, item)| changed(at, item)).collect()
}

fn with_one_removed<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    (0..items.len()).rev().map(|at| [&items[..at], &items[at + 1..]].concat())
}

impl Simpler<'_> {
    /// Each object that a case takes: alone, and read as the case's own is, in case it only passed a bad state on.
    fn parts<'c>(&'c self, case: &'c Case) -> impl Iterator<Item = Case> + 'c {
        let functions = &self.catalogue.functions;
        let with_read = move |object: &Case| {
            let read = case.then.last()?;
            let [parameter] = &functions[read.function].parameters[..] else { return None };
            let class = &functions[object.call.function].parts[object.part?].class;
            let then = [&object.then[..], std::slice::from_ref(read)].concat();
            (self.catalogue.borrowed_class(parameter) == Some((class, false))).then(|| Case { then, ..object.clone() })
        };
        let objects = case.own_calls().flat_map(|call| &call.arguments).flat_map(Value::objects);
        objects.flat_map(move |object| [Some(object.clone()), with_read(object)]).flatten()
    }

    fn cases(&self, case: &Case) -> Vec<Case> {
        let sequels = with_one_removed(&case.then).chain(with_one_changed(&case.then, |_, call| self.calls(call)));
        let calls = self.calls(&case.call).into_iter().map(|call| Case { call, ..case.clone() });
        sequels.map(|then| Case { then, ..case.clone() }).chain(calls).collect()
    }

    fn calls(&self, call: &Call) -> Vec<Call> {
        let parameters = &self.catalogue.functions[call.function].parameters;
        let keeping = call.frees_arguments.then(|| Call { frees_arguments: false, ..call.clone() });
        let arguments = with_one_changed(&call.arguments, |at, value| self.values(&parameters[at], value));
        keeping.into_iter().chain(arguments.into_iter().map(|arguments| Call { arguments, ..call.clone() })).collect()
    }

    fn values(&self, ty: &RustType, value: &Value) -> Vec<Value> {
        let Some(shape) = self.catalogue.shape(ty) else { return Vec::new() };
        match (&shape, value) {
            (Shape::Reference { to, .. }, _) => self.values(to, value),
            (Shape::Integer { .. }, Value::Number(number)) if *number != 1 => vec![Value::Number(1)],
            (Shape::Text(_), Value::Text(text)) if text != b"a" => vec![Value::Text(b"a".into())],
            (Shape::Option(_), Value::List(items)) if !items.is_empty() => vec![Value::NOTHING],
            (Shape::Object(demand), Value::Object(case)) => {
                let shortest = self
                    .stock
                    .recipes(*demand)
                    .min_by_key(|it| (!it.is_sample, it.case.call.function * usize::from(it.is_sample)));
                let shorter = shortest.map(|recipe| recipe.case).filter(|it| it.calls().len() < case.calls().len());
                shorter.cloned().into_iter().chain(self.cases(case)).map(|case| Value::Object(Box::new(case))).collect()
            }
            (_, Value::List(items)) => {
                let shorter = with_one_removed(items).filter(|_| matches!(shape, Shape::List(..)) && items.len() > 1);
                let changed = with_one_changed(items, |at, item| self.values(shape.item(at), item));
                shorter.chain(changed).map(Value::List).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// A rule for any function of the cases would stop them. This is the one that most deserves it.
fn culprit(catalogue: &Catalogue, cases: &[Case], target: usize) -> usize {
    let calls: Vec<_> = cases.iter().flat_map(Case::calls).collect();
    // Its result needs something that the borrow checker lets go.
    let lender = calls.iter().filter(|call| call.frees_arguments);
    // It left an object in a state that a later call trips over.
    let spoiler = cases.iter().flat_map(Case::sequels);
    let suspects = lender.copied().chain(spoiler).chain(calls.iter().rev().copied()).map(|call| call.function);
    let mut suspects = suspects.filter(|&function| catalogue.functions[function].origin.is_some());
    suspects.next().unwrap_or(target)
}
