//! The fifth stage: compiles and links the shims, and has `bind` leave out those that fail.
//!
//! Clang goes first, because it is quick and says which shim is at fault. The real compiler and the
//! linker then see the very files that the crate will hold, which leaves their work in the cache.

mod checks;
mod clang;
mod compile;
mod diagnostics;
mod exports;
mod link;
mod portable;
mod precedent;
mod references;
mod sift;
mod trial;

use std::collections::HashSet;

use tenon_build::Progress;

use crate::api::{Api, Rejections};
use crate::emit::checks::CheckFile;
use crate::emit::package::CppSide;
use crate::emit::{Shard, Shims};
use crate::error::{Error, Result};
use crate::parse;
use crate::preset::Link;
use clang::Clang;
pub(crate) use clang::first_checker;
use precedent::Precedent;
pub(crate) use trial::Trial;

/// The second pass only repeats the first, unless the compiler judges a shim by its neighbours.
const MOST_PASSES: usize = 3;

/// Gives bindings whose every shim compiles and links.
///
/// A compiler's message for a shim may depend on the shims beside it. So the last pass has its own result as its
/// precedent, and gives the same reasons whatever the earlier output was.
pub(crate) fn verify(
    input: &parse::Input,
    trial: &Trial,
    checker: parse::Checker,
    bind: impl Fn(&Rejections) -> Api,
) -> Result<(Api, CppSide)> {
    let (clang, precedent) = (Clang::new(input, trial, checker), Precedent::read(&input.preset.output));
    let mut verifier = Verifier { trial, clang, precedent, differing: Rejections::new(), unfit: HashSet::new() };
    let mut passes = 1;
    loop {
        let (api, cpp) = verifier.pass(&bind)?;
        let earlier = std::mem::replace(&mut verifier.precedent, Precedent::of(&cpp.shims));
        if earlier == verifier.precedent || passes == MOST_PASSES {
            return Ok((api, cpp));
        }
        passes += 1;
    }
}

struct Verifier<'a> {
    trial: &'a Trial<'a>,
    clang: Clang<'a>,
    precedent: Precedent,
    /// The constants whose values depend on the compiler.
    differing: Rejections,
    /// The checks that do not compile.
    unfit: HashSet<String>,
}

impl Verifier<'_> {
    /// Binds again and again, until nothing fails.
    fn pass(&mut self, bind: impl Fn(&Rejections) -> Api) -> Result<(Api, CppSide)> {
        self.clang.forget();
        let (preset, mut rejections) = (self.trial.preset, self.differing.clone());
        loop {
            let progress = Progress::start(format!("Choosing the API of {}", preset.name));
            let api = bind(&rejections);
            let shims = Shims::new(preset, &api);
            drop(progress);
            // A constant that differs changes the shims, so the first round looks for those before it compiles any.
            let mut found =
                if rejections.is_empty() { self.confirm(&api)?.err().unwrap_or_default() } else { Rejections::new() };
            if found.is_empty() {
                found = self.round(&shims)?;
            }
            if preset.native.link == Link::Symbols {
                found.extend(exports::rejections(self.trial, &api)?);
            }
            if found.is_empty() {
                match self.confirm(&api)? {
                    Ok(checks) => {
                        let inputs = compile::inputs(self.trial, &shims.shards)?;
                        return Ok((api, CppSide { shims, checks, rejections, inputs }));
                    }
                    Err(differing) => found = differing,
                }
            }
            if let Some((key, reason)) = found.first_key_value()
                && found.keys().all(|key| rejections.contains_key(key))
            {
                return Err(Error::new(format!("cannot leave out the shim for `{key}`: {reason}"))
                    .remedy("skip the declaration or its class with a [[rule]], and report this as a bug in Tenon"));
            }
            // The first reason for a key stands.
            found.append(&mut rejections);
            rejections = found;
        }
    }

    fn confirm(&mut self, api: &Api) -> Result<Result<Vec<CheckFile>, Rejections>> {
        let outcome = checks::confirm(self.trial, api, &mut self.unfit)?;
        Ok(outcome.inspect_err(|differing| self.differing.extend(differing.clone())))
    }

    /// The failures of the cheapest check that has any.
    fn round(&mut self, shims: &Shims) -> Result<Rejections> {
        let doubtful: Vec<_> = shims.pieces().filter(|piece| !self.precedent.has(piece)).collect();
        let mut found = self.clang.rejections(shims, doubtful.iter().copied())?;
        if found.is_empty() && doubtful.len() < shims.pieces().count() / 2 {
            found = self.build(shims, &self.rehearsal(shims))?;
        }
        if found.is_empty() { self.build(shims, &shims.shards) } else { Ok(found) }
    }

    /// Files of only the doubtful shims, so that their failures cost no large file a second compilation.
    fn rehearsal(&self, shims: &Shims) -> Vec<Shard> {
        let of_gate = |shards: &[Shard]| {
            let pieces = shards.iter().flat_map(|shard| &shard.pieces);
            let doubtful: Vec<_> =
                pieces.filter(|piece| piece.symbol().is_some() && !self.precedent.has(piece)).collect();
            let pieces: Vec<_> = shims.definitions_for(&doubtful).chain(doubtful).cloned().collect();
            let Shard { path, gate, prelude, .. } = &shards[0];
            (!pieces.is_empty()).then(|| Shard { path: path.clone(), gate: *gate, prelude: prelude.clone(), pieces })
        };
        shims.shards.chunk_by(|a, b| a.gate == b.gate).filter_map(of_gate).collect()
    }

    fn build(&mut self, shims: &Shims, shards: &[Shard]) -> Result<Rejections> {
        if shards.is_empty() {
            return Ok(Rejections::new());
        }
        let outcomes = match compile::compile(self.trial, shards)? {
            Ok(_) if self.trial.preset.native.link == Link::Symbols => return Ok(Rejections::new()),
            Ok(objects) => return link::rejections(self.trial, shards, &objects),
            Err(outcomes) => outcomes,
        };
        // The headers may have changed under a piece with a precedent, which clang has not seen.
        let found = self.clang.rejections(shims, shards.iter().flat_map(|shard| &shard.pieces))?;
        if found.is_empty() { compile::rejections(self.trial, shards, outcomes) } else { Ok(found) }
    }
}

/// Enough of a tool's output to act on.
fn excerpt(diagnostics: &str) -> String {
    const SHOWN: usize = 20;
    let shown = diagnostics.lines().take(SHOWN).collect::<Vec<_>>().join("\n");
    match diagnostics.lines().count().saturating_sub(SHOWN) {
        0 => shown,
        hidden => format!("{shown}\n... and {hidden} more lines"),
    }
}
