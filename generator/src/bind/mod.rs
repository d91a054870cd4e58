//! The third stage, where every decision is made: names, passing, safety and skips.
//!
//! It is a pure function of the model, the evidence, the preset, the name lock and what `verify` has rejected so
//! far, and is run again whenever that last one grows. Each step below is finished before the next
//! reads it, and imports only those before it:
//!
//! | folder | answers | in |
//! |---|---|---|
//! | `rules` | What does the preset say about this declaration? | `Rulebook` |
//! | `types` | What kind of type is this, and does it get a Rust type? | `Types` |
//! | `safety` | How is a class held, what does a call borrow, and why is it `unsafe`? | `Facts` |
//! | `names` | What is it called in Rust? | `Names` |
//! | `signature` | How does each argument and result cross? | `Signatures` |
//! | `c_api` | The same, for a crate that has no shims. | |
//! | `suggestions` | Which rules would make calls safe or simple? | `Tally` |
//! | `items` | Which functions, traits and constants does each module get? | `Api` |

mod c_api;
mod guesses;
mod items;
mod names;
mod rules;
mod safety;
#[cfg(test)]
mod sample;
mod signature;
mod suggestions;
mod types;

use std::collections::BTreeSet;

use crate::api::{Api, Lock, Manifest, Rejections};
use crate::evidence::Evidence;
use crate::model::Model;
use crate::preset::Preset;
use crate::rust::Root;
use names::Names;
use rules::Rulebook;
use safety::Facts;
use signature::Signatures;
use types::Types;

pub(crate) struct Input<'m> {
    pub model: &'m Model,
    pub evidence: &'m Evidence,
    pub preset: &'m Preset,
    pub lock: &'m Lock,
    /// What the crates of inherited presets hold.
    pub inherited: &'m [Manifest],
    pub root: Root,
    /// The headers that cannot change once the crate is generated.
    pub pinned: &'m BTreeSet<String>,
}

/// Resolves the preset's rules, and gives the function that binds everything but what has been rejected.
pub(crate) fn prepare<'m>(input: Input<'m>) -> impl Fn(&Rejections) -> Api + 'm {
    let Input { model, evidence, preset, lock, inherited, root, pinned } = input;
    let rules = Rulebook::resolve(model, &preset.rules);
    move |rejections| {
        let types = Types::new(model, &rules, preset, inherited, rejections);
        let facts = Facts::new(&types, evidence);
        let (names, registry) = Names::new(&types, preset, root.clone(), lock);
        let signatures = Signatures::new(&facts, &names, preset.errors);
        let mentioned = || model.named_types().filter(|ty| types.homes.is_inherited(ty)).map(|ty| model.prose(&ty));
        let inherited_features = inherited.iter().map(|manifest| manifest.features_for(mentioned())).collect();
        Api { inherited_features, ..items::bind(&signatures, registry, pinned) }
    }
}
