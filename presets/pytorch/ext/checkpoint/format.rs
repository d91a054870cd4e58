//! Tells a file's format from its first bytes, so that an error can say what the file is.

use std::fmt;
use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;

use crate::runtime::Error;

/// The number that `torch.save` pickled first before PyTorch 1.6.
const LEGACY_MAGIC: &[u8] = b"\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    Zip,
    Safetensors,
    Legacy,
    Pickle,
    LfsPointer,
    Empty,
    Unknown,
}

impl Format {
    /// Fails if the file has another format.
    pub(super) fn open(self, path: &Path) -> Result<File, Error> {
        let (mut file, mut start) = (File::open(path)?, Vec::new());
        file.by_ref().take(32).read_to_end(&mut start)?;
        file.rewind()?;
        match Self::of(&start) {
            found if found == self => Ok(file),
            found => Err(Error::new(format_args!("it is {found}"))),
        }
    }

    fn of(start: &[u8]) -> Self {
        match start {
            [] => Self::Empty,
            [b'P', b'K', 3, 4, ..] => Self::Zip,
            // The length of a header, in 64 bits, and then its JSON.
            [_, _, _, _, 0, 0, 0, 0, b'{', ..] => Self::Safetensors,
            [0x80, ..] if start.windows(LEGACY_MAGIC.len()).any(|bytes| bytes == LEGACY_MAGIC) => Self::Legacy,
            [0x80, 2..=5, ..] => Self::Pickle,
            _ if start.starts_with(b"version https://git-lfs") => Self::LfsPointer,
            _ => Self::Unknown,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Zip => "a zip archive, as `torch.save` writes: use `checkpoint::load`",
            Self::Safetensors => "a safetensors file: use `checkpoint::load_safetensors`",
            Self::Legacy => "in the legacy format of PyTorch before 1.6: load it in Python and save it again",
            Self::Pickle => "a plain pickle: load it in Python and save it with `torch.save`",
            Self::LfsPointer => "a Git LFS pointer: fetch the file itself with `git lfs pull`",
            Self::Empty => "empty",
            Self::Unknown => "neither from `torch.save` nor a safetensors file",
        })
    }
}
