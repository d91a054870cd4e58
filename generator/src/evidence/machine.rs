//! Runs one routine on symbols in place of values, and notes what it does and what it needs.

use std::collections::BTreeSet;

use super::analysis::Analysis;
use super::calls::Given;
use super::memory::State;
use super::place::{Places, Root, Slot, one};
use super::summary::{Doubt, Summary};
use super::term::Term;
use crate::model::code::{Body, Callee, Passed, Program, Role, RoutineId, Sort};

const MOST_CELLS: usize = 24;

pub(super) struct Machine<'a> {
    pub program: &'a Program,
    pub analysis: &'a Analysis<'a>,
    pub routine: RoutineId,
    pub state: State,
    pub summary: Summary,
    pub nulls: Nulls,
    pub exits: Exits,
    /// A loop is being rehearsed, on values that it will not always have.
    pub is_muted: bool,
    pub is_initialising: bool,
    /// The body has paths that are not followed.
    pub is_irregular: bool,
    /// The results that say "not found" by being null.
    pub untested: Vec<Term>,
    /// The variables that a callee may have set, which its result then tells.
    pub outs: BTreeSet<Root>,
    /// The fault that it would be to use a pointer to what is gone, once the routine itself has left one so.
    pub dangling: Option<&'static str>,
    pub steps: u32,
    last_id: u32,
}

/// The paths that have left for somewhere else.
#[derive(Default)]
pub(super) struct Exits {
    pub returns: Vec<State>,
    pub breaks: Vec<State>,
    pub continues: Vec<State>,
}

/// What has been stored in fields and statics that hold a pointer.
#[derive(Default)]
pub(super) struct Nulls {
    pub seen: BTreeSet<Slot>,
    pub possible: BTreeSet<Slot>,
    pub set: BTreeSet<Slot>,
    /// Those that a move leaves null, which only a destructor then sees.
    pub moved: BTreeSet<Slot>,
    /// Those that have been given the end of a range.
    pub ends: BTreeSet<Slot>,
}

impl Nulls {
    pub fn add(&mut self, other: Self) {
        self.seen.extend(other.seen);
        self.possible.extend(other.possible);
        self.set.extend(other.set);
        self.moved.extend(other.moved);
        self.ends.extend(other.ends);
    }
}

impl<'a> Machine<'a> {
    /// If it `dispatches`, the routine is a virtual method, and any overrider may run in its place.
    pub fn run(analysis: &'a Analysis<'a>, routine: RoutineId, dispatches: bool) -> (Summary, Nulls) {
        let program = analysis.program;
        let mut machine = Self {
            program,
            analysis,
            routine,
            state: State::default(),
            summary: Summary::default(),
            nulls: Nulls::default(),
            exits: Exits::default(),
            is_muted: false,
            is_initialising: false,
            is_irregular: false,
            untested: Vec::new(),
            outs: BTreeSet::new(),
            dangling: None,
            steps: 0,
            last_id: 0,
        };
        for (index, code) in &program[routine].defaults {
            let address = machine.eval(code);
            if let Term::Integer(value) = machine.look(&address.points, program[routine].parameters[*index].0).term {
                machine.summary.defaults.insert(*index, value);
            }
            machine.state = State::default();
        }
        match &program[routine].body {
            _ if dispatches && program[routine].role == Role::Destructor => {
                machine.eventually(&Callee::Virtual(routine));
                machine.summary.frees.clone_from(&analysis.summary(routine).frees);
            }
            _ if dispatches => {
                let operands = machine.own_operands();
                machine.dispatch(routine, false, &operands, &one(Root::Result), program[routine].result);
            }
            Body::Read(code) => drop(machine.eval(code)),
            Body::Hidden => machine.hidden_body(),
            Body::Pure => machine.state = State::dead(),
        }
        machine.finish()
    }

