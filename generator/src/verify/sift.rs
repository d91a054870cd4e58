//! Passes or rejects each piece of one batch, with clang.
//!
//! Clang blames only the first user of a bad template instance, so a piece has passed only when a
//! parse that held it found no fault inside a header.

use std::collections::HashSet;
use std::path::Path;

use super::portable;
use crate::api::Rejections;
use crate::api::SkipReason;
use crate::emit::{Listing, Piece};
use crate::error::{Error, Result};
use crate::parse::{Checker, Fault};

const SMALL_BATCH: usize = 500;

/// `head` is what the pieces need before them, and `preset` is to blame for it.
pub(super) fn sift(checker: &mut Checker, head: &str, pieces: &[&Piece], preset: &Path) -> Result<Rejections> {
    let (mut found, mut passed) = (Rejections::new(), HashSet::new());
    // The last is next.
    let mut batches = vec![pieces.to_vec()];
    while let Some(mut batch) = batches.pop() {
        batch.retain(|piece| !found.contains_key(&piece.key) && !passed.contains(&piece.code));
        if batch.is_empty() {
            continue;
        }
        let templates: Vec<_> = batch.iter().map(|piece| as_template(piece)).collect();
        let listing = Listing::new(head, &templates);
        let faults = checker.check(&listing.text)?;
        let mut reject = |piece: &Piece, fault: &Fault| {
            let reason = || SkipReason::DoesNotCompile(portable::message(&fault.message, &fault.file));
            found.entry(piece.key.clone()).or_insert_with(reason);
        };
        let culprit = |fault: &Fault| fault.lines.iter().find_map(|&line| listing.piece_at(line));
        let blamed: Vec<_> = faults.iter().filter_map(|fault| Some((culprit(fault)?, fault))).collect();
        blamed.iter().for_each(|(piece, fault)| reject(piece, fault));
        if faults.iter().all(|fault| fault.in_text && culprit(fault).is_some()) {
            passed.extend(batch.into_iter().map(|piece| &piece.code));
        } else if !blamed.is_empty() {
            // The other users of a bad instance are mostly its first user's kin, which are quick to parse.
            let kin: HashSet<_> =
                blamed.iter().filter(|(_, fault)| !fault.in_text).map(|(piece, _)| kinship(piece)).collect();
            let suspects = batch.iter().copied().filter(|piece| kin.contains(kinship(piece))).collect();
            // Each later user of it costs another parse, which should not be of the whole batch.
            batches.extend(batch.chunks(SMALL_BATCH).rev().map(<[_]>::to_vec).chain([suspects]));
        } else if let [piece] = batch[..] {
            check_head(checker, head, preset)?;
            reject(piece, &faults[0]);
        } else {
            check_head(checker, head, preset)?;
            batches.extend([batch.split_off(batch.len() / 2), batch]);
        }
    }
    Ok(found)
}

/// The first innermost template arguments in a piece's key, or else its group.
fn kinship(piece: &Piece) -> &str {
    let arguments = piece.key.split_once('>').and_then(|(before, _)| before.rsplit_once('<'));
    arguments.map_or(&piece.group, |(_, arguments)| arguments)
}

/// Clang makes the instances that a plain function needs at the end of the file, and may forget who asked for them.
/// It makes those that a template needs with that template, and remembers.
fn as_template(piece: &Piece) -> Piece {
    let Some(symbol) = piece.symbol() else { return piece.clone() };
    let code = piece.code.replacen("TENON_SHIM", "template <class = void>", 1);
    Piece { code: format!("{code}auto* const {symbol}_use = &{symbol}<>;\n"), ..piece.clone() }
}

fn check_head(checker: &mut Checker, head: &str, preset: &Path) -> Result<()> {
    let Some(fault) = checker.check(head)?.into_iter().next() else { return Ok(()) };
    let line = fault.lines.first().and_then(|&line| head.lines().nth(line)).unwrap_or_default().trim();
    let path = preset.display();
    Err(Error::new(format!("{path}: the C++ that all shims share does not compile: {}\n    {line}", fault.message))
        .remedy("check the C++ in the preset's rules, such as `message`, `deleter` and `status`"))
}
