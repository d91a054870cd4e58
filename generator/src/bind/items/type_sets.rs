//! The sets of types that parameters choose by, and the Rust types that belong to each.

use std::collections::{HashMap, HashSet};

use super::inheritance;
use super::output::Output;
use crate::api::{Alternative, Impl, Making, Member, TypeSet};
use crate::bind::names::Registry;
use crate::bind::signature::Signatures;
use crate::model::Type;
use crate::preset::Gate;
use crate::rust::{Known, Path, RustType, Trait, camel};

/// A set's name has no more of its alternatives than this.
const MOST_WORDS: usize = 3;
const I32: RustType = RustType::Primitive("i32");
const I64: RustType = RustType::Primitive("i64");

/// Those that are in use. They have no members until every class is bound.
#[derive(Default)]
pub(super) struct TypeSets {
    module: Option<String>,
    sets: Vec<TypeSet>,
}

/// What a parameter of the C++ type `ty`, which is `rust` in Rust, is as one of several.
pub(super) fn alternative(signatures: &Signatures, ty: &Type, rust: &RustType) -> Option<Alternative> {
    let is_own = |class: &RustType| matches!(class, RustType::Item(path) if path.is_own());
    let can_clone = || ty.decayed().class().is_some_and(|id| signatures.facts.can_clone(id));
    let is_concrete = |ty: &RustType| !ty.has_life(|_| true) && !ty.contains(&|it| matches!(it, RustType::Impl(..)));
    Some(match rust {
        _ if *rust == RustType::any_bytes() => Alternative::Text,
        RustType::Impl(Trait::Into, to) if is_own(&to[0]) && can_clone() => Alternative::Converted(to[0].clone()),
        RustType::Impl(Trait::Numbers, item) => Alternative::Numbers(item[0].clone()),
        RustType::Item(_) if ty.decayed().class().is_some() && signatures.is_plain_value(ty.decayed()) => {
            Alternative::Converted(rust.clone())
        }
        RustType::Primitive(_) | RustType::Char | RustType::Item(_) if signatures.is_plain_value(ty.decayed()) => {
            Alternative::Value(rust.identity())
        }
        _ => match rust.lent()? {
            class @ RustType::Item(_) if ty.decayed().class().is_some() => Alternative::Object(class.clone()),
            RustType::Slice(item) if is_concrete(item) => Alternative::List(item.identity()),
            _ => return None,
        },
    })
}

/// The types that mean an alternative and no other, each with how it is made.
pub(super) fn exact(alternative: &Alternative) -> Vec<(RustType, Making)> {
    match alternative.clone() {
        Alternative::Value(ty) | Alternative::Converted(ty) => vec![(ty, Making::Cloned)],
        Alternative::Object(class) => vec![(class, Making::Lent)],
        Alternative::Text => vec![(RustType::STR, Making::Bytes), (RustType::BYTE.slice(), Making::Lent)],
        Alternative::List(item) | Alternative::Numbers(item) => vec![(item.slice(), Making::Lent)],
    }
}

pub(super) fn word(alternative: &Alternative) -> String {
    fn of(ty: &RustType) -> String {
        match ty {
            RustType::Primitive(name) => (*name).to_owned(),
            RustType::Item(path) => path.name().to_owned(),
            RustType::Reference { to, .. } | RustType::Slice(to) => of(to),
            RustType::Known(Known::Complex, part) => format!("complex_{}", of(&part[0])),
            _ => "item".to_owned(),
        }
    }
    match alternative {
        Alternative::Value(ty) | Alternative::Converted(ty) | Alternative::Object(ty) => of(ty),
        Alternative::Text => "text".to_owned(),
        Alternative::List(item) | Alternative::Numbers(item) => of(item) + "_list",
    }
}

impl TypeSets {
    /// `gate` is what the alternatives' types need.
    pub fn path(
        &mut self,
        signatures: &Signatures,
        registry: &mut Registry,
        alternatives: Vec<Alternative>,
        is_variant: bool,
        gate: Gate,
    ) -> Path {
        if let Some(set) =
            self.sets.iter_mut().find(|it| it.alternatives == alternatives && it.is_variant == is_variant)
        {
            set.gate = set.gate & gate;
            return set.path.clone();
        }
        let module = [self.module.get_or_insert_with(|| registry.types.of(&[]).invent(&["one_of".into()])).clone()];
        let mut words: Vec<_> = alternatives.iter().take(MOST_WORDS).map(|it| camel(&word(it))).collect();
        words.extend((alternatives.len() > MOST_WORDS).then(|| "More".to_owned()));
        let name = registry.types.of(&module).invent(&[words.join("Or")]);
        let path = signatures.names.paths.item(&module, &name);
        self.sets.push(TypeSet { path: path.clone(), alternatives, is_variant, members: Vec::new(), gate });
        path
    }
}

