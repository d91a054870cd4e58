//! Gathers objects into a shared object in the cache, or into an archive.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::compiler::{self, Verdict};
use super::{Library, Toolchain};
use crate::cache::Claim;
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::{Link, digest, platform};

/// The outcome of linking.
#[derive(Clone, Debug)]
pub enum Linked {
    /// The linked file, in the cache.
    Library(PathBuf),
    /// The linker's messages, with symbols mangled.
    Failed { diagnostics: String },
}

impl Toolchain {
    /// Links `objects` and the libraries into a shared object that leaves no symbol undefined.
    ///
    /// A static crate's archives need not be fit for a shared object. If it has any, the same check
    /// is made by linking a program.
    pub fn link(&self, objects: &[PathBuf]) -> Result<Linked> {
        self.link_searching(objects, &self.folders.library_dirs)
    }

    /// The loader will look for the libraries in `run_dirs`.
    pub(crate) fn link_searching(&self, objects: &[PathBuf], run_dirs: &[PathBuf]) -> Result<Linked> {
        let libraries = self.libraries()?;
        let flags = self.link_flags(&libraries, run_dirs)?;
        let entry = self.cache.libraries().join(self.link_key(objects, &flags, &libraries)?);
        let path = entry.join(platform::shared_library(&self.native.shims_name()));
        if path.is_file() {
            return Ok(Linked::Library(path));
        }
        let claim = Claim::acquire(&entry, &self.native.name)?;
        if path.is_file() {
            return Ok(Linked::Library(path));
        }
        let _progress = Progress::start(format!("Linking {}", self.native.name));
        let draft = claim.scratch().join("linked");
        let mut command = self.compiler.command();
        command.args(objects).args(self.keepers(&archives(&libraries), claim.scratch())?);
        command.args(flags).arg("-o").arg(&draft);
        if let Verdict::Rejected { diagnostics } = self.compiler.run(&mut command, claim.scratch())? {
            return Ok(Linked::Failed { diagnostics });
        }
        claim.publish(&draft, &path)?;
        Ok(Linked::Library(path))
    }

    /// The shared object, with a failure as an error.
    pub(crate) fn shared_object(&self, objects: &[PathBuf], run_dirs: &[PathBuf]) -> Result<PathBuf> {
        match self.link_searching(objects, run_dirs)? {
            Linked::Library(path) => Ok(path),
            Linked::Failed { diagnostics } => {
                Err(self.mismatch(&format!("cannot link the shims of {}", self.native.name), &diagnostics))
            }
        }
    }

    /// Writes archives to `dir`, and gives how cargo should link each, in order.
    pub(crate) fn archive(&self, objects: &[PathBuf], dir: &Path) -> Result<Vec<String>> {
        let write = |name: &str, objects: &[PathBuf]| {
            compiler::settings(self.target()).out_dir(dir).objects(objects).try_compile(name).map_err(|error| {
                Error::new(
                    format!("cannot archive the shims in {}: {error}", dir.display()),
                    "check that `ar` (from binutils) is installed, and that the disk has space",
                )
            })
        };
        let (shims, start) = (self.native.shims_name(), format!("{}_start", self.native.identifier()));
        write(&shims, objects)?;
        let archives = [vec![dir.join(platform::static_library(&shims))], archives(&self.libraries()?)].concat();
        let (scratch, unwritable) = (dir.join(&start), |error| Error::io("write in", dir, error));
        fs::create_dir_all(&scratch).map_err(unwritable)?;
        let keepers = self.keepers(&archives, &scratch)?;
        let kept = (!keepers.is_empty()).then(|| write(&start, &keepers)).transpose()?;
        fs::remove_dir_all(&scratch).map_err(unwritable)?;
        Ok(kept
            .map(|()| format!("static:+whole-archive={start}"))
            .into_iter()
            .chain([format!("static={shims}")])
            .collect())
    }

    pub(super) fn link_flags(&self, libraries: &[Library], run_dirs: &[PathBuf]) -> Result<Vec<OsString>> {
        let has_archive = libraries.iter().any(Library::is_static);
        let product = match self.native.link {
            Link::Static if has_archive => platform::TRIAL_PROGRAM_FLAGS,
            _ => platform::SHARED_OBJECT_FLAGS,
        };
        let mut flags: Vec<OsString> = product.iter().chain(platform::LINK_FLAGS).map(Into::into).collect();
        flags.extend(self.native.soname.as_deref().map(platform::soname_flag).map(Into::into));
        flags.extend(self.native.fingerprint.as_deref().map(platform::fingerprint_flag).map(Into::into));
        self.folders.library_dirs.iter().for_each(|dir| flags.extend(platform::search_flags(dir)));
        for dir in run_dirs {
            flags.extend(platform::rpath_flags(dir)?);
        }
        flags.extend(libraries.iter().map(|l| platform::library_flag(&l.file).into()));
        flags.push(format!("-l{}", self.standard_library().name()).into());
        Ok(flags)
    }

    pub(super) fn link_key(&self, objects: &[PathBuf], flags: &[OsString], libraries: &[Library]) -> Result<String> {
        let mut key = (self.compiler.identity.clone())
            .with(&self.native.name)
            .with_all(flags.iter().map(|flag| flag.as_encoded_bytes()));
        for object in objects {
            key = match object.strip_prefix(self.cache.objects()) {
                // The cache names an object for all that went into it.
                Ok(name) => key.with(name.as_os_str().as_encoded_bytes()),
                Err(_) => key.with(digest::of_file(object)?),
            };
        }
        for path in libraries.iter().map(Library::path).chain(self.indirect_inputs(libraries)?) {
            let identity = || Ok(format!("{} {:?}", digest::quick(&path)?, fs::metadata(&path)?.modified()?));
            key = key.with(identity().map_err(|error| Error::io("read", &path, error))?);
        }
        Ok(key.finish())
    }
}

fn archives(libraries: &[Library]) -> Vec<PathBuf> {
    libraries.iter().filter(|library| library.is_static()).map(Library::path).collect()
}
