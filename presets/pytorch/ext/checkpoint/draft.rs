//! Replaces a file only once its successor is whole.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::runtime::Error;

/// A new file, which is removed on drop unless it was renamed.
struct Draft(PathBuf);

impl Draft {
    /// A rename is atomic only within one file system, hence the same folder.
    fn beside(path: &Path) -> Result<Self, Error> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        loop {
            let number = COUNT.fetch_add(1, Ordering::Relaxed);
            let draft = path.with_file_name(format!(".checkpoint-{}-{number}.partial", process::id()));
            match File::create_new(&draft) {
                Ok(_) => return Ok(Self(draft)),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
                Err(error) => return Err(error.into()),
            }
        }
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        fs::remove_file(&self.0).ok();
    }
}

/// Has `write` fill a draft, which then takes the place and the permissions of any file at `path`.
pub(super) fn replace(path: &Path, write: impl FnOnce(&Path) -> Result<(), Error>) -> Result<(), Error> {
    let earlier = fs::metadata(path).ok();
    if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
        return Err(Error::new("it exists, and is not a regular file"));
    }
    let draft = Draft::beside(path)?;
    // They are read now because the safetensors crate swaps the draft for a file that only its owner may read.
    let permissions = earlier.map_or_else(|| fs::metadata(&draft.0), Ok)?.permissions();
    write(&draft.0)?;

    let written = File::open(&draft.0)?;
    // Some file systems have no permissions to set.
    written.set_permissions(permissions).ok();
    written.sync_all()?;
    Ok(fs::rename(&draft.0, path)?)
}
