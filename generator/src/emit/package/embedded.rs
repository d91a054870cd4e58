//! Copies the runtime's sources, which are compiled into the generator.

use super::paths::slashed;
use crate::files::Files;

/// The files of a folder that is compiled into the generator, placed under `prefix`.
pub(super) fn embedded(dir: &include_dir::Dir, prefix: &str) -> Files {
    let own = dir.files().map(|file| (format!("{prefix}/{}", slashed(file.path())), file.contents().to_vec()));
    own.chain(dir.dirs().flat_map(|dir| embedded(dir, prefix))).collect()
}
