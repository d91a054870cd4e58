//! Reads, writes and frees, and what each of them adds to the summary.

use super::machine::Machine;
use super::memory::Value;
use super::place::{Place, Places, Root, Step, one};
use super::summary::{Access, Demand, Write};
use super::term::{FALSE, Term};
use crate::model::code::{Family, Kind, Passed, Role, Sort};

impl Machine<'_> {
    /// A write to a constant is far more likely a path that never runs than one that does.
    pub fn is_constant(&self, place: &Place) -> bool {
        matches!(place.root, Root::Static(id) if self.program[id].is_const)
            && place.steps.first().is_none_or(|step| !step.is_pointer())
            && !place.members().any(|id| self.program[id].is_mutable)
    }

    pub fn note_access(&mut self, place: &Place, writes: bool, is_bare: bool) {
        match place.root {
            Root::Static(_) if self.is_initialising => {}
            Root::Static(id) if self.program[id].name.starts_with("std::") => {}
            Root::Static(_) if writes && self.is_constant(place) => {
                self.doubt("may write to a constant, or through a pointer in one");
            }
            Root::Static(id) => {
                let is_through = place.derefs() > 0;
                let guard = if is_bare { self.state.locks_for(writes).find_map(|lock| lock.guard) } else { Some(id) };
                self.summary.ambient.statics.entry(id).or_default().add(Access {
                    writes,
                    is_bare: guard.is_none(),
                    guard,
                    reads_through_pointer: is_through,
                    writes_through_pointer: is_through && writes,
                });
            }
            Root::Gone => match self.dangling {
                Some(deed) => self.fault(deed),
                None => self.doubt("uses a pointer to what may be gone"),
            },
            Root::Literal if writes => self.doubt("may write to a constant"),
            _ => {}
        }
    }

    pub fn note_write(&mut self, places: &Places, write: Write) {
        for place in places {
            self.note_access(place, true, write.is_bare);
            let is_set_up = self.is_initialising && matches!(place.root, Root::Static(_));
            if place.root.is_outer() && !is_set_up && !self.is_constant(place) {
                let known = self.summary.writes.entry(place.clone()).or_default();
                known.reshapes |= write.reshapes;
                known.is_bare |= write.is_bare && self.state.locks_for(true).next().is_none();
            }
        }
    }

    /// A container is changed, so what pointed into it is gone.
    pub fn reshape(&mut self, places: &Places, is_bare: bool) {
        self.note_write(places, Write { reshapes: true, is_bare });
        places.iter().for_each(|place| self.note_walked(place));
        let is_inside = |target: &Place| {
            places.iter().any(|it| !it.is_several() && target.below(it).is_some_and(|rest| rest == [Step::Items]))
        };
        if self.invalidate(|holder| matches!(holder.root, Root::Local(_)), is_inside) {
            self.dangling.get_or_insert("uses a pointer into a container that it has changed");
        }
    }

    pub fn free(&mut self, places: &Places) {
        for place in places.iter().filter(|place| !matches!(place.root, Root::New(..))) {
            self.note_access(place, true, true);
            self.note_freed(place);
            match place.root {
                _ if self.is_constant(place) => {}
                Root::This | Root::Parameter(_) | Root::Static(_) => drop(self.summary.frees.insert(place.clone())),
                _ => self.doubt("frees what it may not own"),
            }
        }
    }

    pub fn load(&mut self, places: &Places, sort: Sort) -> Value {
        for place in places {
            self.note_access(place, false, true);
            let is_any_bytes = sort.is_number() && !place.steps.iter().any(|step| step.is_pointer());
            if place.root.is_outer() && !is_any_bytes && place.members().any(|id| self.program[id].is_variant) {
                let goal = self.opaque(one(place.clone()));
                self.need(Demand::ActiveMember, goal);
            }
        }
        let mut value = self.look(places, sort);
        let is_unset =
            |place: &Place| self.state.cells.get(&place.parent()).is_some_and(|it| it.value.term == Term::Unset);
        if value.term == Term::Unset || places.iter().any(is_unset) {
            self.doubt("reads what may have no value");
            let is_own = |it: &Place| matches!(it.root, Root::Local(_)) && !self.outs.contains(&it.root);
            if sort.is_scalar() && places.iter().all(|it| it.steps.is_empty() && is_own(it)) {
                self.fault("reads a variable that may have no value");
            }
            value.term = self.opaque(Places::new());
        }
        value
    }

    pub fn store(&mut self, places: &Places, value: &Value, sort: Sort) {
        self.note_write(places, Write { reshapes: false, is_bare: true });
        self.record(places, value, sort);
        let is_in_object = |place: &Place| !place.steps.is_empty() || matches!(place.root, Root::Static(_));
        if (sort.is_pointer() || sort.family() == Some(Family::Iterator)) && places.iter().any(is_in_object) {
            self.need(Demand::Storable, FALSE.less(value.extent.clone()));
            if sort.kind == Kind::TextPointer {
                self.need(Demand::Storable, value.terminated.clone());
            }
        }
    }

    /// Puts a value in memory, and notes what it says of the field that gets it.
    pub fn record(&mut self, places: &Places, value: &Value, sort: Sort) {
        if sort.is_pointer() || matches!(sort.family(), Some(Family::Unique | Family::Shared)) {
            places.iter().for_each(|place| self.note_null(place, &value.term));
        }
        if sort.is_pointer() {
            places.iter().for_each(|place| self.note_stored(place, value));
        }
        if (sort.is_pointer() || sort.family() == Some(Family::Iterator)) && value.extent == FALSE && !self.is_muted {
            self.nulls.ends.extend(places.iter().filter_map(Place::slot));
        }
        if places.iter().any(|place| place.root.is_blank()) && value.points.iter().any(|it| it.root.is_outer()) {
            self.doubt("stores a pointer in an object that it does not know");
        }
        self.put(places, value, sort);
    }

    fn note_null(&mut self, place: &Place, term: &Term) {
        let routine = &self.program[self.routine];
        // Nobody sees what is moved from or destroyed. A caller that does, notes it again.
        let is_spent = match place.root {
            Root::Parameter(at) => matches!(routine.parameters[at].1, Passed::Moved | Passed::Value),
            Root::This => matches!(routine.role, Role::Destructor | Role::Method(Passed::Moved)),
            Root::Local(_) => {
                self.state.cells.get(place).is_some_and(|it| it.value.term != Term::Unset) && *term == FALSE
            }
            _ => false,
        };
        if *term == FALSE && matches!(place.root, Root::Parameter(at) if routine.parameters[at].1 == Passed::Moved) {
            self.nulls.moved.extend(place.slot());
        }
        let Some(slot) = place.slot().filter(|_| !is_spent && !self.is_muted) else { return };
        let mut arms = vec![term];
        while let Some(arm) = arms.pop() {
            let set = match arm {
                _ if self.holds(term) => &mut self.nulls.set,
                Term::Choice(parts) => {
                    arms.extend(&parts[1..]);
                    continue;
                }
                Term::Integer(1..) => &mut self.nulls.set,
                Term::Entry(_, from) | Term::Loaded(_, from) if from.slot() == Some(slot) => continue,
                Term::Entry(_, Place { root: Root::Parameter(at), .. })
                    if self.summary.defaults.get(at) == Some(&0) =>
                {
                    &mut self.nulls.seen
                }
                // Rust passes no null, and a caller in C++ notes its own argument.
                Term::Entry(_, Place { root: Root::Parameter(_), steps }) if steps.is_empty() => &mut self.nulls.set,
                &FALSE | Term::Unset => &mut self.nulls.seen,
                _ => &mut self.nulls.possible,
            };
            set.insert(slot);
        }
    }
}
