//! The C++ side of a crate: a shim for each callable, in a few files that compile in parallel.

use std::collections::{BTreeMap, HashSet};

use sha2::{Digest, Sha256};

use super::{forwarder, prelude, shim};
use crate::api::{Api, Callable, ClassItem, Conversion, ConversionPath, Impl, Inline, Route, Subclass};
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

pub(super) fn digest(text: &str) -> u64 {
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
        let mut groups = Groups { preset, by_gate: BTreeMap::from([(Gate::default(), BTreeMap::new())]) };
        for module in api.modules.values() {
            module.classes.iter().for_each(|class| groups.add_class(class));
            module.subclass.iter().for_each(|subclass| groups.add_subclass(subclass));
            for callable in &module.members.callables {
                groups.add_shim(callable.gate, &callable.docs.header, callable, false);
            }
        }
        let shards = groups.by_gate.into_iter().flat_map(|(gate, groups)| shards(preset, api, gate, groups)).collect();
        Self { prelude: prelude::code(&api.support, preset.features.bound()), shards }
    }
}

/// What shares a group and a gate shares a file, so a change to one class or header recompiles one file.
struct Groups<'p> {
    preset: &'p Preset,
    by_gate: BTreeMap<Gate, BTreeMap<String, Vec<Piece>>>,
}

impl Groups<'_> {
    fn add(&mut self, gate: Gate, piece: Piece) {
        self.by_gate.entry(gate).or_default().entry(piece.group.clone()).or_default().push(piece);
    }

    /// A function that reaches C++ by another route adds nothing.
    fn add_shim(&mut self, gate: Gate, group: &str, callable: &Callable, essential: bool) {
        let (Route::Shim(call), false) = (&callable.route, callable.shares_shim) else { return };
        let (key, symbol) = (callable.key.clone(), symbol(self.preset, callable));
        let code = shim::code(callable, call, &symbol);
        self.add(gate, Piece { key, kind: PieceKind::Shim(symbol), group: group.to_owned(), code, essential });
    }

    fn add_class(&mut self, class: &ClassItem) {
        let group = format!("{}::{}", class.path.module().join("::"), class.path.name());
        if let Some(inline) = &class.inline {
            let (key, code) = (inline.key.clone(), layout_assertion(inline));
            self.add(
                class.gate,
                Piece { key, kind: PieceKind::Assertion, group: group.clone(), code, essential: true },
            );
        }
        let members = class.members.callables.iter().map(|callable| (callable, false));
        for (callable, essential) in duties(class).chain(members) {
            self.add_shim(class.gate | callable.gate, &group, callable, essential);
        }
    }

    fn add_subclass(&mut self, subclass: &Subclass) {
        let (key, code) = (&subclass.forwarder.key, forwarder::definition(subclass));
        let kind = PieceKind::Definition;
        self.add(subclass.gate, Piece { key: key.clone(), kind, group: key.clone(), code, essential: true });
        let bodies = subclass.methods.iter().filter_map(|method| method.inherited.as_ref());
        for callable in bodies.chain([&subclass.upcast]).chain(&subclass.constructors).chain(&subclass.protected) {
            self.add_shim(subclass.gate, key, callable, false);
        }
    }
}

fn layout_assertion(Inline { cpp, layout, offsets, .. }: &Inline) -> String {
    let whole = format!("sizeof({cpp}) == {} && alignof({cpp}) == {}", layout.size, layout.align);
    let fields = offsets.iter().map(|(field, offset)| format!(" && __builtin_offsetof({cpp}, {field}) == {offset}"));
    let fields: String = fields.collect();
    format!("static_assert({whole}{fields}, \"the layout differs from the one that was generated for\");\n")
}

fn shards(preset: &Preset, api: &Api, gate: Gate, groups: BTreeMap<String, Vec<Piece>>) -> Vec<Shard> {
    let count = groups.values().map(Vec::len).sum::<usize>().div_ceil(PIECES_PER_SHARD).next_power_of_two();
    let empty = |index| Shard {
        path: preset.features.file(gate, &format!("shims_{index}")),
        gate,
        prelude: prelude::code(&api.support, gate),
        pieces: Vec::new(),
    };
    let mut shards: Vec<_> = (0..count).map(empty).collect();
    groups.into_iter().for_each(|(name, pieces)| shards[digest(&name) as usize % count].pieces.extend(pieces));
    shards
}

/// The shims behind a class's trait implementations, each with whether it is essential.
fn duties(class: &ClassItem) -> impl Iterator<Item = (&Callable, bool)> {
    class.impls.iter().flat_map(|item| match item {
        Impl::Drop(callable)
        | Impl::Duplicate(callable)
        | Impl::Clone(callable)
        | Impl::ToOwned(callable)
        | Impl::Proof(callable) => {
            vec![(callable, true)]
        }
        Impl::IntoOwned(callable)
        | Impl::Element(callable)
        | Impl::Share(callable)
        | Impl::Exception(callable)
        | Impl::Native(Some(callable)) => vec![(callable, false)],
        Impl::Converts(Conversion { path: ConversionPath::Constructor(shim, _), .. }) => vec![(&**shim, false)],
        Impl::Pointee { arrow, .. } => vec![(arrow, false)],
        Impl::Inherits { upcast, downcast, .. } => {
            [upcast].into_iter().chain(downcast.as_deref()).map(|callable| (callable, false)).collect()
        }
        _ => Vec::new(),
    })
}
