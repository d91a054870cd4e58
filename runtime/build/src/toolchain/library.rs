//! Finds the file of each library that a crate links.

use std::path::{Path, PathBuf};

use super::Toolchain;
use crate::error::{Error, Result};
use crate::platform;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// A folder that the linker searches unasked.
    System,
    /// A folder that only the crate or its SDK names.
    Listed,
}

#[derive(Debug)]
pub(crate) struct Library {
    pub(crate) dir: PathBuf,
    pub(crate) file: String,
    pub(crate) origin: Origin,
}

impl Library {
    pub(crate) fn path(&self) -> PathBuf {
        self.dir.join(&self.file)
    }

    pub(crate) fn is_static(&self) -> bool {
        platform::is_static_library(&self.file)
    }

    /// The name by which the loader knows a shared library, unless it is one that every program has.
    pub(crate) fn loaded_name(&self) -> Result<Option<String>> {
        if self.is_static() || platform::is_platform_library(&self.file) {
            return Ok(None);
        }
        // This is empty for a linker script.
        let tags = platform::inspect("readelf", &["--dynamic", "--wide"], &self.path())?;
        let soname = tags.lines().find_map(|line| line.split_once("soname: [")?.1.strip_suffix(']'));
        Ok((!tags.is_empty()).then(|| soname.unwrap_or(&self.file).to_owned()))
    }
}

impl Toolchain {
    pub(crate) fn libraries(&self) -> Result<Vec<Library>> {
        let system = self.compiler.library_dirs()?;
        let find = |name: &String| {
            let listed = (self.folders.library_dirs.iter())
                .find_map(|dir| Some((dir, file_in(dir, name).or_else(|| versioned_in(dir, name))?)));
            let (dir, file) = listed
                .or_else(|| system.iter().find_map(|dir| Some((dir, file_in(dir, name)?))))
                .ok_or_else(|| self.missing(name))?;
            let origin = match system.contains(dir) {
                true => Origin::System,
                false => Origin::Listed,
            };
            let dir = dir.clone();
            Ok(Library { dir, file, origin })
        };
        self.native.libraries.iter().map(find).collect()
    }

    fn missing(&self, name: &str) -> Error {
        let listed: String = (self.folders.library_dirs.iter()).map(|dir| format!("{} or ", dir.display())).collect();
        Error::new(
            format!(
                "cannot find the library `{name}`: no {} in {listed}the system's folders",
                file_names(name).join(" or ")
            ),
            "install it with its development files (on Debian or Ubuntu, its -dev package), \
             or add its folder to the preset's library folders",
        )
    }
}

fn file_names(name: &str) -> Vec<String> {
    match platform::is_library_file(name) {
        true => vec![name.to_owned()],
        false => vec![platform::shared_library(name), platform::static_library(name)],
    }
}

fn file_in(dir: &Path, name: &str) -> Option<String> {
    file_names(name).into_iter().find(|file| dir.join(file).is_file())
}

/// A wheel cannot hold links, so it ships `libname.so.2` with no `libname.so`.
fn versioned_in(dir: &Path, name: &str) -> Option<String> {
    let prefix = platform::shared_library(name) + ".";
    let version = |file: &str| -> Option<Vec<u64>> {
        file.strip_prefix(&prefix)?.split('.').map(|part| part.parse().ok()).collect()
    };
    (dir.read_dir().ok()?.flatten())
        .filter_map(|entry| entry.file_name().into_string().ok())
        .filter_map(|file| Some((version(&file)?, file)))
        .max()
        .map(|(_, file)| file)
}
