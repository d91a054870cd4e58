//! What the real compiler has already judged with these very headers, flags and libraries.
//!
//! It is a file in the cache with a digest on each line, and it only saves time: what cannot be read or written is
//! judged again.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::io::Write;
use std::path::PathBuf;

use sha2::{Digest, Sha256};

use super::Trial;
use crate::error::Result;

pub(super) struct Ledger<'a> {
    trial: &'a Trial<'a>,
    /// The path of each file, and its text up to the first thing that is judged.
    heads: Vec<(String, String)>,
    file: Option<PathBuf>,
    entries: HashSet<String>,
    /// Those that the heads include.
    pub headers: BTreeSet<PathBuf>,
}

/// Stands for some texts in a ledger.
pub(super) struct Entry(String);

impl Entry {
    pub fn of(texts: &[&str]) -> Self {
        let digest = Sha256::digest(texts.join("\0"));
        Self(format!("{:x}", digest.iter().take(16).fold(0, |bits, &byte| bits << 8 | u128::from(byte))))
    }
}

impl<'a> Ledger<'a> {
    pub fn open(trial: &'a Trial<'a>, heads: Vec<(String, String)>) -> Result<Self> {
        let (file, headers) = survey(trial, &heads)?.map(|survey| (survey.notes, survey.headers)).unzip();
        let text = file.as_ref().and_then(|file| fs::read_to_string(file).ok()).unwrap_or_default();
        let entries = text.lines().map(str::to_owned).collect();
        Ok(Self { trial, heads, file, entries, headers: headers.unwrap_or_default() })
    }

    pub fn has(&self, entry: &Entry) -> bool {
        self.entries.contains(&entry.0)
    }

    pub fn add(&mut self, entries: impl IntoIterator<Item = Entry>) -> Result<()> {
        let new = entries.into_iter().filter(|entry| self.entries.insert(entry.0.clone()));
        let text = String::from_iter(new.map(|entry| entry.0 + "\n"));
        let Some(file) = self.file.as_ref().filter(|_| !text.is_empty()) else { return Ok(()) };
        // A header may have changed while the compiler ran.
        if survey(self.trial, &self.heads)?.is_some_and(|survey| survey.notes == *file) {
            let _ = fs::create_dir_all(file.parent().unwrap_or(file))
                .and_then(|()| fs::File::options().create(true).append(true).open(file))
                .and_then(|mut file| file.write_all(text.as_bytes()));
        }
        Ok(())
    }
}

fn survey(trial: &Trial, heads: &[(String, String)]) -> Result<Option<tenon_build::Survey>> {
    let paths = heads.iter().map(|(path, text)| trial.put(path, text)).collect::<Result<Vec<_>>>()?;
    Ok(trial.toolchain.survey(&paths, &trial.objects)?)
}
