//! Whether memory is freed in the way that it was made, and only once.
//!
//! A new object's place says how it was made. What reaches a field is freed by another routine, so a [`Ledger`] of
//! all the routines matches those.

use std::collections::{BTreeMap, BTreeSet};

use super::analysis::reachable;
use super::machine::Machine;
use super::memory::Value;
use super::place::{Place, Places, Root, Slot, Step};
use super::term::Term;
use crate::model::code::{Allocation, RoutineId};

pub(super) const MISMATCH: &str = "has memory freed in another way, or as another class, than it was made";
pub(super) const POSSIBLE_MISMATCH: &str = "may have memory freed in another way than it was made";

/// One way in which a routine frees what it is given.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Freeing {
    pub place: Place,
    pub deletion: Allocation,
    /// Otherwise a smart pointer frees it later.
    pub is_now: bool,
}

#[derive(Default)]
pub(super) struct Ledger {
    /// What each raw pointer is given, and by which routine.
    stored: BTreeSet<(Slot, Allocation, RoutineId)>,
    /// The pointers that each one is copied to.
    copies: BTreeMap<Slot, BTreeSet<Slot>>,
    deletions: BTreeMap<Slot, BTreeSet<Allocation>>,
}

impl Ledger {
    /// The routines that store what may be freed wrongly, each with whether no way of freeing it is right.
    pub fn mismatches(&self) -> impl Iterator<Item = (RoutineId, bool)> {
        self.stored.iter().filter_map(|&(slot, allocation, routine)| {
            let slots = reachable(slot, |slot| self.copies.get(&slot).into_iter().flatten().copied());
            let mut deletions = slots.iter().filter_map(|slot| self.deletions.get(slot)).flatten();
            let clashes = |deletion: &Allocation| deletion.clashes(allocation);
            deletions.clone().any(clashes).then(|| (routine, deletions.all(clashes)))
        })
    }
}

/// The field or static whose pointer leads straight to a place.
fn pointer_to(place: &Place) -> Option<Slot> {
    place.last_pointer().filter(|_| place.steps.last() == Some(&Step::Deref))?.slot()
}

impl Machine<'_> {
    /// The object that `new` or its like makes.
    pub fn allocate(&mut self, allocation: Allocation) -> Place {
        Place::from(Root::New(self.fresh(), allocation)).then(Step::Sole).then(Step::Object)
    }

    /// `holder` is a raw pointer.
    pub fn note_stored(&mut self, holder: &Place, value: &Value) {
        let Some(slot) = holder.slot().filter(|_| !self.is_muted) else { return };
        let mut ledger = self.analysis.ledger.borrow_mut();
        for target in &value.points {
            if let Some(allocation) = target.allocation() {
                ledger.stored.insert((slot, allocation, self.routine));
            } else if let Some(source) = pointer_to(target) {
                ledger.copies.entry(source).or_default().insert(slot);
            }
        }
    }

    /// `delete`, or a function that does as much.
    pub fn delete(&mut self, pointer: &Value, deletion: Allocation) {
        self.free(&pointer.points);
        self.inspect_freed(pointer);
        self.note_freeing(&pointer.points, deletion, true);
    }

    /// Judges a pointer that the routine itself deletes, or gives to a smart pointer.
    pub fn inspect_freed(&mut self, pointer: &Value) {
        let is_always = |test: &dyn Fn(&Place) -> bool| !pointer.points.is_empty() && pointer.points.iter().all(test);
        let has_owner = |object: &Place| {
            let owner = object.parent();
            owner.is_owner() && (object.root.is_outer() || self.holders_of(&owner).next().is_some())
        };
        let is_inside = is_always(&|it| it.allocation().is_some() && it.is_several());
        match pointer.extent {
            _ if is_always(&|it| matches!(it.root, Root::Local(_))) => self.fault("frees a local variable"),
            _ if is_always(&has_owner) => self.fault("frees what a smart pointer will free too"),
            Term::Integer(_) if is_inside => self.fault("frees a pointer into the middle of an array"),
            Term::AtLeastOne => {}
            _ if is_inside => self.doubt("frees a pointer that may be into the middle of an array"),
            _ => {}
        }
    }

    /// Where the smart pointers are that have this owner's place for their value.
    fn holders_of<'s>(&'s self, owner: &'s Place) -> impl Iterator<Item = &'s Place> {
        self.state.cells.iter().filter(|(_, cell)| cell.value.points.contains(owner)).map(|(at, _)| at)
    }

    /// The smart pointers that `is_leaving` picks let go of these. An object that no other one has is gone.
    pub fn disown(&mut self, owners: &Places, is_leaving: impl Fn(&Place) -> bool) {
        // Code that is not read may have taken an object, or a count of it.
        if self.summary.ambient.is_opaque {
            return;
        }
        for owner in owners.iter().filter(|it| it.is_owner() && !it.is_several()) {
            // Another count of what the routine was given may be anywhere.
            let may_be_last = owner.steps.last() == Some(&Step::Sole);
            if may_be_last && self.holders_of(owner).all(&is_leaving) {
                self.forget(&owner.then(Step::Object), |holder| !is_leaving(holder));
            }
        }
    }

    /// An object is gone, and what still points into it must not be used.
    fn forget(&mut self, object: &Place, is_holder: impl Fn(&Place) -> bool) {
        let is_outside = |holder: &Place| is_holder(holder) && holder.below(object).is_none();
        let is_part =
            |target: &Place| target.below(object).is_some_and(|rest| !rest.iter().any(|step| step.is_pointer()));
        if self.invalidate(is_outside, is_part) {
            self.dangling.get_or_insert("uses a pointer to what it has freed");
        }
    }

    pub fn note_freeing(&mut self, places: &Places, deletion: Allocation, is_now: bool) {
        let clashes = |place: &Place| place.allocation().is_some_and(|it| it.clashes(deletion));
        if !places.is_empty() && places.iter().all(clashes) {
            self.fault(MISMATCH);
        } else if places.iter().any(clashes) {
            self.doubt(POSSIBLE_MISMATCH);
        }
        for place in places {
            if let Some(slot) = pointer_to(place) {
                self.analysis.ledger.borrow_mut().deletions.entry(slot).or_default().insert(deletion);
            } else if place.root.is_outer() && place.steps.len() <= 1 {
                self.summary.freeings.insert(Freeing { place: place.clone(), deletion, is_now });
            } else if is_now && place.allocation().is_some() {
                self.forget(&place.prefix(2), |_| true);
            }
        }
    }
}
