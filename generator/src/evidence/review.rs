//! Reads a routine's conduct from its summary, and from the census of all the others.

use std::collections::BTreeSet;

use super::census::{Census, is_const_in};
use super::conduct::{Conduct, Gives, Holder, Keep, Party};
use super::faults::COPIES_OWNER;
use super::place::{Place, Places, Root, Slot, Step};
use super::proof::follows;
use super::summary::{Doubt, Summary, Write};
use super::term::{Aspect, FALSE, TRUE, Term};
use crate::api::{Danger, Unread};
use crate::model::code::{Family, Kind, Program, Role, Routine, RoutineId, StaticId};

fn party(root: Root) -> Option<Party> {
    match root {
        Root::This => Some(Party::Object),
        Root::Parameter(index) => Some(Party::Parameter(index)),
        _ => None,
    }
}

fn unread(program: &Program, Doubt { origin, what }: &Doubt) -> Unread {
    Unread { function: program[*origin].name.clone(), deed: what.clone() }
}

/// One routine, with what is known of all the others.
struct Review<'r> {
    program: &'r Program,
    census: &'r Census,
    routine: &'r Routine,
    summary: &'r Summary,
    conduct: Conduct,
}

impl Conduct {
    pub(super) fn new(program: &Program, census: &Census, id: RoutineId, summary: &Summary) -> Self {
        let (routine, ambient) = (&program[id], &summary.ambient);
        let written = |test: fn(&Write) -> bool| {
            let places = summary.writes.iter().filter(move |(_, write)| test(write)).map(|(place, _)| place);
            places.chain(&summary.frees).filter_map(|place| party(place.root)).collect()
        };
        let ends = summary.ranges.iter().flat_map(|(first, last)| [first.root, last.root]);
        let is_position = routine.result.is_pointer() || routine.result.family() == Some(Family::Iterator);
        let position = summary.cells.iter().find(|(place, _)| is_position && *place == Root::Result.into());
        // A lambda's captures go with it, where a Rust closure outlasts its call.
        let running = summary.running.iter().filter(|it| it.members().any(|id| census.lambdas.contains(&id)));
        let conduct = Self {
            doubt: ambient.doubt.as_ref().map(|doubt| unread(program, doubt)),
            is_opaque: ambient.is_opaque,
            dangers: Vec::from_iter(
                ambient.fault.map(|it| Danger::Unchecked(program[it.origin].name.clone(), it.deed)),
            ),
            copies_owner: ambient.fault.is_some_and(|it| it.deed == COPIES_OWNER),
            apart: summary
                .apart
                .iter()
                .filter_map(|(a, b)| party(a.root).zip(party(b.root)))
                .filter(|it| it.0 != it.1)
                .collect(),
            range_ends: ends.filter_map(|root| if let Root::Parameter(at) = root { Some(at) } else { None }).collect(),
            changes: written(|write| write.is_bare),
            reshapes: written(|write| write.reshapes),
            calls_back_inside: summary
                .calls_back_inside
                .iter()
                .chain(running)
                .filter_map(|place| party(place.root))
                .collect(),
            runs_other_code: ambient.calls_back || ambient.runs_hidden,
            restores: !ambient.restores.is_empty(),
            compares_objects: summary.compares_objects,
            position: position.map(|(_, cell)| (id, (*cell.value).clone())),
            needs: summary.needs.clone(),
            later: ambient.later.clone(),
            defaults: summary.defaults.clone(),
            has_public_object: routine.role != Role::Destructor,
            ..Self::default()
        };
        let mut review = Review { program, census, routine, summary, conduct };
        review.stores();
        review.frees();
        review.statics();
        review.result();
        review.conduct
    }
}