    fn own_operands(&self) -> Vec<Given> {
        let routine = &self.program[self.routine];
        let object = match routine.role {
            Role::Function => None,
            Role::Method(passed) => Some((Root::This, Sort::ANY, passed)),
            Role::Constructor | Role::Destructor => Some((Root::This, Sort::ANY, Passed::Mutable)),
        };
        let parameters = routine.parameters.iter().enumerate().map(|(at, it)| (Root::Parameter(at), it.0, it.1));
        object.into_iter().chain(parameters).map(|it| (one(it.0), it.1, it.2)).collect()
    }

    fn hidden_body(&mut self) {
        let routine = &self.program[self.routine];
        self.summary.ambient.doubt = Some(Doubt { origin: self.routine, what: None });
        (self.summary.ambient.is_opaque, self.summary.ambient.runs_hidden) = (true, true);
        self.unread_call(&self.own_operands(), &one(Root::Result), routine.result);
        if routine.noreturn && (routine.noexcept || routine.role == Role::Destructor) {
            self.abort();
        } else if routine.noreturn {
            self.state = State::dead();
        }
    }

    /// What the paths that were followed need may be met on the others, so a check could refuse a good call.
    fn or_any_other_path(&mut self, followed: State) -> State {
        self.summary.needs.clear();
        let is_taken = self.opaque(Places::new());
        self.assume(is_taken, false);
        self.unread_call(&self.own_operands(), &one(Root::Result), self.program[self.routine].result);
        let other = std::mem::take(&mut self.state);
        State { facts: Vec::new(), ..self.merge(other, followed).0 }
    }

    fn finish(mut self) -> (Summary, Nulls) {
        let (routine, mut end) = (&self.program[self.routine], std::mem::take(&mut self.state));
        for exit in std::mem::take(&mut self.exits.returns).into_iter().rev() {
            end = self.merge(exit, end).0;
        }
        self.inspect_copy(&end);
        if self.is_irregular {
            end = self.or_any_other_path(end);
        }
        if self.summary.ambient.throws && routine.noexcept {
            self.doubt("may throw, and is `noexcept`");
        }
        self.summary.ambient.throws &= !routine.noexcept;
        self.summary.never_returns = end.is_dead;
        self.summary.stale = end.stale.iter().filter(|place| place.root.is_outer()).cloned().collect();
        self.summary.ensures = end.facts.iter().filter(|fact| fact.is_enforced).take(8).cloned().collect();

        let mut live = BTreeSet::new();
        let is_live =
            |live: &BTreeSet<Root>, root: Root| root.is_outer() || root == Root::Result || live.contains(&root);
        loop {
            let held = end.cells.iter().filter(|(at, _)| is_live(&live, at.root)).flat_map(|(_, it)| &it.value.points);
            let found: BTreeSet<_> = held.map(|it| it.root).filter(|root| matches!(root, Root::New(..))).collect();
            if found.len() == live.len() {
                break;
            }
            live = found;
        }
        for (place, cell) in end.cells.into_iter().filter(|(at, cell)| cell.is_written && is_live(&live, at.root)) {
            let is_own_argument =
                matches!(place.root, Root::Parameter(at) if routine.parameters[at].1 == Passed::Value);
            if (is_own_argument && !place.steps.iter().any(|step| step.is_pointer())) || self.is_constant(&place) {
                continue;
            }
            self.inspect_kept(&place, &cell);
            if let (Root::Static(id), Role::Destructor) = (place.root, routine.role)
                && matches!(&cell.value.term, Term::Entry(_, from) if from.root == Root::This)
            {
                self.summary.ambient.restores.insert(id);
            }
            // In a large summary, numbers are forgotten.
            if self.summary.cells.len() < MOST_CELLS
                || cell.value.term == Term::Unset
                || cell.value.points.iter().any(|it| it.root.is_outer())
            {
                self.summary.cells.push((place, cell));
            } else if place.root.is_outer() {
                self.summary.stale.insert(place.prefix(place.steps.len().min(1)));
            }
        }
        (self.summary, self.nulls)
    }

    pub fn fresh(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    pub fn is_constructor(&self) -> bool {
        self.program[self.routine].role == Role::Constructor
    }
}
