//! Summarises every routine, callees first, and again wherever a recursion has left a summary behind.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use super::allocations::{Ledger, MISMATCH, POSSIBLE_MISMATCH};
use super::machine::{Machine, Nulls};
use super::summary::{Doubt, Fault, Summary};
use crate::model::code::{Body, Program, Role, RoutineId};
use crate::model::{ClassId, Function, Model, Type};
use crate::preset::Rules;

/// A summary that is still changing after this many runs is a doubt.
const MOST_RUNS: u8 = 3;

pub(super) struct Analysis<'p> {
    pub program: &'p Program,
    /// The identities of the classes whose virtual methods Rust may override.
    subclassed: HashSet<&'p str>,
    /// The same for those of which hidden code makes objects, which may be of classes that were not read.
    open: HashSet<&'p str>,
    pub ledger: RefCell<Ledger>,
    progress: RefCell<Progress>,
}

#[derive(Default)]
struct Progress {
    summaries: Vec<Option<Rc<Summary>>>,
    /// Each with whether it passes arguments.
    callers: Vec<BTreeSet<(RoutineId, bool)>>,
    runs: Vec<u8>,
    running: Vec<RoutineId>,
    outdated: BTreeSet<RoutineId>,
    nulls: Nulls,
}

/// `start`, and all that `next` leads to from it.
pub(super) fn reachable<T: Copy + Ord, I: Iterator<Item = T>>(start: T, next: impl Fn(T) -> I) -> BTreeSet<T> {
    let (mut found, mut pending) = (BTreeSet::from([start]), vec![start]);
    while let Some(item) = pending.pop() {
        pending.extend(next(item).filter(|&other| found.insert(other)));
    }
    found
}

fn add_classes(ty: &Type, model: &Model, found: &mut Vec<ClassId>) {
    found.extend(ty.class());
    let arguments = ty.class().and_then(|id| model[id].type_argument(0));
    ty.parts().into_iter().chain(arguments).for_each(|part| add_classes(part, model, found));
}

/// The classes of the objects that a function may give its caller.
fn given_by(model: &Model, function: &Function) -> Vec<ClassId> {
    let outs =
        function.parameters.iter().filter_map(|it| it.ty.pointee()).filter(|to| !to.is_const() && to.class().is_none());
    let mut found = Vec::new();
    outs.chain([&function.result]).for_each(|ty| add_classes(ty, model, &mut found));
    found
}

impl Progress {
    fn add_mismatches(&mut self, ledger: &Ledger) {
        for (origin, is_certain) in ledger.mismatches() {
            let ambient = &mut Rc::make_mut(self.summaries[origin.0].get_or_insert_default()).ambient;
            if is_certain {
                ambient.fault.get_or_insert(Fault { origin, deed: MISMATCH });
            } else {
                ambient.doubt.get_or_insert_with(|| Doubt { origin, what: Some(POSSIBLE_MISMATCH.into()) });
            }
        }
    }

    /// Hands what depends on no argument up to every caller, which is far quicker than running those again.
    fn spread_ambient(&mut self) {
        let mut pending: BTreeSet<_> = (0..self.summaries.len()).collect();
        while let Some(id) = pending.pop_last() {
            let callee = self.summaries[id].clone().unwrap_or_default();
            for &(caller, has_arguments) in &self.callers[id] {
                let summary = self.summaries[caller.0].get_or_insert_default();
                if let Some(ambient) = summary.ambient.with_news(&callee.ambient, has_arguments) {
                    Rc::make_mut(summary).ambient = ambient;
                    pending.insert(caller.0);
                }
            }
        }
    }
}

