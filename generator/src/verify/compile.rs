//! Compiles the shards with the real compiler, which now and then refuses what clang accepts.

use std::path::PathBuf;

use tenon_build::Compiled;

use super::{Trial, diagnostics, excerpt};
use crate::bind::Rejections;
use crate::bind::skip::SkipReason;
use crate::emit::package::cpp;
use crate::emit::{Piece, Shard, Shims};
use crate::error::{Error, Result};

pub(super) enum Outcome {
    /// One for each shard.
    Objects(Vec<PathBuf>),
    Rejected(Rejections),
}

pub(super) fn compile(trial: &Trial, shims: &Shims) -> Result<Outcome> {
    let listings: Vec<_> = shims.shards.iter().map(|shard| cpp::listing(trial.preset, shard, &shard.pieces)).collect();
    let paths = listings.iter().zip(&shims.shards).map(|(listing, shard)| trial.put(&shard.path, &listing.text));
    let paths = paths.collect::<Result<Vec<_>>>()?;
    let (mut objects, mut found) = (Vec::new(), Rejections::new());
    for (index, compiled) in trial.toolchain.compile(&paths)?.into_iter().enumerate() {
        let output = match compiled {
            Compiled::Object { path, .. } => {
                objects.push(path);
                continue;
            }
            Compiled::Failed { diagnostics } => diagnostics,
        };
        let errors = diagnostics::errors(&output, &paths[index].to_string_lossy());
        let located =
            errors.into_iter().filter_map(|error| Some((listings[index].piece_at(error.line?)?, error.reason())));
        let mut blamed: Vec<_> = located.collect();
        if blamed.is_empty() {
            blamed.push(bisect(trial, &shims.shards[index], output)?);
        }
        for (piece, message) in blamed {
            found.entry(piece.key.clone()).or_insert_with(|| SkipReason::DoesNotCompile(message));
        }
    }
    Ok(if found.is_empty() { Outcome::Objects(objects) } else { Outcome::Rejected(found) })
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
        return Err(Error::new(format!(
            "the C++ compiler rejects the headers of {}\n{}",
            trial.preset.name,
            excerpt(&output)
        ))
        .remedy("fix the header, or set CXX to a compiler that accepts it"));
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