/// What stands for a class of this crate, by its Rust type.
#[derive(Default)]
struct StandIns {
    /// What has a `From` for it.
    sources: HashMap<RustType, Vec<(RustType, Making, Gate)>>,
    /// What derefs to it, each after this many steps.
    heirs: HashMap<RustType, Vec<(usize, RustType, Gate)>>,
}

impl StandIns {
    fn find(signatures: &Signatures, out: &Output) -> Self {
        let (model, facts, mut found) = (signatures.model, signatures.facts, Self::default());
        let classes = || out.modules.values().flat_map(|module| &module.classes);
        let enums = out.modules.values().flat_map(|module| &module.enums).map(|item| &item.path);
        let inline = classes().filter(|class| class.inline.as_ref().is_some_and(|inline| inline.copy));
        let copied: HashSet<_> = inline.map(|class| &class.path).chain(enums).collect();
        for (class, item) in classes().flat_map(|class| class.impls.iter().map(move |item| (class, item))) {
            let Impl::From { from, to, delegate } = item else { continue };
            let source = match from {
                RustType::Primitive(_) | RustType::Char | RustType::Known(Known::Complex, _) => {
                    Some((from, Making::FromValue))
                }
                RustType::Item(path) if copied.contains(path) => Some((from, Making::FromValue)),
                _ => from.lent().filter(|to| is_referent(to)).map(|to| (to, Making::FromReference)),
            };
            let source = source.map(|(ty, making)| (ty.identity(), making, class.gate | delegate.gate));
            found.sources.entry(to.clone()).or_default().extend(source);
        }

        let bound: HashSet<_> = classes().map(|class| &class.path).collect();
        let is_bound = |&id: &_| signatures.names.paths.of(&Type::Class(id)).is_some_and(|path| bound.contains(path));
        for id in model.class_ids().filter(is_bound) {
            let next =
                |&at: &_| inheritance::first_base(facts, at).or_else(|| Some(inheritance::pointee(facts, at)?.class));
            let (mut seen, mut gate) = (HashSet::new(), Gate::default());
            for (steps, target) in std::iter::successors(Some(id), next).take_while(|&at| seen.insert(at)).enumerate() {
                gate = gate | signatures.types.gates.of_class(target);
                let heirs = found.heirs.entry(signatures.class_type(target)).or_default();
                heirs.push((steps, signatures.class_type(id), gate));
            }
        }
        found
    }

    /// In C++'s order: a type itself, then an heir or another number, and last what a constructor converts.
    fn members(&self, alternatives: &[Alternative]) -> Vec<Member> {
        let cases = || alternatives.iter().enumerate();
        let ungated = |case, (ty, making)| Member { ty, case, making, gate: Gate::default() };
        let mut members: Vec<_> =
            cases().flat_map(|(case, it)| exact(it).into_iter().map(move |it| ungated(case, it))).collect();

        let mut heirs = Vec::new();
        for (case, alternative) in cases() {
            match alternative {
                Alternative::Object(class) => {
                    let all = self.heirs.get(class).into_iter().flatten().cloned();
                    heirs.extend(all.map(|(steps, ty, gate)| (steps, Member { ty, case, making: Making::Lent, gate })));
                }
                Alternative::Numbers(item) => members.push(ungated(case, (item.clone(), Making::OnlyItem))),
                Alternative::Value(_) | Alternative::Converted(_) | Alternative::Text | Alternative::List(_) => {}
            }
        }
        heirs.sort_by_key(|(steps, _)| *steps);
        members.extend(heirs.into_iter().map(|(_, member)| member));

        let integers = cases().filter(|(_, it)| matches!(it, Alternative::Value(ty) if ty.is_integer()));
        let widest = integers.min_by_key(|(_, it)| it.ty() != I64);
        members.extend(widest.map(|(case, _)| ungated(case, (I32, Making::Literal))));
        for (case, alternative) in cases() {
            let Alternative::Converted(class) = alternative else { continue };
            let sources = self.sources.get(class).into_iter().flatten().cloned();
            members.extend(sources.map(|(ty, making, gate)| Member { ty, case, making, gate }));
        }
        let mut seen = HashSet::new();
        members.retain(|member| seen.insert(member.ty.clone()));
        members
    }
}

/// Whether the runtime has no `OneOf` of its own for it.
fn is_referent(ty: &RustType) -> bool {
    match ty {
        RustType::Slice(item) => matches!(**item, RustType::Primitive(_) | RustType::Item(_)),
        _ => matches!(ty, RustType::Primitive(_) | RustType::Item(_)),
    }
}

/// Gives each set its members, and a place in the crate.
pub(super) fn bind(signatures: &Signatures, out: &mut Output) {
    let TypeSets { module: Some(module), mut sets } = std::mem::take(&mut out.type_sets) else { return };
    let stand_ins = StandIns::find(signatures, out);
    for set in &mut sets {
        set.members = stand_ins.members(&set.alternatives);
    }
    out.module(&[module]).type_sets = sets;
}
