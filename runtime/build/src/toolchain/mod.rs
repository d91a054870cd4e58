//! A [`Native`] description resolved on this machine: a compiler, and the folders that it searches.

mod compatibility;
mod compile;
mod compiler;
mod depfile;
mod inputs;
mod library;
mod link;

use std::path::{self, Path, PathBuf};

pub use compile::Compiled;
pub(crate) use library::{Library, Origin};
pub use link::Linked;

use crate::Native;
use crate::cache::Cache;
use crate::error::{Error, Result};
use compiler::Compiler;

/// Compiles and links for one crate, through the cache.
#[derive(Clone, Debug)]
pub struct Toolchain {
    native: Native,
    compiler: Compiler,
    cache: Cache,
    sdk_root: Option<PathBuf>,
    include_dirs: Vec<PathBuf>,
    library_dirs: Vec<PathBuf>,
    sources: Vec<PathBuf>,
}

impl Toolchain {
    pub(crate) fn resolve(native: &Native) -> Result<Self> {
        // The compiler first: nobody should wait for a download only to learn that it is missing.
        let compiler = Compiler::find(&native.standard)?;
        let sdk_root = native.sdk.as_ref().map(|sdk| sdk.locate()).transpose()?;
        let with_sdk = |plain: &[PathBuf], relative: &[String]| -> Result<Vec<PathBuf>> {
            let mut dirs = plain.to_vec();
            for dir in relative {
                let root = sdk_root.as_ref().ok_or_else(|| no_sdk(native, dir))?;
                dirs.push(root.join(dir));
            }
            Ok(dirs)
        };
        let include_dirs = with_sdk(&native.includes, &native.sdk_includes)?
            .iter()
            .map(|dir| include_dir(dir))
            .collect::<Result<_>>()?;
        // An installed SDK may lack a folder that the wheels have. A missing library is reported.
        let library_dirs = with_sdk(&native.library_dirs, &native.sdk_library_dirs)?
            .iter()
            .map(|dir| dir.canonicalize().or_else(|_| absolute(dir)))
            .collect::<Result<_>>()?;
        Ok(Self {
            native: native.clone(),
            compiler,
            cache: Cache::locate()?,
            sdk_root,
            include_dirs,
            library_dirs,
            sources: native.sources.iter().map(|file| absolute(file)).collect::<Result<_>>()?,
        })
    }

    /// The folders of headers, with links resolved: the plain ones, then the SDK's.
    pub fn include_dirs(&self) -> &[PathBuf] {
        &self.include_dirs
    }

    /// The `-std`, `-D` and `-I` flags, which are all that a parser needs.
    pub fn language_flags(&self) -> Vec<String> {
        let includes = self.include_dirs.iter().map(|dir| format!("-I{}", dir.display()));
        [self.standard_flag()].into_iter().chain(self.define_flags()).chain(includes).collect()
    }

    /// The crate's sources, as absolute paths.
    pub fn sources(&self) -> &[PathBuf] {
        &self.sources
    }

    /// The file of each library that the crate links.
    pub fn library_paths(&self) -> Result<Vec<PathBuf>> {
        Ok(self.libraries()?.iter().map(Library::path).collect())
    }

    /// What the compiler calls itself.
    pub fn compiler_version(&self) -> String {
        self.compiler.version.clone()
    }

    /// The cache's folder, which need not exist yet.
    pub fn cache_dir() -> Result<PathBuf> {
        Ok(Cache::locate()?.root().to_owned())
    }

    pub(crate) fn sdk_root(&self) -> Option<&Path> {
        self.sdk_root.as_deref()
    }

    /// Whether `header` is neither the system's nor the SDK's, so that the user may edit it.
    pub(crate) fn is_local_header(&self, header: &Path) -> bool {
        let mut foreign = (self.compiler.include_dirs.iter()).chain(&self.sdk_root).chain(self.sdk_include_dirs());
        !foreign.any(|dir| header.starts_with(dir))
    }

    fn sdk_include_dirs(&self) -> &[PathBuf] {
        &self.include_dirs[self.native.includes.len()..]
    }

    fn standard_flag(&self) -> String {
        format!("-std={}", self.native.standard)
    }

    fn define_flags(&self) -> impl Iterator<Item = String> {
        self.native.defines.iter().map(|define| format!("-D{define}"))
    }
}

fn absolute(path: &Path) -> Result<PathBuf> {
    path::absolute(path).map_err(|error| Error::io("resolve", path, error))
}

fn include_dir(dir: &Path) -> Result<PathBuf> {
    dir.canonicalize().map_err(|error| {
        Error::new(
            format!("cannot find the include folder {}: {error}", dir.display()),
            "install the library's headers there, or correct the preset's include folders",
        )
    })
}

fn no_sdk(native: &Native, dir: &str) -> Error {
    Error::new(
        format!("`{dir}` is relative to an SDK, but {} has none", native.name),
        "name the SDK in the preset, or give the folder as a plain path",
    )
}
