//! Overloads that differ in one parameter share the bare name, and its argument's type chooses among them.
//!
//! The lock has a line for each overload that does. A locked function with no such line stays as it is.

use std::collections::BTreeMap;

use super::functions::Offered;
use super::output::Output;
use super::relaxed::declared;
use super::type_sets::{alternative, exact, word};
use crate::api::{Alternative, Callable, Chooser, Docs, GenericSignature, Note};
use crate::bind::names::{Namer, Spelling, Wish};
use crate::bind::signature::Signatures;
use crate::bind::types::Usage;
use crate::model::{Function, Scalar, Type};
use crate::rust::{Path, RustType, Trait, snake, suffixed};

/// One overload, in the form that takes the fewest arguments.
#[derive(Clone, Copy)]
struct Overload<'o> {
    function: &'o Function,
    callable: &'o Callable,
}

/// The overloads that share a name, each with what it takes. The first is the one that would have had the name.
struct Choice<'o> {
    position: usize,
    overloads: Vec<(Overload<'o>, Alternative)>,
}

pub(super) fn sharing_key(callable: &Callable) -> String {
    format!("{} among its overloads", callable.key)
}

impl<'o> Overload<'o> {
    fn of(offered: &'o Offered, callable: &'o Callable) -> Option<Self> {
        let (function, site) = (offered.function(), offered.candidate.site);
        let is_plain = site.usage == Usage::Call && function.instance.is_none() && function.operator().is_none();
        let is_transfer = site.class.is_some_and(|id| function.transfer(id).is_some());
        let is_generic = callable.inputs().any(|parameter| parameter.way.generics().is_some());
        let is_usable = callable.public && !callable.borrows_context && !is_generic && !function.variadic;
        (is_plain && !is_transfer && is_usable).then_some(Self { function, callable })
    }

    fn declared(self, position: usize) -> Option<(&'o Type, RustType)> {
        let parameter = self.callable.inputs().nth(position)?;
        Some((declared(self.function, &parameter.name)?.1, parameter.way.parameter()))
    }

    fn alternative(self, signatures: &Signatures, position: usize) -> Option<Alternative> {
        let (ty, rust) = self.declared(position)?;
        alternative(signatures, ty, &rust)
    }

    /// Whether it can stand in for the leader, but for one parameter.
    fn follows(self, leader: Self, position: usize) -> bool {
        let [mut own, mut leading] = [self, leader].map(|it| GenericSignature::of(it.callable));
        if own.parameters.len() != leading.parameters.len() || own.hazards.is_empty() != leading.hazards.is_empty() {
            return false;
        }
        for signature in [&mut own, &mut leading] {
            signature.parameters.remove(position);
            signature.hazards.clear();
        }
        own.agrees_with(&leading)
            && leader.callable.gate.covers(self.callable.gate)
            && self.callable.docs.deprecated == leader.callable.docs.deprecated
    }
}

/// Whether rustc can still tell the type of `&[1, 2]` and of `&[1.5]`, if these are all the types in a set.
fn infers_lists(types: &[RustType]) -> bool {
    let items = types.iter().filter_map(|ty| if let RustType::Slice(item) = ty { Some(&**item) } else { None });
    let integers: Vec<_> = items.filter(|item| item.is_integer()).collect();
    integers.len() < 2 || integers.contains(&&RustType::Primitive("i32"))
}

