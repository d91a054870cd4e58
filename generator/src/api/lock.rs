//! `names.lock`: the Rust name of each C++ signature, so that a new overload renames no old one.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use crate::error::{Error, Result};
use crate::preset::document;
use crate::rust::legal;

const FORMAT: u32 = 1;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Lock {
    #[serde(rename = "format")]
    _format: u32,
    #[serde(default)]
    pub names: BTreeMap<String, String>,
    /// What earlier runs named and the last one did not. Each gets its name back if that is still free.
    #[serde(default)]
    pub absent: BTreeMap<String, String>,
}

impl Lock {
    /// A missing file is an empty lock.
    pub fn read(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Ok(Self::default());
        }
        let lock: Self = document::read(path, FORMAT)?;
        match lock.names.iter().chain(&lock.absent).find(|(_, name)| legal(name) != **name) {
            Some((key, name)) => {
                Err(Error::new(format!("{}: {name:?}, the name of {key}, is no Rust identifier", path.display()))
                    .remedy("correct the line, or delete it to have a name chosen"))
            }
            None => Ok(lock),
        }
    }

    /// The lock of a later run, which gave out `names`. It remembers the signatures that are gone.
    pub fn succeeded_by(&self, names: BTreeMap<String, String>) -> Self {
        let gone = self.absent.iter().chain(&self.names).filter(|(key, _)| !names.contains_key(*key));
        let absent = gone.map(|(key, name)| (key.clone(), name.clone())).collect();
        Self { _format: FORMAT, names, absent }
    }

    pub fn text(&self) -> String {
        let quoted = |text: &str| serde_json::Value::from(text);
        let table = |title: &str, names: &BTreeMap<String, String>| {
            let lines = names.iter().map(|(key, name)| format!("{} = {}\n", quoted(key), quoted(name)));
            format!("\n[{title}]\n{}", lines.collect::<String>())
        };
        let absent = if self.absent.is_empty() { String::new() } else { table("absent", &self.absent) };
        format!(
            "# Written by Tenon. Commit it: it keeps Rust names as they are when the headers change.\nformat = {FORMAT}\n{}{absent}",
            table("names", &self.names)
        )
    }
}
