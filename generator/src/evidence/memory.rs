//! What a function knows of memory at one point in its body, and how two such points meet.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::machine::Machine;
use super::place::{Place, Places, Root, Step, limited, one};
use super::proof::{Fact, follows};
use super::term::{Aspect, FALSE, TRUE, Term};
use crate::model::code::{Family, Kind, Sort, StaticId};

/// A larger term is of no use to a proof or a check.
const LARGEST_TERM: usize = 40;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Value {
    /// A number, a container's size, or whether a pointer is set.
    pub term: Term,
    /// What it, or any pointer in it, may point to.
    pub points: Places,
    pub extent: Term,
    pub terminated: Term,
}

#[derive(Clone, PartialEq)]
pub(super) struct Cell {
    pub value: Rc<Value>,
    pub sort: Sort,
    /// Otherwise it is only remembered, so that two reads agree.
    pub is_written: bool,
}

#[derive(Clone, Default)]
pub(super) struct State {
    pub is_dead: bool,
    pub cells: BTreeMap<Place, Cell>,
    pub stale: Places,
    pub facts: Vec<Fact>,
    /// What hidden code has been given.
    pub vetted: Places,
    pub locks: Vec<Held>,
    /// The fields that point to what has been freed.
    pub freed: Places,
}

/// A lock that is held.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Held {
    /// The static that is, or that has, its mutex.
    pub guard: Option<StaticId>,
    /// Other readers may hold it too.
    pub is_shared: bool,
}

impl Value {
    /// Null counts as pointing to a whole string, so that only its presence needs a check.
    pub fn number(term: Term) -> Self {
        Self { term, points: Places::new(), extent: Term::AtLeastOne, terminated: TRUE }
    }

    pub fn address(points: Places) -> Self {
        Self { points, ..Self::number(TRUE) }
    }
}

pub(super) fn aspect_of(sort: Sort) -> Aspect {
    use Family::*;
    match sort.kind {
        Kind::Number(_) => Aspect::Number,
        Kind::Standard(Text | TextView | View | Vector | Linked | Map) => Aspect::Size,
        _ => Aspect::Presence,
    }
}

impl State {
    pub fn dead() -> Self {
        Self { is_dead: true, ..Self::default() }
    }

    /// The locks that keep other threads from such an access.
    pub fn locks_for(&self, writes: bool) -> impl Iterator<Item = &Held> {
        self.locks.iter().filter(move |lock| !(writes && lock.is_shared))
    }

    /// The cells at and below a place.
    pub fn below<'s>(&'s self, place: &'s Place) -> impl Iterator<Item = (&'s Place, &'s Cell)> {
        self.cells.range(place..).take_while(|(inner, _)| inner.below(place).is_some())
    }
}

