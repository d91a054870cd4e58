//! A [`Native`] description resolved on this machine: a compiler, and the folders that it searches.

mod abi;
mod checks;
mod compile;
mod compiler;
mod depfile;
mod indirect;
mod initialisers;
mod inputs;
mod library;
mod link;
mod probes;
mod trials;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub use checks::excerpt;
pub use compile::Compiled;
pub(crate) use library::{Library, Origin};
pub use link::Linked;
pub use trials::Survey;

use crate::cache::Cache;
use crate::error::Result;
use crate::platform::StandardLibrary;
use crate::{Folders, Native, Target, platform};
use compiler::Compiler;

/// Compiles and links for one crate, through the cache.
#[derive(Clone, Debug)]
pub struct Toolchain {
    native: Native,
    compiler: Compiler,
    cache: Cache,
    folders: Folders,
}

/// What a compilation depended on.
#[derive(Default)]
pub(crate) struct Inputs {
    pub(crate) files: BTreeSet<PathBuf>,
    /// Where a new file would have been read, or would have changed an answer of `__has_include`.
    pub(crate) absent: BTreeSet<PathBuf>,
}

impl Toolchain {
    pub(crate) fn resolve(native: &Native) -> Result<Self> {
        // The compiler first: nobody should wait for a download only to learn that it is missing.
        let compiler = Compiler::find(native.target()?, &native.standard)?;
        let native = native.located()?;
        Ok(Self { folders: Folders::resolve(&native)?, native, compiler, cache: Cache::locate()? })
    }

    pub fn target(&self) -> &Target {
        &self.compiler.target
    }

    pub(crate) fn standard_library(&self) -> StandardLibrary {
        StandardLibrary::of_search_path(&self.compiler.include_dirs)
    }

    /// Where the crate's files are.
    pub fn folders(&self) -> &Folders {
        &self.folders
    }

    /// The folders of headers, with links resolved: the plain ones, then the SDK's.
    pub fn include_dirs(&self) -> &[PathBuf] {
        &self.folders.include_dirs
    }

    /// The `-std`, `-D` and `-I` flags.
    pub fn language_flags(&self) -> Vec<String> {
        let includes = self.include_dirs().iter().map(|dir| format!("-I{}", dir.display()));
        [self.standard_flag()].into_iter().chain(self.define_flags()).chain(includes).collect()
    }

    /// The folders of the compiler's own C++ standard library.
    pub fn standard_library_dirs(&self) -> impl Iterator<Item = &Path> {
        self.compiler.include_dirs.iter().map(PathBuf::as_path).filter(|dir| platform::is_standard_library(dir))
    }

    /// The other folders that it searches unasked, those of the C library among them.
    pub fn system_dirs(&self) -> impl Iterator<Item = PathBuf> {
        let real = self.compiler.include_dirs.iter().filter_map(|dir| dir.canonicalize().ok());
        real.filter(|dir| !platform::is_standard_library(dir) && !platform::is_built_in(dir))
    }

    /// The crate's sources, as absolute paths.
    pub fn sources(&self) -> &[PathBuf] {
        &self.folders.sources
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

    fn standard_flag(&self) -> String {
        format!("-std={}", self.native.standard)
    }

    fn define_flags(&self) -> impl Iterator<Item = String> {
        self.native.defines.iter().map(|define| format!("-D{define}"))
    }
}
