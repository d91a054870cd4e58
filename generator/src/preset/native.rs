//! How the library is compiled against and linked.

use std::path::{Component, Path, PathBuf};

use tenon_build::Target;

use super::features::{Features, Gate};
use super::format::{self, Link, Sdk};

/// A path from a preset.
#[derive(Clone, PartialEq)]
pub(crate) struct Location {
    /// Absolute, with no `.` or `..`.
    pub path: PathBuf,
    /// The preset gave it as relative, so the crate does too.
    pub relative: bool,
}

/// Expands a `~` at the start, as a shell does outside quotes and files.
pub(crate) fn with_home(path: &Path) -> PathBuf {
    path.strip_prefix("~").map_or_else(|_| path.to_owned(), |rest| std::env::home_dir().unwrap_or_default().join(rest))
}

/// Any other source is C++.
pub(crate) fn is_c_source(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "c")
}

impl Location {
    pub fn new(dir: &Path, written: &Path) -> Self {
        let (written, mut path) = (with_home(written), PathBuf::new());
        for component in dir.join(&written).components() {
            if component == Component::ParentDir {
                path.pop();
            } else {
                path.push(component);
            }
        }
        Self { path, relative: written.is_relative() }
    }

    /// The path as a crate in `dir` writes it.
    pub fn seen_from(&self, dir: &Path) -> String {
        let path = pathdiff::diff_paths(&self.path, dir).filter(|_| self.relative).unwrap_or_else(|| self.path.clone());
        if path.as_os_str().is_empty() { ".".to_owned() } else { path.to_string_lossy().into_owned() }
    }
}

#[derive(Clone)]
pub(crate) struct Native {
    pub target: Target,
    pub pkg_config: Vec<String>,
    pub include: Vec<Location>,
    pub defines: Vec<String>,
    pub standard: String,
    pub opt_level: Option<u8>,
    pub libraries: Vec<String>,
    pub library_dirs: Vec<Location>,
    /// Not inherited: a parent's crate compiles its own.
    pub sources: Vec<Location>,
    /// Source files of the library, which are read and not compiled.
    pub read: Vec<Location>,
    pub link: Link,
    pub soname: Option<String>,
    pub sdk: Option<Sdk>,
    /// How many of `include`, at its start, are this preset's own.
    pub own_includes: usize,
}

impl Native {
    pub(super) fn new(dir: &Path, target: Target, own: format::Native, sdk: Option<Sdk>, parents: &[Self]) -> Self {
        let locate = |paths: Vec<PathBuf>| paths.iter().map(|path| Location::new(dir, path)).collect::<Vec<_>>();
        let first = parents.first();
        let mut native = Self {
            target,
            own_includes: own.include.len(),
            include: locate(own.include),
            pkg_config: own.pkg_config,
            defines: own.defines,
            standard: own.standard.or(first.map(|parent| parent.standard.clone())).unwrap_or_else(|| "c++17".into()),
            opt_level: own.opt_level.or(first.and_then(|parent| parent.opt_level)),
            soname: own.soname,
            libraries: own.libraries,
            library_dirs: locate(own.library_dirs),
            sources: locate(own.sources),
            read: locate(own.read),
            link: own.link.or(first.map(|parent| parent.link)).unwrap_or_default(),
            sdk: sdk.or(parents.iter().find_map(|parent| parent.sdk.clone())),
        };
        for parent in parents {
            native.include.extend(parent.include.iter().cloned());
            native.pkg_config.extend(parent.pkg_config.iter().cloned());
            native.read.extend(parent.readable().cloned());
            native.defines.splice(..0, parent.defines.iter().cloned());
            native.libraries.extend(parent.libraries.iter().cloned());
            native.library_dirs.extend(parent.library_dirs.iter().cloned());
        }
        native
    }

    /// The C++ files whose bodies are evidence.
    pub fn readable(&self) -> impl Iterator<Item = &Location> {
        self.sources.iter().chain(&self.read).filter(|source| !is_c_source(&source.path))
    }

    /// With the libraries and wheels of the features in `gate`, and of no others.
    pub fn with(&self, features: &Features, gate: Gate) -> Self {
        let mut native = self.clone();
        native.libraries.extend(features.within(gate).flat_map(|feature| feature.libraries.clone()));
        let is_on = |name: String| features.within(gate).any(|feature| feature.name == name);
        native.sdk.iter_mut().for_each(|sdk| sdk.wheel.retain_mut(|wheel| wheel.feature.take().is_none_or(is_on)));
        native
    }
}
