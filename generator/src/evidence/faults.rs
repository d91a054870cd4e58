//! What a body does wrong, whatever it is given. Unlike a doubt, a fault is not lifted by `trust`.

use super::machine::Machine;
use super::memory::{Cell, State, Value};
use super::place::{Place, Places, Root, Step};
use super::summary::Fault;
use super::term::{Aspect, FALSE, Term};
use crate::model::code::{Family, Passed, Role, Special};

pub(super) const COPIES_OWNER: &str = "copies a pointer that both objects will free";

impl Machine<'_> {
    /// `deed` is what the routine does.
    pub fn fault(&mut self, deed: &'static str) {
        if !self.is_muted && !self.state.is_dead {
            self.summary.ambient.fault.get_or_insert(Fault { origin: self.routine, deed });
        }
    }

    /// ```cpp
    /// delete doc; doc = parse(text);  // if `parse` throws, the destructor deletes `doc` again
    /// ```
    pub fn may_throw(&mut self) {
        self.summary.ambient.throws = true;
        if !self.state.freed.is_empty() && self.program[self.routine].role != Role::Destructor {
            self.fault("may throw while a field points to what it has freed");
        }
    }

    /// Notes the field that still points to a freed place, and whether the routine frees it on every path.
    pub fn note_freed(&mut self, place: &Place) {
        let Some(pointer) = place.last_pointer().filter(|it| it.root == Root::This && !it.is_several()) else { return };
        if pointer.derefs() > 0 {
            return;
        }
        let is_null_test = |term: &Term| !term.has(&|it| it.parts().is_empty() && !is_presence_or_zero(it, &pointer));
        if self.state.facts.iter().all(|fact| is_null_test(&fact.term)) {
            self.summary.always_frees.extend(pointer.members().next_back());
        }
        if self.state.cells.get(&pointer).is_none_or(|cell| !cell.is_written) {
            self.state.freed.insert(pointer);
        }
    }

    /// Judges a pointer that outlives the routine.
    pub fn inspect_kept(&mut self, place: &Place, cell: &Cell) {
        let routine = &self.program[self.routine];
        let dangles = |target: &Place| match target.root {
            Root::Local(_) | Root::Gone => true,
            Root::Parameter(at) => {
                routine.parameters[at].1 == Passed::Value && !target.steps.iter().any(|it| it.is_pointer())
            }
            _ => false,
        };
        let is_single = cell.sort.is_scalar() || matches!(cell.sort.family(), Some(Family::TextView | Family::View));
        if cell.value.points.iter().any(dangles) {
            self.doubt("may leave a pointer to what is gone");
            let is_certain = is_single && !cell.sort.is_number() && cell.value.points.iter().all(dangles);
            if is_certain && place.root == Root::Result {
                self.fault("gives a pointer to what is gone");
            } else if place.root == Root::This && (is_certain || cell.sort.family() == Some(Family::Function)) {
                self.fault("keeps a pointer to what is gone");
            }
        }
    }

    /// ```cpp
    /// Buffer(Buffer&& other) : data(other.data) {}  // and ~Buffer() { delete[] data; }
    /// ```
    pub fn inspect_copy(&mut self, end: &State) {
        let routine = &self.program[self.routine];
        let is_copy = |(place, cell): &(&Place, &Cell)| {
            let source = Place { root: Root::Parameter(0), ..(*place).clone() };
            let is_left = end.cells.get(&source).is_none_or(|it| !it.is_written);
            place.root == Root::This && is_left && cell.value.points.contains(&source.then(Step::Deref))
        };
        let copied: Vec<_> = end.cells.iter().filter(is_copy).filter_map(|it| it.0.members().next_back()).collect();
        let is_whole = routine.parameters.len() == 1 && !self.summary.ambient.is_opaque;
        for member in copied.into_iter().filter(|_| is_whole) {
            let destructor = self.program.by_key.get(&Special::Destroy.key(&self.program[member].class));
            if destructor.is_some_and(|&id| self.analysis.summary_for(id, false).always_frees.contains(&member)) {
                self.fault(COPIES_OWNER);
            }
        }
    }

    /// Notes a container of another object that is being walked while this one changes, in case the two are one.
    pub fn note_walked(&mut self, changed: &Place) {
        let locals = self.state.cells.iter().filter(|(at, _)| matches!(at.root, Root::Local(_)));
        let iterators = locals.filter(|(_, cell)| cell.sort.family() == Some(Family::Iterator));
        let is_twin = |it: &&Place| it.root != changed.root && it.parent().steps == changed.steps && it.is_several();
        let walked: Places =
            iterators.flat_map(|(_, it)| &it.value.points).filter(is_twin).map(Place::parent).collect();
        walked.into_iter().for_each(|walked| self.need_apart(changed.clone(), walked));
    }

    pub fn need_apart(&mut self, changed: Place, walked: Place) {
        if changed == walked && !changed.is_several() && !self.summary.compares_objects {
            self.fault("changes a container while it walks over it");
        } else if changed.root.is_outer() && walked.root.is_outer() && !self.summary.compares_objects {
            self.summary.apart.insert((changed, walked));
        }
    }

    /// A pointer that a standard function gives as null when it finds nothing.
    pub fn may_be_null(&mut self, points: Places) -> Value {
        let term = self.opaque(Places::new());
        self.untested.push(term.clone());
        Value { term, ..Value::address(points) }
    }
}

fn is_presence_or_zero(term: &Term, pointer: &Place) -> bool {
    matches!(term, &FALSE) || matches!(term, Term::Entry(Aspect::Presence, place) if place == pointer)
}
