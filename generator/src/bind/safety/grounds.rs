//! Whether a call is safe, by its body and by the preset's word, and what its shim must do for that.

use super::Facts;
use super::invocation::Invocation;
use super::purposes::Purpose;
use super::sources::{Origin, name_of};
use crate::api::{Danger, Grounds, Hazard, Unread};
use crate::bind::rules::Ruled;
use crate::bind::types::{Form, Site, Types, Usage};
use crate::evidence::{Argument, Check, Conduct, Verdict};
use crate::model::code::Special;
use crate::model::{Access, ClassId, Function, Style, Type};

#[derive(Default)]
pub(crate) struct Judgement {
    pub hazards: Vec<Hazard>,
    pub grounds: Grounds,
    pub checks: Vec<Check>,
    /// The shim holds the lock for statics.
    pub locks: bool,
    /// The shared objects that it uses while it calls back.
    pub occupies: Vec<Origin>,
    /// Those of which it may free a part, so that no call further up may be using them.
    pub needs_vacant: Vec<Origin>,
}

/// What has been found so far.
#[derive(Default)]
struct Findings {
    dangers: Vec<Danger>,
    doubt: Option<Unread>,
    checks: Vec<Check>,
    /// What another thread may be using with no lock.
    contests: Option<String>,
    /// Code that is not known may run meanwhile, so no lock may be held.
    is_open: bool,
    locks: bool,
}

impl Findings {
    fn doubt(&mut self, unread: Option<&Unread>) {
        self.doubt = self.doubt.take().or_else(|| unread.cloned());
    }

    fn add(&mut self, conduct: &Conduct) {
        self.dangers.extend(conduct.dangers.iter().cloned());
        self.doubt(conduct.doubt.as_ref());
        self.contests = self.contests.take().or_else(|| conduct.contests.clone());
        self.is_open |= conduct.runs_other_code;
    }

    fn weigh(&mut self, verdict: Verdict) {
        match verdict {
            Verdict::Check(check) if self.checks.contains(&check) => {}
            Verdict::Check(check) => self.checks.push(check),
            Verdict::Danger(danger) => self.dangers.push(danger),
            Verdict::Doubt(unread) => self.doubt(Some(&unread)),
        }
    }

    fn conclude(mut self, is_trusted: bool) -> Judgement {
        let locks = (self.locks || self.contests.is_some()) && !self.is_open;
        self.dangers.extend(self.contests.filter(|_| self.is_open).map(Danger::Races));
        let mut hazards: Vec<_> = self.dangers.into_iter().map(Hazard::Seen).collect();
        hazards.dedup();
        hazards.extend(self.doubt.clone().filter(|_| !is_trusted).map(Hazard::Unknown));
        Judgement {
            hazards,
            grounds: self.doubt.map_or(Grounds::Body, Grounds::Trust),
            checks: self.checks,
            locks,
            ..Judgement::default()
        }
    }
}

