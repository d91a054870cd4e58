//! The Rust types that may stand for each alternative of a set.

use std::collections::{HashMap, HashSet};

use super::inheritance;
use super::output::Output;
use super::type_sets::exact;
use crate::api::{Alternative, Impl, Making, Member};
use crate::bind::signature::Signatures;
use crate::model::Type;
use crate::preset::Gate;
use crate::rust::{Distinct, Known, RustType};

const I32: RustType = RustType::Primitive("i32");
const I64: RustType = RustType::Primitive("i64");

/// What stands for a class of this crate, by its Rust type.
#[derive(Default)]
pub(super) struct StandIns {
    /// What has a `From` for it.
    sources: HashMap<RustType, Vec<(RustType, Making, Gate)>>,
    /// What derefs to it, each after this many steps.
    heirs: HashMap<RustType, Vec<(usize, RustType, Gate)>>,
}

impl StandIns {
    pub fn find(signatures: &Signatures, out: &Output) -> Self {
        let (model, facts, mut found) = (signatures.model, signatures.facts, Self::default());
        let classes = || out.modules.values().flat_map(|module| &module.classes);
        let enums = out.modules.values().flat_map(|module| &module.enums).map(|item| &item.path);
        let inline = classes().filter(|class| class.inline.as_ref().is_some_and(|inline| inline.copy));
        let copied: HashSet<_> = inline.map(|class| &class.path).chain(enums).collect();
        for (class, item) in classes().flat_map(|class| class.impls.iter().map(move |item| (class, item))) {
            let Impl::From { from, to, delegate } = item else { continue };
            let source = match from {
                RustType::Primitive(_) | RustType::Char | RustType::WideChar | RustType::Known(Known::Complex, _) => {
                    Some((from, Making::FromValue))
                }
                RustType::Item(path) if copied.contains(path) => Some((from, Making::FromValue)),
                _ => from.lent().filter(|to| is_referent(to)).map(|to| (to, Making::FromReference)),
            };
            let source = source.map(|(ty, making)| (ty.clone(), making, class.gate | delegate.gate));
            found.sources.entry(to.clone()).or_default().extend(source);
        }

        let bound: HashSet<_> = classes().map(|class| &class.path).collect();
        let is_bound = |&id: &_| signatures.names.paths.of(&Type::Class(id)).is_some_and(|path| bound.contains(path));
        for id in model.class_ids().filter(is_bound) {
            let mut gate = Gate::default();
            for (steps, target) in inheritance::deref_chain(facts, id).into_iter().enumerate() {
                gate = gate | signatures.types.gates.of_class(target);
                let heirs = found.heirs.entry(signatures.class_type(target)).or_default();
                heirs.push((steps, signatures.class_type(id), gate));
            }
        }
        found
    }

    /// In C++'s order: a type itself, then an heir or another number, and last what a constructor converts.
    pub fn members(&self, alternatives: &[Alternative]) -> Vec<Member> {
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
        let mut seen = Distinct::default();
        members.retain(|member| seen.insert(&member.ty));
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
