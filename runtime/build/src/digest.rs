//! SHA-256 names for cache entries and file contents.

use std::fmt::Write;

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
