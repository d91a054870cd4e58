//! Finds the shims that need a symbol which no library exports.

use std::collections::BTreeSet;
use std::path::PathBuf;

use tenon_build::Linked;

use super::{Trial, diagnostics, excerpt, portable, references};
use crate::api::Rejections;
use crate::api::SkipReason;
use crate::emit::{Piece, Shard};
use crate::error::{Error, Result};
use crate::preset::Gate;

pub(super) struct Outcome {
    pub rejections: Rejections,
    /// The other shims are known to link without the rejected ones.
    pub rest_links: bool,
}

/// One choice of the features that have libraries, and the shards that a build with those can have.
struct Build<'b> {
    trial: &'b Trial<'b>,
    gate: Gate,
    is_whole: bool,
    shards: Vec<&'b Shard>,
    objects: Vec<PathBuf>,
}

impl<'b> Build<'b> {
    /// The first has every feature, and the others follow from the fewest libraries up.
    fn all(trial: &'b Trial<'b>, shards: &'b [Shard], objects: &[PathBuf]) -> Vec<Self> {
        let features = &trial.preset.features;
        let whole = features.linking(features.bound());
        let lesser: BTreeSet<_> = shards.iter().map(|shard| features.linking(shard.gate)).collect();
        let build = |gate: Gate| {
            let placed = shards.iter().zip(objects.iter().cloned());
            let (shards, objects) = placed.filter(|(shard, _)| gate.covers(features.linking(shard.gate))).unzip();
            Self { trial, gate, is_whole: gate == whole, shards, objects }
        };
        [whole].into_iter().chain(lesser.into_iter().filter(|&gate| gate != whole)).map(build).collect()
    }

    /// The linker's messages, unless it succeeds.
    fn failure(&self, objects: &[PathBuf]) -> Result<Option<String>> {
        Ok(match self.trial.linker(self.gate)?.link(&[&self.trial.objects, objects].concat())? {
            Linked::Failed { diagnostics } => Some(diagnostics),
            Linked::Library(_) => None,
        })
    }

    /// A linker may stop early, so this links again without the shims that it has found, which costs far less than
    /// compiling again.
    fn judge(&self) -> Result<Outcome> {
        let (mut rejections, mut linked) = (Rejections::new(), self.objects.clone());
        while let Some(diagnostics) = self.failure(&linked)? {
            let (missing, known) = (diagnostics::undefined(&diagnostics), rejections.len());
            blame(&self.shards, &self.objects, &missing, &mut rejections)?;
            if rejections.is_empty() {
                // With fewer libraries, this only shows that the crate cannot do without a feature.
                let nothing = Outcome { rejections, rest_links: false };
                return if self.is_whole { Err(unexplained(self.trial, &diagnostics, &missing)) } else { Ok(nothing) };
            }
            let rest = (rejections.len() > known).then(|| pruned(self.trial, &self.shards, &self.objects, &rejections));
            match rest.transpose()?.flatten() {
                Some(rest) => linked = rest,
                None => return Ok(Outcome { rejections, rest_links: false }),
            }
        }
        Ok(Outcome { rejections, rest_links: true })
    }

    /// Names, for each of these shims, the first feature with whose libraries it does link.
    fn find_features(self, rejections: &mut Rejections) -> Result<()> {
        let (features, own) = (&self.trial.preset.features, self.gate);
        let (mut wider, mut left) = (self, BTreeSet::from_iter(rejections.keys().cloned()));
        for feature in features.within(features.linking(features.bound()) - own) {
            wider.gate = own | features.named(&feature.name).unwrap_or_default();
            let failing = wider.judge()?.rejections;
            let (still, mended) = left.into_iter().partition(|key| failing.contains_key(key));
            left = still;
            let gated = |key| (key, SkipReason::OnlyWithFeature(feature.name.clone()));
            rejections.extend(BTreeSet::into_iter(mended).map(gated));
        }
        Ok(())
    }
}

/// `objects` are those of the shards. Each must link with the libraries of its own features alone.
pub(super) fn judge(trial: &Trial, shards: &[Shard], objects: &[PathBuf]) -> Result<Outcome> {
    let builds = Build::all(trial, shards, objects);
    let is_the_only = builds.len() == 1;
    for build in builds {
        let Outcome { mut rejections, rest_links } = build.judge()?;
        if !rejections.is_empty() {
            build.find_features(&mut rejections)?;
            return Ok(Outcome { rejections, rest_links: rest_links && is_the_only });
        }
    }
    Ok(Outcome { rejections: Rejections::new(), rest_links: true })
}

pub(super) fn succeeds(trial: &Trial, shards: &[Shard], objects: &[PathBuf]) -> Result<bool> {
    for build in Build::all(trial, shards, objects) {
        if build.failure(&build.objects)?.is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}

fn blame(shards: &[&Shard], objects: &[PathBuf], missing: &BTreeSet<&str>, found: &mut Rejections) -> Result<()> {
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
fn pruned(
    trial: &Trial,
    shards: &[&Shard],
    objects: &[PathBuf],
    rejected: &Rejections,
) -> Result<Option<Vec<PathBuf>>> {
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
