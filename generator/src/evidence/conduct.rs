//! What a function that Rust calls does, as `bind` asks about it.

use std::collections::{BTreeMap, BTreeSet};

use super::memory::Value;
use super::summary::Need;
use crate::api::{Danger, Unread};
use crate::model::code::RoutineId;

#[derive(Default)]
pub(crate) struct Conduct {
    /// The first thing in it that could not be judged.
    pub doubt: Option<Unread>,
    /// Some of what it does with its arguments is not known, so the lists below may lack something.
    pub is_opaque: bool,
    pub dangers: Vec<Danger>,
    pub keeps: Vec<Keep>,
    /// What it frees, of what it is given.
    pub frees: BTreeSet<Party>,
    /// It is a destructor that frees what a raw pointer among its own fields points to.
    pub frees_field_itself: bool,
    /// It leaves its object with a pointer to that very object.
    pub refers_to_itself: bool,
    /// The parameters that it takes for the ends of one range.
    pub range_ends: BTreeSet<usize>,
    /// Pairs of objects, of which it changes the first while it walks over the second.
    pub apart: BTreeSet<(Party, Party)>,
    /// The parameters to whose objects it gives a static a counted pointer.
    pub publishes: BTreeSet<Party>,
    /// It copies a pointer that both objects will free.
    pub copies_owner: bool,
    /// It tests whether two of the objects that it is given are one.
    pub compares_objects: bool,
    pub gives: Gives,
    /// The name of a static that another thread may be using with no lock.
    pub contests: Option<String>,
    /// What it changes with no lock.
    pub changes: BTreeSet<Party>,
    /// What it may free a part of.
    pub reshapes: BTreeSet<Party>,
    /// What it has pointers into while it calls back.
    pub calls_back_inside: BTreeSet<Party>,
    /// It calls back, waits, or runs code that is not read.
    pub runs_other_code: bool,
    /// It is a constructor that leaves a field without a value.
    pub leaves_unset: bool,
    /// It is a destructor that gives a static its earlier value back.
    pub restores: bool,
    /// Its result, if that is a pointer or a standard iterator.
    pub(super) position: Option<(RoutineId, Value)>,
    pub(super) needs: Vec<Need>,
    pub(super) later: Vec<Need>,
    pub(super) defaults: BTreeMap<usize, i128>,
    pub(super) has_public_object: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Party {
    Object,
    Parameter(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Holder {
    Given(Party),
    Static,
    Result,
}

/// A pointer that outlives the call.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Keep {
    pub holder: Holder,
    pub kept: Party,
    /// It is to what the party points to, and not into the party itself.
    pub is_indirect: bool,
    /// The holder frees it.
    pub is_adopted: bool,
}

/// What a pointer, a reference or a view that it returns leads to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Gives {
    /// A new object, which nothing else owns.
    pub is_new: bool,
    /// One that `delete` on the result would free wrongly.
    pub is_undeletable: bool,
    /// What may be past the end of something, or text with no NUL.
    pub is_position: bool,
    /// What may change or go while it is borrowed.
    pub is_fleeting: bool,
    /// What lies behind a pointer that owns nothing.
    pub is_foreign: bool,
    /// What is in a static that all threads share.
    pub is_static: bool,
    /// A counted pointer to what such a static has too.
    pub shares_static: bool,
    /// Something changes that static.
    pub is_changing: bool,
    /// What comes from code that is not read.
    pub is_hidden: bool,
}