impl Review<'_> {
    fn doubt(&mut self, deed: &str) {
        let function = self.routine.name.clone();
        self.conduct.doubt.get_or_insert_with(|| Unread { function, deed: Some(deed.to_owned()) });
    }

    fn danger(&mut self, danger: Danger) {
        if !self.conduct.dangers.contains(&danger) {
            self.conduct.dangers.push(danger);
        }
    }

    fn fault(&mut self, deed: &'static str) {
        self.danger(Danger::Unchecked(self.routine.name.clone(), deed));
    }

    /// What holds a place. A new object is held by whatever points to it.
    fn anchors(&self, place: &Place) -> Places {
        let (mut found, mut pending, mut seen) = (Places::new(), vec![place], BTreeSet::new());
        while let Some(place) = pending.pop() {
            if !matches!(place.root, Root::New(..)) {
                found.insert(place.clone());
            } else if seen.insert(place.root) {
                let holders =
                    self.summary.cells.iter().filter(|(_, it)| it.value.points.iter().any(|it| it.root == place.root));
                pending.extend(holders.map(|(at, _)| at));
            }
        }
        found
    }

    /// How many pointers lie between a party and a place, beyond the one that a pointer parameter is.
    fn depth(&self, place: &Place) -> usize {
        let is_pointer = matches!(place.root, Root::Parameter(at) if self.routine.parameters[at].0.is_pointer());
        place.derefs().saturating_sub(is_pointer.into())
    }

    fn is_owning(&self, pointer: &Place) -> bool {
        matches!(pointer.slot(), Some(Slot::Member(id)) if self.census.owning.contains(&id))
    }

    fn stores(&mut self) {
        for (place, cell) in &self.summary.cells {
            if cell.value.term == Term::Unset {
                match place.root {
                    Root::This if self.routine.role == Role::Constructor => self.conduct.leaves_unset = true,
                    Root::Static(_) => {}
                    _ if (matches!(cell.sort.kind, Kind::Array(_)) || place.is_several())
                        && place.members().all(|id| !self.program[id].is_public) => {}
                    _ => self.doubt("leaves a field without a value"),
                }
            }
            if matches!(place.root, Root::Static(id) if !self.program[id].thread_local) {
                let counted = cell.value.points.iter().filter(|it| it.steps == [Step::Count]);
                self.conduct.publishes.extend(counted.filter_map(|it| party(it.root)));
            }
            for target in cell.value.points.iter().filter(|target| !target.is_owner()) {
                for holder in self.anchors(place) {
                    self.store(&holder, target, place);
                }
            }
        }
        for place in self.summary.writes.keys().filter(|place| is_const_in(self.routine, place.root)) {
            if place.members().next().is_none() && !place.steps.iter().any(|step| step.is_pointer()) {
                self.danger(Danger::ChangesConstant);
            }
        }
    }

    /// `pointer` is in the holder, or in a new object that it holds.
    fn store(&mut self, holder: &Place, target: &Place, pointer: &Place) {
        let Some(kept) = party(target.root) else { return };
        let is_indirect = self.depth(target) > 0;
        if holder.root == target.root {
            self.conduct.refers_to_itself |= kept == Party::Object && !is_indirect;
            if !is_indirect && target.steps.iter().any(|&step| step == Step::Items || step.is_owner()) {
                self.doubt("keeps a pointer into memory that its object may free");
                let (inside, own) = (target.prefix(1).own_field(), holder.members().next());
                let mut reshapers = self.census.reshapers.iter().filter(|(field, _)| Some(*field) == inside);
                let is_public = inside.is_some_and(|field| self.program[field].is_public) && inside != own;
                if is_public || own.is_some_and(|own| reshapers.any(|(_, set)| !set.contains(&own))) {
                    self.fault("keeps a pointer into a field that can change without it");
                }
            }
            return;
        }
        if kept != Party::Object && target.steps.first().is_some_and(|step| step.is_owner()) {
            return self.doubt("keeps a pointer to an object without a count of it");
        }
        let holder = match holder.root {
            Root::Static(_) => Holder::Static,
            Root::Result => Holder::Result,
            Root::This if self.routine.role == Role::Constructor => Holder::Result,
            root => match party(root) {
                Some(party) => Holder::Given(party),
                None => return,
            },
        };
        // What an owner copies from a field that owns nothing, it only borrows.
        let is_borrowed = |it: Place| {
            !it.is_several()
                && !self.is_owning(&it)
                && matches!(it.slot(), Some(Slot::Member(id)) if self.program[id].is_pointer)
        };
        let is_adopted = self.is_owning(pointer) && !target.last_pointer().is_some_and(is_borrowed);
        let keep = Keep { holder, kept, is_indirect, is_adopted };
        if !self.conduct.keeps.contains(&keep) {
            self.conduct.keeps.push(keep);
        }
    }

    fn frees(&mut self) {
        for freed in &self.summary.frees {
            let pointer = freed.last_pointer();
            let (field, set) = (pointer.as_ref().and_then(Place::own_field), self.summary.fields_set());
            let is_left = |(own, other): &(_, _)| Some(*own) == field && !set.contains(other);
            if self.routine.role != Role::Destructor && self.census.aliases.iter().any(is_left) {
                self.danger(Danger::LeavesFreed);
            }
            let is_replaced = |pointer: &Place| self.summary.writes.keys().any(|it| pointer.below(it).is_some());
            match (freed.root, party(freed.root), pointer.filter(|_| self.depth(freed) > 0)) {
                (Root::Static(id), ..) if self.census.lent.iter().any(|lent| lent.overlaps(freed)) => {
                    self.danger(Danger::FreesLent(self.program[id].name.clone()));
                }
                (_, Some(party), None) => drop(self.conduct.frees.insert(party)),
                (Root::This, _, Some(_)) if self.routine.role == Role::Destructor => {
                    self.conduct.frees_field_itself = true
                }
                (_, _, Some(pointer)) if is_replaced(&pointer) && !pointer.is_several() => {}
                (Root::This, _, Some(pointer)) if pointer.derefs() == 0 && !pointer.is_several() => {
                    self.danger(Danger::LeavesFreed);
                }
                _ => self.doubt("frees what something may still point to"),
            }
        }
        let replaced = self.summary.writes.iter().filter(|(_, write)| write.reshapes).map(|(place, _)| place);
        for place in replaced {
            // As in `parent->children.clear()`.
            let is_own_class = |class: &String| Some(class) == self.routine.class.as_ref();
            let holds_it =
                matches!(place.slot(), Some(Slot::Member(id)) if self.program[id].held.iter().any(is_own_class));
            let is_above = place.last_pointer().is_some_and(|it| it.root == Root::This && !self.is_owning(&it));
            if holds_it && is_above && self.routine.role != Role::Destructor {
                self.conduct.frees.insert(Party::Object);
            }
            let is_its_object = |lent: &Place| lent.below(place).is_some_and(|rest| rest.first() == Some(&Step::Sole));
            if let (Root::Static(id), true) = (place.root, self.census.lent.iter().any(is_its_object)) {
                self.danger(Danger::FreesLent(self.program[id].name.clone()));
            }
        }
    }

    fn statics(&mut self) {
        for (id, access) in &self.summary.ambient.statics {
            let name = || self.program[*id].name.clone();
            if self.census.frozen.contains(id) {
                self.conduct.dangers.extend(access.writes.then(|| Danger::Races(name())));
            } else if self.census.contested.contains(id) {
                self.conduct.contests.get_or_insert_with(name);
            }
            let is_readable = self.census.guarded.contains(id) && !access.writes_through_pointer;
            if self.census.dangling.contains(id) && access.reads_through_pointer && !is_readable {
                self.danger(Danger::Dangling(name()));
            }
            let is_reshaped = self.census.reshaped.iter().any(|place| place.root == Root::Static(*id));
            if self.summary.ambient.calls_back && is_reshaped {
                self.doubt("calls back while it uses a static that the callback could change");
            }
        }
    }

    /// Whether what is at a place in a static stays there, and as it is, for ever.
    fn lasts(&self, id: StaticId, place: &Place, is_object: bool) -> bool {
        let is_inside =
            |outer: &Place| place.below(outer).is_some_and(|rest| rest.first().is_some_and(|&it| it != Step::Sole));
        let is_steady =
            if is_object { !self.census.reshaped.iter().any(is_inside) } else { !self.census.changed.contains(&id) };
        // What a pointer in a static was given had to last for ever, unless it was `this`.
        let is_given =
            place.derefs() > 0 && !is_object && !self.summary.cells.iter().any(|(at, _)| at.root == place.root);
        !self.program[id].thread_local
            && !self.census.dangling.contains(&id)
            && (is_steady || (is_given && self.routine.result.is_pointer() && !self.frees_any(id)))
    }

    fn frees_any(&self, id: StaticId) -> bool {
        self.census.reshaped.iter().any(|place| place.root == Root::Static(id))
    }

    fn result(&mut self) {
        let cells = self.summary.cells.iter().filter(|(place, _)| place.root == Root::Result);
        let (result, mut gives) = (self.routine.result, Gives::default());
        for (_, cell) in cells {
            let targets: Places = cell.value.points.iter().filter(|it| !it.is_owner()).cloned().collect();
            let is_global = |it: &Place| matches!(it.root, Root::Static(id) if !self.program[id].thread_local);
            gives.shares_static |= cell.value.points.iter().any(|it| it.is_owner() && is_global(it));
            let is_unheld = |target: &Place| self.anchors(target).iter().all(|it| it.root == Root::Result);
            gives.is_new |=
                result.is_pointer() && targets.iter().any(|it| matches!(it.root, Root::New(..)) && is_unheld(it));
            gives.is_undeletable |= result.is_pointer()
                && targets.iter().filter_map(Place::allocation).any(|it| it.clashes(self.routine.deletion));
            let is_doubtful = |goal: &Term| !follows(goal, &self.summary.ensures) && !is_about_argument(goal);
            if result.is_pointer() && !targets.is_empty() {
                gives.is_position |=
                    is_doubtful(&FALSE.less(cell.value.extent.clone())) && cell.value.terminated != TRUE;
                gives.is_position |=
                    result.kind != Kind::TextPointer && is_doubtful(&FALSE.less(cell.value.extent.clone()));
                if result.kind == Kind::TextPointer && is_doubtful(&cell.value.terminated) {
                    let is_public = |it: &Place| {
                        it.is_several() && it.members().next_back().is_some_and(|id| self.program[id].is_public)
                    };
                    gives.is_position |= cell.value.terminated.has(&|it| *it == FALSE) || targets.iter().any(is_public);
                    if !gives.is_position {
                        self.doubt("gives text that may have no NUL at its end");
                    }
                }
            }
            for target in targets.iter().flat_map(|target| self.anchors(target)).collect::<Places>() {
                gives.is_hidden |= target.root == Root::Hidden;
                gives.is_fleeting |= target.members().any(|id| self.census.unsteady.contains(&id));
                let pointers = (0..target.steps.len()).filter(|&at| target.steps[at] == Step::Deref);
                gives.is_foreign |=
                    pointers.map(|at| target.prefix(at)).any(|it| !it.steps.is_empty() && !self.is_owning(&it));
                if let Root::Static(id) = target.root {
                    gives.is_static |= !self.program[id].thread_local;
                    gives.is_changing |= self.census.changed.contains(&id);
                    gives.is_fleeting |= !self.lasts(id, &target, self.routine.gives_object);
                    if self.census.contested.contains(&id)
                        && !self.census.frozen.contains(&id)
                        && !self.routine.gives_object
                    {
                        self.conduct.contests.get_or_insert_with(|| self.program[id].name.clone());
                    }
                    if self.census.dangling.contains(&id) && !self.census.guarded.contains(&id) && !result.is_pointer()
                    {
                        self.danger(Danger::Dangling(self.program[id].name.clone()));
                    }
                }
            }
        }
        self.conduct.gives = gives;
    }
}

/// A pointer that is passed on is as good as the one that Rust gave.
fn is_about_argument(goal: &Term) -> bool {
    let as_given = goal.replaced(&mut |leaf| match leaf {
        Term::Entry(Aspect::Extent, _) => Term::AtLeastOne,
        Term::Entry(Aspect::Terminated, _) => TRUE,
        _ => leaf.clone(),
    });
    follows(&as_given, &[])
}
