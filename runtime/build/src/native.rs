//! Describes a crate's native side: its C++ sources, and the headers and libraries that they use.

use std::path::{Path, PathBuf};

use crate::{Error, Sdk, Target, Toolchain};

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
    target: Option<Target>,
    pub(crate) standard: String,
    pub(crate) opt_level: u8,
    pub(crate) defines: Vec<String>,
    pub(crate) includes: Vec<PathBuf>,
    pub(crate) libraries: Vec<String>,
    pub(crate) library_dirs: Vec<PathBuf>,
    pub(crate) packages: Vec<String>,
    /// Their `.pc` files, once they have been [located](Self::located).
    pub(crate) package_files: Vec<PathBuf>,
    pub(crate) sources: Vec<PathBuf>,
    pub(crate) shims: Vec<PathBuf>,
    /// Each with the processor for which it need not be compiled, if there is one.
    checks: Vec<(PathBuf, Option<String>)>,
    pub(crate) fingerprint: Option<String>,
    pub(crate) preset: Option<PathBuf>,
    pub(crate) link: Link,
    pub(crate) soname: Option<String>,
    pub(crate) sdk: Option<Sdk>,
    pub(crate) sdk_includes: Vec<String>,
    pub(crate) sdk_library_dirs: Vec<String>,
    pub(crate) sdk_checksums: Option<PathBuf>,
}

impl Native {
    /// Starts the description of the crate `name`: C++17, linked statically.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            target: None,
            standard: "c++17".to_owned(),
            opt_level: 2,
            defines: Vec::new(),
            includes: Vec::new(),
            libraries: Vec::new(),
            library_dirs: Vec::new(),
            packages: Vec::new(),
            package_files: Vec::new(),
            sources: Vec::new(),
            shims: Vec::new(),
            checks: Vec::new(),
            fingerprint: None,
            preset: None,
            link: Link::Static,
            soname: None,
            sdk: None,
            sdk_includes: Vec::new(),
            sdk_library_dirs: Vec::new(),
            sdk_checksums: None,
        }
    }

    /// Builds for this target, and not for the [current](Target::current) one.
    pub fn for_target(mut self, target: Target) -> Self {
        self.target = Some(target);
        self
    }

    pub(crate) fn target(&self) -> Result<Target, Error> {
        self.target.clone().map_or_else(Target::current, Ok)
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

    /// Takes folders, macros and libraries from a package of pkg-config's: `re2`, or `re2 >= 9`.
    pub fn pkg_config(mut self, package: &str) -> Self {
        self.packages.push(package.to_owned());
        self
    }

    /// Adds a file to compile: C if it ends in `.c`, otherwise C++.
    pub fn source(mut self, file: impl Into<PathBuf>) -> Self {
        self.sources.push(file.into());
        self
    }

    /// Adds a generated file to compile.
    pub fn shims(mut self, file: impl Into<PathBuf>) -> Self {
        self.shims.push(file.into());
        self
    }

    /// Adds a generated file that asserts, a line at a time, what the headers said when the crate was generated.
    pub fn checks(mut self, file: impl Into<PathBuf>) -> Self {
        self.checks.push((file.into(), None));
        self
    }

    /// The same for headers that cannot change. They were read for `processor`, and may say other things to another.
    pub fn checks_from(mut self, processor: &str, file: impl Into<PathBuf>) -> Self {
        self.checks.push((file.into(), Some(processor.to_owned())));
        self
    }

    /// The files of checks that this build must compile.
    pub(crate) fn due_checks(&self) -> impl Iterator<Item = &PathBuf> {
        let own = self.target().ok().map(|target| target.processor.name);
        self.checks.iter().filter(move |(_, from)| from.is_none() || from.as_deref() != own).map(|(file, _)| file)
    }

    pub(crate) fn is_from_another_processor(&self) -> bool {
        self.due_checks().count() > self.checks.iter().filter(|(_, from)| from.is_none()).count()
    }

    /// Sets what tells these shims from those of any other generation of the crate.
    pub fn fingerprint(mut self, digest: &str) -> Self {
        self.fingerprint = Some(digest.to_owned());
        self
    }

    /// Names the preset, for the command that an error advises.
    pub fn preset(mut self, file: impl Into<PathBuf>) -> Self {
        self.preset = Some(file.into());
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

    /// Refuses an SDK whose headers do not have the checksums that `tenon generate` wrote in this file.
    pub fn sdk_checksums(mut self, file: impl Into<PathBuf>) -> Self {
        self.sdk_checksums = Some(file.into());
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

    /// Compiles the shims into an archive in `dir`, lists that in the index there, and gives its path.
    ///
    /// The index puts `url` before the archive's name.
    #[cfg(feature = "download")]
    pub fn pack(&self, dir: &Path, url: Option<&str>) -> Result<PathBuf, Error> {
        crate::prebuilt::pack(self, dir, url)
    }

    pub(crate) fn identifier(&self) -> String {
        self.name.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
    }

    /// The name of the shims' archive or shared object, without `lib` and the extension.
    pub(crate) fn shims_name(&self) -> String {
        format!("{}_shims", self.identifier())
    }

    /// The advice to generate the crate again, with these words before `tenon`.
    pub(crate) fn regenerate(&self, variables: &str) -> String {
        let aim = self.target().ok().filter(Target::is_foreign).map(|target| format!(" --target {target}"));
        let command = format!("{variables}tenon generate{}", aim.unwrap_or_default());
        let Some(preset) = &self.preset else { return format!("run `{command}` on its preset") };
        // A packaged crate has left its preset behind, and what cargo has checked out is not the user's to change.
        let is_cargos = |path: &PathBuf| path.ancestors().any(|dir| dir.join(".cargo-ok").exists());
        match preset.canonicalize().ok().filter(|path| !is_cargos(path)) {
            Some(path) => format!("run `{command} {path:?}`"),
            None => format!(
                "clone the repository of {}, depend on that copy by path, and there run `{command} {:?}`",
                self.name,
                PathBuf::from_iter(preset.iter().skip_while(|part| *part == "..")),
            ),
        }
    }
}

/// A path outside the crate, or in a crate that cargo has packaged, the copy that it then holds.
pub fn own_path(outside: &str, copy: &str) -> PathBuf {
    match Path::new("Cargo.toml.orig").exists() {
        // A folder of which nothing is used has no copy.
        true => Path::new(copy).ancestors().find(|path| path.exists()).unwrap_or(Path::new(".")).into(),
        false => outside.into(),
    }
}
