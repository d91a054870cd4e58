//! Replaces one file in one step.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{self, Path, PathBuf};

use super::survey::{State, compare};
use crate::error::{Error, Result};

/// Makes `path` hold `contents`. It is not touched if it already does.
pub(crate) fn replace_file(path: &Path, contents: &[u8]) -> Result<()> {
    if let State::Same { .. } = compare(path, contents)? {
        return Ok(());
    }
    let (parent, real) = destination(path)?;
    let write = || -> io::Result<()> {
        // A temporary file is private by default. This mode leaves it to the umask.
        let mut draft = tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(parent)?;
        draft.write_all(contents)?;
        draft.as_file().sync_all()?;
        draft.persist(real)?;
        Ok(())
    };
    write().map_err(|error| Error::io("write", path, error))
}

/// Follows links to where `path` really is or will be. Gives its folder, now created, and that path.
pub(super) fn destination(path: &Path) -> Result<(PathBuf, PathBuf)> {
    let real = resolve(path).map_err(|error| Error::io("resolve", path, error))?;
    let parent = real.parent().unwrap_or(&real).to_owned();
    fs::create_dir_all(&parent).map_err(|error| Error::io("create", &parent, error))?;
    Ok((parent, real))
}

fn resolve(path: &Path) -> io::Result<PathBuf> {
    match path.canonicalize() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            // Collecting drops a trailing slash, which would hide a link.
            let path: PathBuf = path::absolute(path)?.components().collect();
            match path.read_link() {
                Ok(target) => resolve(&path.with_file_name(target)),
                Err(_) => Ok(path),
            }
        }
        resolved => resolved,
    }
}
