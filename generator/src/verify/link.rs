//! Finds the shims that need a symbol which no library exports.

use std::path::PathBuf;

use tenon_build::Linked;

use super::{Trial, diagnostics, excerpt, portable, references};
use crate::api::Rejections;
use crate::api::SkipReason;
use crate::emit::Shard;
use crate::error::{Error, Result};

/// `objects` are those of the shards. A linker may stop early, so a later call may find more.
pub(super) fn rejections(trial: &Trial, shards: &[Shard], objects: &[PathBuf]) -> Result<Rejections> {
    let Linked::Failed { diagnostics } = trial.toolchain.link(&[&trial.objects, objects].concat())? else {
        return Ok(Rejections::new());
    };
    let missing = diagnostics::undefined(&diagnostics);
    let mut found = Rejections::new();
    for (shard, object) in shards.iter().zip(objects) {
        let needs = references::needs(object, &missing)?;
        for piece in &shard.pieces {
            if let Some(symbol) = piece.symbol().and_then(|shim| needs.get(shim)) {
                found.entry(piece.key.clone()).or_insert_with(|| SkipReason::NotExported(portable::symbol(symbol)));
            }
        }
    }
    if !found.is_empty() {
        return Ok(found);
    }
    let name = &trial.preset.name;
    if missing.is_empty() {
        return Err(Error::new(format!("cannot link the shims of {name}\n{}", excerpt(&diagnostics))).remedy(
            "check `libraries` and `sources` under [native]; a function that a header defines must be `inline`",
        ));
    }
    let symbols: String = missing.iter().map(|symbol| format!("    {}\n", portable::symbol(symbol))).collect();
    let users = "a header's static initialiser, a file in `sources` or a static library";
    Err(Error::new(format!(
        "cannot link {name}: nothing defines these symbols, which {users} needs\n{}",
        excerpt(&symbols)
    ))
    .remedy("add what defines them to `libraries` or `sources` under [native]"))
}
