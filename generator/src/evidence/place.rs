//! Names for memory, by the path from something that a function is given.

use std::collections::BTreeSet;

use crate::model::code::{Allocation, MemberId, StaticId};

/// A longer path is cut short, and then stands for all that is below it.
const MOST_STEPS: usize = 8;
const MOST_PLACES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Root {
    This,
    /// The argument itself, or what it refers to if the parameter is a reference.
    Parameter(usize),
    Static(StaticId),
    Result,
    Local(u32),
    New(u32, Allocation),
    /// It lasts for ever and never changes.
    Literal,
    /// A lambda's argument, or a caught exception.
    Given,
    /// It comes from code that is not read.
    Hidden,
    /// It may have been freed.
    Gone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Step {
    Field(MemberId),
    /// To some part: an item of an array or a container, say.
    Items,
    /// Through a pointer that owns nothing, as it was when the function began.
    Deref,
    /// To what a `unique_ptr` holds. Its object is one step further, so an owner is told from a mere pointer.
    Sole,
    /// The same for a counted pointer.
    Count,
    Object,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub root: Root,
    pub steps: Vec<Step>,
}

pub(crate) type Places = BTreeSet<Place>;

/// A field or a static, wherever its object is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slot {
    Member(MemberId),
    Static(StaticId),
}

impl Root {
    /// The same for every new object.
    pub fn kind(self) -> Self {
        if let Self::New(..) = self { Self::New(0, Allocation::default()) } else { self }
    }

    /// Whether what it holds is unknown, so that no path below it says more.
    pub fn is_blank(self) -> bool {
        matches!(self, Self::Literal | Self::Given | Self::Hidden | Self::Gone)
    }

    /// Whether the caller can see what is done to it.
    pub fn is_outer(self) -> bool {
        matches!(self, Self::This | Self::Parameter(_) | Self::Static(_) | Self::Given)
    }
}

impl Step {
    pub fn is_owner(self) -> bool {
        matches!(self, Self::Sole | Self::Count)
    }

    /// Whether it leads out of an object's own bytes and containers.
    pub fn is_pointer(self) -> bool {
        self == Self::Deref || self.is_owner()
    }
}

impl From<Root> for Place {
    fn from(root: Root) -> Self {
        Self { root, steps: Vec::new() }
    }
}

impl Place {
    pub fn then(&self, step: Step) -> Self {
        let mut place = self.clone();
        if self.root.is_blank() || (step == Step::Items && self.steps.last() == Some(&step)) {
            return place;
        }
        if place.steps.len() >= MOST_STEPS {
            let left = place.steps.split_off(MOST_STEPS - 4);
            place.steps.extend(left.contains(&Step::Deref).then_some(Step::Deref));
            place.steps.push(Step::Items);
        }
        place.steps.push(step);
        place
    }

    /// It may stand for several objects, so a write to it leaves the old value too.
    pub fn is_several(&self) -> bool {
        self.root.is_blank() || self.steps.contains(&Step::Items)
    }

    pub fn is_owner(&self) -> bool {
        self.steps.last().is_some_and(|step| step.is_owner())
    }

    /// How it was made, if it is a new object, or an item of one.
    pub fn allocation(&self) -> Option<Allocation> {
        match (self.root, &self.steps[..]) {
            (Root::New(_, allocation), [Step::Sole, Step::Object] | [Step::Sole, Step::Object, Step::Items]) => {
                Some(allocation)
            }
            _ => None,
        }
    }

    pub fn derefs(&self) -> usize {
        self.steps.iter().filter(|&&step| step == Step::Deref).count()
    }

    /// The steps from `outer` to it.
    pub fn below(&self, outer: &Self) -> Option<&[Step]> {
        self.steps.strip_prefix(&outer.steps[..]).filter(|_| self.root == outer.root)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.below(other).or(other.below(self)).is_some()
    }

    /// The first `count` steps.
    pub fn prefix(&self, count: usize) -> Self {
        Self { root: self.root, steps: self.steps[..count].to_vec() }
    }

    /// The last pointer that owns nothing on the way to it.
    pub fn last_pointer(&self) -> Option<Self> {
        self.steps.iter().rposition(|&step| step == Step::Deref).map(|at| self.prefix(at))
    }

    pub fn parent(&self) -> Self {
        self.prefix(self.steps.len().saturating_sub(1))
    }

    pub fn members(&self) -> impl DoubleEndedIterator<Item = MemberId> {
        self.steps.iter().filter_map(|step| if let Step::Field(id) = step { Some(*id) } else { None })
    }

    /// The field of the routine's own object that it is.
    pub fn own_field(&self) -> Option<MemberId> {
        if let (Root::This, &[Step::Field(id)]) = (self.root, &self.steps[..]) { Some(id) } else { None }
    }

    /// The field or static that it is, or is an item of.
    pub(super) fn slot(&self) -> Option<Slot> {
        match (self.steps.iter().rfind(|&&step| step != Step::Items), self.root) {
            (Some(Step::Field(id)), _) => Some(Slot::Member(*id)),
            (None, Root::Static(id)) => Some(Slot::Static(id)),
            _ => None,
        }
    }
}

pub(super) fn one(place: impl Into<Place>) -> Places {
    Places::from([place.into()])
}

pub(super) fn all_then(places: &Places, step: Step) -> Places {
    places.iter().map(|place| place.then(step)).collect()
}

/// Of too many places, only the roots are kept.
pub(super) fn limited(places: Places) -> Places {
    if places.len() <= MOST_PLACES {
        return places;
    }
    let coarse = |place: Place| {
        let within = Place::from(place.root).then(Step::Items);
        let within = if place.derefs() > 0 { within.then(Step::Deref).then(Step::Items) } else { within };
        place.steps.last().filter(|step| step.is_owner()).map_or(within.clone(), |&owner| within.then(owner))
    };
    places.into_iter().map(coarse).collect()
}
