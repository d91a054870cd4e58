//! Gathers objects into a shared object in the cache, or into an archive.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::compiler::{self, Verdict};
use super::{Library, Toolchain};
use crate::cache::Claim;
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::{Link, digest, target};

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
        let libraries = self.libraries()?;
        let flags = self.link_flags(&libraries)?;
        let entry = self.cache.libraries().join(self.link_key(objects, &flags, &libraries)?);
        let path = entry.join(target::shared_library(&self.native.shims_name()));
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
        command.args(objects).args(flags).arg("-o").arg(&draft);
        if let Verdict::Rejected { diagnostics } = self.compiler.run(&mut command, claim.scratch())? {
            return Ok(Linked::Failed { diagnostics });
        }
        claim.publish(&draft, &path)?;
        Ok(Linked::Library(path))
    }

    pub(crate) fn archive(&self, objects: &[PathBuf], dir: &Path) -> Result<()> {
        compiler::settings()?.out_dir(dir).objects(objects).try_compile(&self.native.shims_name()).map_err(|error| {
            Error::new(
                format!("cannot archive the shims in {}: {error}", dir.display()),
                "check that `ar` (from binutils) is installed, and that the disk has space",
            )
        })
    }

    fn link_flags(&self, libraries: &[Library]) -> Result<Vec<OsString>> {
        let has_archive = libraries.iter().any(|l| target::is_static_library(&l.file));
        let product = match self.native.link {
            Link::Static if has_archive => target::TRIAL_PROGRAM_FLAGS,
            _ => target::SHARED_OBJECT_FLAGS,
        };
        let mut flags: Vec<OsString> = product.iter().chain(target::LINK_FLAGS).map(Into::into).collect();
        flags.extend(self.native.soname.as_deref().map(target::soname_flag).map(Into::into));
        for dir in &self.library_dirs {
            flags.extend(["-L".into(), dir.into()]);
            flags.extend(target::rpath_flags(dir)?);
        }
        flags.extend(libraries.iter().map(|l| target::library_flag(&l.file).into()));
        flags.push(format!("-l{}", target::CPP_RUNTIME).into());
        Ok(flags)
    }

    fn link_key(&self, objects: &[PathBuf], flags: &[OsString], libraries: &[Library]) -> Result<String> {
        let mut key = (self.compiler.identity.clone())
            .with(&self.native.name)
            .with_all(flags.iter().map(|flag| flag.as_encoded_bytes()));
        for object in objects {
            key = match object.strip_prefix(self.cache.objects()) {
                // The cache names an object for all that went into it.
                Ok(name) => key.with(name.as_os_str().as_encoded_bytes()),
                Err(_) => key.with(digest::of(fs::read(object).map_err(|error| Error::io("read", object, error))?)),
            };
        }
        // Libraries run to gigabytes, too much to read on every build.
        for path in libraries.iter().map(Library::path) {
            let file = fs::metadata(&path).map_err(|error| Error::io("read", &path, error))?;
            key = key.with(format!("{} {:?}", file.len(), file.modified().ok()));
        }
        Ok(key.finish())
    }
}
