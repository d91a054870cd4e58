//! Describes how the files on disk differ from freshly generated ones.

use std::path::Path;

use super::diff::diff;
use super::survey::{State, compare, survey};
use crate::error::Result;
use crate::files::Files;

const NAMED_FILES: usize = 100;
const DIFFED_FILES: usize = 10;

/// Names each edited, added and removed file in `dir`, then shows the edits.
pub(crate) fn drift(dir: &Path, files: &Files) -> Result<Option<String>> {
    let states = survey(dir, files)?;
    Ok(describe(states.iter().map(|(name, state)| {
        let expected = files.get(name).map_or(&[][..], Vec::as_slice);
        (name.as_str(), state, expected)
    })))
}

/// The same for one file.
pub(crate) fn file_drift(path: &Path, contents: &[u8]) -> Result<Option<String>> {
    let state = compare(path, contents)?;
    Ok(describe([(&*path.to_string_lossy(), &state, contents)]))
}

fn describe<'a>(files: impl IntoIterator<Item = (&'a str, &'a State, &'a [u8])>) -> Option<String> {
    let mut names = Vec::new();
    let mut edits = Vec::new();
    for (name, state, expected) in files {
        match state {
            State::Same { .. } => {}
            State::Added => names.push(format!("added: {name} (Tenon does not generate it)\n")),
            State::Removed => names.push(format!("removed: {name} (it is missing on disk)\n")),
            State::Edited { found } => {
                names.push(format!("edited: {name}\n"));
                edits.push((name, expected, found));
            }
        }
    }
    if names.is_empty() {
        return None;
    }
    let mut text = names[..names.len().min(NAMED_FILES)].concat();
    if names.len() > NAMED_FILES {
        text += &format!("... and {} more files\n", names.len() - NAMED_FILES);
    }
    for (name, expected, found) in edits.iter().take(DIFFED_FILES) {
        text += "\n";
        text += &diff(name, expected, found);
    }
    if edits.len() > DIFFED_FILES {
        text += &format!("\n... and {} more edited files\n", edits.len() - DIFFED_FILES);
    }
    Some(text)
}
