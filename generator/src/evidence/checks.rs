//! Judges what a function needs, once it is known how Rust passes each argument.
//!
//! A need is met already, or becomes a check in the shim, or is left as a hazard or a doubt.

use super::Evidence;
use super::conduct::{Conduct, Party};
use super::place::{Place, Root, Slot, Step, all_then};
use super::proof::{Fact, follows};
use super::summary::{Demand, Need};
use super::term::{Aspect, FALSE, TRUE, Term};
use crate::api::{Danger, Unread};
use crate::model::code::Operator;

/// What Rust passes for a parameter.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Argument {
    /// Any value of its type. A check can read it, unless it can be read only once.
    Value {
        is_readable: bool,
    },
    /// A library's own slice, whose pointer is null if it is empty.
    View {
        is_readable: bool,
    },
    /// A pointer, to one object or to an array of this length.
    Object {
        len: Option<u64>,
        nullable: bool,
        is_readable: bool,
    },
    Text {
        nullable: bool,
    },
    /// A pointer to as many items as the next argument says.
    Slice,
    Length,
    /// A pointer for which the caller answers.
    Raw,
    /// Nothing, so that C++ fills in its default.
    Default,
}

pub(crate) enum Verdict {
    Check(Check),
    Danger(Danger),
    Doubt(Unread),
}

/// A condition in C++, in which `{}` is the object and `{1}` the first argument.
#[derive(Clone, PartialEq)]
pub(crate) struct Check {
    pub condition: String,
    /// As people read it.
    pub text: String,
    /// The fields that it reads, each of which it writes as `{m1}`, `{m2}` and so on.
    pub members: Vec<String>,
}

fn mark(party: Party) -> String {
    match party {
        Party::Object => "{}".to_owned(),
        Party::Parameter(index) => format!("{{{}}}", index + 1),
    }
}

impl Check {
    /// That two objects are not one.
    pub fn apart(a: Party, b: Party) -> Self {
        let [a, b] = [a, b].map(mark);
        let text = format!("&{a} != &{b}").replace("{}", "self");
        Self { condition: format!("tenon::are_apart({a}, {b})"), text, members: Vec::new() }
    }

    /// That this field of a value points to the object, which is its context.
    pub fn in_context(value: Party, field: String) -> Self {
        let condition = format!("tenon::field({}, {{m1}}) == std::addressof({{}})", mark(value));
        Self { condition, text: format!("{} to belong to self", mark(value)), members: vec![field] }
    }

    /// That these fields of two values point to one context.
    pub fn same_context(values: [(Party, String); 2]) -> Self {
        let [a, b] = [0, 1].map(|at| mark(values[at].0));
        Self {
            condition: format!("tenon::field({a}, {{m1}}) == tenon::field({b}, {{m2}})"),
            text: format!("{a} and {b} to have one context").replace("{}", "self"),
            members: values.map(|(_, field)| field).into(),
        }
    }
}

pub(super) struct Judge<'j> {
    pub evidence: &'j Evidence,
    conduct: &'j Conduct,
    arguments: &'j [Argument],
    is_trusted: bool,
}

impl Evidence {
    /// There is one for each need that is not met. A pointer that was never seen to be null is a doubt, and costs no
    /// check, if the function `is_trusted`.
    pub fn verdicts(&self, conduct: &Conduct, arguments: &[Argument], is_trusted: bool) -> Vec<Verdict> {
        let judge = Judge { evidence: self, conduct, arguments, is_trusted };
        let later = conduct.later.iter().filter(|need| !judge.is_set(&need.goal, false)).map(|need| judge.doubt(need));
        conduct.needs.iter().filter_map(|need| judge.verdict(need)).chain(later).collect()
    }
}

impl Evidence {
    /// That what `end` gives can be reached from what `begin` gives.
    pub fn verdict_on_range(&self, begin: &Conduct, end: &Conduct) -> Option<Verdict> {
        let ((_, first), (origin, last)) = (begin.position.as_ref()?, end.position.as_ref()?);
        // A step back from the start of something is out of it.
        let left = |extent: &Term| match extent {
            Term::Choice(it) if matches!(it[2], Term::Opaque(..)) => {
                Term::choice(it[0].clone(), it[1].clone(), Term::Integer(-1))
            }
            _ => extent.clone(),
        };
        let (before, after) = (left(&first.extent), left(&last.extent));
        let goal = FALSE.at_most(after.clone()).and(after.at_most(before));
        let need = Need { demand: Demand::Bound, goal, path: Vec::new(), is_vetted: false, origin: *origin };
        let judge = Judge { evidence: self, conduct: end, arguments: &[], is_trusted: false };
        let is_one_range = all_then(&first.points, Step::Items) == all_then(&last.points, Step::Items);
        if is_one_range { judge.verdict(&need) } else { Some(judge.doubt(&need)) }
    }
}

impl Conduct {
    /// Whether it goes straight to an item, with no test first and no arithmetic on its argument.
    pub fn goes_straight_to_item(&self) -> bool {
        let is_computed = |term: &Term| {
            matches!(term, Term::Binary(operator, ..) if *operator < Operator::Less)
                && term.sources().iter().any(|source| matches!(source.root, Root::Parameter(_)))
        };
        self.needs.iter().any(|need| {
            matches!(need.demand, Demand::Bound | Demand::Item) && need.path.is_empty() && !need.goal.has(&is_computed)
        })
    }

