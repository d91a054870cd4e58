//! Refuses an SDK or a library that the shims would link against, and then misread.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{Library, Origin, Toolchain};
use crate::error::{Error, Result};
use crate::{Sdk, digest, environment, target};

impl Toolchain {
    fn sdk_header(&self, name: &str) -> Option<PathBuf> {
        self.sdk_include_dirs().iter().map(|dir| dir.join(name)).find(|path| path.is_file())
    }

    fn checksum(&self, name: &str) -> Option<String> {
        Some(digest::of(fs::read(self.sdk_header(name)?).ok()?)[..12].to_owned())
    }

    /// A line with the checksum and the name of each of these headers that is the SDK's.
    pub fn checksums<'a>(&self, headers: impl Iterator<Item = &'a String>) -> String {
        headers.filter_map(|name| Some(format!("{} {name}\n", self.checksum(name)?))).collect()
    }

    /// Fails unless the SDK has the headers that `file` lists, which [`checksums`](Self::checksums) wrote.
    pub(crate) fn check_headers(&self, sdk: &Sdk, file: &Path, preset: &Path) -> Result<()> {
        let text = fs::read_to_string(file).map_err(|error| Error::io("read", file, error))?;
        let listed = text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' '));
        let differing: Vec<_> = listed.filter(|(sum, name)| self.checksum(name).as_deref() != Some(sum)).collect();
        let Some((_, first)) = differing.first() else { return Ok(()) };

        let (name, variable, count) = (&self.native.name, sdk.variable(), differing.len());
        let root = self.sdk_root.clone().unwrap_or_default();
        let message = format!(
            "the SDK in {} is not the version that {name} was generated from\n{count} of its headers differ, such as {first}",
            root.display()
        );
        // A packaged crate has left its preset behind, and what cargo has checked out is not the user's to change.
        let is_cargos = |path: &PathBuf| path.ancestors().any(|dir| dir.join(".cargo-ok").exists());
        let (first, preset) = match preset.canonicalize().ok().filter(|path| !is_cargos(path)) {
            Some(path) => (String::new(), format!("{path:?}")),
            None => {
                let from_root: PathBuf = preset.iter().skip_while(|part| *part == "..").collect();
                (
                    format!("clone the repository of {name}, depend on that copy by path, and there "),
                    format!("{from_root:?}"),
                )
            }
        };
        let remedy = match environment::folder(&variable)? {
            Some(dir) => format!("{first}run `{variable}={dir:?} tenon generate {preset}`; or unset {variable}"),
            None => {
                format!("{first}run `tenon generate {preset}`; or set {variable} as it was when {name} was generated")
            }
        };
        Err(Error::new(message, remedy))
    }

    /// Fails if a library was built for the other layout of `std::string` and `std::list`.
    pub fn check_standard_library(&self) -> Result<()> {
        let mut listed = self.libraries()?;
        listed.retain(|library| library.origin == Origin::Listed);
        if listed.is_empty() {
            return Ok(());
        }
        let macros = self.compiler.macros(&self.language_flags(), "cstddef")?;
        for library in &listed {
            let Some(wanted) = standard_library_of(library)? else { continue };
            if !macros.contains(&format!("{} {wanted}", target::ABI_MACRO)) {
                return Err(Error::new(
                    format!("{} was built for another ABI of the C++ standard library", library.path().display()),
                    format!(
                        "take {0} out of CXXFLAGS if it is there; otherwise put \"{0}={wanted}\" \
                         in the preset's `defines`, and run `tenon generate` on it",
                        target::ABI_MACRO
                    ),
                ));
            }
        }
        Ok(())
    }
}

/// The value of the ABI's macro, if what the library needs of the standard library shows it.
///
/// The compiler brings `nm` along, where a crate that reads objects would add to every user's first build.
fn standard_library_of(library: &Library) -> Result<Option<u8>> {
    let mut command = Command::new("nm");
    command.args((!target::is_static_library(&library.file)).then_some("--dynamic")).arg("--undefined-only");
    let output = command.arg(library.path()).output();
    let output = output.map_err(|error| Error::new(format!("cannot run `nm`: {error}"), "install binutils"))?;
    Ok(target::abi_of_imports(&String::from_utf8_lossy(&output.stdout)))
}
