//! Subclassing from Rust: which virtual methods a trait can override, and the constructors that take it.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::Items;
use super::functions::{Candidate, Offered};
use super::output::Output;
use super::report::{Line, Report};
use super::table::Named;
use crate::api::report::Kind;
use crate::api::{Bound, Call, Callable, Forwarder, Hazard, Note, Override, Parameter, Role, SkipReason, Subclass};
use crate::bind::names::{Ledger, Namer, Overload, Rank, Spelling};
use crate::bind::rules::Ruled;
use crate::bind::types::{Site, Usage, keys};
use crate::model::{Access, ClassId, Dispatch, Function, Model, Style, Type};
use crate::passing::{Overrides, Plain};
use crate::rust::Path;

/// The final overrider of each virtual method that can still be overridden.
fn virtuals(model: &Model, id: ClassId) -> Vec<&Function> {
    let mut lineage = model.lineage(id);
    lineage.sort_by_cached_key(|&class| Reverse(model.ancestors(class).len()));
    let mut seen = HashSet::new();
    let methods = lineage.into_iter().flat_map(|class| &model[class].methods);
    let last = methods.filter(|it| it.dispatch() != Dispatch::Direct && seen.insert(keys::method_identity(model, it)));
    last.filter(|method| method.dispatch() != Dispatch::Final).collect()
}

/// Moves the subclass's constructors, which were named with the class's members, out of those.
pub(super) fn with_constructors(subclass: Subclass, Named { members, functions }: &mut Named) -> Subclass {
    let made = functions.iter().filter(|offered| offered.candidate.site.usage == Usage::Subclass);
    let keys: HashSet<_> = made.flat_map(|offered| &offered.callables).map(|callable| &callable.key).collect();
    let constructors: Vec<_> = members.callables.extract_if(.., |callable| keys.contains(&callable.key)).collect();
    let gate = subclass.gate | constructors.iter().map(|callable| callable.gate).collect();
    Subclass { constructors, gate, ..subclass }
}

impl<'a> Items<'a> {
    /// It has no constructors yet.
    pub(super) fn subclass(&self, id: ClassId, out: &mut Output) -> Option<Subclass> {
        if !self.types.has_shims || !self.model[id].has_members || !self.types.rules[id].is_subclassable {
            return None;
        }
        let subclass = self.define_subclass(id, out);
        let outcome = subclass.as_ref().map(|subclass| subclass.overrides.text()).map_err(Clone::clone);
        out.report.add(self.subclass_line(id), outcome);
        subclass.ok()
    }

    fn subclass_line(&self, id: ClassId) -> Line {
        let cpp = self.model.class_name(id, Style::Prose);
        Line { signature: format!("a subclass of {cpp}"), cpp, kind: Kind::Class }
    }

    fn define_subclass(&self, id: ClassId, out: &mut Output) -> Bound<Subclass> {
        let (ty, paths, gates) = (Type::Class(id), &self.names.paths, &self.types.gates);
        let key = format!("a subclass of {}", self.model.spell(&ty, Style::Key));
        self.types.admitted(&key)?;
        let (module, namer) = (paths.inner_module(id), out.registry.types.of(paths.inner_module(id)));
        let [overrides, base] =
            ["Overrides", "Base"].map(|name| paths.item(module, &namer.invent(&[name.into(), format!("Rust{name}")])));

        let (functions, mut methods): (Vec<_>, Vec<_>) = self.overrides(id, &base)?.into_iter().unzip();
        self.name_overrides(id, &functions, &mut methods, &mut out.registry.ledger);
        let site = Site::new(id, Usage::Call);
        let gate =
            gates.of_class(id) | functions.iter().map(|ruled| gates.of_function(&ruled.function, site)).collect();

        let forwarder = Forwarder {
            name: self.names.forwarder(id),
            base: self.model.code(&ty),
            key,
            methods: Default::default(),
            fields: Default::default(),
        };
        let upcast = Callable::shim(format!("{} as its base", forwarder.key), Call::Argument)
            .taking("object", Rc::new(Plain::address(&forwarder.name)))
            .giving(Rc::new(Plain::address(&forwarder.base)));
        let (cpp, class) = (self.model.prose(&ty), paths.of_class(id).clone());
        let (constructors, protected) = (Vec::new(), Vec::new());
        let mut subclass =
            Subclass { cpp, class, overrides, base, upcast, forwarder, methods, constructors, protected, gate };
        self.add_protected(id, &mut subclass, &mut out.registry.ledger);
        Ok(subclass)
    }

