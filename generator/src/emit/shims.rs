//! The C++ side of a crate: a shim for each callable, in a few files that compile in parallel.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

use super::shim;
use crate::bind::api::{Api, Callable, Check, ClassItem, Impl, Support};
use crate::preset::Preset;

/// Each file pays for the library's headers again, so files are few and large.
const PIECES_PER_SHARD: usize = 6000;

/// C++ that stands or falls by itself.
pub(crate) struct Piece {
    /// What `verify` rejects it under.
    pub key: String,
    /// The function that it defines, if it is a shim.
    pub symbol: Option<String>,
    /// Its class or header.
    pub group: String,
    /// Whole lines.
    pub code: String,
    /// Other pieces fail if it does, so it should be blamed first: a class's copy, destructor, layout or subclass.
    pub essential: bool,
}

pub(crate) struct Shims {
    /// What each file has between its `#include`s and its pieces.
    pub prelude: String,
    /// There is always at least one.
    pub shards: Vec<Vec<Piece>>,
}

fn digest(text: &str) -> u64 {
    Sha256::digest(text).iter().take(6).fold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

/// The same from run to run, and distinct from those of any other crate.
pub(super) fn symbol(preset: &Preset, callable: &Callable) -> String {
    let name: String = callable.name.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '_').collect();
    let words = ["tenon", &preset.identifier(), name.trim_matches('_'), &format!("{:012x}", digest(&callable.key))];
    words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}

impl Shims {
    pub fn new(preset: &Preset, api: &Api) -> Self {
        let call = |callable: &Callable, essential| {
            let symbol = symbol(preset, callable);
            Piece {
                key: callable.key.clone(),
                code: shim::code(callable, &symbol),
                symbol: Some(symbol),
                group: String::new(),
                essential,
            }
        };
        let check = |check: &Check| Piece {
            key: check.key.clone(),
            symbol: None,
            group: String::new(),
            code: check.code.clone(),
            essential: true,
        };
        // What shares a group shares a file, so a change to one class or header recompiles one file.
        let mut groups = BTreeMap::<String, Vec<Piece>>::new();
        for (path, module) in &api.modules {
            for class in &module.classes {
                let group = groups.entry(format!("{}::{}", path.join("::"), class.name)).or_default();
                group.extend(class.checks.iter().map(check));
                group.extend(duties(class).map(|(callable, essential)| call(callable, essential)));
                group.extend(class.members.callables.iter().map(|callable| call(callable, false)));
            }
            if let Some(subclass) = &module.subclass {
                let group = groups.entry(subclass.definition.key.clone()).or_default();
                group.push(check(&subclass.definition));
                let inherited = subclass.methods.iter().filter_map(|method| method.inherited.as_ref());
                group.extend(
                    inherited
                        .chain([&subclass.upcast])
                        .chain(&subclass.constructors)
                        .map(|callable| call(callable, false)),
                );
            }
            for callable in &module.members.callables {
                groups.entry(callable.docs.header.clone()).or_default().push(call(callable, false));
            }
        }
        let count = groups.values().map(Vec::len).sum::<usize>().div_ceil(PIECES_PER_SHARD).next_power_of_two();
        let mut shards: Vec<Vec<Piece>> = (0..count).map(|_| Vec::new()).collect();
        for (name, pieces) in groups {
            shards[digest(&name) as usize % count]
                .extend(pieces.into_iter().map(|piece| Piece { group: name.clone(), ..piece }));
        }
        Self { prelude: prelude(&api.support), shards }
    }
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

fn prelude(support: &Support) -> String {
    let handler = |(ty, message): &(String, String)| {
        format!(" catch (const {ty}& error) {{\n        return caught_as({});\n    }}", message.replace("{}", "error"))
    };
    let handlers: String = support.messages.iter().map(handler).collect();
    let body = match handlers.as_str() {
        "" => "return caught_any();".to_owned(),
        _ => format!("try {{\n        throw;\n    }}{handlers} catch (...) {{\n        return caught_any();\n    }}"),
    };
    format!("static tenon::Failure* tenon::caught() noexcept {{\n    {body}\n}}\n{}", support.definitions.concat())
}
