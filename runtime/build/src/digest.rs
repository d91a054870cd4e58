//! Names for cache entries and file contents.
//!
//! They tell only whether something has changed, so the hash is one that is quick to compile, and to run without
//! optimisation. What comes from elsewhere is checked by its SHA-256, in `download`.

use std::hash::{DefaultHasher, Hasher};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::{fs, io};

use twox_hash::XxHash3_128;

use crate::error::{Error, Result};

/// The name of a cache entry, from everything that the entry depends on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Key(u128);

impl Key {
    pub(crate) fn with(self, part: impl AsRef<[u8]>) -> Self {
        let both = [self.0, XxHash3_128::oneshot(part.as_ref())].map(u128::to_le_bytes);
        Self(XxHash3_128::oneshot(both.as_flattened()))
    }

    pub(crate) fn with_all(self, parts: impl IntoIterator<Item: AsRef<[u8]>>) -> Self {
        parts.into_iter().fold(self, Self::with).with("")
    }

    pub(crate) fn finish(self) -> String {
        format!("{:032x}", self.0)
    }
}

pub(crate) fn of(contents: impl AsRef<[u8]>) -> String {
    Key::default().with(contents).finish()
}

pub(crate) fn of_file(path: &Path) -> Result<String> {
    fs::read(path).map(of).map_err(|error| Error::io("read", path, error))
}

/// Changes with a file's contents. A library may run to gigabytes, so a large file goes by its size and time.
/// That is in whole seconds, which is all that a container's image keeps.
///
/// The runtime's `start.rs` works it out in the same way.
pub(crate) fn quick(path: &Path) -> io::Result<u64> {
    const LARGE: u64 = 4 << 20;
    let (file, mut hasher) = (fs::metadata(path)?, DefaultHasher::new());
    match file.len() {
        ..LARGE => hasher.write(&fs::read(path)?),
        size => hasher.write(&[size, file.mtime() as u64].map(u64::to_le_bytes).concat()),
    }
    Ok(hasher.finish())
}
