//! Finds the shims that need a symbol which no library exports.

use std::collections::BTreeSet;
use std::path::PathBuf;

use tenon_build::Linked;

use super::{Trial, diagnostics, excerpt, portable, references};
use crate::api::Rejections;
use crate::api::SkipReason;
use crate::emit::{Piece, Shard};
use crate::error::{Error, Result};

pub(super) struct Outcome {
    pub rejections: Rejections,
    /// The other shims are known to link without the rejected ones.
    pub rest_links: bool,
}

/// `objects` are those of the shards. A linker may stop early, so this links again without the shims that it has
/// found, which costs far less than compiling again.
pub(super) fn judge(trial: &Trial, shards: &[Shard], objects: &[PathBuf]) -> Result<Outcome> {
    let (mut rejections, mut linked) = (Rejections::new(), objects.to_vec());
    while let Some(diagnostics) = failure(trial, &linked)? {
        let (missing, known) = (diagnostics::undefined(&diagnostics), rejections.len());
        blame(shards, objects, &missing, &mut rejections)?;
        if rejections.is_empty() {
            return Err(unexplained(trial, &diagnostics, &missing));
        }
        match (rejections.len() > known).then(|| pruned(trial, shards, objects, &rejections)).transpose()?.flatten() {
            Some(rest) => linked = rest,
            None => return Ok(Outcome { rejections, rest_links: false }),
        }
    }
    Ok(Outcome { rejections, rest_links: true })
}

/// The linker's messages, unless it succeeds.
pub(super) fn failure(trial: &Trial, objects: &[PathBuf]) -> Result<Option<String>> {
    Ok(match trial.toolchain.link(&[&trial.objects, objects].concat())? {
        Linked::Failed { diagnostics } => Some(diagnostics),
        Linked::Library(_) => None,
    })
}

fn blame(shards: &[Shard], objects: &[PathBuf], missing: &BTreeSet<&str>, found: &mut Rejections) -> Result<()> {
    for (shard, object) in shards.iter().zip(objects) {
        let needs = references::needs(object, missing)?;
        for piece in &shard.pieces {
            if let Some(symbol) = piece.symbol().and_then(|shim| needs.get(shim)) {
                found.entry(piece.key.clone()).or_insert_with(|| SkipReason::NotExported(portable::symbol(symbol)));
            }
        }
    }
    Ok(())
}

/// The objects without the rejected shims, if the linker can make them.
fn pruned(trial: &Trial, shards: &[Shard], objects: &[PathBuf], rejected: &Rejections) -> Result<Option<Vec<PathBuf>>> {
    let mut rest = Vec::new();
    for (shard, object) in shards.iter().zip(objects) {
        let kept = shard.pieces.iter().filter(|piece| !rejected.contains_key(&piece.key));
        let (mut symbols, path) = (kept.filter_map(Piece::symbol).peekable(), trial.path(&format!("{}.o", shard.path)));
        if symbols.peek().is_none() || !trial.toolchain.prune(object, symbols, &path)? {
            return Ok(None);
        }
        rest.push(path);
    }
    Ok(Some(rest))
}

fn unexplained(trial: &Trial, diagnostics: &str, missing: &BTreeSet<&str>) -> Error {
    let name = &trial.preset.name;
    if missing.is_empty() {
        return Error::new(format!("cannot link the shims of {name}\n{}", excerpt(diagnostics))).remedy(
            "check `libraries` and `sources` under [native]; a function that a header defines must be `inline`",
        );
    }
    let symbols: String = missing.iter().map(|symbol| format!("    {}\n", portable::symbol(symbol))).collect();
    let users = "a header's static initialiser, a file in `sources` or a static library";
    Error::new(format!("cannot link {name}: nothing defines these symbols, which {users} needs\n{}", excerpt(&symbols)))
        .remedy("add what defines them to `libraries` or `sources` under [native]")
}
