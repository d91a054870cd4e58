//! Calls: a callee's summary, put in the caller's terms.

use std::collections::BTreeMap;
use std::mem::replace;

use super::expressions::NOTHING;
use super::machine::Machine;
use super::memory::{State, Value};
use super::place::{Place, Places, Root, Step, all_then, limited, one};
use super::proof::Fact;
use super::summary::{Demand, Need, Summary, Write};
use super::term::{Aspect, Term};
use crate::model::Scalar;
use crate::model::code::{Body, Call, Callee, Family, Kind, Operator, Passed, RoutineId, Sort};

/// A callee's new objects are told apart up to this number.
const MOST_NEW: usize = 4;
/// Of more overriders, only what does not depend on the arguments counts.
const MOST_OVERRIDERS: usize = 12;

/// An argument: where it is, and how it is passed.
pub(super) type Given = (Places, Sort, Passed);

/// What a callee's names stand for at one call.
#[derive(Default)]
struct Bindings {
    object: Places,
    arguments: Vec<Places>,
    result: Places,
    places: BTreeMap<Place, Places>,
    terms: BTreeMap<u32, Term>,
    new: BTreeMap<u32, u32>,
}

impl Machine<'_> {
    pub fn call(&mut self, call: &Call) -> Value {
        let operands = call.object.iter().chain(&call.arguments);
        let given: Vec<Given> = operands.map(|it| (self.eval(&it.address).points, it.sort, it.passed)).collect();
        let into = self.eval(&call.into).points;
        if self.state.is_dead {
            return NOTHING;
        }
        let (object, arguments) = given.split_at(usize::from(call.object.is_some()));
        match &call.callee {
            Callee::Direct(id) => self.apply(*id, object.first(), arguments, &into),
            Callee::Virtual(id) => self.dispatch(*id, self.analysis.may_be_overridden(*id), &given, &into, call.result),
            Callee::Standard(name) => self.standard(name, object.first(), arguments, &into, call.result),
            Callee::Indirect => self.call_closure(&given, &into, call.result),
        }
        NOTHING
    }

    /// The method of any class that has been read may run, or Rust's if it `is_open`.
    pub fn dispatch(&mut self, id: RoutineId, is_open: bool, given: &[Given], into: &Places, result: Sort) {
        let mut targets = self.analysis.targets(id);
        if is_open {
            self.call_back(given.iter().flat_map(|it| &it.0));
        }
        if self.analysis.may_have_hidden_overrider(id) {
            self.doubt_in(id, "is virtual, and hidden code may override it");
            (self.summary.ambient.is_opaque, self.summary.ambient.runs_hidden) = (true, true);
        }
        if targets.len() > MOST_OVERRIDERS {
            targets.drain(..).for_each(|target| self.add_ambient(&self.analysis.summary_for(target, false).ambient));
            self.unknown("calls a virtual method that has too many overriders to follow");
        }
        if targets == [id] {
            return self.apply(id, given.first(), &given[1..], into);
        }
        let start = self.state.clone();
        let mut ends = Vec::new();
        for target in targets.iter().map(Some).chain((is_open || targets.is_empty()).then_some(None)) {
            self.state = start.clone();
            let is_picked = self.opaque(Places::new());
            self.assume(is_picked, false);
            match target {
                Some(&target) => self.apply(target, given.first(), &given[1..], into),
                None => self.unread_call(given, into, result),
            }
            ends.push(replace(&mut self.state, State::dead()));
        }
        self.join(ends);
        self.state.facts.truncate(start.facts.len());
    }

    pub fn eventually(&mut self, callee: &Callee) -> Value {
        let targets = match callee {
            Callee::Direct(id) => vec![*id],
            Callee::Virtual(id) => self.analysis.targets(*id),
            Callee::Standard(_) | Callee::Indirect => Vec::new(),
        };
        let (throws, is_opaque) = (self.summary.ambient.throws, self.summary.ambient.is_opaque);
        for &target in &targets {
            let summary = self.analysis.summary_for(target, false);
            self.add_ambient(&summary.ambient);
            summary.needs.iter().for_each(|need| self.add_later(need));
            if summary.never_returns && self.program[target].noreturn && targets.len() == 1 {
                self.abort();
            }
        }
        // It gets none of this routine's arguments.
        self.summary.ambient.is_opaque = is_opaque;
        self.summary.ambient.throws = throws;
        NOTHING
    }

    /// Whatever it does to its arguments, it keeps none: it is Rust's, or its own body answers for that.
    pub fn call_closure(&mut self, given: &[Given], into: &Places, result: Sort) {
        let (function, sort, _) = &given[0];
        let closure = self.load(function, *sort);
        if sort.is_pointer() {
            self.need(Demand::Presence, closure.term);
        }
        if sort.kind != Kind::Object {
            // A `std::function` keeps its Rust closure alive for the call, so only a container around it matters.
            self.call_back(
                given[0].0.iter().filter(|it| it.is_several()).chain(given[1..].iter().flat_map(|it| &it.0)),
            );
        }
        if sort.family().is_some() {
            self.summary.running.extend(function.iter().filter(|it| it.root.is_outer()).cloned());
            self.may_throw();
        }
        let captures = if sort.is_pointer() { Places::new() } else { closure.points };
        self.spoil(&captures);
        for (places, ..) in given[1..].iter().filter(|it| it.2 == Passed::Mutable) {
            self.note_write(places, Write { reshapes: true, is_bare: true });
        }
        self.unread_call(&given[1..], into, result);
        self.spoil_everything(false);
        if result.points {
            let mut value = self.look(into, result);
            value.points.extend(all_then(&captures, Step::Items).into_iter().filter(|it| it.root.is_outer()));
            self.put(into, &value, result);
        }
    }

    /// Rust code runs, while these and the routine's own pointers lead into other objects.
    fn call_back<'p>(&mut self, given: impl Iterator<Item = &'p Place>) {
        self.summary.ambient.calls_back = true;
        let locals = self.state.cells.iter().filter(|(at, _)| matches!(at.root, Root::Local(_)));
        let held = locals.flat_map(|(_, cell)| &cell.value.points).cloned().chain(given.cloned());
        // What an item points to is no part of the container.
        let is_inside = |place: &Place| {
            let own = place.steps.rsplit(|&step| step == Step::Deref || step == Step::Count).next().unwrap_or_default();
            let is_part = own.len() == place.steps.len() || own.iter().any(|step| matches!(step, Step::Field(_)));
            place.root.is_outer() && is_part && own.iter().any(|&step| step == Step::Items || step == Step::Sole)
        };
        self.summary
            .calls_back_inside
            .extend(held.filter(is_inside).map(|place| Place::from(place.root).then(Step::Items)));
    }

    /// What any function may do with its arguments, as far as numbers go.
    pub fn unread_call(&mut self, given: &[Given], into: &Places, result: Sort) {
        let mut sources = Places::new();
        for (places, sort, passed) in given {
            let value = self.look(places, *sort);
            sources.extend(if sort.is_scalar() { value.term.sources() } else { places.clone() });
            if matches!(passed, Passed::Mutable | Passed::Moved) {
                self.spoil(places);
            }
            if sort.kind == Kind::Pointer {
                self.spoil(&value.points);
            }
        }
        sources.retain(|place| place.root.is_outer());
        self.state.vetted.extend(sources.iter().cloned());
        if result.kind != Kind::Void {
            let term = if result.kind == Kind::Reference { Term::Integer(1) } else { self.opaque(sources) };
            let points = if result.is_number() { Places::new() } else { one(Root::Hidden) };
            self.put(into, &Value { term, ..Value::address(points) }, result);
        }
    }

    fn apply(&mut self, id: RoutineId, object: Option<&Given>, arguments: &[Given], into: &Places) {
        let summary = self.analysis.summary(id);
        let mut bindings = Bindings {
            object: object.map(|it| it.0.clone()).unwrap_or_default(),
            arguments: arguments.iter().map(|it| it.0.clone()).collect(),
            result: into.clone(),
            ..Bindings::default()
        };
        self.add_ambient(&summary.ambient);
        let is_hidden = matches!(self.program[id].body, Body::Hidden);
        for (places, sort, _) in object.into_iter().chain(arguments) {
            let value = self.look(places, if sort.is_scalar() { *sort } else { Sort::default() });
            for place in places.iter().chain(&value.points).filter(|_| !is_hidden) {
                self.note_access(place, false, !summary.ambient.locks);
            }
            if summary.ambient.is_opaque {
                self.state
                    .vetted
                    .extend(places.iter().filter(|it| it.root.is_outer()).cloned().chain(value.term.sources()));
            }
        }
        for need in &summary.needs {
            let (goal, path) = (self.term(&mut bindings, &need.goal), self.facts(&mut bindings, &need.path));
            self.add_need(Need { goal, path, ..need.clone() });
        }
        self.take_effects(&mut bindings, &summary);
    }

    fn take_effects(&mut self, bindings: &mut Bindings, summary: &Summary) {
        // Every name stands for what was there before the call, so all are looked up before any is changed.
        let ensures = self.facts(bindings, &summary.ensures);
        let stale: Places = summary.stale.iter().flat_map(|it| self.places(bindings, it)).collect();
        let frees: Places = summary.frees.iter().flat_map(|it| self.places(bindings, it)).collect();
        let freeings: Vec<_> = summary.freeings.iter().map(|it| (self.places(bindings, &it.place), it)).collect();
        let writes: Vec<_> = summary.writes.iter().map(|(at, write)| (self.places(bindings, at), *write)).collect();
        let cells: Vec<_> = summary
            .cells
            .iter()
            .map(|(at, it)| (self.places(bindings, at), self.value(bindings, &it.value), it.sort))
            .collect();
        for (first, last) in &summary.ranges {
            let [first, last] = [first, last].map(|end| Value::address(self.places(bindings, end)));
            self.compare_pointers(Operator::Less, &first, &last);
        }

        let running: Places = summary.running.iter().flat_map(|it| self.places(bindings, it)).collect();
        self.summary.running.extend(running.into_iter().filter(|it| it.root.is_outer()));
        for (changed, walked) in &summary.apart {
            let [changed, walked] = [changed, walked].map(|it| self.places(bindings, it).pop_first());
            changed.zip(walked).into_iter().for_each(|(changed, walked)| self.need_apart(changed, walked));
        }
        if summary.ambient.calls_back {
            let inside: Places = summary.calls_back_inside.iter().flat_map(|it| self.places(bindings, it)).collect();
            self.call_back(inside.iter().chain(&bindings.object).chain(bindings.arguments.iter().flatten()));
        }
        let always_freed = self.summary.always_frees.clone();
        self.free(&frees);
        self.summary.always_frees.retain(|id| always_freed.contains(id) || summary.always_frees.contains(id));
        for (places, write) in writes {
            if write.reshapes { self.reshape(&places, write.is_bare) } else { self.note_write(&places, write) }
        }
        self.spoil(&stale);
        for (places, value, sort) in cells {
            self.outs.extend(places.iter().map(|place| place.root));
            self.record(&places, &value, sort);
        }
        for (places, freeing) in freeings {
            self.note_freeing(&places, freeing.deletion, freeing.is_now);
        }
        ensures.into_iter().for_each(|fact| self.assume(fact.term, true));
        if summary.never_returns {
            self.state = State::dead();
        }
    }

    fn facts(&mut self, bindings: &mut Bindings, facts: &[Fact]) -> Vec<Fact> {
        facts.iter().map(|fact| Fact { term: self.term(bindings, &fact.term), ..*fact }).collect()
    }

    fn value(&mut self, bindings: &mut Bindings, value: &Value) -> Value {
        Value {
            term: self.term(bindings, &value.term),
            extent: self.term(bindings, &value.extent),
            terminated: self.term(bindings, &value.terminated),
            points: limited(value.points.iter().flat_map(|place| self.places(bindings, place)).collect()),
        }
    }

    fn term(&mut self, bindings: &mut Bindings, term: &Term) -> Term {
        let replaced = term.replaced(&mut |leaf| match leaf {
            Term::Entry(aspect, place) => {
                let places = self.places(bindings, place);
                self.aspect(&places, *aspect)
            }
            Term::Loaded(id, _) | Term::Opaque(id, _) if bindings.terms.contains_key(id) => bindings.terms[id].clone(),
            Term::Loaded(id, place) => {
                let at = self.places(bindings, place).pop_first().filter(|at| at.slot() == place.slot());
                let detached = || Place { root: Root::Hidden, steps: place.steps.clone() };
                let term = Term::Loaded(self.fresh(), at.unwrap_or_else(detached));
                bindings.terms.entry(*id).or_insert(term).clone()
            }
            Term::Opaque(id, sources) => {
                let mut own = Places::new();
                for place in sources.iter().flat_map(|place| self.places(bindings, place)).collect::<Places>() {
                    match self.state.cells.get(&place) {
                        Some(cell) if !place.root.is_outer() => own.extend(cell.value.term.sources()),
                        _ => own.extend(place.root.is_outer().then_some(place)),
                    }
                }
                let term = self.opaque(own);
                bindings.terms.entry(*id).or_insert(term).clone()
            }
            _ => leaf.clone(),
        });
        self.small(replaced)
    }

    fn aspect(&mut self, places: &Places, aspect: Aspect) -> Term {
        let sort = match aspect {
            Aspect::Number => Sort::number(Scalar::Long),
            Aspect::Size => Sort { kind: Kind::Standard(Family::Vector), ..Sort::default() },
            Aspect::Presence | Aspect::Extent | Aspect::Terminated => Sort { kind: Kind::Pointer, ..Sort::default() },
        };
        let state = std::mem::take(&mut self.state);
        let values: Vec<_> = places.iter().map(|place| self.peek(&state, place, sort)).collect();
        self.state = state;
        let value = values.into_iter().reduce(|a, b| self.either(&a, &b));
        match (aspect, value) {
            (_, None) => self.opaque(Places::new()),
            (Aspect::Extent, Some(value)) => value.extent,
            (Aspect::Terminated, Some(value)) => value.terminated,
            (_, Some(value)) => value.term,
        }
    }

    fn places(&mut self, bindings: &mut Bindings, place: &Place) -> Places {
        if let Some(known) = bindings.places.get(place) {
            return known.clone();
        }
        let Some(&step) = place.steps.last() else { return self.root(bindings, place.root) };
        let holder = place.parent();
        let found = match step {
            _ if matches!(place.root, Root::New(..)) && holder.steps.is_empty() => {
                all_then(&self.places(bindings, &holder), step)
            }
            Step::Deref | Step::Sole | Step::Count => {
                // Any pointer in an object, or else the one that is there.
                let (holder, sort) = match (holder.steps.last(), step) {
                    (Some(Step::Items), Step::Deref) => (holder.parent(), Sort::ANY),
                    (_, Step::Deref) => (holder, Sort::POINTER),
                    (_, Step::Sole) => (holder, Sort { kind: Kind::Standard(Family::Unique), ..Sort::default() }),
                    _ => (holder, Sort { kind: Kind::Standard(Family::Shared), points: false, counts: true }),
                };
                let holders = self.places(bindings, &holder);
                self.look(&holders, sort).points
            }
            Step::Field(_) | Step::Items | Step::Object => all_then(&self.places(bindings, &holder), step),
        };
        bindings.places.insert(place.clone(), found.clone());
        found
    }

    fn root(&mut self, bindings: &mut Bindings, root: Root) -> Places {
        match root {
            Root::This => bindings.object.clone(),
            Root::Parameter(index) => bindings.arguments.get(index).cloned().unwrap_or_default(),
            Root::Result => bindings.result.clone(),
            Root::Local(_) => one(Root::Gone),
            Root::New(id, allocation) => {
                let shared = bindings.new.values().next().copied().filter(|_| bindings.new.len() >= MOST_NEW);
                let own = shared.unwrap_or_else(|| self.fresh());
                one(Root::New(*bindings.new.entry(id).or_insert(own), allocation))
            }
            _ => one(root),
        }
    }
}
