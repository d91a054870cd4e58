//! Describes a crate's native side: its C++ sources, and the headers and libraries that they use.

use std::path::PathBuf;

use crate::{Error, Sdk, Toolchain};

/// How a crate's shims reach the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Link {
    /// An archive that is linked into the program.
    Static,
    /// A shared object in the cache, opened at run time. The crate is compiled with its path in
    /// `TENON_SHIMS`.
    Dynamic,
    /// There are none. The crate opens its libraries at run time, and is compiled with the folders that
    /// may hold them in `TENON_LIBRARY_DIRS`.
    Symbols,
}

/// What a generated crate's build script compiles and links.
///
/// Relative paths start at the current folder, which for a build script is its crate's.
#[derive(Clone, Debug)]
#[must_use]
pub struct Native {
    pub(crate) name: String,
    pub(crate) standard: String,
    pub(crate) opt_level: u8,
    pub(crate) defines: Vec<String>,
    pub(crate) includes: Vec<PathBuf>,
    pub(crate) libraries: Vec<String>,
    pub(crate) library_dirs: Vec<PathBuf>,
    pub(crate) sources: Vec<PathBuf>,
    pub(crate) link: Link,
    pub(crate) soname: Option<String>,
    pub(crate) sdk: Option<Sdk>,
    pub(crate) sdk_includes: Vec<String>,
    pub(crate) sdk_library_dirs: Vec<String>,
    /// A file of checksums, and the preset.
    pub(crate) generated_from: Option<(PathBuf, PathBuf)>,
}

impl Native {
    /// Starts the description of the crate `name`: C++17, linked statically.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            standard: "c++17".to_owned(),
            opt_level: 2,
            defines: Vec::new(),
            includes: Vec::new(),
            libraries: Vec::new(),
            library_dirs: Vec::new(),
            sources: Vec::new(),
            link: Link::Static,
            soname: None,
            sdk: None,
            sdk_includes: Vec::new(),
            sdk_library_dirs: Vec::new(),
            generated_from: None,
        }
    }

    /// Sets the language standard, such as `c++20`.
    pub fn standard(mut self, standard: &str) -> Self {
        self.standard = standard.to_owned();
        self
    }

    /// Sets the compiler's `-O`, which is 2 by default and the same for every Cargo profile.
    pub fn opt_level(mut self, level: u8) -> Self {
        self.opt_level = level;
        self
    }

    /// Defines a macro: `NAME` or `NAME=value`.
    pub fn define(mut self, definition: &str) -> Self {
        self.defines.push(definition.to_owned());
        self
    }

    /// Adds a folder of headers.
    pub fn include(mut self, dir: impl Into<PathBuf>) -> Self {
        self.includes.push(dir.into());
        self
    }

    /// Links a library, given by name (`re2`) or by file name (`libre2.so.9`).
    pub fn library(mut self, name: &str) -> Self {
        self.libraries.push(name.to_owned());
        self
    }

    /// Adds a folder of libraries.
    pub fn library_dir(mut self, dir: impl Into<PathBuf>) -> Self {
        self.library_dirs.push(dir.into());
        self
    }

    /// Adds a file to compile: C if it ends in `.c`, otherwise C++.
    pub fn source(mut self, file: impl Into<PathBuf>) -> Self {
        self.sources.push(file.into());
        self
    }

    /// Chooses how the shims reach the program.
    pub fn link(mut self, link: Link) -> Self {
        self.link = link;
        self
    }

    /// Lets dynamic shims answer for this library, when something that is loaded later needs it.
    pub fn soname(mut self, file: &str) -> Self {
        self.soname = Some(file.to_owned());
        self
    }

    /// Builds against an SDK.
    pub fn sdk(mut self, sdk: Sdk) -> Self {
        self.sdk = Some(sdk);
        self
    }

    /// Adds a folder of headers, relative to the SDK's root.
    pub fn sdk_include(mut self, dir: &str) -> Self {
        self.sdk_includes.push(dir.to_owned());
        self
    }

    /// Adds a folder of libraries, relative to the SDK's root.
    pub fn sdk_library_dir(mut self, dir: &str) -> Self {
        self.sdk_library_dirs.push(dir.to_owned());
        self
    }

    /// Refuses an SDK whose headers do not have the checksums that `tenon generate PRESET` wrote in this file.
    pub fn sdk_checksums(mut self, file: impl Into<PathBuf>, preset: impl Into<PathBuf>) -> Self {
        self.generated_from = Some((file.into(), preset.into()));
        self
    }

    /// Does all of a build script's work. On failure it prints the error and exits with status 1.
    pub fn build(self) {
        if let Err(error) = crate::cargo::build(&self) {
            eprintln!("error: {error}");
            std::process::exit(1);
        }
    }

    /// Locates the compiler and the SDK, which is downloaded if need be.
    pub fn resolve(&self) -> Result<Toolchain, Error> {
        Toolchain::resolve(self)
    }

    /// The name of the shims' archive or shared object, without `lib` and the extension.
    pub(crate) fn shims_name(&self) -> String {
        let name = self.name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        format!("{name}_shims")
    }
}
