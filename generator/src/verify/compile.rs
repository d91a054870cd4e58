//! Compiles the shards with the real compiler, which now and then refuses what clang accepts.

use std::collections::BTreeSet;
use std::path::PathBuf;

use tenon_build::Compiled;

use super::{Trial, diagnostics, rejected_headers};
use crate::api::Rejections;
use crate::api::SkipReason;
use crate::emit::package::cpp;
use crate::emit::{Piece, Shard};
use crate::error::Result;

/// Writes the shards' files, and gives their paths.
pub(super) fn sources(trial: &Trial, shards: &[Shard]) -> Result<Vec<PathBuf>> {
    shards.iter().map(|shard| trial.put(&shard.path, &cpp::listing(trial.preset, shard, &shard.pieces).text)).collect()
}

/// `None` if any has failed.
pub(super) fn objects(outcomes: &[Compiled]) -> Option<Vec<PathBuf>> {
    let object =
        |outcome: &Compiled| if let Compiled::Object { path, .. } = outcome { Some(path.clone()) } else { None };
    outcomes.iter().map(object).collect()
}

/// The files that a build reads, given the headers of its shims.
pub(super) fn inputs(trial: &Trial, mut inputs: BTreeSet<PathBuf>) -> Result<BTreeSet<PathBuf>> {
    inputs.extend(trial.toolchain.sources().iter().cloned());
    for outcome in trial.toolchain.compile(trial.toolchain.sources())? {
        if let Compiled::Object { headers, .. } = outcome {
            inputs.extend(headers);
        }
    }
    // A shared library is loaded by a longer name than it is linked by.
    for library in trial.toolchain.library_paths()? {
        let name = library.file_name().unwrap_or_default().as_encoded_bytes();
        let beside = library.parent().and_then(|dir| dir.read_dir().ok()).into_iter().flatten().flatten();
        inputs.extend(beside.filter(|it| it.file_name().as_encoded_bytes().starts_with(name)).map(|it| it.path()));
    }
    // A folder of the preset's may hold the temporary one.
    inputs.retain(|input| !input.starts_with(trial.path("")));
    Ok(inputs)
}

pub(super) fn accepts_headers(trial: &Trial) -> Result<bool> {
    let path = trial.put("cpp/headers.cpp", &trial.preset.includes(trial.preset.features.bound()))?;
    Ok(matches!(trial.toolchain.compile(&[path])?[..], [Compiled::Object { .. }]))
}

/// The pieces that the compiler's messages are about.
pub(super) fn rejections(trial: &Trial, shards: &[Shard], outcomes: Vec<Compiled>) -> Result<Rejections> {
    let mut found = Rejections::new();
    for (shard, outcome) in shards.iter().zip(outcomes) {
        let Compiled::Failed { diagnostics: output } = outcome else { continue };
        let listing = cpp::listing(trial.preset, shard, &shard.pieces);
        let errors = diagnostics::errors(&output, &trial.path(&shard.path).to_string_lossy());
        let located = errors.into_iter().filter_map(|error| Some((listing.piece_at(error.line?)?, error.reason())));
        let mut blamed: Vec<_> = located.collect();
        if blamed.is_empty() {
            blamed.push(bisect(trial, shard, output)?);
        }
        for (piece, message) in blamed {
            found.entry(piece.key.clone()).or_insert_with(|| SkipReason::DoesNotCompile(message));
        }
    }
    Ok(found)
}

/// The last piece of the shortest run from the start that fails, and why. The whole shard gave `output`.
fn bisect<'a>(trial: &Trial, shard: &'a Shard, mut output: String) -> Result<(&'a Piece, String)> {
    let pieces = &shard.pieces;
    let failure = |count: usize| -> Result<Option<String>> {
        let path = trial.put("cpp/shims.cpp", &cpp::listing(trial.preset, shard, &pieces[..count]).text)?;
        Ok(match trial.toolchain.compile(&[path])?.pop() {
            Some(Compiled::Failed { diagnostics }) => Some(diagnostics),
            _ => None,
        })
    };
    if let Some(output) = failure(0)?.or_else(|| pieces.is_empty().then(|| output.clone())) {
        return Err(rejected_headers(trial, &output));
    }
    let (mut good, mut bad) = (0, pieces.len());
    while bad - good > 1 {
        let middle = good.midpoint(bad);
        match failure(middle)? {
            Some(shorter) => (bad, output) = (middle, shorter),
            None => good = middle,
        }
    }
    let message =
        diagnostics::errors(&output, "").first().map_or("the C++ compiler rejects it".into(), |error| error.reason());
    Ok((&pieces[good], message))
}
