//! Branches, loops and the other ways in which a body has several paths.

use std::mem::{replace, take};
use std::ops::Range;
use std::rc::Rc;

use super::expressions::NOTHING;
use super::machine::Machine;
use super::memory::{Cell, State, Value};
use super::place::{Place, Places, Root, limited, one};
use super::proof::follows;
use super::term::{FALSE, TRUE, Term};
use crate::model::Scalar;
use crate::model::code::{Code, Operator, Sort};

/// Whether `later` is `earlier`, or that changed by `operator` and a positive number.
fn only_moves(operator: Operator, earlier: &Term, later: &Term) -> bool {
    match later {
        Term::Choice(parts) => parts[1..].iter().all(|arm| only_moves(operator, earlier, arm)),
        Term::Binary(own, scalar, parts) if *own == operator && matches!(parts[1], Term::Integer(1..)) => {
            (operator == Operator::Add || scalar.is_signed()) && only_moves(operator, earlier, &parts[0])
        }
        _ => later == earlier,
    }
}

impl Machine<'_> {
    pub fn scope(&mut self, locals: &Range<u32>, code: &Code) -> Value {
        let (locks, value) = (self.state.locks.len(), self.eval(code));
        let is_over = |place: &Place| matches!(place.root, Root::Local(id) if locals.contains(&id));
        let ending = self.state.cells.iter().filter(|(place, _)| is_over(place));
        let owners = ending.flat_map(|(_, cell)| &cell.value.points).filter(|it| matches!(it.root, Root::New(..)));
        self.disown(&owners.cloned().collect(), is_over);
        self.state.cells.retain(|place, _| !is_over(place));
        self.state.stale.retain(|place| !is_over(place));
        self.invalidate(|_| true, is_over);
        self.state.locks.truncate(locks);
        value
    }

    fn count_exits(&self) -> usize {
        self.exits.returns.len() + self.exits.breaks.len() + self.exits.continues.len()
    }

    pub fn branch(&mut self, [condition, yes, no]: &[Code; 3]) -> Value {
        let condition = self.eval(condition).term;
        let condition = match self.small(condition) {
            Term::Integer(value) => return self.eval(if value == 0 { no } else { yes }),
            condition => condition,
        };
        let (start, at) = (self.state.clone(), self.state.facts.len());
        let [(mut a, yes, a_throws), (mut b, no, b_throws)] = [(condition.clone(), yes), (condition.negated(), no)]
            .map(|(fact, code)| {
                self.state = start.clone();
                self.assume(fact, false);
                let (exits, value) = (self.count_exits(), self.eval(code));
                let throws = self.state.is_dead && exits == self.count_exits();
                (take(&mut self.state), value, throws)
            });
        for (state, is_enforced) in [(&mut a, b_throws), (&mut b, a_throws)] {
            state.facts.get_mut(at).into_iter().for_each(|fact| fact.is_enforced = is_enforced);
        }
        let (state, condition) = self.merge(a, b);
        self.state = state;
        match condition {
            TRUE => yes,
            FALSE => no,
            _ => self.choose(&condition, &yes, &no),
        }
    }

    pub fn join(&mut self, others: Vec<State>) {
        for other in others.into_iter().rev() {
            let own = take(&mut self.state);
            self.state = self.merge(other, own).0;
        }
    }

    /// Runs a loop once, up to its next test. It gives the paths that leave the loop.
    fn round(&mut self, [condition, body, step]: &[Code; 3]) -> Vec<State> {
        let outer = (take(&mut self.exits.breaks), take(&mut self.exits.continues));
        let condition = self.eval(condition).term;
        let start = self.state.clone();
        self.assume(condition.clone().negated(), false);
        self.exits.breaks.push(replace(&mut self.state, start));
        self.assume(condition, false);
        self.eval(body);
        let continues = replace(&mut self.exits.continues, outer.1);
        self.join(continues);
        self.eval(step);
        replace(&mut self.exits.breaks, outer.0)
    }

    /// Rehearsals find what the loop changes, and then it runs once on values that stand for every round.
    pub fn repeat(&mut self, parts: &[Code; 3]) -> Value {
        let (first, was_muted) = (self.state.clone(), replace(&mut self.is_muted, true));
        let returns = self.exits.returns.len();
        let mut repeats = false;
        for rehearsal in 0..if was_muted { 1 } else { 2 } {
            let start = self.state.clone();
            self.round(parts);
            self.exits.returns.truncate(returns);
            let end = replace(&mut self.state, start);
            repeats |= !end.is_dead;
            if !repeats {
                break;
            }
            self.widen(&end, (rehearsal > 0).then_some(&first));
        }
        self.is_muted = was_muted;
        let exits = self.round(parts);
        self.state = State::dead();
        self.join(exits);
        if repeats && !self.state.is_dead {
            self.state.facts = first.facts;
            let may_have_returned = self.opaque(Places::new());
            self.assume(if self.exits.returns.len() > returns { may_have_returned } else { TRUE }, false);
        }
        NOTHING
    }

    /// Lets each cell stand for what it is in `end` too. A number that only grows is at least what it was at `first`.
    fn widen(&mut self, end: &State, first: Option<&State>) {
        for (place, cell) in end.cells.iter().filter(|(_, cell)| cell.is_written) {
            let (own, later) = (self.state.cells.get(place).map(|it| it.value.clone()), &cell.value);
            if own.as_ref().is_some_and(|own| own == later) {
                continue;
            }
            let own = self.look(&one(place.clone()), cell.sort);
            let mut vague = |own: &Term, later: &Term| match own {
                _ if own == later => own.clone(),
                Term::Unset if cell.sort.is_scalar() => Term::Unset,
                Term::Opaque(_, known)
                    if first.is_some_and(|it| {
                        it.cells.get(place).is_none_or(|it| it.value.term != *own && it.value.extent != *own)
                    }) && later.sources().is_subset(known) =>
                {
                    own.clone()
                }
                _ => self.opaque(own.sources().into_iter().chain(later.sources()).collect()),
            };
            let (term, terminated) = (vague(&own.term, &later.term), vague(&own.terminated, &later.terminated));
            let mut extent = vague(&own.extent, &later.extent);
            if own.extent != later.extent
                && [&own, later].iter().all(|it| follows(&FALSE.less(it.extent.clone()), &end.facts))
                && own.extent == Term::AtLeastOne
            {
                extent = Term::AtLeastOne;
            }
            if let Some(first) = first.filter(|_| cell.sort.is_number()) {
                let initial = self.peek(first, place, cell.sort).term;
                if only_moves(Operator::Add, &own.term, &later.term) {
                    self.assume(initial.at_most(term.clone()), true);
                } else if only_moves(Operator::Subtract, &own.term, &later.term) {
                    self.assume(term.clone().at_most(initial), true);
                }
            }
            let value =
                Value { term, extent, terminated, points: limited(own.points.union(&later.points).cloned().collect()) };
            self.state.cells.insert(place.clone(), Cell { value: Rc::new(value), ..cell.clone() });
        }
        let stale = end.stale.difference(&self.state.stale).cloned().collect();
        self.spoil(&stale);
    }

    pub fn switch(&mut self, value: &Code, scalar: Scalar, cases: &[(Vec<Option<i128>>, Code)]) -> Value {
        let value = self.eval(value).term;
        let equals = |label: &i128| Term::binary(Operator::Equal, scalar, value.clone(), Term::Integer(*label));
        let mut labels: Vec<_> = cases.iter().flat_map(|(labels, _)| labels.iter().flatten().copied()).collect();
        labels.sort_unstable();
        // Runs of labels keep the condition short.
        let within = |run: &[i128]| match run {
            [first, .., last] => {
                Term::Integer(*first).at_most(value.clone()).and(value.clone().at_most(Term::Integer(*last)))
            }
            _ => equals(&run[0]),
        };
        let unmatched = labels.chunk_by(|a, b| a + 1 == *b).map(within).fold(FALSE, Term::or).negated();

        let (start, outer) = (replace(&mut self.state, State::dead()), take(&mut self.exits.breaks));
        let returns = self.exits.returns.len();
        let enter = |machine: &mut Self, condition: Term| {
            let above = replace(&mut machine.state, start.clone());
            machine.assume(condition, false);
            machine.join(vec![above]);
        };
        for (labels, code) in cases {
            if !labels.is_empty() {
                enter(
                    self,
                    labels.iter().map(|it| it.as_ref().map_or_else(|| unmatched.clone(), equals)).fold(FALSE, Term::or),
                );
            }
            self.eval(code);
        }
        if !cases.iter().any(|(labels, _)| labels.contains(&None)) {
            enter(self, unmatched);
        }
        let breaks = replace(&mut self.exits.breaks, outer);
        self.join(breaks);
        if self.exits.returns.len() == returns && !self.state.is_dead {
            self.state.facts = start.facts;
        }
        NOTHING
    }

    /// All that is outside the function may have changed. With `locals`, so may what is inside.
    pub fn spoil_everything(&mut self, locals: bool) {
        let parameters = self.program[self.routine].parameters.iter().enumerate();
        let given = parameters.filter(|(_, (sort, _))| !sort.is_scalar()).map(|(at, _)| Root::Parameter(at));
        let known = self.state.cells.keys().map(|place| place.root);
        let known = known.filter(|root| locals || matches!(root, Root::Static(_)));
        self.spoil(&given.chain(known).chain([Root::This]).map(Place::from).collect());
    }

    pub fn attempt(&mut self, block: &Code, handlers: &[Code], catches_all: bool) -> Value {
        let (start, throws) = (self.state.clone(), self.summary.ambient.throws);
        self.eval(block);
        self.summary.ambient.throws &= throws || !catches_all;
        for handler in handlers {
            let end = replace(&mut self.state, start.clone());
            self.widen(&end, None);
            let is_caught = self.opaque(Places::new());
            self.assume(is_caught, false);
            self.eval(handler);
            self.join(vec![end]);
        }
        NOTHING
    }

    pub fn once(&mut self, code: &Code) -> Value {
        let (start, outer) = (self.state.clone(), replace(&mut self.is_initialising, true));
        let is_first = self.opaque(Places::new());
        self.assume(is_first, false);
        self.eval(code);
        self.is_initialising = outer;
        // Other calls may have changed it since, so only what it may point to is kept.
        let end = replace(&mut self.state, start);
        for (place, cell) in end.cells.into_iter().filter(|(at, _)| matches!(at.root, Root::Static(_))) {
            let given: Places = cell
                .value
                .points
                .iter()
                .filter(|it| matches!(it.root, Root::This | Root::Parameter(_)))
                .cloned()
                .collect();
            if !given.is_empty() {
                let term = self.opaque(Places::new());
                self.put(&one(place), &Value { term, ..Value::address(given) }, cell.sort);
            }
        }
        NOTHING
    }

    /// A lambda's body may run at any later time, so it runs now on memory of which nothing is known.
    pub fn closure(&mut self, captures: &[Code], body: &Code, result: u32) -> Value {
        let mut points: Places = captures.iter().flat_map(|capture| self.eval(capture).points).collect();
        self.summary.has_lambda |= !captures.is_empty();
        let (start, outer, throws) = (self.state.clone(), take(&mut self.exits), self.summary.ambient.throws);
        self.spoil_everything(false);
        self.spoil(&points.iter().filter(|it| matches!(it.root, Root::Local(_))).cloned().collect());
        let is_called = self.opaque(Places::new());
        self.assume(is_called, false);
        self.eval(body);
        let returns = replace(&mut self.exits, outer).returns;
        self.join(returns);
        self.summary.ambient.throws = throws;
        let given = self.look(&one(Root::Local(result)), Sort::ANY).points;
        points.extend(given.into_iter().filter(|it| matches!(it.root, Root::Static(_))));
        let end = replace(&mut self.state, start);
        self.widen(&end, None);
        Value::address(limited(points))
    }
}