impl Facts<'_> {
    fn is_trusted(&self, call: &Invocation) -> bool {
        let mut classes = call.site.class.into_iter().chain(call.function.decl.scope.class());
        call.rules.is_trusted || classes.any(|id| self.types.rules[id].is_trusted)
    }

    /// `is_readable` says whether a check can read an argument before the call does.
    pub fn judge(&self, call: &Invocation, is_readable: impl Fn(usize) -> bool) -> Judgement {
        if let Some(reason) = call.rules.safe {
            return Judgement { grounds: Grounds::Rule(reason.to_owned()), ..Judgement::default() };
        }
        let mut findings = Findings::default();
        match call.conduct {
            Some(conduct) => self.add_body(call, conduct, &is_readable, &mut findings),
            None if matches!(call.site.usage, Usage::Getter | Usage::Aggregate) => {}
            None => {
                let function = self.model.qualified(&call.function.decl, Style::Family);
                (findings.doubt, findings.is_open) = (Some(Unread { function, deed: None }), true);
            }
        }
        self.add_conversions(call, &mut findings);
        findings.checks.splice(..0, self.context_checks(call));
        for (origin, id) in self.objects(call).filter(|(_, id)| self.contested.contains(id)) {
            findings.locks = true;
            if call.conduct.is_some_and(|conduct| conduct.changes.contains(&origin)) {
                findings.contests = Some(self.model.class_name(id, Style::Family));
            }
        }
        let (occupies, needs_vacant) = self.reentrancy(call);
        Judgement { occupies, needs_vacant, ..findings.conclude(self.is_trusted(call)) }
    }

    /// For the copy or the default constructor that a trait runs.
    pub fn judge_special(&self, id: ClassId, special: Special) -> Judgement {
        let (mut findings, is_trusted) = (Findings::default(), self.types.rules[id].is_trusted);
        self.add_special(id, special, is_trusted, &mut findings);
        // A trait makes no check, so the constructor is offered by name.
        let (source, conduct) = ([Argument::Value { is_readable: true }], self.bodies.special(id, special));
        for verdict in conduct.into_iter().flat_map(|it| self.bodies.evidence.verdicts(it, &source, is_trusted)) {
            if let Verdict::Check(_) = verdict {
                let class = self.model.class_name(id, Style::Family);
                findings.dangers.push(Danger::Unchecked(class, "has a precondition when it is copied"));
            }
        }
        findings.locks = self.contested.contains(&id);
        let mut judgement = findings.conclude(is_trusted);
        if special == Special::Copy {
            judgement.hazards.extend(self.types.rules.copy_hazard(id));
        }
        judgement
    }

    /// For what copies values of this type, and runs no other code.
    pub fn judge_copy(&self, ty: &Type, class: Option<ClassId>, is_trusted: bool) -> Judgement {
        let mut findings =
            Findings { locks: class.is_some_and(|id| self.contested.contains(&id)), ..Findings::default() };
        let is_trusted = is_trusted || class.is_some_and(|id| self.types.rules[id].is_trusted);
        for owned in self.owned_in(ty).into_iter().filter(|owned| !owned.is_shared) {
            self.add_special(owned.class, Special::Assign, is_trusted, &mut findings);
            findings
                .dangers
                .extend(self.bodies.is_moved_badly(owned.class).then(|| Danger::CopiedBadly("value".into())));
        }
        findings.conclude(is_trusted)
    }

    /// For walking from `begin()` to `end()`. That keeps the iterator in range, so what its operators need is met.
    pub fn judge_walk(&self, id: ClassId) -> Judgement {
        let (mut findings, is_trusted) = (Findings::default(), self.types.rules[id].is_trusted);
        let methods = |id| self.model.lineage(id).into_iter().flat_map(|class| &self.model[class].methods);
        let is_const = |it: &&Function| it.method().is_some_and(|method| method.is_const) && it.parameters.is_empty();
        let ends: Vec<_> =
            methods(id).filter(is_const).filter(|it| ["begin", "end"].contains(&&*it.decl.name)).collect();
        // The standard library's iterators have no bodies here, and need none.
        let iterators = ends.iter().filter_map(|end| end.result.class());
        let iterators = iterators.filter(|&id| !self.model[id].is_standard_iterator()).flat_map(methods);
        let steps = iterators.filter(|it| matches!(it.operator(), Some("*" | "++" | "!=" | "==")));
        let (evidence, mut verdicts) = (self.bodies.evidence, Vec::new());
        for (function, is_end) in ends.iter().map(|&it| (it, true)).chain(steps.map(|it| (it, false))) {
            let name = self.model.qualified(&function.decl, Style::Family);
            let Some(conduct) = evidence.of_function(function) else {
                findings.doubt(Some(&Unread { function: name, deed: None }));
                continue;
            };
            findings.add(conduct);
            if is_end {
                verdicts.extend(evidence.verdicts(conduct, &[], is_trusted));
            } else if conduct.needs_bound() {
                verdicts.push(Verdict::Doubt(Unread { function: name, deed: Some("may go beyond its range".into()) }));
            }
        }
        let named = |name: &str| evidence.of_function(ends.iter().find(|it| it.decl.name == name)?);
        verdicts
            .extend(named("begin").zip(named("end")).and_then(|(begin, end)| evidence.verdict_on_range(begin, end)));
        verdicts.into_iter().for_each(|verdict| findings.weigh(verdict));
        // Rust's code runs between the steps, so no lock can cover them.
        findings.is_open = true;
        findings.conclude(is_trusted)
    }

    /// What to check before a method that takes no arguments and lends its result. `None` unless that makes it safe.
    pub fn checks_of_safe(&self, method: &Ruled) -> Option<Vec<Check>> {
        let call = self.invocation(method, 0, Site::of(&method.function)).ok()?;
        let judgement = self.judge(&call, |_| false);
        let is_borrowed = self.borrows(&call).is_ok_and(|it| it.lending.life.is_some() && it.hazards.is_empty());
        let is_safe = judgement.hazards.is_empty() && method.rules.hazard.is_none() && !judgement.locks;
        (is_safe && is_borrowed).then_some(judgement.checks)
    }

    /// Whether Rust may copy an object where it cannot say `unsafe`.
    pub fn can_clone(&self, id: ClassId) -> bool {
        self.shape(id).copyable && self.judge_special(id, Special::Copy).hazards.is_empty()
    }

    fn add_special(&self, id: ClassId, special: Special, is_trusted: bool, findings: &mut Findings) {
        let traits = self.model[id].traits();
        let is_trivial = match special {
            Special::Destroy => traits.trivially_destructible,
            Special::Default => traits.trivially_constructible,
            Special::Copy | Special::Move | Special::Assign | Special::MoveAssign => traits.trivially_copyable,
        };
        // The word on the class covers its own members, wherever they run.
        let is_excused = self.types.rules[id].is_trusted && !is_trusted;
        let is_trusted = is_trusted || is_excused;
        let Some(conduct) = self.bodies.special(id, special).filter(|_| !is_trivial) else {
            let unread = Unread { function: self.model.class_name(id, Style::Family), deed: None };
            return findings.doubt((!is_trivial && !is_excused).then_some(&unread));
        };
        let doubt = findings.doubt.clone();
        findings.add(conduct);
        for verdict in self.bodies.evidence.verdicts(conduct, &[Argument::Value { is_readable: false }], is_trusted) {
            if let Verdict::Doubt(unread) = verdict {
                findings.doubt(Some(&unread));
            }
        }
        if is_excused {
            findings.doubt = doubt;
        }
    }

    fn add_body(
        &self,
        call: &Invocation,
        conduct: &Conduct,
        is_readable: &dyn Fn(usize) -> bool,
        findings: &mut Findings,
    ) {
        findings.add(conduct);
        let count = call.function.parameters.len();
        let arguments: Vec<_> = (0..count).map(|index| argument(self.types, call, index, is_readable(index))).collect();
        let is_checked = !self.conditions(call).is_empty();
        for verdict in self.bodies.evidence.verdicts(conduct, &arguments, self.is_trusted(call)) {
            match verdict {
                // A condition that is checked already is taken to be the one that it needs.
                Verdict::Danger(Danger::Unchecked(function, deed)) if is_checked => {
                    findings.doubt(Some(&Unread { function, deed: Some(deed.into()) }));
                }
                verdict => findings.weigh(verdict),
            }
        }
        let is_shared = |origin| self.objects(call).any(|(own, id)| own == origin && self.shape(id).is_shared());
        // What it has tested or is walking in one shared object may change through the other, if the two are one.
        let is_all_read = !conduct.is_opaque && !conduct.compares_objects && call.function.operator() != Some("=");
        let is_related = |a, b| self.model.lineage(a).contains(&b) || self.model.lineage(b).contains(&a);
        for (changed, class) in self.objects(call).filter(|it| is_shared(it.0) && conduct.reshapes.contains(&it.0)) {
            for (other, _) in self.objects(call).filter(|&(own, id)| own != changed && is_related(class, id)) {
                if is_all_read || conduct.apart.contains(&(changed, other)) {
                    findings.weigh(Verdict::Check(Check::apart(changed.min(other), changed.max(other))));
                }
            }
        }
        let is_given_up = |origin: Origin| match origin {
            Origin::Object => call.function.is_constructor(),
            Origin::Parameter(index) => {
                call.purposes.get(index).is_none_or(|it| *it == Purpose::Owning) || arguments[index] == Argument::Raw
            }
        };
        let name = |origin| name_of(origin, call.function);
        findings
            .dangers
            .extend(conduct.frees.iter().filter(|it| !is_given_up(**it)).map(|it| Danger::Frees(name(*it))));
        let adopted = conduct
            .keeps
            .iter()
            .filter(|it| it.is_adopted && !it.is_indirect && !is_given_up(it.kept) && !is_shared(it.kept));
        findings.dangers.extend(adopted.map(|keep| Danger::Adopts(name(keep.kept))));

        if let Some(id) = call.site.class.filter(|_| conduct.leaves_unset && call.function.identity.is_some()) {
            let is_zeroed = self.shape(id).is_inline()
                || (self.is_zeroed(id) && call.result == Type::Class(id) && call.site.usage == Usage::Call);
            let is_shown =
                self.model[id].fields.iter().any(|it| it.access == Access::Public && it.ty.scalar().is_some());
            findings.dangers.extend((!is_zeroed && is_shown).then_some(Danger::Indeterminate));
            let function = self.model.qualified(&call.function.decl, Style::Family);
            findings.doubt(
                (!is_zeroed).then_some(&Unread { function, deed: Some("leaves a field without a value".into()) }),
            );
        }
    }

    /// The shim copies what is passed by value, and Rust destroys what it gets.
    fn add_conversions(&self, call: &Invocation, findings: &mut Findings) {
        let is_trusted = self.is_trusted(call);
        let passed = call.function.parameters.iter().enumerate().take(call.purposes.len());
        for (index, parameter) in passed.filter(|(_, it)| it.ty.pointee().is_none_or(|to| !self.types.is_plain(to))) {
            for owned in self.owned_in(&parameter.ty).into_iter().filter(|owned| !owned.is_shared) {
                let is_behind_pointer = self.types.form(parameter.ty.decayed()).pointee().is_some();
                findings
                    .dangers
                    .extend(self.dangers_after_move(owned.class).into_iter().filter(|_| !is_behind_pointer));
                if self.shape(owned.class).copyable && !is_behind_pointer {
                    self.add_special(owned.class, Special::Copy, is_trusted, findings);
                } else if self.bodies.is_moved_badly(owned.class) && !is_behind_pointer {
                    findings.dangers.push(Danger::CopiedBadly(name_of(Origin::Parameter(index), call.function)));
                }
            }
        }
        for owned in call.yields.iter().flat_map(|ty| self.owned_in(ty)) {
            let (id, doubt) = (owned.class, findings.doubt.clone());
            let mut later = Findings { doubt, ..Findings::default() };
            if self.shape(id).ownable {
                self.add_special(id, Special::Destroy, is_trusted, &mut later);
            }
            // The owner takes the lock for itself.
            findings
                .dangers
                .extend(later.dangers.into_iter().chain(later.contests.filter(|_| later.is_open).map(Danger::Races)));
            findings.doubt = later.doubt;
            findings.dangers.extend((self.is_guard(id) && self.shape(id).view).then_some(Danger::BorrowingGuard));
            if call.is_getter() && self.shape(id).copyable && !owned.is_shared {
                self.add_special(id, Special::Copy, is_trusted, findings);
            }
        }
    }

    /// The shim moves an argument from Rust's object, and then destroys that.
    fn dangers_after_move(&self, id: ClassId) -> Vec<Danger> {
        let destructor = self.bodies.special(id, Special::Destroy);
        let verdicts = destructor.into_iter().flat_map(|it| self.bodies.evidence.verdicts(it, &[], true));
        verdicts.filter_map(|verdict| if let Verdict::Danger(danger) = verdict { Some(danger) } else { None }).collect()
    }

    /// The objects that a call is given by reference, with their classes.
    fn objects<'c>(&'c self, call: &'c Invocation) -> impl Iterator<Item = (Origin, ClassId)> + 'c {
        let object = call.function.method().and(call.site.class).map(|id| (Origin::Object, id));
        let parameters = call.function.parameters.iter().enumerate().take(call.purposes.len());
        let referred = parameters
            .filter(|(at, it)| matches!(it.ty, Type::Reference(_)) || call.purposes[*at] == Purpose::Reference);
        object.into_iter().chain(
            referred.filter_map(|(at, it)| Some((Origin::Parameter(at), self.types.plain_class(it.ty.pointee()?)?))),
        )
    }

    /// A callback can reach a shared object while a method is walking over its parts.
    ///
    /// ```cpp
    /// void emit() { for (auto& listener : listeners) listener(); }  // a listener may call `on`, which adds one
    /// ```
    fn reentrancy(&self, call: &Invocation) -> (Vec<Origin>, Vec<Origin>) {
        let Some(conduct) = call.conduct else { return Default::default() };
        // What a const method changes is as good as shared.
        let is_aliased =
            |id: ClassId| self.shape(id).is_shared() || self.bodies.evidence.has_unsteady_field(&self.model[id], None);
        let is_exposed = |id: ClassId| {
            let methods = self.model.lineage(id).into_iter().flat_map(|class| &self.model[class].methods);
            let mut conducts = methods.filter_map(|method| self.bodies.evidence.of_function(method));
            conducts.any(|it| it.calls_back_inside.contains(&Origin::Object))
        };
        let shared = || self.objects(call).filter(|&(_, id)| is_aliased(id));
        let occupies = shared().filter(|(origin, _)| conduct.calls_back_inside.contains(origin));
        let needs_vacant = shared().filter(|&(origin, id)| conduct.reshapes.contains(&origin) && is_exposed(id));
        (occupies.map(|it| it.0).collect(), needs_vacant.map(|it| it.0).collect())
    }

    /// Whether its destructor gives a static its earlier value back, so that objects must be destroyed in order.
    pub fn is_guard(&self, id: ClassId) -> bool {
        self.types.rules[id].is_guard
            || self.bodies.special(id, Special::Destroy).is_some_and(|destructor| destructor.restores)
    }

    /// Whether Rust's owners must hold the lock for statics while they destroy an object.
    pub fn locks_to_destroy(&self, id: ClassId) -> bool {
        self.bodies.special(id, Special::Destroy).is_some_and(|it| it.contests.is_some() && !it.runs_other_code)
    }

    /// Whether an object is made in zeroed memory, for a constructor may leave a field unset.
    pub fn is_zeroed(&self, id: ClassId) -> bool {
        let mut methods = self.model.lineage(id).into_iter().flat_map(|class| &self.model[class].methods);
        self.model[id].traits().plain_new
            && self.bodies.leaves_unset(id)
            && !methods
                .any(|it| it.decl.name.starts_with("operator new") || it.decl.name.starts_with("operator delete"))
    }
}

