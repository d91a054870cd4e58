//! Replaces a folder whole or not at all: the new one is written beside it, and the two swap.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use super::ensure_replaceable;
use super::exchange::{exchange, exchange_by_way_of};
use super::file::destination;
use super::survey::{SURVIVORS, State, survey};
use crate::error::{Error, Result};
use crate::files::{self, Files};

/// Makes `dir` hold `files` and nothing else, but for what cargo and git keep there.
pub(crate) fn replace(dir: &Path, files: &Files) -> Result<()> {
    ensure_replaceable(dir)?;
    let (parent, dir) = destination(dir)?;
    // Locking the parent keeps two runs apart, and leaves no lock file behind.
    let _lock = File::open(&parent)
        .and_then(|lock| lock.lock().map(|()| lock))
        .map_err(|error| Error::io("lock", &parent, error))?;
    // The twin holds the new files before the swap, and the old ones after it.
    let (twin, aside) = (hidden_beside(&dir, "swap"), hidden_beside(&dir, "aside"));
    // A killed run leaves these, which may still hold the survivors or the whole earlier output.
    if aside.exists() && !dir.exists() {
        fs::rename(&aside, &dir).map_err(|error| Error::io("restore", &dir, error))?;
    }
    retire(&aside, &dir)?;
    retire(&twin, &dir)?;

    let states = survey(&dir, files)?;
    if dir.exists() && states.values().all(|state| matches!(state, State::Same { .. })) {
        return Ok(());
    }
    let replaced = stage(&twin, files, &states).and_then(|()| swap(&twin, &dir, &aside));
    let retired = retire(&twin, &dir);
    replaced.and(retired)
}

fn hidden_beside(dir: &Path, role: &str) -> PathBuf {
    let mut name = OsString::from(".");
    name.extend(dir.file_name());
    name.push(format!(".tenon-{role}"));
    dir.with_file_name(name)
}

fn stage(twin: &Path, files: &Files, states: &BTreeMap<String, State>) -> Result<()> {
    fs::create_dir(twin).map_err(|error| Error::io("create", twin, error))?;
    for (name, contents) in files {
        if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(Error::new(format!("`{name}` would be written outside the crate"))
                .remedy("rename the header or the file that it comes from"));
        }
        let path = twin.join(name);
        let write = || -> io::Result<()> {
            fs::create_dir_all(path.parent().unwrap_or(twin))?;
            if files::is_link(name) {
                return std::os::unix::fs::symlink(&*String::from_utf8_lossy(contents), &path);
            }
            let mut file = File::create(&path)?;
            file.write_all(contents)?;
            // Cargo rebuilds by modification time.
            if let Some(State::Same { modified }) = states.get(name) {
                file.set_modified(*modified)?;
            }
            Ok(())
        };
        write().map_err(|error| Error::io("write", &path, error))?;
    }
    Ok(())
}

fn swap(twin: &Path, dir: &Path, aside: &Path) -> Result<()> {
    if !dir.exists() {
        return fs::rename(twin, dir).map_err(|error| Error::io("create", dir, error));
    }
    let swapped = exchange(twin, dir).or_else(|error| match error.kind() {
        io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported => exchange_by_way_of(twin, dir, aside),
        _ => Err(error),
    });
    swapped.map_err(|error| {
        Error::io("replace", dir, error)
            .remedy("delete it and generate again; if it is a mount point, give `--out` a folder inside it")
    })
}

/// Moves the survivors from `twin` to `dir`, and deletes the rest.
fn retire(twin: &Path, dir: &Path) -> Result<()> {
    let exists = |path: &Path| path.symlink_metadata().is_ok();
    if !exists(twin) {
        return Ok(());
    }
    for name in SURVIVORS {
        let (old, new) = (twin.join(name), dir.join(name));
        if exists(&old) && exists(dir) && !exists(&new) {
            fs::rename(&old, new).map_err(|error| Error::io("move", &old, error))?;
        }
    }
    fs::remove_dir_all(twin).map_err(|error| Error::io("remove", twin, error))
}
