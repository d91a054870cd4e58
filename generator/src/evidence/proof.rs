//! Whether a condition follows from what a function has tested so far. It knows only the usual ways to write a test.

use super::term::{Aspect, FALSE, Term};
use crate::model::Scalar;
use crate::model::code::Operator::{self, *};

/// How many facts may be chained.
const DEPTH: u32 = 3;

/// A condition that holds where a function has got to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fact {
    pub term: Term,
    /// If it did not hold, the function would have thrown.
    pub is_enforced: bool,
}

pub(super) fn follows(goal: &Term, facts: &[Fact]) -> bool {
    let mut known = Known(Vec::new());
    facts.iter().for_each(|fact| known.assume(&fact.term));
    known.holds(goal, DEPTH)
}

#[derive(Clone)]
struct Known(Vec<Term>);

/// Without the conversions that leave a number as it is, if it is not negative.
fn plain(term: &Term) -> &Term {
    match term {
        Term::Convert(to, false, inner) if !to.is_floating() => plain(inner),
        Term::Convert(Scalar::Bool, _, inner) if !matches!(**inner, Term::Binary(..)) => term,
        Term::Convert(to, true, inner) if to.bits() >= 32 && matches!(**inner, Term::Entry(Aspect::Size, _)) => inner,
        _ => term,
    }
}

fn truth(term: &Term) -> &Term {
    if let Term::Convert(Scalar::Bool, _, inner) = term { truth(inner) } else { term }
}

impl Known {
    fn assume(&mut self, fact: &Term) {
        match truth(fact) {
            Term::Binary(And, _, parts) => parts.iter().for_each(|part| self.assume(part)),
            Term::Choice(parts) if parts[2] == FALSE => parts[..2].iter().for_each(|part| self.assume(part)),
            Term::Not(inner) => match truth(inner) {
                Term::Choice(parts) if parts[1] == Term::Integer(1) => {
                    self.assume(&parts[0].clone().negated());
                    self.assume(&parts[2].clone().negated());
                }
                inner => self.0.push(inner.clone().negated()),
            },
            fact => self.0.push(fact.clone()),
        }
    }

    fn with(&self, fact: &Term) -> Self {
        let mut known = self.clone();
        known.assume(fact);
        known
    }

    fn holds(&self, goal: &Term, depth: u32) -> bool {
        let goal = truth(goal);
        if self.0.contains(goal) {
            return true;
        }
        match goal {
            Term::Integer(value) => *value != 0,
            Term::Binary(And, _, parts) => parts.iter().all(|part| self.holds(part, depth)),
            Term::Binary(Or, _, parts) => parts.iter().any(|part| self.holds(part, depth)),
            Term::Binary(_, scalar, _) if scalar.is_floating() => false,
            Term::Binary(Less, _, parts) => self.is_below(&parts[0], &parts[1], 1, depth),
            Term::Binary(AtMost, _, parts) => self.is_below(&parts[0], &parts[1], 0, depth),
            Term::Binary(Differs, _, parts) => self.differs(&parts[0], &parts[1], depth),
            Term::Choice(parts) => self.in_both(parts, |known, arm| known.holds(arm, depth)),
            Term::Not(inner) => self.0.contains(&truth(inner).clone().negated()),
            _ => self.differs(goal, &FALSE, depth),
        }
    }

    fn in_both(&self, [condition, yes, no]: &[Term; 3], test: impl Fn(&Self, &Term) -> bool) -> bool {
        let opposite = condition.clone().negated();
        let arm = |when: &Term, unless: &Term, arm| self.holds(unless, 0) || test(&self.with(when), arm);
        arm(condition, &opposite, yes) && arm(&opposite, condition, no)
    }

    fn comparisons(&self) -> impl Iterator<Item = (Operator, Scalar, &Term, &Term)> {
        self.0.iter().filter_map(|fact| match fact {
            Term::Binary(operator, scalar, parts) if !scalar.is_floating() => {
                Some((*operator, *scalar, &parts[0], &parts[1]))
            }
            _ => None,
        })
    }

    fn differs(&self, a: &Term, b: &Term, depth: u32) -> bool {
        let (a, b) = (plain(a), plain(b));
        (*b == FALSE && self.0.contains(a))
            || self.comparisons().any(|(operator, _, x, y)| operator == Differs && (plain(x), plain(y)) == (a, b))
            || self.is_below(a, b, 1, depth)
            || self.is_below(b, a, 1, depth)
    }