impl<'p> Analysis<'p> {
    pub fn new(model: &'p Model, rules: &Rules, program: &'p Program) -> Self {
        let with_bases = |ids: Vec<ClassId>| {
            ids.into_iter().flat_map(|id| model.lineage(id)).map(|id| &*model[id].identity).collect()
        };
        let is_hidden = |function: &&Function| {
            let id = function.identity.as_ref().and_then(|key| program.by_key.get(key));
            id.is_none_or(|&id| matches!(program[id].body, Body::Hidden))
        };
        let functions = model.functions.iter().chain(model.classes.iter().flat_map(|class| &class.methods));
        let count = program.routines.len();
        let progress = Progress {
            summaries: vec![None; count],
            callers: vec![BTreeSet::new(); count],
            runs: vec![0; count],
            ..Progress::default()
        };
        let analysis = Self {
            program,
            subclassed: with_bases(
                model.class_ids().filter(|&id| model[id].has_members && rules.is_subclassable(model, id)).collect(),
            ),
            open: with_bases(functions.filter(is_hidden).flat_map(|function| given_by(model, function)).collect()),
            ledger: RefCell::default(),
            progress: RefCell::new(progress),
        };
        (0..count).for_each(|id| drop(analysis.summary(RoutineId(id))));
        while let Some(id) = analysis.next_outdated() {
            analysis.run(id);
        }
        analysis.progress.borrow_mut().add_mismatches(&analysis.ledger.take());
        analysis.progress.borrow_mut().spread_ambient();
        analysis
    }

    fn next_outdated(&self) -> Option<RoutineId> {
        self.progress.borrow_mut().outdated.pop_last()
    }

    /// One that is still being made is empty for now, and its callers run again once it is done.
    pub fn summary(&self, id: RoutineId) -> Rc<Summary> {
        self.summary_for(id, true)
    }

    /// The same, for a caller that passes arguments or for one that does not.
    pub fn summary_for(&self, id: RoutineId, has_arguments: bool) -> Rc<Summary> {
        if self.progress.borrow().summaries[id.0].is_none() {
            self.progress.borrow_mut().summaries[id.0] = Some(Rc::default());
            self.run(id);
        }
        let mut progress = self.progress.borrow_mut();
        let caller = progress.running.last().map(|&caller| (caller, has_arguments));
        progress.callers[id.0].extend(caller);
        progress.summaries[id.0].clone().unwrap_or_default()
    }

    fn run(&self, id: RoutineId) {
        self.progress.borrow_mut().running.push(id);
        self.progress.borrow_mut().runs[id.0] += 1;
        let (mut summary, nulls) = Machine::run(self, id, false);
        let progress = &mut *self.progress.borrow_mut();
        progress.running.pop();
        progress.nulls.add(nulls);
        let earlier = progress.summaries[id.0].clone().unwrap_or_default();
        if !summary.has_same_effects(&earlier) {
            let callers = progress.callers[id.0].iter().filter(|(_, has_arguments)| *has_arguments).map(|it| it.0);
            let (waiting, spent): (Vec<_>, Vec<_>) = callers.partition(|caller| progress.runs[caller.0] < MOST_RUNS);
            progress.outdated.extend(waiting);
            if !spent.is_empty() {
                let what = Some("is part of a recursion that is too deep to follow".into());
                summary.ambient.doubt.get_or_insert(Doubt { origin: id, what });
            }
        }
        progress.summaries[id.0] = Some(Rc::new(summary));
    }

    /// As Rust calls it: a virtual method may be any of its overriders.
    pub fn as_called(&self, id: RoutineId) -> Rc<Summary> {
        let is_direct = matches!(self.program[id].role, Role::Function | Role::Constructor) || self.targets(id) == [id];
        let is_open = self.program[id].is_virtual && self.may_have_hidden_overrider(id);
        if is_direct && !is_open { self.summary(id) } else { Rc::new(Machine::run(self, id, true).0) }
    }

    /// The routines that a virtual call may run.
    pub fn targets(&self, id: RoutineId) -> Vec<RoutineId> {
        let found = reachable(id, |routine| self.program[routine].overriders.iter().copied());
        found.into_iter().filter(|&target| !matches!(self.program[target].body, Body::Pure)).collect()
    }

    pub fn may_be_overridden(&self, id: RoutineId) -> bool {
        self.program[id].class.as_deref().is_some_and(|class| self.subclassed.contains(class))
    }

    pub fn may_have_hidden_overrider(&self, id: RoutineId) -> bool {
        self.program[id].class.as_deref().is_some_and(|class| self.open.contains(class))
    }

    /// Every summary, and what all the routines store in pointers.
    pub fn finish(self) -> (Vec<Rc<Summary>>, Nulls) {
        let progress = self.progress.into_inner();
        (progress.summaries.into_iter().flatten().collect(), progress.nulls)
    }
}
