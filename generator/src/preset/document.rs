//! Reads the TOML files that users keep: presets and name locks.

use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};

#[derive(Deserialize)]
struct Versioned {
    format: Option<u32>,
}

/// Reads a file whose `format` is at most `newest`.
pub(crate) fn read<T: DeserializeOwned>(path: &Path, newest: u32) -> Result<T> {
    let text = std::fs::read_to_string(path).map_err(|error| match error.kind() {
        std::io::ErrorKind::InvalidData => Error::io("read", path, error).remedy("save the file as UTF-8"),
        _ => Error::io("read", path, error),
    })?;
    let invalid = |error| explain(path, &error);
    match toml::from_str::<Versioned>(&text).map_err(invalid)?.format {
        Some(format) if !(1..=newest).contains(&format) => Err(Error::new(format!(
            "{} has format {format}, and this Tenon reads formats 1 to {newest}",
            path.display()
        ))
        .remedy("upgrade Tenon")),
        _ => toml::from_str(&text).map_err(invalid),
    }
}

fn explain(path: &Path, error: &toml::de::Error) -> Error {
    let plain = Error::new(format!("{}: {error}", path.display()));
    if !error.message().starts_with("unknown ") {
        return plain;
    }
    // Serde quotes the unknown word, and then each word that it knows.
    let mut quoted = error.message().split('`').skip(1).step_by(2);
    let unknown = quoted.next().unwrap_or_default().to_lowercase();
    match quoted.min_by_key(|known| strsim::damerau_levenshtein(&unknown, known)) {
        Some(nearest) => plain.remedy(format!("did you mean `{nearest}`?")),
        None => plain,
    }
}
