//! How a crate names files and other crates.

use std::path::Path;

use toml::Table;

use crate::preset::{Location, Preset};

/// A relative path as a key of `Files`.
pub(super) fn slashed(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// A dependency of the preset's crate on the one in `dir`, whose package may have another name.
pub(super) fn path_dependency(preset: &Preset, dir: &Path, package: Option<&str>) -> Table {
    let path = Location { path: dir.to_owned(), relative: true }.seen_from(&preset.output);
    let package = package.map(|package| ("package".to_owned(), package.into()));
    [("path".to_owned(), path.into())].into_iter().chain(package).collect()
}
