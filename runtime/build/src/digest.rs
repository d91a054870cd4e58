//! Names for cache entries and file contents.

use std::fmt::Write;
use std::hash::{DefaultHasher, Hasher};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::{fs, io};

use sha2::{Digest, Sha256};

/// The name of a cache entry, from everything that the entry depends on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Key(Sha256);

impl Key {
    pub(crate) fn with(mut self, part: impl AsRef<[u8]>) -> Self {
        let part = part.as_ref();
        self.0.update((part.len() as u64).to_le_bytes());
        self.0.update(part);
        self
    }

    pub(crate) fn with_all(self, parts: impl IntoIterator<Item: AsRef<[u8]>>) -> Self {
        parts.into_iter().fold(self, Self::with).with("")
    }

    pub(crate) fn finish(self) -> String {
        hex(&self.0.finalize()[..16])
    }
}

pub(crate) fn of(contents: impl AsRef<[u8]>) -> String {
    Key::default().with(contents).finish()
}

pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().fold(String::new(), |mut text, byte| {
        let _ = write!(text, "{byte:02x}");
        text
    })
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
