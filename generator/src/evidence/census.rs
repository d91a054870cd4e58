//! What all the routines together do with each field and each static.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use super::analysis::Analysis;
use super::machine::Nulls;
use super::place::{Place, Root, Slot};
use super::summary::{Access, Summary};
use crate::model::code::{MemberId, Passed, Program, Role, Routine, RoutineId, StaticId};

#[derive(Default)]
pub(super) struct Census {
    pub nulls: Nulls,
    /// The raw pointers through which something is freed.
    pub owning: BTreeSet<MemberId>,
    /// The fields that change through a const reference.
    pub unsteady: BTreeSet<MemberId>,
    /// Their names, by the identity of their class.
    pub unsteady_names: HashMap<String, HashSet<String>>,
    /// The classes whose own bytes change through a const reference, though nothing in them is `mutable`.
    pub cast_classes: HashSet<String>,
    /// For each method that frees a part of a field: that field, and all that the method sets.
    pub reshapers: BTreeSet<(MemberId, BTreeSet<MemberId>)>,
    /// The fields that a method may give a lambda with captures.
    pub lambdas: BTreeSet<MemberId>,
    /// Pairs of fields that a method points to one new object.
    pub aliases: BTreeSet<(MemberId, MemberId)>,
    pub changed: BTreeSet<StaticId>,
    /// Those that are changed, and used with no lock, and that all threads share.
    pub contested: BTreeSet<StaticId>,
    /// Those of them that no lock can cover, and whose few writers are `unsafe` so that their many readers are not.
    pub frozen: BTreeSet<StaticId>,
    /// The places in statics at which something is replaced or freed.
    pub reshaped: BTreeSet<Place>,
    /// The places in statics that results point to.
    pub lent: BTreeSet<Place>,
    /// The statics that point to objects which Rust may drop.
    pub dangling: BTreeSet<StaticId>,
    /// Those of them that guards set and restore. Guards are destroyed in order, so these can be read.
    pub guarded: BTreeSet<StaticId>,
}

/// Whether a routine is given this as const.
pub(super) fn is_const_in(routine: &Routine, root: Root) -> bool {
    match root {
        Root::This => routine.role == Role::Method(Passed::Const),
        Root::Parameter(at) => routine.parameters[at].1 == Passed::Const,
        _ => false,
    }
}

/// A function that runs other code can hold no lock. Either it is `unsafe`, or all that write what it reads are.
fn frozen(roots: &[(RoutineId, Rc<Summary>)]) -> BTreeSet<StaticId> {
    let mut gains = HashMap::<StaticId, isize>::new();
    for Summary { ambient, .. } in roots.iter().map(|(_, summary)| &**summary) {
        for (id, access) in &ambient.statics {
            *gains.entry(*id).or_default() += match (access.writes, ambient.calls_back || ambient.runs_hidden) {
                (false, true) => 1,
                (true, false) => -1,
                (false, false) | (true, true) => 0,
            };
        }
    }
    gains.into_iter().filter(|(_, gain)| *gain > 0).map(|(id, _)| id).collect()
}

impl Census {
    /// `roots` are the routines that Rust may call.
    pub fn take(analysis: Analysis, roots: &[(RoutineId, Rc<Summary>)]) -> Self {
        let program = analysis.program;
        let (all, nulls) = analysis.finish();
        let mut census = Self { nulls, ..Self::default() };
        for freed in all.iter().flat_map(|summary| &summary.frees) {
            let pointer = freed.last_pointer();
            census
                .owning
                .extend(pointer.and_then(|it| if let Slot::Member(id) = it.slot()? { Some(id) } else { None }));
        }
        let mut accesses = HashMap::<StaticId, Access>::new();
        for (id, summary) in roots {
            census.add_changes(program, &program[*id], summary);
            census.add_statics(program, &program[*id], summary);
            census.add_fields(&program[*id], summary);
            summary.ambient.statics.iter().for_each(|(id, access)| accesses.entry(*id).or_default().add(*access));
        }
        let is_contested = |id: &StaticId| accesses[id].is_bare && !program[*id].thread_local;
        census.contested = census.changed.iter().copied().filter(is_contested).collect();
        census.frozen = frozen(roots).intersection(&census.contested).copied().collect();
        census
    }

    fn add_changes(&mut self, program: &Program, routine: &Routine, summary: &Summary) {
        for place in summary.writes.keys().chain(&summary.frees).filter(|place| is_const_in(routine, place.root)) {
            let Some(id) = place.members().next_back() else { continue };
            self.unsteady.insert(id);
            self.unsteady_names.entry(program[id].class.clone()).or_default().insert(program[id].name.clone());
            if !place.steps.iter().any(|step| step.is_pointer()) && !place.members().any(|id| program[id].is_mutable) {
                self.cast_classes.extend(place.members().map(|id| program[id].class.clone()));
            }
        }
    }

    fn add_fields(&mut self, routine: &Routine, summary: &Summary) {
        if let Role::Method(_) = routine.role {
            let reshaped = summary.writes.iter().filter(|(_, write)| write.reshapes);
            self.reshapers.extend(reshaped.filter_map(|(place, _)| Some((place.own_field()?, summary.fields_set()))));
        }
        self.lambdas.extend(summary.fields_set().into_iter().filter(|_| summary.has_lambda));
        let made = summary.cells.iter().filter(|(_, cell)| cell.sort.is_pointer()).flat_map(|(place, cell)| {
            let new = cell.value.points.iter().filter(|it| matches!(it.root, Root::New(..)));
            new.filter_map(|it| Some((place.own_field()?, it.root)))
        });
        for (field, object) in made.clone() {
            self.aliases.extend(made.clone().filter(|it| it.1 == object && it.0 != field).map(|it| (field, it.0)));
        }
    }

    fn add_statics(&mut self, program: &Program, routine: &Routine, summary: &Summary) {
        let is_static = |place: &&Place| matches!(place.root, Root::Static(_));
        self.changed.extend(summary.ambient.statics.iter().filter(|(_, access)| access.writes).map(|(id, _)| *id));
        let reshaped = summary.writes.iter().filter(|(_, write)| write.reshapes).map(|(place, _)| place);
        self.reshaped.extend(reshaped.filter(is_static).cloned());
        if routine.role == Role::Destructor {
            self.guarded.extend(summary.ambient.restores.iter().filter(|&&id| program[id].thread_local));
        }
        for (place, cell) in &summary.cells {
            match place.root {
                Root::Result => self.lent.extend(cell.value.points.iter().filter(is_static).cloned()),
                Root::Static(id)
                    if cell
                        .value
                        .points
                        .iter()
                        .any(|it| it.root == Root::This && it.derefs() == 0 && !it.is_owner()) =>
                {
                    self.dangling.insert(id);
                }
                _ => {}
            }
        }
    }
}
