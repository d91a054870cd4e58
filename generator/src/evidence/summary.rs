//! What one routine does, in terms of what it is given. A call applies it to the caller's own memory.

use std::collections::{BTreeMap, BTreeSet};

use super::allocations::Freeing;
use super::memory::Cell;
use super::place::{Place, Places, Root};
use super::proof::Fact;
use super::term::Term;
use crate::model::code::{MemberId, RoutineId, StaticId};

#[derive(Clone, Default, PartialEq)]
pub(super) struct Summary {
    pub ambient: Ambient,
    /// What it has written by the time that it returns.
    pub cells: Vec<(Place, Cell)>,
    /// Anything below these may have changed, in code that is not read.
    pub stale: Places,
    pub writes: BTreeMap<Place, Write>,
    pub frees: Places,
    /// How it frees its object and its arguments.
    pub freeings: BTreeSet<Freeing>,
    /// The pointers among its object's fields that it frees whenever they are set.
    pub always_frees: BTreeSet<MemberId>,
    /// Pairs of containers, of which it changes the first while it walks over the second.
    pub apart: BTreeSet<(Place, Place)>,
    /// It tests whether two of the objects that it is given are one.
    pub compares_objects: bool,
    /// Pairs of pointers that it takes for the two ends of one range.
    pub ranges: BTreeSet<(Place, Place)>,
    /// The parts of objects that it has in hand while it calls back.
    pub calls_back_inside: Places,
    /// The `std::function`s that it calls.
    pub running: Places,
    pub has_lambda: bool,
    pub needs: Vec<Need>,
    pub ensures: Vec<Fact>,
    pub never_returns: bool,
    /// The default of each parameter, where that is a constant.
    pub defaults: BTreeMap<usize, i128>,
}

/// What does not depend on its arguments.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Ambient {
    pub doubt: Option<Doubt>,
    pub fault: Option<Fault>,
    /// Some of what it does is not known at all.
    pub is_opaque: bool,
    pub statics: BTreeMap<StaticId, Access>,
    /// The statics to which a destructor gives their earlier values back.
    pub restores: BTreeSet<StaticId>,
    /// What its destructors need. They are judged without their objects.
    pub later: Vec<Need>,
    pub calls_back: bool,
    pub runs_hidden: bool,
    pub locks: bool,
    pub throws: bool,
}

/// Why a routine is not known to be safe.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Doubt {
    pub origin: RoutineId,
    /// What it does. `None` if its body is hidden.
    pub what: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fault {
    pub origin: RoutineId,
    pub deed: &'static str,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Access {
    pub writes: bool,
    /// With no lock held, or not always the same one.
    pub is_bare: bool,
    /// The static that is, or that has, the lock.
    pub guard: Option<StaticId>,
    pub reads_through_pointer: bool,
    pub writes_through_pointer: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Write {
    /// It may free memory that the object owns.
    pub reshapes: bool,
    pub is_bare: bool,
}

/// A condition without which it has undefined behaviour.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Need {
    pub demand: Demand,
    pub goal: Term,
    /// The goal matters only if all these hold.
    pub path: Vec<Fact>,
    /// Hidden code has seen the goal's arguments first, and may have checked them.
    pub is_vetted: bool,
    pub origin: RoutineId,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Demand {
    Bound,
    Item,
    Presence,
    /// A standard iterator is not one that was stored as an end.
    Position,
    Divisor,
    /// The least number is not divided by -1.
    Quotient,
    Assertion,
    Terminator,
    /// A pointer that it stores is to an object, or to a whole string.
    Storable,
    ActiveMember,
    /// An object is of the class that it is cast to.
    Heir,
}

impl Demand {
    /// What a routine with such a need does.
    pub fn deed(self) -> &'static str {
        match self {
            Self::Bound => "uses an index or a length that may be out of range",
            Self::Item => "uses an item of a container that may be empty",
            Self::Presence => "uses a pointer or an optional that may be null",
            Self::Position => "reads at a position that may be past the end",
            Self::Heir => "casts an object to a derived class that it may not be of",
            Self::Divisor => "divides by a number that may be zero",
            Self::Quotient => "may divide the least number by -1",
            Self::Assertion => "may end the process",
            Self::Terminator => "reads text that may have no NUL at its end",
            Self::Storable => "stores a pointer that may be to no whole object or string",
            Self::ActiveMember => "reads a member of a union that may hold another",
        }
    }
}

impl Summary {
    /// The fields of its own object that it writes to.
    pub fn fields_set(&self) -> BTreeSet<MemberId> {
        self.writes.keys().filter(|it| it.root == Root::This).filter_map(|it| it.members().next()).collect()
    }

    /// Whether a caller's memory and needs come out the same. Numbers that nothing is known of do not count.
    pub fn has_same_effects(&self, other: &Self) -> bool {
        let pointers = |summary: &'_ Self| -> BTreeSet<_> {
            let cells = summary.cells.iter();
            cells
                .flat_map(|(at, cell)| {
                    cell.value.points.iter().map(|to| (at.root.kind(), to.root.kind(), to.derefs().min(1)))
                })
                .collect()
        };
        let roots = |places: &mut dyn Iterator<Item = &Place>| {
            places.map(|it| it.prefix(it.steps.len().min(1))).collect::<Places>()
        };
        self.never_returns == other.never_returns
            && self.needs.is_empty() == other.needs.is_empty()
            && roots(&mut self.writes.keys().chain(&self.stale)) == roots(&mut other.writes.keys().chain(&other.stale))
            && roots(&mut self.frees.iter()) == roots(&mut other.frees.iter())
            && pointers(self) == pointers(other)
    }
}

impl Ambient {
    /// With what a callee has that it lacks, if there is any.
    pub fn with_news(&self, callee: &Self, has_arguments: bool) -> Option<Self> {
        let is_new =
            |(id, access): &(&StaticId, &Access)| self.statics.get(id).is_none_or(|own| access.writes && !own.writes);
        let is_opaque = self.is_opaque || (callee.is_opaque && has_arguments);
        let has_news = (self.doubt.is_none() && callee.doubt.is_some())
            || (self.fault.is_none() && callee.fault.is_some())
            || is_opaque != self.is_opaque
            || (callee.runs_hidden && !self.runs_hidden)
            || (callee.calls_back && !self.calls_back)
            || callee.statics.iter().any(|it| is_new(&it));
        has_news.then(|| {
            let doubt = self.doubt.clone().or_else(|| callee.doubt.clone());
            let mut ambient =
                Self { doubt, is_opaque, calls_back: self.calls_back || callee.calls_back, ..self.clone() };
            ambient.fault = self.fault.or(callee.fault);
            ambient.runs_hidden |= callee.runs_hidden;
            for (id, access) in callee.statics.iter().filter(is_new) {
                ambient.statics.entry(*id).or_default().add(*access);
            }
            ambient
        })
    }
}

impl Access {
    pub fn add(&mut self, other: Self) {
        self.writes |= other.writes;
        self.is_bare |= other.is_bare || self.guard.zip(other.guard).is_some_and(|(a, b)| a != b);
        self.guard = self.guard.or(other.guard);
        self.reads_through_pointer |= other.reads_through_pointer;
        self.writes_through_pointer |= other.writes_through_pointer;
    }
}
