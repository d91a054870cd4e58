//! A temporary copy of the crate's C++ side, in which shims are tried.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use tenon_build::{Compiled, Toolchain};

use super::excerpt;
use crate::emit::package::ext;
use crate::error::{Error, Result};
use crate::files::Files;
use crate::preset::{Gate, Link, Native, Preset};

pub(crate) struct Trial<'a> {
    pub(super) preset: &'a Preset,
    pub(super) toolchain: Toolchain,
    /// The objects of the preset's `sources`, and of any others that the shims are linked with.
    pub(super) objects: Vec<PathBuf>,
    dir: TempDir,
}

impl<'a> Trial<'a> {
    pub fn new(preset: &'a Preset, skeleton: &Files) -> Result<Self> {
        let dir = TempDir::with_prefix("tenon-").map_err(|error| {
            Error::io("make a folder in", &std::env::temp_dir(), error)
                .remedy("set TMPDIR to a folder that you can write to")
        })?;
        for (name, contents) in skeleton {
            put(&dir, name, contents)?;
        }
        let toolchain = ext::native(preset, preset.bound_native(), dir.path()).build(&preset.name).resolve()?;
        Ok(Self { preset, toolchain, objects: Vec::new(), dir })
    }

    /// Compiles the sources that the shims will be linked with.
    pub fn with_sources(self) -> Result<Self> {
        let preset = self.preset;
        let mut objects = compile_sources(preset, &self.toolchain)?;
        // A parent's archive is in the same program. Its shared object is opened privately, out of reach.
        let ancestors: BTreeMap<_, _> =
            preset.ancestors().into_iter().map(|ancestor| (&ancestor.path, ancestor)).collect();
        for ancestor in ancestors.into_values() {
            if [preset, ancestor].iter().all(|preset| preset.native.link == Link::Static) {
                let toolchain =
                    ext::native(ancestor, ancestor.usual_native(), &ancestor.output).build(&ancestor.name).resolve()?;
                objects.extend(compile_sources(ancestor, &toolchain)?);
            }
        }
        Ok(Self { objects, ..self })
    }

    /// What links only the libraries that a build with these features has.
    pub(super) fn linker(&self, gate: Gate) -> Result<Cow<'_, Toolchain>> {
        let (preset, bound) = (self.preset, self.preset.bound_native());
        let libraries = preset.native.with(&preset.features, gate).libraries;
        if libraries == bound.libraries {
            return Ok(Cow::Borrowed(&self.toolchain));
        }
        Ok(Cow::Owned(
            ext::native(preset, Native { libraries, ..bound }, self.dir.path()).build(&preset.name).resolve()?,
        ))
    }

    /// Where a file of the crate is.
    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    /// Writes a file of the crate, and gives its path.
    pub(super) fn put(&self, name: &str, text: &str) -> Result<PathBuf> {
        put(&self.dir, name, text.as_bytes())
    }
}

fn put(dir: &TempDir, name: &str, contents: &[u8]) -> Result<PathBuf> {
    let path = dir.path().join(name);
    fs::create_dir_all(path.parent().unwrap_or(dir.path()))
        .and_then(|()| fs::write(&path, contents))
        .map_err(|error| Error::io("write", &path, error))?;
    Ok(path)
}

fn compile_sources(preset: &Preset, toolchain: &Toolchain) -> Result<Vec<PathBuf>> {
    let object = |(compiled, source): (Compiled, &crate::preset::Location)| match compiled {
        Compiled::Object { path, .. } => Ok(path),
        Compiled::Failed { diagnostics } => {
            // What failed may be a copy from `ext`. The user needs the lines of the original.
            let original =
                preset.bound_native().build(&preset.name).resolve()?.compile(std::slice::from_ref(&source.path))?;
            let diagnostics = match original.first() {
                Some(Compiled::Failed { diagnostics }) => diagnostics,
                _ => &diagnostics,
            };
            Err(Error::new(format!("cannot compile {}\n{}", source.path.display(), excerpt(diagnostics))).remedy(
                "fix the source, or give it the `standard`, `defines` and `include` that it needs under [native]",
            ))
        }
    };
    toolchain.compile(toolchain.sources())?.into_iter().zip(&preset.native.sources).map(object).collect()
}
