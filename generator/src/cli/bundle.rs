//! `tenon bundle`: a program, and the libraries that it needs, in a folder that may be moved.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::dependencies::{self, Dependencies};
use super::say;
use crate::error::{Error, Result};

/// Where everything goes if the loader has to be told to look there.
const BEHIND_LAUNCHER: &str = "lib";

#[derive(clap::Args)]
pub(super) struct Bundle {
    /// A program that cargo built
    binary: PathBuf,
    /// A new or empty folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Also take this library, which another one opens as it runs
    #[arg(long = "library", value_name = "FILE")]
    libraries: Vec<PathBuf>,
}

impl Bundle {
    pub fn run(self) -> Result<()> {
        let out = super::selection::real_path(&self.out)?;
        if out.exists() && !out.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
            return Err(Error::new(format!("{} is not an empty folder", self.out.display()))
                .remedy("remove it, or give `--out` another"));
        }
        let Dependencies { files, from_machine } = dependencies::of(&self.binary, &self.libraries)?;

        let parent = out.parent().unwrap_or(&out);
        let unwritable = |error| Error::io("write", &out, error);
        fs::create_dir_all(parent).map_err(unwritable)?;
        let scratch = tempfile::Builder::new().prefix(".tenon-bundle").tempdir_in(parent).map_err(unwritable)?;
        let (draft, name) = (scratch.path().join("bundle"), self.binary.file_name().unwrap_or_default());
        fs::create_dir(&draft).map_err(unwritable)?;
        let copies =
            files.iter().map(|(name, path)| (draft.join(name), path)).chain([(draft.join(name), &self.binary)]);
        let mut bytes = 0;
        for (copy, original) in copies {
            fs::create_dir_all(copy.parent().unwrap_or(&draft)).map_err(unwritable)?;
            bytes += fs::copy(original, copy).map_err(|error| Error::io("copy", original, error))?;
        }
        let finished = match finds_its_own(&draft, &files)? {
            true => draft,
            false => put_behind_launcher(&draft, Path::new(name)).map_err(unwritable)?,
        };
        fs::rename(finished, &out).map_err(unwritable)?;

        say(format!("Wrote {}, {} MB in all, with:", self.out.join(name).display(), bytes.div_ceil(1_000_000)));
        files.keys().for_each(|name| say(format!("  {name}")));
        say(format!("The machine must have: {}", Vec::from_iter(from_machine).join(", ")));
        Ok(())
    }
}

/// Whether the loader, asked for any file in `dir`, takes each bundled library from there.
fn finds_its_own(dir: &Path, files: &BTreeMap<String, PathBuf>) -> Result<bool> {
    for entry in dir.read_dir().map_err(|error| Error::io("read", dir, error))?.flatten() {
        let is_astray = |(name, found): &(String, Option<PathBuf>)| {
            files.contains_key(name) && found.as_ref().and_then(|path| path.canonicalize().ok()) != Some(dir.join(name))
        };
        if dependencies::linked(&entry.path())?.iter().any(is_astray) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Moves `dir` into a new folder, beside a script that has the program's name, and gives that folder.
fn put_behind_launcher(dir: &Path, program: &Path) -> std::io::Result<PathBuf> {
    let outer = dir.with_file_name("outer");
    fs::create_dir(&outer)?;
    fs::rename(dir, outer.join(BEHIND_LAUNCHER))?;
    fs::write(outer.join(program), include_str!("launcher.sh"))?;
    fs::set_permissions(outer.join(program), Permissions::from_mode(0o755))?;
    Ok(outer)
}
