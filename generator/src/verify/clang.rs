//! Finds the pieces that do not compile, with clang.
//!
//! Clang blames only the first user of a bad template instance, so a piece has passed only when a
//! parse that held it found no fault inside a header.

use std::collections::HashSet;
use std::path::Path;

use tenon_build::Progress;

use super::portable;
use crate::bind::Rejections;
use crate::bind::skip::SkipReason;
use crate::emit::{Listing, Piece, Shims};
use crate::error::{Error, Result};
use crate::parse::{Checker, Fault, Input};

pub(super) struct Clang<'a> {
    input: &'a Input<'a>,
    checker: Checker,
    passed: HashSet<String>,
}

/// A piece's code without its symbol, which changes when the Rust name does.
fn substance(piece: &Piece) -> String {
    piece.symbol.as_ref().map_or_else(|| piece.code.clone(), |symbol| piece.code.replace(symbol, ""))
}

/// Whether other pieces may use something that it defines.
fn is_definition(piece: &Piece) -> bool {
    piece.symbol.is_none() && !piece.code.lines().all(|line| line.is_empty() || line.starts_with("static_assert"))
}

impl<'a> Clang<'a> {
    pub fn new(input: &'a Input<'a>, support: &Path) -> Result<Self> {
        let _progress = Progress::start(format!("Reading the function bodies of {}", input.preset.name));
        // Otherwise every parse makes the instances that the headers themselves use.
        let flags = input.flags.iter().cloned().chain(["-fpch-instantiate-templates".to_owned()]).collect();
        Ok(Self { input, checker: Checker::new(&Input { flags, ..*input }, support)?, passed: HashSet::new() })
    }

    /// If any essential piece fails, only those are given, since binding again changes the others.
    pub fn rejections(&mut self, shims: &Shims) -> Result<Rejections> {
        let pieces = || shims.shards.iter().flat_map(|shard| &shard.pieces);
        let (essential, others): (Vec<_>, Vec<_>) =
            pieces().filter(|piece| !self.passed.contains(&substance(piece))).partition(|piece| piece.essential);
        let definitions: Vec<_> = pieces().filter(|piece| is_definition(piece)).collect();
        for pending in [essential, others].into_iter().filter(|pending| !pending.is_empty()) {
            let _progress = Progress::start(format!("Checking {} shims of {}", pending.len(), self.input.preset.name));
            let found = self.sift(&shims.prelude, &definitions, &pending)?;
            if !found.is_empty() {
                return Ok(found);
            }
        }
        Ok(Rejections::new())
    }

    /// Passes or rejects each of `pending`.
    fn sift(&mut self, prelude: &str, definitions: &[&Piece], pending: &[&Piece]) -> Result<Rejections> {
        let mut found = Rejections::new();
        // The last is next.
        let mut batches = vec![pending.to_vec()];
        while let Some(mut batch) = batches.pop() {
            batch.retain(|piece| !found.contains_key(&piece.key) && !self.passed.contains(&substance(piece)));
            if batch.is_empty() {
                continue;
            }
            let groups: HashSet<_> = batch.iter().map(|piece| &piece.group).collect();
            let needed =
                definitions.iter().filter(|piece| groups.contains(&piece.group) && self.passed.contains(&piece.code));
            let head: String = [prelude].into_iter().chain(needed.map(|piece| piece.code.as_str())).collect();
            let listing = Listing::new(&head, batch.iter().copied());
            let faults = self.checker.check(&listing.text)?;
            let mut reject = |piece: &Piece, fault: &Fault| {
                let reason = || SkipReason::DoesNotCompile(portable::message(&fault.message, &fault.file));
                found.entry(piece.key.clone()).or_insert_with(reason);
            };
            let culprit = |fault: &Fault| fault.lines.iter().find_map(|&line| listing.piece_at(line));
            let blamed: Vec<_> = faults.iter().filter_map(|fault| Some((culprit(fault)?, fault))).collect();
            blamed.iter().for_each(|(piece, fault)| reject(piece, fault));
            if faults.iter().all(|fault| fault.in_text && culprit(fault).is_some()) {
                self.passed.extend(batch.into_iter().filter(|piece| !found.contains_key(&piece.key)).map(substance));
            } else if !blamed.is_empty() {
                // The other users of a bad instance are mostly its first user's neighbours, which are quick to parse.
                let groups: HashSet<_> =
                    blamed.iter().filter(|(_, fault)| !fault.in_text).map(|(piece, _)| &piece.group).collect();
                let suspects = batch.iter().copied().filter(|piece| groups.contains(&piece.group)).collect();
                batches.extend([batch, suspects]);
            } else if let [piece] = batch[..] {
                self.check_head(&head)?;
                reject(piece, &faults[0]);
            } else {
                self.check_head(&head)?;
                batches.extend([batch.split_off(batch.len() / 2), batch]);
            }
        }
        Ok(found)
    }

    /// The prelude is made of the preset's own C++, so no declaration is to blame for it.
    fn check_head(&mut self, head: &str) -> Result<()> {
        let Some(fault) = self.checker.check(head)?.into_iter().next() else { return Ok(()) };
        let line = fault.lines.first().and_then(|&line| head.lines().nth(line)).unwrap_or_default().trim();
        let path = self.input.preset.path.display();
        Err(Error::new(format!("{path}: the C++ that all shims share does not compile: {}\n    {line}", fault.message))
            .remedy("check the C++ in the preset's rules, such as `message`, `deleter` and `status`"))
    }
}
