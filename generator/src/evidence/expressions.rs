//! The value of each kind of code.

use super::machine::Machine;
use super::memory::{State, Value};
use super::place::{Place, Places, Root, Slot, Step, all_then, one};
use super::summary::Demand;
use super::term::{FALSE, TRUE, Term};
use crate::model::Scalar;
use crate::model::code::{Code, Operator, Sort};

/// A routine that takes longer counts as unread.
const MOST_STEPS: u32 = 100_000;

pub(super) const NOTHING: Value =
    Value { term: FALSE, points: Places::new(), extent: Term::AtLeastOne, terminated: TRUE };

fn address(root: Root) -> Value {
    Value::address(one(root))
}

/// Whether it is one whole local variable or field, and so not the first of several items.
fn is_variable(place: &Place) -> bool {
    matches!(place.steps.last(), Some(Step::Field(_)))
        || (matches!(place.root, Root::Local(_)) && place.steps.is_empty())
}

/// The two ends of one container or array.
fn is_same_range(a: &Value, b: &Value) -> bool {
    all_then(&a.points, Step::Items) == all_then(&b.points, Step::Items)
}

impl Machine<'_> {
    pub fn eval(&mut self, code: &Code) -> Value {
        self.steps += 1;
        if self.steps > MOST_STEPS {
            (self.is_muted, self.is_irregular) = (false, true);
            self.unknown("is too large to follow");
            return NOTHING;
        }
        if self.state.is_dead {
            return NOTHING;
        }
        match code {
            Code::Integer(value) => Value::number(Term::Integer(*value)),
            Code::Float(value) => Value::number(Term::Float(value.to_bits())),
            Code::Null => NOTHING,
            Code::Literal => address(Root::Literal),
            Code::This => address(Root::This),
            Code::Parameter(index) => address(Root::Parameter(*index)),
            Code::Result => address(Root::Result),
            Code::Local(id) => address(Root::Local(*id)),
            Code::Static(id) => address(Root::Static(*id)),
            Code::Given => address(Root::Given),
            Code::Member(object, id) => Value::address(all_then(&self.eval(object).points, Step::Field(*id))),
            Code::Within(object) => {
                let whole = self.eval(object);
                Value { term: whole.term, ..Value::address(all_then(&whole.points, Step::Items)) }
            }
            Code::Downcast(object) => {
                let whole = self.eval(object);
                let goal = self.opaque(whole.points.iter().filter(|it| it.root.is_outer()).cloned().collect());
                self.need(Demand::Heir, goal);
                Value { term: whole.term, ..Value::address(all_then(&whole.points, Step::Items)) }
            }
            Code::Address(pointer) => Value { term: self.opaque(Places::new()), ..self.eval(pointer) },
            Code::Vacated(members) => {
                self.nulls.seen.extend(members.iter().map(|&id| Slot::Member(id)));
                NOTHING
            }
            Code::Deref(pointer) => self.deref(pointer),
            Code::Decay(array, len) => self.decay(array, *len),
            Code::New(count, allocation) => {
                let extent = Some(self.eval(count).term).filter(|count| *count != TRUE).unwrap_or(Term::AtLeastOne);
                Value { extent, terminated: FALSE, ..Value::address(one(self.allocate(*allocation))) }
            }
            Code::Load(at, sort) => {
                let at = self.eval(at);
                self.load(&at.points, *sort)
            }
            Code::Store(at, value, sort) => {
                let (value, at) = (self.eval(value), self.eval(at));
                if !sort.is_scalar() {
                    self.spoil(&at.points);
                }
                self.store(&at.points, &value, *sort);
                at
            }
            Code::Unset(at, sort) => {
                let at = self.eval(at);
                let term = if self.is_initialising { FALSE } else { Term::Unset };
                self.record(&at.points, &Value::number(term), *sort);
                at
            }
            Code::Offset(pointer, by) => {
                let (pointer, by) = (self.eval(pointer), self.eval(by).term);
                self.offset(pointer, by)
            }
            Code::Bytes(pointer, size) => {
                let pointer = self.eval(pointer);
                let scaled = |size: u64| {
                    Term::binary(Operator::Multiply, Scalar::Long, pointer.extent.clone(), Term::Integer(size.into()))
                };
                let extent = match *size {
                    Some(size) if pointer.extent != Term::AtLeastOne => scaled(size),
                    Some(size) if pointer.points.iter().all(is_variable) => Term::Integer(size.into()),
                    _ => Term::AtLeastOne,
                };
                Value { extent, ..pointer }
            }
            Code::Binary(operator, scalar, a, b) => {
                let (a, b) = (self.eval(a), self.eval(b));
                Value::number(match scalar {
                    Some(scalar) => self.arithmetic(*operator, *scalar, a.term, b.term),
                    None => self.compare_pointers(*operator, &a, &b),
                })
            }
            Code::Not(operand) => Value::number(self.eval(operand).term.negated()),
            Code::Convert(to, narrows, operand) => Value::number(self.eval(operand).term.convert(*to, *narrows)),
            Code::Computed(operands) => {
                let sources = operands.iter().flat_map(|operand| self.eval(operand).term.sources()).collect();
                Value::number(self.opaque(sources))
            }
            Code::Delete(pointer, deletion) => {
                let pointer = self.eval(pointer);
                self.delete(&pointer, *deletion);
                NOTHING
            }
            Code::Adopted(pointer, deletion) => {
                let pointer = self.eval(pointer);
                self.inspect_freed(&pointer);
                self.note_freeing(&pointer.points, *deletion, false);
                pointer
            }
            Code::Sequence(codes) => codes.iter().fold(NOTHING, |_, code| self.eval(code)),
            Code::Doubtful(what, code) => {
                self.doubt(&format!("has {what}"));
                self.eval(code)
            }
            Code::Unknown(what, operands) => {
                let operands: Vec<_> = operands.iter().map(|operand| self.eval(operand)).collect();
                operands.iter().for_each(|operand| self.spoil(&operand.points));
                self.unknown(&format!("has {what}"));
                Value { term: self.opaque(Places::new()), ..address(Root::Hidden) }
            }
            Code::Call(call) => self.call(call),
            Code::Eventually(callee) => self.eventually(callee),
            Code::Closure(captures, body, result) => self.closure(captures, body, *result),
            Code::Scope(locals, code) => self.scope(locals, code),
            Code::If(parts) => self.branch(parts),
            Code::Loop(parts) => self.repeat(parts),
            Code::Advance(iterator, sort) => self.advance(iterator, *sort),
            Code::Switch(value, scalar, cases) => self.switch(value, *scalar, cases),
            Code::Try(block, handlers, catches_all) => self.attempt(block, handlers, *catches_all),
            Code::Once(code) => self.once(code),
            Code::Return | Code::Break | Code::Continue | Code::Throw => {
                if let Code::Throw = code {
                    self.may_throw();
                }
                let state = std::mem::replace(&mut self.state, State::dead());
                match code {
                    Code::Return => self.exits.returns.push(state),
                    Code::Break => self.exits.breaks.push(state),
                    Code::Continue => self.exits.continues.push(state),
                    _ => {}
                }
                NOTHING
            }
            Code::Irregular => {
                self.is_irregular = true;
                self.unknown("has a `goto`, or a rare kind of statement");
                NOTHING
            }
            Code::Abort => {
                self.abort();
                NOTHING
            }
        }
    }

    /// Something happens whose effect is not known.
    pub fn unknown(&mut self, what: &str) {
        self.doubt(what);
        self.summary.ambient.is_opaque = true;
    }

    fn deref(&mut self, pointer: &Code) -> Value {
        let (pointer, index) = match pointer {
            Code::Offset(pointer, index) => (self.eval(pointer), Some(self.eval(index).term)),
            _ => (self.eval(pointer), None),
        };
        self.need(Demand::Presence, pointer.term);
        self.need_index(index.clone().unwrap_or(FALSE), pointer.extent);
        let points = if pointer.points.is_empty() { one(Root::Hidden) } else { pointer.points };
        Value::address(if index.is_some() { all_then(&points, Step::Items) } else { points })
    }

    pub fn need_index(&mut self, index: Term, limit: Term) {
        self.need(Demand::Bound, FALSE.at_most(index.clone()).and(index.less(limit)));
    }

    fn decay(&mut self, array: &Code, len: Option<u64>) -> Value {
        let array = self.eval(array).points;
        let is_text = |place: &Place| match place.root {
            Root::Literal => true,
            Root::Static(id) if self.program[id].is_const => true,
            _ => self
                .state
                .cells
                .get(place)
                .is_some_and(|it| it.value.terminated == TRUE && it.value.term != Term::Unset),
        };
        let terminated = if array.iter().all(is_text) { TRUE } else { self.opaque(array.clone()) };
        // An array of one item may stand for a longer one.
        let extent = match len {
            Some(len @ 2..) => Term::Integer(len.into()),
            Some(1) => Term::AtLeastOne,
            _ => self.opaque(Places::new()),
        };
        Value { extent, terminated, ..Value::address(all_then(&array, Step::Items)) }
    }

    pub fn offset(&mut self, pointer: Value, by: Term) -> Value {
        let (is_forward, unknown) = (FALSE.at_most(by.clone()), self.opaque(by.sources()));
        let left = match pointer.extent {
            Term::AtLeastOne => unknown.clone(),
            extent if extent == by => FALSE,
            extent => Term::binary(Operator::Subtract, Scalar::Long, extent, by),
        };
        let extent = if self.holds(&is_forward) { left } else { Term::choice(is_forward, left, unknown) };
        let terminated = self.opaque(Places::new());
        Value { term: pointer.term, points: all_then(&pointer.points, Step::Items), extent, terminated }
    }

    fn arithmetic(&mut self, operator: Operator, scalar: Scalar, a: Term, b: Term) -> Term {
        if matches!(operator, Operator::Divide | Operator::Remainder) && !scalar.is_floating() {
            let differs =
                |term: &Term, from| Term::binary(Operator::Differs, scalar, term.clone(), Term::Integer(from));
            self.need(Demand::Divisor, differs(&b, 0));
            if scalar.is_signed() {
                self.need(Demand::Quotient, differs(&b, -1).or(differs(&a, i128::MIN >> (128 - scalar.bits()))));
            }
        }
        self.small(Term::binary(operator, scalar, a, b))
    }

    /// Also for iterators.
    pub fn compare_pointers(&mut self, operator: Operator, a: &Value, b: &Value) -> Term {
        let is_given = |it: &Value| it.points.iter().any(|it| it.root.is_outer() && it.steps.is_empty());
        self.summary.compares_objects |= is_given(a) && is_given(b);
        let has_moved = a.points.iter().chain(&b.points).any(Place::is_several);
        if has_moved || !matches!(operator, Operator::Equal | Operator::Differs) {
            self.note_range(a, b);
        }
        let is_before = |it: &Value, end: &Value| {
            (is_same_range(it, end) && end.extent == FALSE && it.extent != Term::AtLeastOne)
                .then(|| FALSE.less(it.extent.clone()))
        };
        let differs = match (&a.term, &b.term) {
            (present, &FALSE) | (&FALSE, present) => Some(present.clone().convert(Scalar::Bool, true)),
            _ => is_before(a, b).or_else(|| is_before(b, a)),
        };
        let known = match operator {
            Operator::Differs => differs,
            Operator::Equal => differs.map(Term::negated),
            Operator::Less => is_before(a, b),
            _ => None,
        };
        known.unwrap_or_else(|| self.opaque(a.extent.sources().into_iter().chain(b.extent.sources()).collect()))
    }

    fn note_range(&mut self, a: &Value, b: &Value) {
        let arguments = |value: &Value| -> Vec<Place> {
            value.points.iter().filter(|it| matches!(it.root, Root::Parameter(_)) && it.derefs() > 0).cloned().collect()
        };
        for first in arguments(a) {
            let others = arguments(b).into_iter().filter(|second| second.root != first.root);
            self.summary.ranges.extend(others.map(|second| (first.clone(), second)));
        }
    }

    /// Two pointers or iterators that a standard function walks between.
    pub fn need_range(&mut self, first: &Value, last: &Value) {
        self.note_range(first, last);
        if !is_same_range(first, last) {
            return self.doubt("walks between two pointers that may be into different things");
        }
        self.need(
            Demand::Bound,
            FALSE.at_most(last.extent.clone()).and(last.extent.clone().at_most(first.extent.clone())),
        );
        first.points.iter().for_each(|place| self.note_access(place, false, true));
    }

    fn advance(&mut self, iterator: &Code, sort: Sort) -> Value {
        let at = self.eval(iterator).points;
        let items = all_then(&self.load(&at, sort).points, Step::Items);
        items.iter().for_each(|place| self.note_access(place, false, true));
        self.put(&at, &Value::address(items), sort);
        Value::number(self.opaque(Places::new()))
    }
}
