//! `names.lock`: the Rust name of each C++ signature, so that a new overload renames no old one.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use crate::error::{Error, Result};
use crate::preset::document;

const FORMAT: u32 = 1;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Lock {
    #[serde(rename = "format")]
    _format: u32,
    #[serde(default)]
    pub names: BTreeMap<String, String>,
}

impl Lock {
    /// A missing file is an empty lock.
    pub fn read(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Ok(Self::default());
        }
        let lock: Self = document::read(path, FORMAT)?;
        match lock.names.iter().find(|(_, name)| super::words::legal(name) != **name) {
            Some((key, name)) => {
                Err(Error::new(format!("{}: {name:?}, the name of {key}, is no Rust identifier", path.display()))
                    .remedy("correct the line, or delete it to have a name chosen"))
            }
            None => Ok(lock),
        }
    }

    pub fn text(&self) -> String {
        let quoted = |text: &str| serde_json::Value::from(text);
        let lines: String =
            self.names.iter().map(|(key, name)| format!("{} = {}\n", quoted(key), quoted(name))).collect();
        format!(
            "# Written by Tenon. Commit it: it keeps Rust names as they are when the headers change.\nformat = {FORMAT}\n\n[names]\n{lines}"
        )
    }
}
