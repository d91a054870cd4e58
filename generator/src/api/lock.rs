//! `names.lock`: the Rust name of each C++ signature, so that a new overload renames no old one.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use crate::error::{Error, Result};
use crate::model::with_fundamental_types;
use crate::preset::document;
use crate::rust::legal;

/// Format 1 has `long` where a header wrote `int64_t`.
const FORMAT: u32 = 2;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Lock {
    #[serde(rename = "format")]
    _format: u32,
    #[serde(default)]
    pub names: Entries,
    /// What earlier runs named and the last one did not. Each gets its name back if that is still free.
    #[serde(default)]
    pub absent: Entries,
}

/// A key finds its entry whether it says `int64_t` or what that stands for.
#[derive(Default, Deserialize)]
#[serde(from = "BTreeMap<String, String>")]
pub(crate) struct Entries(BTreeMap<String, Entry>);

struct Entry {
    /// As it is stored.
    key: String,
    name: String,
}

impl From<BTreeMap<String, String>> for Entries {
    fn from(names: BTreeMap<String, String>) -> Self {
        let entry = |(key, name): (String, String)| (with_fundamental_types(&key).into_owned(), Entry { key, name });
        Self(names.into_iter().map(entry).collect())
    }
}

impl Entries {
    pub fn get(&self, key: &str) -> Option<&String> {
        self.0.get(&*with_fundamental_types(key)).map(|entry| &entry.name)
    }

    /// Each key and its name.
    pub fn iter(&self) -> impl Iterator<Item = (&String, &String)> {
        self.0.values().map(|entry| (&entry.key, &entry.name))
    }

    /// The same for the keys that start so. Here a key has fundamental types.
    pub fn starting_with<'a>(&'a self, start: &'a str) -> impl Iterator<Item = (&'a String, &'a String)> {
        let found = self.0.range(start.to_owned()..).take_while(move |(key, _)| key.starts_with(start));
        found.map(|(key, entry)| (key, &entry.name))
    }
}

impl Lock {
    /// A missing file is an empty lock.
    pub fn read(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Ok(Self::default());
        }
        let lock: Self = document::read(path, FORMAT)?;
        let illegal = lock.names.iter().chain(lock.absent.iter()).find(|(_, name)| legal(name) != **name);
        match illegal {
            Some((key, name)) => {
                Err(Error::new(format!("{}: {name:?}, the name of {key}, is no Rust identifier", path.display()))
                    .remedy("correct the line, or delete it to have a name chosen"))
            }
            None => Ok(lock),
        }
    }

    /// The lock of a later run, which gave out `names`. It remembers the signatures that are gone.
    pub fn succeeded_by(&self, names: BTreeMap<String, String>) -> Self {
        let names = Entries::from(names);
        let gone = self.absent.iter().chain(self.names.iter()).filter(|(key, _)| names.get(key).is_none());
        let absent = BTreeMap::from_iter(gone.map(|(key, name)| (key.clone(), name.clone()))).into();
        Self { _format: FORMAT, names, absent }
    }

    pub fn text(&self) -> String {
        let quoted = |text: &str| serde_json::Value::from(text);
        let table = |title: &str, names: &Entries| {
            let lines = names.iter().map(|(key, name)| format!("{} = {}\n", quoted(key), quoted(name)));
            format!("\n[{title}]\n{}", lines.collect::<String>())
        };
        let absent = if self.absent.0.is_empty() { String::new() } else { table("absent", &self.absent) };
        format!(
            "# Written by Tenon. Commit it: it keeps Rust names as they are when the headers change.\nformat = {FORMAT}\n{}{absent}",
            table("names", &self.names)
        )
    }
}