impl<'o> Choice<'o> {
    fn at(signatures: &Signatures, leader: Overload<'o>, rivals: &[Overload<'o>], position: usize) -> Option<Self> {
        let mut overloads = vec![(leader, leader.alternative(signatures, position)?)];
        let rivals = rivals.iter().filter(|rival| rival.follows(leader, position));
        let mut rivals: Vec<_> = rivals.filter_map(|&it| Some((it, it.alternative(signatures, position)?))).collect();
        // Of two that are one type in Rust, such as `wchar_t` and `int`, the first is taken.
        let is_character = |it: &Overload| {
            it.declared(position).and_then(|(ty, _)| ty.decayed().scalar()).is_some_and(Scalar::is_wide_character)
        };
        rivals.sort_by_key(|(it, alternative)| {
            (exact(alternative)[0].0 != RustType::Primitive("i32").slice(), is_character(it))
        });

        let mut types: Vec<_> = exact(&overloads[0].1).into_iter().map(|(ty, _)| ty).collect();
        for (rival, alternative) in rivals {
            let own: Vec<_> = exact(&alternative).into_iter().map(|(ty, _)| ty).collect();
            let all = [&types[..], &own].concat();
            if !own.iter().any(|ty| types.iter().any(|taken| taken.may_be(ty))) && infers_lists(&all) {
                types = all;
                overloads.push((rival, alternative));
            }
        }
        Some(Self { position, overloads })
    }

    /// At the parameter where most overloads differ.
    fn best(signatures: &Signatures, leader: Overload<'o>, rivals: &[Overload<'o>]) -> Option<Self> {
        let lock = signatures.names.lock;
        let is_locked = |key: &String| lock.names.get(key).or(lock.absent.get(key)).is_some();
        let shares = |it: &Overload| is_locked(&sharing_key(it.callable));
        // A newcomer that joined a set could take over a literal, or leave its type in doubt.
        let rivals: Vec<_> =
            rivals.iter().copied().filter(|it| !is_locked(&leader.callable.key) || shares(it)).collect();
        let choices = (0..leader.callable.inputs().count()).filter_map(|at| Self::at(signatures, leader, &rivals, at));
        choices.max_by_key(|choice| choice.overloads.len()).filter(|choice| choice.overloads.len() > 1)
    }

    /// Gives the function, and the new name of the overload whose name that takes.
    fn bind(mut self, signatures: &Signatures, owner: &Path, namer: &mut Namer, out: &mut Output) -> (Chooser, String) {
        let (leader, position) = (self.overloads[0].0.callable, self.position);
        let (ty, parameter) = (snake(&word(&self.overloads[0].1)), leader.inputs().nth(position));
        let suffixes = [ty.clone(), suffixed(parameter.map_or("", |it| it.name.trim_matches('_')), &ty)];
        let wish = Wish::invented(sharing_key(leader), suffixes.map(|suffix| suffixed(&leader.name, &suffix)));
        let own_name = namer.grant(&[wish], &mut out.registry.ledger).remove(0);
        for (rival, _) in &self.overloads[1..] {
            out.registry.ledger.record(sharing_key(rival.callable), leader.name.clone());
        }

        // Parameters that take the same types share a set, whichever overload comes first.
        self.overloads.sort_by_key(|(_, alternative)| word(alternative));
        let types = self.overloads.iter().filter_map(|(it, _)| it.declared(position));
        let gate = types.map(|(ty, _)| signatures.types.gates.of_type(ty)).collect();
        let (overloads, alternatives): (Vec<_>, Vec<_>) = self.overloads.into_iter().unzip();
        let set = out.type_sets.path(signatures, &mut out.registry, alternatives, false, gate);

        let mut signature = GenericSignature::of(leader);
        signature.parameters[position].1 = Trait::OneOf.of(RustType::Item(set.clone()));
        for hazard in overloads.iter().flat_map(|it| &it.callable.hazards) {
            if !signature.hazards.iter().any(|known| known.to_string() == hazard.to_string()) {
                signature.hazards.push(hazard.clone());
            }
        }
        let name_of = |it: &Overload| if it.callable.key == leader.key { &own_name } else { &it.callable.name }.clone();
        let names: Vec<_> = overloads.iter().map(name_of).collect();
        let overloads = names.iter().map(|name| owner.join(name)).collect();
        let docs =
            Docs { notes: vec![Note::Chooses(signature.parameters[position].0.clone(), names)], ..leader.docs.clone() };
        (
            Chooser { docs, signature, position, set, overloads, on_failure: leader.on_failure, gate: leader.gate },
            own_name,
        )
    }
}

/// `forms` has each function's callables, with their names. Gives each chooser with its leader's key and new name.
pub(super) fn bind(
    signatures: &Signatures,
    functions: &[Offered],
    forms: &[Vec<Callable>],
    owner: &Path,
    namer: &mut Namer,
    out: &mut Output,
) -> Vec<(Chooser, String, String)> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for overload in functions.iter().zip(forms).filter_map(|(offered, forms)| Overload::of(offered, &forms[0])) {
        let name = if overload.function.is_constructor() { "new" } else { &overload.function.decl.name };
        groups.entry(name).or_default().push(overload);
    }
    let mut found = Vec::new();
    for (cpp, mut rivals) in groups.into_iter().filter(|(_, all)| all.len() > 1 && signatures.types.has_shims) {
        let bare = signatures.names.word(cpp, Spelling::Free);
        let Some(leader) = rivals.iter().position(|it| it.callable.name == bare).map(|at| rivals.remove(at)) else {
            continue;
        };
        if let Some(choice) = Choice::best(signatures, leader, &rivals) {
            let (chooser, name) = choice.bind(signatures, owner, namer, out);
            found.push((chooser, leader.callable.key.clone(), name));
        }
    }
    found
}