    /// A method that Rust cannot override keeps its C++ body, so only a pure one rules the subclass out.
    fn overrides(&self, id: ClassId, base: &Path) -> Bound<Vec<(Ruled<'a>, Override)>> {
        let mut overrides = Vec::new();
        for function in virtuals(self.model, id) {
            let ruled = self.types.rules.of_function(function.clone());
            match self.signatures.override_of(&ruled, id, base, overrides.len()) {
                Ok(method) => overrides.push((ruled, method)),
                Err(reason) if function.dispatch() == Dispatch::Pure => {
                    let name = self.model.function_name(function, Style::Prose);
                    return Err(SkipReason::UsesSkipped(name, Box::new(reason)));
                }
                Err(_) => {}
            }
        }
        Ok(overrides)
    }

    fn name_overrides(&self, id: ClassId, functions: &[Ruled], methods: &mut [Override], ledger: &mut Ledger) {
        let key = |Ruled { function, .. }: &Ruled| {
            keys::function(self.model, function, function.parameters.len(), Site::new(id, Usage::Call))
                + " as an override"
        };
        let overload = |ruled| Overload { ruled, keys: vec![key(ruled)], rank: Rank::Own, raw: false };
        let (overloads, mut wishes): (Vec<_>, _) = (functions.iter().map(overload).collect(), Vec::new());
        self.names.wish_overloads(&overloads, "new", Spelling::Member, &mut wishes);
        let granted = Namer::default().grant(&wishes, ledger);
        let names: HashMap<_, _> = wishes.into_iter().map(|wish| wish.key).zip(granted).collect();
        for (method, ruled) in methods.iter_mut().zip(functions) {
            method.name.clone_from(&names[&key(ruled)]);
            if let Some(body) = &mut method.inherited {
                body.name.clone_from(&method.name);
            }
        }
    }

    /// One for each constructor of the class, protected ones too, with the overrides as a first parameter.
    pub(super) fn subclass_constructors(
        &self,
        id: ClassId,
        subclass: &Subclass,
        report: &mut Report,
    ) -> Vec<Offered<'a>> {
        let class = &self.model[id];
        let declared = class.methods.iter().filter(|method| method.is_constructor() && method.transfer(id).is_none());
        let candidate = |ruled, reported| Candidate {
            ruled,
            site: Site::new(id, Usage::Subclass),
            rank: Rank::Inherited,
            reported,
        };
        // An abstract class's constructor is bound nowhere else.
        let is_reported = |method: &Function| class.is_abstract && method.access == Access::Public;
        let mut candidates: Vec<_> = declared
            .map(|method| candidate(self.types.rules.of_function(method.clone()), is_reported(method)))
            .collect();
        if candidates.is_empty() {
            candidates.push(candidate(self.types.rules.of_implied_constructor(id, Vec::new()), false));
        }

        let methods = subclass.methods.iter().map(|it| (it.name.clone(), it.callback.clone(), it.on_failure)).collect();
        let way = Rc::new(Overrides {
            trait_path: subclass.overrides.clone(),
            threads: self.types.rules[id].threads,
            may_unwind: self.types.rules[id].is_exception_safe,
            methods,
        });
        let first = candidate(candidates[0].ruled.clone(), false);
        let mut constructors = self.offer(candidates, report);
        if constructors.is_empty() {
            let reason = self.callable(&first, first.function().required()).err().unwrap_or(SkipReason::Ambiguous);
            report.withdraw(self.subclass_line(id), reason);
        }
        for callable in constructors.iter_mut().flat_map(|offered| &mut offered.callables) {
            callable.parameters.insert(0, Parameter { name: "overrides".into(), way: way.clone(), role: Role::In });
            if callable.takes_raw_pointer() && callable.hazards.is_empty() {
                callable.hazards.push(Hazard::RawPointer);
            }
            callable.docs.notes = vec![Note::Subclass];
        }
        constructors
    }
}
