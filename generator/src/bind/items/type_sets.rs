//! The sets of types that parameters choose by.

use super::output::Output;
use super::stand_ins::StandIns;
use crate::api::{Alternative, Making, TypeSet};
use crate::bind::names::Registry;
use crate::bind::signature::Signatures;
use crate::model::Type;
use crate::preset::Gate;
use crate::rust::{Known, Path, RustType, Trait, camel};

/// A set's name has no more of its alternatives than this.
const MOST_WORDS: usize = 3;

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
        RustType::Primitive(_) | RustType::Char | RustType::WideChar | RustType::Item(_)
            if signatures.is_plain_value(ty.decayed()) =>
        {
            Alternative::Value(rust.clone())
        }
        _ => match rust.lent()? {
            class @ RustType::Item(_) if ty.decayed().class().is_some() => Alternative::Object(class.clone()),
            RustType::Slice(item) if is_concrete(item) => Alternative::List((**item).clone()),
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
            RustType::Char => "char".to_owned(),
            RustType::WideChar => "wchar".to_owned(),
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

/// Gives each set its members, and a place in the crate.
pub(super) fn bind(signatures: &Signatures, out: &mut Output) {
    let TypeSets { module: Some(module), mut sets } = std::mem::take(&mut out.type_sets) else { return };
    let stand_ins = StandIns::find(signatures, out);
    for set in &mut sets {
        set.members = stand_ins.members(&set.alternatives);
    }
    out.module(&[module]).type_sets = sets;
}
