//! The C++ side of a crate: a shim for each callable, in a few files that compile in parallel.

use std::collections::{BTreeMap, HashSet};

use sha2::{Digest, Sha256};

use super::{forwarder, shim};
use crate::bind::api::{Api, Callable, Check, ClassItem, Impl, Route, Subclass, Support};
use crate::preset::{Gate, Preset};

/// Each file pays for the library's headers again, so files are few and large.
const PIECES_PER_SHARD: usize = 8000;

/// C++ that stands or falls by itself.
#[derive(Clone)]
pub(crate) struct Piece {
    /// What `verify` rejects it under.
    pub key: String,
    pub kind: PieceKind,
    /// Its class or header.
    pub group: String,
    /// Whole lines.
    pub code: String,
    /// Other pieces fail if it does, so it should be blamed first: a class's copy, destructor, layout or subclass.
    pub essential: bool,
}

#[derive(Clone, PartialEq)]
pub(crate) enum PieceKind {
    /// With its symbol.
    Shim(String),
    Assertion,
    /// A class that the other pieces of its group use.
    Definition,
}

impl Piece {
    pub fn symbol(&self) -> Option<&String> {
        if let PieceKind::Shim(symbol) = &self.kind { Some(symbol) } else { None }
    }
}

pub(crate) struct Shims {
    /// A prelude that serves every piece.
    pub prelude: String,
    /// There is always one that needs no feature.
    pub shards: Vec<Shard>,
}

/// One file.
pub(crate) struct Shard {
    /// From the crate's folder.
    pub path: String,
    pub gate: Gate,
    /// What it has between its `#include`s and its pieces.
    pub prelude: String,
    pub pieces: Vec<Piece>,
}

fn is_shim(callable: &Callable) -> bool {
    matches!(callable.route, Route::Shim)
}

fn digest(text: &str) -> u64 {
    Sha256::digest(text).iter().take(6).fold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

/// The same from run to run, and distinct from those of any other crate.
pub(super) fn symbol(preset: &Preset, callable: &Callable) -> String {
    // With the C++ name in it, a new Rust name recompiles nothing.
    let name = if callable.docs.alias.is_empty() { &callable.name } else { &callable.docs.alias };
    let name: String = name.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '_').collect();
    let words = ["tenon", &preset.identifier(), name.trim_matches('_'), &format!("{:012x}", digest(&callable.key))];
    words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}

impl Shims {
    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.shards.iter().flat_map(|shard| &shard.pieces)
    }

    /// The other pieces that define something which these use.
    pub fn definitions_for(&self, pieces: &[&Piece]) -> impl Iterator<Item = &Piece> + use<'_> {
        let groups: HashSet<_> =
            pieces.iter().filter(|piece| !piece.essential).map(|piece| piece.group.clone()).collect();
        self.pieces().filter(move |piece| piece.kind == PieceKind::Definition && groups.contains(&piece.group))
    }

    pub fn new(preset: &Preset, api: &Api) -> Self {
        let call = |callable: &Callable, essential| {
            let symbol = symbol(preset, callable);
            Piece {
                key: callable.key.clone(),
                code: shim::code(callable, &symbol),
                kind: PieceKind::Shim(symbol),
                group: String::new(),
                essential,
            }
        };
        let check = |check: &Check, kind| Piece {
            key: check.key.clone(),
            kind,
            group: String::new(),
            code: check.code.clone(),
            essential: true,
        };
        // What shares a group and a gate shares a file, so a change to one class or header recompiles one file.
        let mut groups = BTreeMap::from([(Gate::default(), BTreeMap::<String, Vec<Piece>>::new())]);
        let mut add = |gate: Gate, group: &str, piece: Piece| {
            let piece = Piece { group: group.to_owned(), ..piece };
            groups.entry(gate).or_default().entry(group.to_owned()).or_default().push(piece);
        };
        for (path, module) in &api.modules {
            for class in &module.classes {
                let group = format!("{}::{}", path.join("::"), class.name);
                class.checks.iter().for_each(|item| add(class.gate, &group, check(item, PieceKind::Assertion)));
                let members = class.members.callables.iter().map(|callable| (callable, false));
                for (callable, essential) in duties(class).chain(members).filter(|(callable, _)| is_shim(callable)) {
                    add(class.gate | callable.gate, &group, call(callable, essential));
                }
            }
            if let Some(subclass @ Subclass { methods, upcast, constructors, gate, .. }) = &module.subclass {
                let definition = forwarder::definition(subclass);
                add(*gate, &definition.key, check(&definition, PieceKind::Definition));
                let inherited = methods.iter().filter_map(|method| method.inherited.as_ref());
                for callable in inherited.chain([upcast]).chain(constructors) {
                    add(*gate, &definition.key, call(callable, false));
                }
            }
            for callable in module.members.callables.iter().filter(|callable| is_shim(callable)) {
                add(callable.gate, &callable.docs.header, call(callable, false));
            }
        }
        let shards = groups.into_iter().flat_map(|(gate, groups)| shards(preset, api, gate, groups)).collect();
        Self { prelude: prelude(&api.support, preset.features.bound()), shards }
    }
}

fn shards(preset: &Preset, api: &Api, gate: Gate, groups: BTreeMap<String, Vec<Piece>>) -> Vec<Shard> {
    let count = groups.values().map(Vec::len).sum::<usize>().div_ceil(PIECES_PER_SHARD).next_power_of_two();
    let features: String = preset.features.names(gate).iter().map(|name| format!("{name}+")).collect();
    let empty = |index| Shard {
        path: format!("cpp/{features}shims_{index}.cpp"),
        gate,
        prelude: prelude(&api.support, gate),
        pieces: Vec::new(),
    };
    let mut shards: Vec<_> = (0..count).map(empty).collect();
    groups.into_iter().for_each(|(name, pieces)| shards[digest(&name) as usize % count].pieces.extend(pieces));
    shards
}

/// The shims behind a class's trait implementations, each with whether it is essential.
fn duties(class: &ClassItem) -> impl Iterator<Item = (&Callable, bool)> {
    class.impls.iter().flat_map(|item| match item {
        Impl::Drop(callable) | Impl::Clone(callable) | Impl::ToOwned(callable) | Impl::Proof(callable) => {
            vec![(callable, true)]
        }
        Impl::IntoOwned(callable)
        | Impl::Element(callable)
        | Impl::Share(callable)
        | Impl::Exception(callable)
        | Impl::Native(Some(callable)) => vec![(callable, false)],
        Impl::Pointee { arrow, .. } => vec![(arrow, false)],
        Impl::Inherits { upcast, downcast, .. } => {
            [upcast].into_iter().chain(downcast.as_deref()).map(|callable| (callable, false)).collect()
        }
        _ => Vec::new(),
    })
}

fn prelude(support: &Support, gate: Gate) -> String {
    let handler = |(_, ty, message): &(Gate, String, String)| {
        format!(" catch (const {ty}& error) {{\n        return caught_as({});\n    }}", message.replace("{}", "error"))
    };
    let handlers: String = support.messages.iter().filter(|(needs, ..)| gate.covers(*needs)).map(handler).collect();
    let definitions = support.definitions.iter().filter(|(needs, _)| gate.covers(*needs));
    let definitions: String = definitions.map(|(_, code)| code.as_str()).collect();
    let body = match handlers.as_str() {
        "" => "return caught_any();".to_owned(),
        _ => format!("try {{\n        throw;\n    }}{handlers} catch (...) {{\n        return caught_any();\n    }}"),
    };
    format!("static tenon::Failure* tenon::caught() noexcept {{\n    {body}\n}}\n{definitions}")
}
