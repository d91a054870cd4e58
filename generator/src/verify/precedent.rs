//! How an earlier run ended. Its pieces are expected to pass again, so the others are tried by themselves.

use std::collections::BTreeSet;
use std::path::Path;

use crate::api::{Rejections, rejected};
use crate::emit::{Piece, Shims};

pub(super) struct Precedent {
    passed: BTreeSet<String>,
    pub rejections: Rejections,
}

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
        Self { passed: pieces.map(|code| substance(code).to_owned()).collect(), rejections: rejected::read(output) }
    }

    pub fn of(shims: &Shims, rejections: &Rejections) -> Self {
        let passed = shims.pieces().map(|piece| substance(&piece.code).to_owned()).collect();
        Self { passed, rejections: rejections.clone() }
    }

    pub fn has(&self, piece: &Piece) -> bool {
        self.passed.contains(substance(&piece.code))
    }
}
