//! Where a crate's headers, libraries and sources are on this machine. Finding that out needs no compiler.

use std::fs;
use std::path::{self, Path, PathBuf};

use crate::error::{Error, Result};
use crate::{Native, digest, environment};

/// All paths are absolute.
#[derive(Clone, Debug)]
pub struct Folders {
    pub(crate) sdk_root: Option<PathBuf>,
    /// With links resolved: the plain ones, then the SDK's.
    pub(crate) include_dirs: Vec<PathBuf>,
    plain_includes: usize,
    pub(crate) library_dirs: Vec<PathBuf>,
    pub(crate) package_files: Vec<PathBuf>,
    pub(crate) sources: Vec<PathBuf>,
    pub(crate) shims: Vec<PathBuf>,
}

impl Folders {
    /// Downloads the SDK if need be.
    pub(crate) fn resolve(native: &Native) -> Result<Self> {
        let sdk_root = native.sdk.as_ref().map(|sdk| sdk.locate()).transpose()?;
        // Only a feature's wheels may have one of these, or an installed SDK may lack it. A missing file is reported.
        let in_sdk = |dir: &String| Ok(sdk_root.as_ref().ok_or_else(|| no_sdk(native, dir))?.join(dir));
        let resolved = |dir: &PathBuf| dir.canonicalize().or_else(|_| absolute(dir));
        let [sdk_includes, sdk_library_dirs] =
            [&native.sdk_includes, &native.sdk_library_dirs].map(|dirs| dirs.iter().map(|dir| resolved(&in_sdk(dir)?)));
        Ok(Self {
            include_dirs: native
                .includes
                .iter()
                .map(|dir| include_dir(dir))
                .chain(sdk_includes)
                .collect::<Result<_>>()?,
            plain_includes: native.includes.len(),
            library_dirs: native.library_dirs.iter().map(resolved).chain(sdk_library_dirs).collect::<Result<_>>()?,
            sources: native.sources.iter().map(|file| absolute(file)).collect::<Result<_>>()?,
            shims: native.shims.iter().map(|file| absolute(file)).collect::<Result<_>>()?,
            package_files: native.package_files.clone(),
            sdk_root,
        })
    }

    /// Whether Tenon wrote this file, or it is beside those that Tenon wrote.
    #[cfg(feature = "download")]
    pub(crate) fn is_generated(&self, path: &Path) -> bool {
        self.shims.first().and_then(|file| file.parent()).is_some_and(|dir| path.starts_with(dir))
    }

    /// The SDK's file that an `#include` of this name reads.
    pub fn sdk_header(&self, name: &str) -> Option<PathBuf> {
        self.include_dirs[self.plain_includes..].iter().map(|dir| dir.join(name)).find(|path| path.is_file())
    }

    fn checksum(&self, name: &str) -> Option<String> {
        Some(digest::of(fs::read(self.sdk_header(name)?).ok()?)[..12].to_owned())
    }

    /// A line with the checksum and the name of each of these headers that is the SDK's.
    pub fn checksums<'a>(&self, headers: impl Iterator<Item = &'a String>) -> String {
        headers.filter_map(|name| Some(format!("{} {name}\n", self.checksum(name)?))).collect()
    }

    /// Fails unless the SDK has the headers that the crate lists, as [`checksums`](Self::checksums) wrote them.
    pub(crate) fn check_sdk(&self, native: &Native) -> Result<()> {
        let (Some(sdk), Some(root), Some(file)) = (&native.sdk, &self.sdk_root, &native.sdk_checksums) else {
            return Ok(());
        };
        let text = fs::read_to_string(file).map_err(|error| Error::io("read", file, error))?;
        let listed = text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' '));
        let differing: Vec<_> = listed.filter(|(sum, name)| self.checksum(name).as_deref() != Some(sum)).collect();
        let Some((_, first)) = differing.first() else { return Ok(()) };

        let (name, variable, count) = (&native.name, sdk.variable(), differing.len());
        let message = format!(
            "the SDK in {} is not the version that {name} was generated from\n{count} of its headers differ, such as {first}",
            root.display()
        );
        let remedy = match environment::folder(&variable)? {
            Some(dir) => format!("{}; or unset {variable}", native.regenerate(&format!("{variable}={dir:?} "))),
            None => format!("{}; or set {variable} as it was when {name} was generated", native.regenerate("")),
        };
        Err(Error::new(message, remedy))
    }
}

pub(crate) fn absolute(path: &Path) -> Result<PathBuf> {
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
