//! What `parse` is given.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::preset::Preset;

/// How the headers are compiled.
pub(crate) struct Input<'a> {
    pub preset: &'a Preset,
    pub flags: Vec<String>,
    pub include_dirs: &'a [PathBuf],
    /// Headers that the crates of inherited presets already bind.
    pub inherited_headers: &'a BTreeSet<String>,
}

impl Input<'_> {
    pub(super) fn flags(&self) -> Vec<String> {
        // `__FILE__` in a default argument must not carry this machine's folders into the docs.
        let prefixes = self.include_dirs.iter().map(|dir| format!("-fmacro-prefix-map={}/=", dir.display()));
        let comments = self.preset.comments.then(|| "-fparse-all-comments".to_owned());
        self.flags.iter().cloned().chain(prefixes).chain(comments).collect()
    }
}