    /// Whether it needs an index or a length to be in range.
    pub fn needs_bound(&self) -> bool {
        self.needs.iter().any(|need| need.demand == Demand::Bound)
    }

    /// Whether it reads this parameter up to a NUL.
    pub fn reads_text(&self, index: usize) -> bool {
        let place = Place::from(Root::Parameter(index));
        self.needs.iter().any(|need| {
            need.demand == Demand::Terminator && need.goal == Term::Entry(Aspect::Terminated, place.clone())
        })
    }

    /// Whether the number after this parameter bounds what it reads there.
    pub fn is_measured_by_next(&self, index: usize) -> bool {
        let is = |aspect, index| move |term: &Term| *term == Term::Entry(aspect, Root::Parameter(index).into());
        self.needs.iter().any(|need| {
            let mut terms = [&need.goal].into_iter().chain(need.path.iter().map(|fact| &fact.term));
            need.demand == Demand::Bound
                && need.goal.has(&is(Aspect::Extent, index))
                && terms.any(|it| it.has(&is(Aspect::Number, index + 1)))
        })
    }
}

impl Judge<'_> {
    pub fn argument(&self, place: &Place) -> Option<Argument> {
        if let Root::Parameter(index) = place.root { self.arguments.get(index).copied() } else { None }
    }

    /// With what is known of Rust's arguments.
    fn as_passed(&self, term: &Term) -> Term {
        term.replaced(&mut |leaf| {
            let Term::Entry(aspect, place @ Place { root: Root::Parameter(index), steps }) = leaf else {
                return leaf.clone();
            };
            match (aspect, self.argument(place).filter(|_| steps.is_empty())) {
                (Aspect::Number | Aspect::Presence | Aspect::Size, Some(Argument::Default)) => {
                    self.conduct.defaults.get(index).map_or_else(|| leaf.clone(), |&value| Term::Integer(value))
                }
                (Aspect::Number, Some(Argument::Length)) => Term::Entry(Aspect::Size, place.clone()),
                (Aspect::Extent, Some(Argument::Slice)) => Term::Entry(Aspect::Size, Root::Parameter(index + 1).into()),
                (Aspect::Extent, Some(Argument::Object { len: Some(len), .. })) => Term::Integer(len.into()),
                (Aspect::Extent, Some(_)) => Term::AtLeastOne,
                (Aspect::Terminated, Some(Argument::Text { .. } | Argument::Default)) => TRUE,
                (
                    Aspect::Presence,
                    Some(
                        Argument::Slice | Argument::Text { nullable: false } | Argument::Object { nullable: false, .. },
                    ),
                ) => TRUE,
                _ => leaf.clone(),
            }
        })
    }

    /// Whether it is a pointer in a field or a static to which nothing ever gives null.
    fn is_set(&self, pointer: &Term, is_trusted: bool) -> bool {
        let (program, nulls) = (&self.evidence.program, &self.evidence.census.nulls);
        match pointer {
            Term::Integer(value) => *value != 0,
            Term::Choice(parts) => parts[1..].iter().all(|arm| self.is_set(arm, is_trusted)),
            Term::Binary(Operator::Or, _, parts) => parts.iter().any(|part| self.is_set(part, is_trusted)),
            Term::Entry(Aspect::Presence, place) | Term::Loaded(_, place) => place.slot().is_some_and(|slot| {
                let is_open = matches!(slot, Slot::Member(id) if program[id].is_public && program[id].is_settable);
                let is_proven = nulls.set.contains(&slot) && !nulls.possible.contains(&slot);
                let is_tracked = place.is_several()
                    || matches!(slot, Slot::Static(_))
                    || matches!(slot, Slot::Member(id) if program[id].is_pointer);
                is_tracked && !is_open && !nulls.seen.contains(&slot) && (is_proven || is_trusted)
            }),
            _ => false,
        }
    }

    /// Whether it is the pointer of a view that nothing on the path has tested.
    fn may_be_empty(&self, pointer: &Term, path: &[Fact]) -> bool {
        let Term::Entry(Aspect::Presence, place) = pointer else { return false };
        let is_tested = path.iter().flat_map(|fact| fact.term.sources()).any(|tested| tested.root == place.root);
        matches!(self.argument(place), Some(Argument::View { .. })) && place.derefs() == 0 && !is_tested
    }

    fn is_moved_from(&self, need: &Need) -> bool {
        let Term::Entry(Aspect::Presence, place) = &need.goal else { return false };
        place.slot().is_some_and(|slot| self.evidence.census.nulls.moved.contains(&slot))
    }

    fn may_be_end(&self, pointer: &Term) -> bool {
        let (Term::Entry(_, place) | Term::Loaded(_, place)) = pointer else { return false };
        place.slot().is_some_and(|slot| self.evidence.census.nulls.ends.contains(&slot))
    }

    fn doubt(&self, need: &Need) -> Verdict {
        Verdict::Doubt(Unread {
            function: self.evidence.program[need.origin].name.clone(),
            deed: Some(need.demand.deed().into()),
        })
    }

    /// Whether safe Rust chooses what is there.
    fn is_chosen(&self, place: &Place) -> bool {
        let is_public = place.members().all(|id| self.evidence.program[id].is_public) && place.derefs() == 0;
        match place.root {
            Root::Parameter(_) => is_public && self.argument(place) != Some(Argument::Default),
            Root::This => is_public && !place.steps.is_empty() && self.conduct.has_public_object,
            _ => false,
        }
    }

    fn verdict(&self, need: &Need) -> Option<Verdict> {
        let is_raw = need.goal.sources().iter().any(|source| self.argument(source) == Some(Argument::Raw));
        let goal = self.as_passed(&need.goal);
        let mut path: Vec<_> =
            need.path.iter().map(|fact| Fact { term: self.as_passed(&fact.term), ..*fact }).collect();
        let origin = || self.evidence.program[need.origin].name.clone();
        if path.is_empty() && matches!(need.demand, Demand::Presence | Demand::Position) && self.may_be_end(&goal) {
            return Some(Verdict::Danger(Danger::Unchecked(origin(), Demand::Position.deed())));
        }
        if path.is_empty() && !self.conduct.has_public_object && self.is_moved_from(need) {
            return Some(Verdict::Danger(Danger::Unchecked(origin(), "uses a pointer that a move leaves null")));
        }
        let is_pointer = need.demand == Demand::Presence && !self.may_be_empty(&goal, &path);
        let is_set = need.demand == Demand::Position || (is_pointer && self.is_set(&goal, false));
        if is_raw || is_set || path.iter().any(|fact| fact.term == FALSE) || follows(&goal, &path) {
            return None;
        }
        if is_pointer && self.is_set(&goal, self.is_trusted) {
            return Some(self.doubt(need));
        }
        let sources = goal.sources();
        let chosen: Vec<_> = sources.iter().filter(|source| self.is_chosen(source)).collect();
        let is_tested = |fact: &Fact, about: &dyn Fn(&Place) -> bool| fact.term.sources().iter().any(about);
        let is_guarded = path.iter().any(|fact| is_tested(fact, &|tested| chosen.iter().any(|it| it.overlaps(tested))));
        // A test that would only have thrown may come after the check, if it is of something else.
        path.retain(|fact| {
            !fact.is_enforced
                || is_tested(fact, &|tested| sources.iter().any(|it| it.overlaps(tested))) && !follows(&fact.term, &[])
                || self.check(&fact.term).is_some() && fact.term.size() < 8
        });
        let condition = path.iter().rev().fold(goal.clone(), |rest, fact| fact.term.clone().negated().or(rest));
        let is_checkable =
            !matches!(need.demand, Demand::Storable | Demand::Terminator | Demand::ActiveMember | Demand::Heir)
                && (goal != FALSE || need.demand != Demand::Bound)
                && condition != FALSE;
        if let Some(check) = self.check(&condition).filter(|_| is_checkable && self.conduct.has_public_object) {
            return Some(Verdict::Check(check));
        }
        let is_seen = match need.demand {
            // No size comes near such a limit.
            Demand::Assertion if goal.has(&|it| matches!(it, Term::Integer(limit) if *limit > i64::MAX.into())) => {
                false
            }
            // What other code has changed meanwhile may be just what makes it true.
            Demand::Assertion => {
                (!chosen.is_empty() && !goal.has(&|it| matches!(it, Term::Loaded(..)))) || condition == FALSE
            }
            Demand::Bound | Demand::Divisor => {
                let is_number = |source: &&&Place| {
                    goal.has(&|it| {
                        matches!(it, Term::Entry(Aspect::Number, _) | Term::Opaque(..)) && it.sources().contains(source)
                    })
                };
                // How far a C string goes is not its caller's choice.
                let is_text = |source: &Place| matches!(self.argument(source), Some(Argument::Text { .. }));
                let is_slice = |source: &Place| self.argument(source) == Some(Argument::Length);
                chosen.iter().any(|it| (is_number(&it) && !is_text(it)) || is_slice(it))
                    && !is_guarded
                    && !need.is_vetted
            }
            Demand::Terminator => {
                sources.iter().any(|it| self.argument(it) == Some(Argument::Slice) && it.steps.is_empty())
            }
            Demand::ActiveMember => {
                let is_tag = |tested: &Place| {
                    sources.iter().any(|it| it.root == tested.root)
                        && !(self.is_chosen(tested) && tested.members().next().is_some())
                };
                !need.is_vetted
                    && !need.path.iter().any(|fact| is_tested(fact, &is_tag) || fact.term.sources().is_empty())
            }
            Demand::Heir => need.path.is_empty() && chosen.iter().any(|it| matches!(it.root, Root::Parameter(_))),
            Demand::Item | Demand::Presence | Demand::Position | Demand::Quotient | Demand::Storable => false,
        };
        Some(if is_seen { Verdict::Danger(Danger::Unchecked(origin(), need.demand.deed())) } else { self.doubt(need) })
    }
}
