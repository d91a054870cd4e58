//! What is known about types before anything is asked about safety: their forms, their relatives, the features that
//! they need, and whether they get a Rust type.

mod calls;
mod contexts;
mod forms;
mod gates;
mod hierarchy;
mod homes;
pub(super) mod keys;

use std::collections::HashMap;

pub(super) use calls::{MadeIn, Site, Usage};
pub(super) use forms::{Form, ListKind, Order, Owners, character, fixed_len, pair};
pub(super) use homes::Home;

use super::rules::Rulebook;
use crate::api::{Bound, Manifest, Rejections, SkipReason};
use crate::model::{ClassId, Model, Type};
use crate::preset::{Features, Gate, Link, Preset};
use contexts::Contexts;
use gates::Gates;
use homes::Homes;

pub(super) struct Types<'m> {
    pub model: &'m Model,
    pub rules: &'m Rulebook<'m>,
    pub features: &'m Features,
    /// Without shims, Rust calls a C library's own symbols.
    pub has_shims: bool,
    pub gates: Gates<'m>,
    pub homes: Homes<'m>,
    pub contexts: Contexts,
    rejections: &'m Rejections,
    /// The classes that each class is a direct base of.
    heirs: HashMap<ClassId, Vec<ClassId>>,
    /// The counted pointer that each class is held in.
    counters: HashMap<ClassId, ClassId>,
}

impl<'m> Types<'m> {
    pub fn new(
        model: &'m Model,
        rules: &'m Rulebook<'m>,
        preset: &'m Preset,
        inherited: &[Manifest],
        rejections: &'m Rejections,
    ) -> Self {
        let counted = model.class_ids().filter(|&id| rules[id].counted.is_some() && !model[id].extends_shared_ptr());
        let types = Self {
            model,
            rules,
            features: &preset.features,
            has_shims: preset.native.link != Link::Symbols,
            gates: Gates::new(model, rules, &preset.features),
            homes: Homes::new(model, rules, inherited, rejections),
            contexts: Contexts::default(),
            rejections,
            heirs: hierarchy::heirs(model),
            counters: counted.filter_map(|id| Some((model[id].type_argument(0)?.class()?, id))).collect(),
        };
        if types.has_shims { Self { contexts: Contexts::find(&types), ..types } } else { types }
    }

    /// Fails if `verify` has rejected what has this key.
    pub fn admitted(&self, key: &str) -> Bound<()> {
        keys::admitted(self.rejections, key)
    }

    /// The same for what can be gated: it gives the features that `verify` has found it to need.
    pub fn admitted_with(&self, key: &str) -> Bound<Gate> {
        match self.admitted(key) {
            Err(SkipReason::OnlyWithFeature(name)) => Ok(self.features.named(&name).unwrap_or_default()),
            other => other.map(|()| Gate::default()),
        }
    }

    pub fn unsupported(&self, ty: &Type) -> SkipReason {
        SkipReason::Unsupported(self.model.prose(ty))
    }
}