fn argument(types: &Types, call: &Invocation, index: usize, is_readable: bool) -> Argument {
    let parameter = &call.function.parameters[index];
    let nullable = parameter.may_be_null();
    match (call.purposes.get(index), parameter.ty.decayed()) {
        (None, _) => Argument::Default,
        (Some(Purpose::Slice), _) => Argument::Slice,
        (Some(Purpose::Length), _) => Argument::Length,
        (Some(Purpose::Several | Purpose::Doubtful | Purpose::Closure | Purpose::RestOfClosure), _) => Argument::Raw,
        (Some(Purpose::MaybeText), _) => Argument::Object { len: None, nullable: true, is_readable },
        (Some(Purpose::Ordinary), ty) if ty.wide_unit().is_some() && !nullable => Argument::Text { nullable },
        (Some(Purpose::Ordinary), ty) if ty.adjusted().is_c_string() => Argument::Text { nullable },
        (Some(Purpose::Ordinary), Type::Array(_, len @ Some(_))) => {
            Argument::Object { len: *len, nullable, is_readable }
        }
        (Some(Purpose::Ordinary), Type::Pointer(_) | Type::Array(..)) => Argument::Raw,
        (Some(Purpose::Ordinary), ty) if types.form(ty).pointee().is_some() => {
            let is_readable = is_readable && ty.class().is_none();
            Argument::Object { len: None, nullable, is_readable }
        }
        (Some(Purpose::Ordinary), ty @ Type::Class(_)) if matches!(types.form(ty), Form::List { .. }) => {
            Argument::View { is_readable }
        }
        (Some(Purpose::Ordinary), _) => Argument::Value { is_readable },
        (Some(Purpose::Reference | Purpose::Out { .. } | Purpose::Owning | Purpose::Keeps | Purpose::Allocates), _) => {
            Argument::Object { len: None, nullable, is_readable }
        }
    }
}
