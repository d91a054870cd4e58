//! The pieces that passed in an earlier run. They are expected to pass again, so the others are tried by themselves.

use std::collections::BTreeSet;
use std::path::Path;

use crate::emit::{Piece, Shims};

#[derive(Default, PartialEq)]
pub(crate) struct Precedent(BTreeSet<String>);

/// A piece's code without its symbol, which has no bearing on whether it compiles.
pub(super) fn substance(code: &str) -> &str {
    let parameters = code.strip_prefix("TENON_SHIM").and_then(|shim| shim.split_once('('));
    parameters.map_or(code, |(_, rest)| rest).trim()
}

impl Precedent {
    /// From the shims of an earlier output. It only saves time, so what cannot be read is left out.
    pub fn read(output: &Path) -> Self {
        let files = output.join("cpp").read_dir().into_iter().flatten().flatten().map(|file| file.path());
        let shards =
            files.filter(|path| path.file_name().is_some_and(|name| name.to_string_lossy().contains("shims_")));
        let texts: Vec<_> = shards.filter_map(|path| std::fs::read_to_string(path).ok()).collect();
        // Each piece is a paragraph. The first two are the `#include`s and the prelude.
        let pieces = texts.iter().flat_map(|text| text.split("\n\n").skip(2));
        Self(pieces.map(|code| substance(code).to_owned()).collect())
    }

    pub(super) fn of(shims: &Shims) -> Self {
        Self(shims.pieces().map(|piece| substance(&piece.code).to_owned()).collect())
    }

    pub(super) fn has(&self, piece: &Piece) -> bool {
        self.0.contains(substance(&piece.code))
    }
}