impl Machine<'_> {
    pub fn opaque(&mut self, sources: Places) -> Term {
        Term::Opaque(self.fresh(), Rc::new(limited(sources)))
    }

    pub fn small(&mut self, term: Term) -> Term {
        if term.size() > LARGEST_TERM { self.opaque(term.sources()) } else { term }
    }

    /// Whether it held nothing when the function began.
    fn is_new(&self, root: Root) -> bool {
        matches!(root, Root::Local(_) | Root::New(..) | Root::Result) || (root == Root::This && self.is_constructor())
    }

    /// The number at a place that has no cell.
    fn unwritten(&mut self, state: &State, place: &Place, aspect: Aspect) -> Term {
        let is_stale = (0..=place.steps.len()).any(|count| state.stale.contains(&place.prefix(count)));
        let is_known = !is_stale && !place.is_several() && !self.is_new(place.root);
        let is_argument = matches!(place.root, Root::Parameter(_)) && place.steps.is_empty();
        match aspect {
            // Whoever stores a pointer answers for these.
            Aspect::Extent if !is_argument => Term::AtLeastOne,
            Aspect::Terminated if !is_argument => TRUE,
            _ if is_known => Term::Entry(aspect, place.clone()),
            _ => Term::Loaded(self.fresh(), place.clone()),
        }
    }

    /// What is at one place.
    pub fn peek(&mut self, state: &State, place: &Place, sort: Sort) -> Value {
        let own = state.cells.get(place);
        let mut value = match own {
            Some(cell) if !place.is_several() => (*cell.value).clone(),
            _ => Value {
                term: if sort.kind == Kind::Reference { TRUE } else { self.unwritten(state, place, aspect_of(sort)) },
                points: own.map(|cell| cell.value.points.clone()).unwrap_or_default(),
                extent: self.unwritten(state, place, Aspect::Extent),
                terminated: self.unwritten(state, place, Aspect::Terminated),
            },
        };
        if !sort.points && !sort.counts && sort.family() != Some(Family::Unique) {
            return value;
        }
        let is_single = sort.is_scalar()
            || matches!(
                sort.family(),
                Some(Family::Unique | Family::Shared | Family::TextView | Family::View | Family::Iterator)
            );
        if own.is_none() || place.is_several() || !is_single {
            value.points.extend(self.inherited_points(state, place, sort, is_single));
        }
        if !is_single {
            let inner = state.below(place).filter(|(at, _)| !at.steps[place.steps.len()..].contains(&Step::Deref));
            value.points.extend(inner.flat_map(|(_, cell)| cell.value.points.iter().cloned()));
        }
        value.points = limited(value.points);
        value
    }

    /// What a place held at first, or got as a part of something larger.
    fn inherited_points(&self, state: &State, place: &Place, sort: Sort, is_single: bool) -> Places {
        let step = match sort.family() {
            Some(Family::Unique) => Step::Sole,
            Some(Family::Shared) => Step::Count,
            _ if !sort.points => Step::Count,
            _ => Step::Deref,
        };
        let start = place.steps.iter().rposition(|step| step.is_pointer()).map_or(0, |at| at + 1);
        let outer = (start..place.steps.len()).map(|count| place.prefix(count));
        let outer =
            outer.flat_map(|outer| [outer.then(Step::Items), outer]).filter_map(|outer| state.cells.get(&outer));
        let mut points: Places = outer.flat_map(|cell| cell.value.points.iter().cloned()).collect();
        points.retain(|target| !is_single || target.root.is_blank() || target.is_owner() == step.is_owner());
        if !self.is_new(place.root) {
            points.insert(if is_single { place.then(step) } else { place.then(Step::Items).then(step) });
        }
        points
    }

    /// What is at any of these places now.
    pub fn look(&mut self, places: &Places, sort: Sort) -> Value {
        let state = std::mem::take(&mut self.state);
        let values: Vec<_> = places.iter().map(|place| self.peek(&state, place, sort)).collect();
        self.state = state;
        if let (Some(place), [value]) = (places.first().filter(|it| !it.is_several()), &values[..])
            && matches!(value.term, Term::Loaded(..))
            && !self.state.cells.contains_key(place)
        {
            self.state.cells.insert(place.clone(), Cell { value: Rc::new(value.clone()), sort, is_written: false });
        }
        let joined = values.into_iter().reduce(|a, b| self.either(&a, &b));
        joined.unwrap_or_else(|| Value::number(self.opaque(Places::new())))
    }

    /// One of two values, with nothing to say which.
    pub fn either(&mut self, a: &Value, b: &Value) -> Value {
        let condition = self.opaque(Places::new());
        self.choose(&condition, a, b)
    }

    pub fn choose(&mut self, condition: &Term, a: &Value, b: &Value) -> Value {
        let mut term = |a: &Term, b: &Term| self.small(Term::choice(condition.clone(), a.clone(), b.clone()));
        Value {
            term: term(&a.term, &b.term),
            extent: term(&a.extent, &b.extent),
            terminated: term(&a.terminated, &b.terminated),
            points: limited(a.points.union(&b.points).cloned().collect()),
        }
    }

    /// Puts a value in memory, and notes nothing.
    pub fn put(&mut self, places: &Places, value: &Value, sort: Sort) {
        for place in places.iter().filter(|place| !place.root.is_blank()) {
            let is_only = places.len() == 1 && !place.is_several();
            let mut value = value.clone();
            self.state.freed.remove(place);
            if !is_only && (self.state.cells.contains_key(place) || !self.is_new(place.root)) {
                let earlier = self.look(&one(place.clone()), sort);
                value = self.either(&earlier, &value);
            }
            value.term = self.small(value.term);
            self.state.cells.insert(place.clone(), Cell { value: Rc::new(value), sort, is_written: true });
            // An array counts as set once any of it is.
            if place.steps.last() == Some(&Step::Items)
                && self.state.cells.get(&place.parent()).is_some_and(|cell| cell.value.term == Term::Unset)
            {
                self.state.cells.remove(&place.parent());
            }
        }
    }

    /// Anything at or below these places may have another number in it now.
    pub fn spoil(&mut self, places: &Places) {
        for place in places.iter().filter(|place| !place.root.is_blank()) {
            let inner: Vec<_> = self.state.below(place).map(|(at, cell)| (at.clone(), cell.clone())).collect();
            for (at, cell) in inner.into_iter().filter(|(_, cell)| cell.sort.kind != Kind::Reference) {
                let value = Value { term: Term::Loaded(self.fresh(), at.clone()), ..(*cell.value).clone() };
                self.state.cells.insert(at, Cell { value: Rc::new(value), ..cell });
            }
            self.state.stale.insert(place.clone());
        }
    }

    /// Marks the pointers that `is_holder` picks and that lead to what `is_gone` picks. It tells if there was one.
    pub fn invalidate(&mut self, is_holder: impl Fn(&Place) -> bool, is_gone: impl Fn(&Place) -> bool) -> bool {
        let mut has_any = false;
        for (_, cell) in self.state.cells.iter_mut().filter(|(at, _)| is_holder(at)) {
            if cell.value.points.iter().any(&is_gone) {
                Rc::make_mut(&mut cell.value).points.insert(Root::Gone.into());
                has_any = true;
            }
        }
        has_any
    }

    /// Where two paths meet. It also gives the condition under which the first was taken.
    pub fn merge(&mut self, mut a: State, mut b: State) -> (State, Term) {
        if a.is_dead || b.is_dead {
            return if b.is_dead { (a, TRUE) } else { (b, FALSE) };
        }
        let common = a.facts.iter().zip(&b.facts).take_while(|(a, b)| a == b).count();
        let (own, other) = (a.facts.split_off(common), b.facts.split_off(common));
        let all = |facts: &[Fact], with_enforced: bool| {
            facts.iter().filter(|it| with_enforced || !it.is_enforced).fold(TRUE, |all, it| all.and(it.term.clone()))
        };
        let is_split = own.first().zip(other.first()).is_some_and(|(a, b)| a.term == b.term.clone().negated());
        let condition = if is_split { own[0].term.clone() } else { all(&own, true) };
        let condition = if condition == TRUE { self.opaque(Places::new()) } else { self.small(condition) };
        let reached = self.small(all(&own, false).or(all(&other, false)));
        a.facts.extend((reached != TRUE).then_some(Fact { term: reached, is_enforced: false }));
        if own.iter().chain(&other).any(|fact| fact.is_enforced) {
            let term = self.small(all(&own, true).or(all(&other, true)));
            a.facts.extend((term != TRUE).then_some(Fact { term, is_enforced: true }));
        }

        let mut changes = Vec::new();
        for (place, cell) in &a.cells {
            if b.cells.get(place).is_none_or(|other| !Rc::ptr_eq(&other.value, &cell.value)) {
                changes.push((place.clone(), cell.clone()));
            }
        }
        changes.extend(
            b.cells.iter().filter(|(at, _)| !a.cells.contains_key(at)).map(|(at, it)| (at.clone(), it.clone())),
        );
        for (place, cell) in changes {
            let (own, other) = (a.cells.get(&place), b.cells.get(&place));
            let is_written = own.into_iter().chain(other).any(|cell| cell.is_written);
            if (own.is_some() && other.is_some()) || !self.is_new(place.root) {
                let (own, other) = (self.peek(&a, &place, cell.sort), self.peek(&b, &place, cell.sort));
                let value = Rc::new(self.choose(&condition, &own, &other));
                a.cells.insert(place, Cell { value, is_written, ..cell });
            } else {
                a.cells.insert(place, cell);
            }
        }
        a.stale.extend(b.stale);
        a.vetted.extend(b.vetted);
        a.locks.retain(|lock| b.locks.contains(lock));
        a.freed.extend(b.freed);
        (a, condition)
    }

    pub fn holds(&self, goal: &Term) -> bool {
        follows(goal, &self.state.facts)
    }

    pub fn assume(&mut self, term: Term, is_enforced: bool) {
        match self.small(term) {
            FALSE => self.state = State::dead(),
            Term::Integer(_) => {}
            term => self.state.facts.push(Fact { term, is_enforced }),
        }
    }
}
