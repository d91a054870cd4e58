//! What tells one generation of a crate's shims from another.

use sha2::{Digest, Sha256};

use super::checksums::CHECKSUMS;
use crate::api::rejected;
use crate::files::Files;

/// `tenon pack` reads its last line.
pub(crate) const FINGERPRINT: &str = "cpp/fingerprint";

/// Of all the crate's C++, which has every wire, layout and constant, and of the SDK's version.
pub(super) fn of(files: &Files) -> String {
    let counts = |name: &str| {
        let is_cpp = name.starts_with("cpp/") || (name.starts_with("ext/") && !name.ends_with(".rs"));
        (is_cpp && name != rejected::FILE) || name == CHECKSUMS
    };
    let mut digest = Sha256::new();
    for (name, contents) in files.iter().filter(|(name, _)| counts(name)) {
        digest.update(format!("{name} {}\n", contents.len()));
        digest.update(contents);
    }
    digest.finalize().iter().take(12).map(|byte| format!("{byte:02x}")).collect()
}
