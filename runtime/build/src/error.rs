//! The one error type: what failed, where, and the remedy.

use std::path::Path;
use std::{fmt, io};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why an SDK could not be found or shims could not be built. It displays with the remedy.
#[derive(Debug)]
pub struct Error {
    message: String,
    remedy: String,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { message: message.into(), remedy: remedy.into() }
    }

    pub(crate) fn io(action: &str, path: &Path, source: io::Error) -> Self {
        let remedy = match source.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                "free some space, or set TENON_CACHE to a folder on a larger disk"
            }
            _ => "check that the path exists and that you may use it",
        };
        Self::new(format!("cannot {action} {}: {source}", path.display()), remedy)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\nhelp: {}", self.message.trim_end(), self.remedy)
    }
}

impl std::error::Error for Error {}
