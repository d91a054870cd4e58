//! What an archive's shims were made from, and how they are linked.

use std::fmt;
use std::path::PathBuf;

use crate::{Folders, Target};

#[derive(Default)]
pub(super) struct Manifest {
    pub(super) fingerprint: String,
    /// The values of `rustc-link-lib` for static shims.
    pub(super) archives: Vec<String>,
    /// For static shims: each library's file, and the name by which the loader knows it, or `-`.
    pub(super) libraries: Vec<(String, String)>,
    /// The checksum and the name of each header and source that neither the fingerprint nor the SDK pins.
    pub(super) inputs: Vec<(String, String)>,
}

/// The folders that the names of inputs start from.
pub(super) fn input_dirs(folders: &Folders, target: &Target) -> Vec<PathBuf> {
    let beside = folders.sources.iter().filter_map(|source| Some(source.parent()?.to_owned()));
    folders.include_dirs.iter().cloned().chain(beside).chain(target.system_include_dirs()).collect()
}

impl Manifest {
    pub(super) fn parse(text: &str) -> Self {
        let mut manifest = Self::default();
        for (key, value) in text.lines().filter_map(|line| line.split_once(' ')) {
            let pair = value.split_once(' ').map(|(first, second)| (first.to_owned(), second.to_owned()));
            match key {
                "fingerprint" => value.clone_into(&mut manifest.fingerprint),
                "archive" => manifest.archives.push(value.to_owned()),
                "library" => manifest.libraries.extend(pair),
                "input" => manifest.inputs.extend(pair),
                _ => {}
            }
        }
        manifest
    }
}

impl fmt::Display for Manifest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "fingerprint {}", self.fingerprint)?;
        self.archives.iter().try_for_each(|archive| writeln!(f, "archive {archive}"))?;
        self.libraries.iter().try_for_each(|(file, loaded)| writeln!(f, "library {file} {loaded}"))?;
        self.inputs.iter().try_for_each(|(checksum, name)| writeln!(f, "input {checksum} {name}"))
    }
}
