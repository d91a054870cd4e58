//! Judges the shims of one binding, by the cheapest means that finds a failure or shows that there is none.

use std::collections::{HashMap, HashSet};

use super::clang::Clang;
use super::ledger::{Entry, Ledger};
use super::precedent::{Precedent, substance};
use super::{Trial, compile, link};
use crate::api::Rejections;
use crate::emit::package::cpp;
use crate::emit::{Piece, PieceKind, Shard, Shims};
use crate::error::Result;
use crate::preset::Link;

pub(super) struct Round<'r, 'a> {
    pub trial: &'a Trial<'a>,
    pub clang: &'r mut Clang<'a>,
    pub precedent: &'r Precedent,
    pub shims: &'r Shims,
}

impl<'a> Round<'_, 'a> {
    /// The first failures that it finds. If there are none, every piece compiles and links.
    pub fn rejections(&mut self) -> Result<Rejections> {
        let (shims, precedent) = (self.shims, self.precedent);
        let found = self.clang.rejections(shims, shims.pieces().filter(|piece| !precedent.has(piece)))?;
        if !found.is_empty() {
            return Ok(found);
        }
        // In a small file, a failure costs no large one a second compilation.
        let is_doubtful = |piece: &Piece| piece.symbol().is_some() && !precedent.has(piece);
        let has_failed = |piece: &Piece| {
            precedent.rejections.get(&piece.key).is_some_and(|it| it.only_gates() || is_doubtful(piece))
        };
        let suspects = self.few(|_, piece| has_failed(piece));
        let found = self.build(&suspects.unwrap_or_default())?.rejections;
        if !found.is_empty() {
            return Ok(found);
        }

        let (mut ledger, entry) = (self.ledger()?, self.entry());
        if let Some(new) = self.few(|shard, piece| !ledger.has(&entry(shard, piece)))
            && self.passes_anywhere(&new)?
        {
            ledger.add(placed(&new).map(|(shard, piece)| entry(shard, piece)))?;
            return Ok(found);
        }
        let others = self.few(|_, piece| is_doubtful(piece) && !precedent.rejections.contains_key(&piece.key));
        let found = self.build(&others.unwrap_or_default())?.rejections;
        if !found.is_empty() {
            return Ok(found);
        }

        let link::Outcome { rejections, rest_links } = self.build(&shims.shards)?;
        if rest_links {
            let passed = placed(&shims.shards).filter(|(_, piece)| !rejections.contains_key(&piece.key));
            ledger.add(passed.map(|(shard, piece)| entry(shard, piece)))?;
        }
        Ok(rejections)
    }

    /// It has the pieces that have compiled and linked.
    pub fn ledger(&self) -> Result<Ledger<'a>> {
        // A second file would define again what a header wrongly defines, so their number counts.
        let head = |shards: &[Shard]| {
            let text = cpp::listing(self.trial.preset, &shards[0], &[]).text;
            (shards[0].path.clone(), format!("{text}// {}\n", shards.len()))
        };
        Ledger::open(self.trial, self.shims.shards.chunk_by(|a, b| a.gate == b.gate).map(head).collect())
    }

    /// Gives what a piece's verdict depends on, besides the head of its file.
    fn entry(&self) -> impl Fn(&Shard, &Piece) -> Entry + use<> {
        let definitions = self.shims.pieces().filter(|piece| piece.kind == PieceKind::Definition);
        let definitions: HashMap<_, _> = definitions.map(|piece| (piece.group.clone(), piece.code.clone())).collect();
        move |shard, piece| {
            let definition = definitions.get(&piece.group).map_or("", String::as_str);
            Entry::of(&[&format!("{:?}", shard.gate), substance(&piece.code), definition])
        }
    }

    /// A file for each set of features, with the chosen pieces and what those use. `None` if half or more are chosen.
    fn few(&self, is_chosen: impl Fn(&Shard, &Piece) -> bool) -> Option<Vec<Shard>> {
        let (mut files, mut count) = (Vec::new(), 0);
        for shards in self.shims.shards.chunk_by(|a, b| a.gate == b.gate) {
            let Shard { path, gate, prelude, .. } = &shards[0];
            let chosen = placed(shards).filter(|(shard, piece)| is_chosen(shard, piece));
            let chosen: Vec<_> = chosen.map(|(_, piece)| piece).collect();
            count += chosen.len();
            let mut seen = HashSet::new();
            let pieces = self.shims.definitions_for(&chosen).chain(chosen).filter(|piece| seen.insert(&piece.code));
            files.push(Shard {
                path: path.clone(),
                gate: *gate,
                prelude: prelude.clone(),
                pieces: pieces.cloned().collect(),
            });
        }
        files.retain(|file| !file.pieces.is_empty());
        (2 * count < self.shims.pieces().count()).then_some(files)
    }

    /// Whether these pieces compile and link whatever else is in their files.
    fn passes_anywhere(&self, shards: &[Shard]) -> Result<bool> {
        let outcomes = self.trial.toolchain.compile_unoptimised(&compile::sources(self.trial, shards)?)?;
        let Some(objects) = compile::objects(&outcomes) else { return Ok(false) };
        Ok(self.needs_no_link(shards) || link::succeeds(self.trial, shards, &objects)?)
    }

    fn needs_no_link(&self, shards: &[Shard]) -> bool {
        shards.is_empty() || self.trial.preset.native.link == Link::Symbols
    }

    fn build(&mut self, shards: &[Shard]) -> Result<link::Outcome> {
        let outcomes = self.trial.toolchain.compile(&compile::sources(self.trial, shards)?)?;
        match compile::objects(&outcomes) {
            Some(_) if self.needs_no_link(shards) => {
                Ok(link::Outcome { rejections: Rejections::new(), rest_links: true })
            }
            Some(objects) => link::judge(self.trial, shards, &objects),
            None => {
                // The headers may have changed under a piece with a precedent, which clang has not seen.
                let mut rejections =
                    self.clang.rejections(self.shims, shards.iter().flat_map(|shard| &shard.pieces))?;
                if rejections.is_empty() {
                    rejections = compile::rejections(self.trial, shards, outcomes)?;
                }
                Ok(link::Outcome { rejections, rest_links: false })
            }
        }
    }
}

fn placed(shards: &[Shard]) -> impl Iterator<Item = (&Shard, &Piece)> {
    shards.iter().flat_map(|shard| shard.pieces.iter().map(move |piece| (shard, piece)))
}
