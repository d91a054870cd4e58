//! Compares a folder with the files that belong in it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::SystemTime;

use walkdir::{DirEntry, WalkDir};

use crate::error::{Error, Result};
use crate::files::{self, Files};

/// What cargo and git keep at the top of a crate. It is never drift, and survives a replacement.
pub(super) const SURVIVORS: [&str; 3] = ["target", "Cargo.lock", ".git"];

/// How a path on disk stands to the generated files.
pub(super) enum State {
    Same { modified: SystemTime },
    Edited { found: Vec<u8> },
    Added,
    Removed,
}

/// Gives the state of every path that is in `dir` or in `files`.
pub(super) fn survey(dir: &Path, files: &Files) -> Result<BTreeMap<String, State>> {
    let mut states: BTreeMap<_, _> = files.keys().map(|name| (name.clone(), State::Removed)).collect();
    if !dir.try_exists().map_err(|error| Error::io("read", dir, error))? {
        return Ok(states);
    }
    let survives = |entry: &DirEntry| entry.depth() == 1 && SURVIVORS.iter().any(|name| entry.file_name() == *name);
    for entry in WalkDir::new(dir).min_depth(1).into_iter().filter_entry(|entry| !survives(entry)) {
        let entry = entry.map_err(|error| Error::io("read", dir, error.into()))?;
        if entry.file_type().is_dir() {
            continue;
        }
        let path = entry.path();
        let parts = path.strip_prefix(dir).unwrap_or(path).iter();
        let name = parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        let state = match files.get(&name) {
            Some(expected) if files::is_link(&name) => compare_link(path, expected),
            Some(expected) => compare(path, expected)?,
            None => State::Added,
        };
        states.insert(name, state);
    }
    Ok(states)
}

pub(super) fn compare(path: &Path, expected: &[u8]) -> Result<State> {
    if !path.is_file() {
        return Ok(State::Removed);
    }
    let unreadable = |error| Error::io("read", path, error);
    let found = fs::read(path).map_err(unreadable)?;
    if found != expected {
        return Ok(State::Edited { found });
    }
    let modified = path.metadata().and_then(|file| file.modified()).map_err(unreadable)?;
    Ok(State::Same { modified })
}

fn compare_link(path: &Path, expected: &[u8]) -> State {
    match path.read_link().unwrap_or_default().into_os_string().into_encoded_bytes() {
        found if found == expected => State::Same { modified: SystemTime::UNIX_EPOCH },
        found => State::Edited { found },
    }
}
