//! What has been found so far, on disk, so that an audit can go on where it stopped.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::case::{Call, Case};
use super::shrink::Fault;
use super::trial::Pass;
use crate::error::{Error, Result};
use crate::write::replace_file;

/// What one pass found of one function.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Record {
    pub function: usize,
    pub pass: Pass,
    /// How many rounds came before it.
    pub round: usize,
    pub calls: u64,
    pub limits: u64,
    pub success: Option<Call>,
    pub recipes: Vec<Case>,
    pub fault: Option<Fault>,
}

/// Its first line is a fingerprint of the audit, and each other one a record.
pub(super) struct Journal {
    path: PathBuf,
    file: File,
    pub records: BTreeMap<(Pass, usize), Record>,
}

impl Journal {
    pub fn open(path: &Path, fingerprint: &str, resumes: bool) -> Result<Self> {
        let earlier = if resumes { fs::read_to_string(path).ok() } else { None };
        let earlier = earlier.unwrap_or_else(|| format!("{fingerprint}\n"));
        if earlier.lines().next() != Some(fingerprint) {
            return Err(Error::new(format!(
                "{} is from an audit of other code, or with other options",
                path.display()
            ))
            .remedy("give the options of that audit, or leave out `--resume` to start again"));
        }
        // The last line may have been cut short.
        let whole = &earlier[..earlier.rfind('\n').map_or(0, |end| end + 1)];
        replace_file(path, whole.as_bytes())?;
        let records = whole.lines().skip(1).filter_map(|line| serde_json::from_str::<Record>(line).ok());
        let records = records.map(|record| ((record.pass, record.function), record)).collect();
        let file = File::options().append(true).open(path).map_err(|error| Error::io("open", path, error))?;
        Ok(Self { path: path.to_owned(), file, records })
    }

    pub fn write(&self, record: &Record) -> Result<()> {
        let line = serde_json::to_string(record).expect("a record has no map") + "\n";
        (&self.file).write_all(line.as_bytes()).map_err(|error| Error::io("write", &self.path, error))
    }
}