    /// Whether `a + gap <= b`.
    fn is_below(&self, a: &Term, b: &Term, gap: i128, depth: u32) -> bool {
        let (a, b) = (plain(a), plain(b));
        let is_natural = |term| self.is_below(&FALSE, term, 0, depth);
        let number = |term: &Term| if let Term::Integer(number) = *term { Some(number) } else { None };
        let by_form = match (a, b) {
            (Term::Integer(a), Term::Integer(b)) => return a.saturating_add(gap) <= *b,
            _ if a == b && *a != Term::AtLeastOne => gap <= 0,
            (Term::Choice(parts), _) => self.in_both(parts, |known, arm| known.is_below(arm, b, gap, depth)),
            (_, Term::Choice(parts)) => self.in_both(parts, |known, arm| known.is_below(a, arm, gap, depth)),
            (Term::Entry(Aspect::Size, _), Term::Integer(b)) if i128::from(i64::MAX) + gap <= *b => true,
            (Term::Integer(a), Term::AtLeastOne) => a + gap <= 1,
            (Term::Integer(a), Term::Entry(Aspect::Size | Aspect::Extent, _)) if a + gap <= 0 => true,
            (Term::Binary(Add, _, it), _) if number(&it[1]).is_some() => {
                number(&it[1]).is_some_and(|by| self.is_below(&it[0], b, gap + by, depth))
            }
            (Term::Binary(Subtract, scalar, it), _) if number(&it[1]).is_some() => {
                let cannot_wrap = scalar.is_signed() || self.is_below(&it[1], &it[0], 0, depth);
                cannot_wrap && number(&it[1]).is_some_and(|by| self.is_below(&it[0], b, gap - by, depth))
            }
            (Term::Binary(Subtract, Scalar::Long, it), _)
                if is_natural(&it[1]) && self.is_below(&it[0], b, gap, depth) =>
            {
                true
            }
            (Term::Binary(Remainder, _, it), _) => self.is_below(&it[1], b, gap - 1, depth),
            (Term::Binary(BitAnd, _, it), _) => is_natural(&it[1]) && self.is_below(&it[1], b, gap, depth),
            (_, Term::Binary(Add, _, it)) if number(&it[1]).is_some() => {
                number(&it[1]).is_some_and(|by| self.is_below(a, &it[0], gap - by, depth))
            }
            (Term::Integer(a), Term::Binary(Subtract, _, it)) => self.is_below(&it[1], &it[0], a + gap, depth),
            (Term::Integer(a), Term::Binary(BitAnd, _, it)) => a + gap <= 0 && it.iter().any(is_natural),
            (Term::Integer(a), Term::Binary(Remainder, scalar, it)) => {
                a + gap <= 0 && (!scalar.is_signed() || is_natural(&it[0]))
            }
            (Term::Integer(a), Term::Convert(to, ..)) => a + gap <= 0 && !to.is_signed() && to.bits() < 64,
            (Term::Convert(to, ..), Term::Integer(b)) => to.bits() < 32 && (1 << to.bits()) - 1 + gap <= *b,
            _ => false,
        };
        by_form || (depth > 0 && self.follows_from_facts(a, b, gap, depth - 1))
    }

    fn follows_from_facts(&self, a: &Term, b: &Term, gap: i128, depth: u32) -> bool {
        let at_most = |limit: i128| matches!(a, Term::Integer(a) if a + gap <= limit);
        let is_not_zero = self.0.iter().any(|fact| fact == b);
        (is_not_zero && at_most(1) && self.is_below(&FALSE, b, 0, depth))
            || self.comparisons().any(|(operator, scalar, x, y)| {
                let (x, y) = (plain(x), plain(y));
                let chain = |x: &Term, y: &Term, step: i128| {
                    (x == a && self.is_below(y, b, gap - step, depth))
                        || (y == b && self.is_below(a, x, gap - step, depth))
                };
                match operator {
                    // What is below something as an unsigned number is not negative.
                    Less | AtMost if !scalar.is_signed() && x == b && at_most(0) => true,
                    Less => chain(x, y, 1),
                    AtMost => chain(x, y, 0),
                    Equal => chain(x, y, 0) || chain(y, x, 0),
                    Differs => x == b && *y == FALSE && at_most(1) && self.is_below(&FALSE, b, 0, depth),
                    _ => false,
                }
            })
    }
}

#[cfg(test)]
mod tests {
    use super::super::place::Root;
    use super::*;

    fn index() -> Term {
        Term::Entry(Aspect::Number, Root::Parameter(0).into())
    }

    fn size() -> Term {
        Term::Entry(Aspect::Size, Root::This.into())
    }

    fn is_in_range(index: Term, known: &[Term]) -> bool {
        let facts: Vec<_> = known.iter().map(|term| Fact { term: term.clone(), is_enforced: false }).collect();
        follows(&FALSE.at_most(index.clone()).and(index.less(size())), &facts)
    }

    #[test]
    fn a_signed_index_needs_both_of_its_tests() {
        let (is_natural, is_below) = (FALSE.at_most(index()), index().less(size()));
        assert!(is_in_range(index(), &[is_natural.clone(), is_below.clone()]));
        assert!(!is_in_range(index(), &[is_natural]));
        assert!(!is_in_range(index(), &[is_below]));
    }

    #[test]
    fn an_unsigned_index_needs_one() {
        assert!(is_in_range(index(), &[Term::binary(Less, Scalar::Size, index(), size())]));
    }

    #[test]
    fn a_test_that_is_off_by_one_proves_nothing() {
        assert!(!is_in_range(index(), &[Term::binary(AtMost, Scalar::Size, index(), size())]));
        assert!(!is_in_range(index().plus(1), &[Term::binary(Less, Scalar::Size, index(), size())]));
    }

    #[test]
    fn the_last_item_is_there_unless_there_is_none() {
        let last = Term::binary(Subtract, Scalar::Size, size(), Term::Integer(1));
        assert!(is_in_range(last.clone(), &[FALSE.less(size())]));
        assert!(!is_in_range(last, &[]));
    }
}
