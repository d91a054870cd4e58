//! Links to the user's files outside the crate. `cargo package` follows them, so that its archive builds by itself.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::ext;
use super::paths::slashed;
use crate::files::{Files, LINKS};
use crate::preset::{Location, Preset};

pub(super) struct Links {
    output: PathBuf,
    /// The folders that the preset gives by relative paths, and those of such sources.
    dirs: Vec<PathBuf>,
    /// The innermost folder that has them all.
    root: PathBuf,
}

impl Links {
    pub fn new(preset: &Preset) -> Self {
        let native = ext::native(preset, preset.native.clone(), &preset.output);
        let is_outside = |location: &&Location| location.relative && !location.path.starts_with(&preset.output);
        let folders = native.include.iter().chain(&native.library_dirs).filter(is_outside).map(|dir| &*dir.path);
        let of_sources = native.sources.iter().filter(is_outside).filter_map(|source| source.path.parent());
        let dirs: Vec<_> = folders.chain(of_sources).map(Path::to_owned).collect();
        let has_all = |outer: &&Path| dirs.iter().all(|dir| dir.starts_with(outer));
        let root = dirs.first().and_then(|dir| dir.ancestors().find(has_all)).map(Path::to_owned).unwrap_or_default();
        Self { output: preset.output.clone(), dirs, root }
    }

    /// Where a packaged crate has this path, if it is one of those.
    pub fn copy_of(&self, path: &Path) -> Option<String> {
        let is_linked = self.dirs.iter().any(|dir| path.starts_with(dir)) && !path.starts_with(&self.output);
        let inner = path.strip_prefix(&self.root).ok().filter(|_| is_linked)?;
        Some(slashed(&Path::new(LINKS).join(inner)))
    }

    /// `used` are the files that the build reads, as the compiler found them.
    pub fn files(&self, used: &BTreeSet<PathBuf>) -> Files {
        let real: Vec<_> =
            self.dirs.iter().map(|dir| (dir, dir.canonicalize().unwrap_or_else(|_| dir.clone()))).collect();
        let as_written = |file: &PathBuf| {
            real.iter().find_map(|(dir, real)| {
                let inner = file.strip_prefix(dir).or_else(|_| file.strip_prefix(real)).ok()?;
                Some(Location::new(dir, inner))
            })
        };
        let link = |file: Location| {
            let name = slashed(&Path::new(LINKS).join(file.path.strip_prefix(&self.root).ok()?));
            let target = file.seen_from(self.output.join(&name).parent()?);
            Some((name, target.into_bytes()))
        };
        used.iter()
            .filter_map(as_written)
            .filter(|file| !file.path.starts_with(&self.output))
            .filter_map(link)
            .collect()
    }
}
