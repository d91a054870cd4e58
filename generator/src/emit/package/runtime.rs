//! Where a crate gets `tenon-runtime` and `tenon-build`: from a checkout, or from a copy inside a crate.

use std::path::Path;

use toml::{Table, toml};

use super::embedded::embedded;
use super::paths::path_dependency;
use crate::error::{Error, Result};
use crate::files::Files;
use crate::preset::Preset;

#[derive(Clone, Copy)]
pub(super) enum Part {
    Runtime,
    Build,
}

impl Part {
    pub fn name(self) -> &'static str {
        match self {
            Self::Runtime => "tenon-runtime",
            Self::Build => "tenon-build",
        }
    }

    /// Cargo allows no two packages of one name in a workspace, nor of one name and version in a lock file.
    fn copy_name(self, owner: &str) -> String {
        format!("{owner}-{}", self.name())
    }

    fn copy_folder(self) -> String {
        format!("vendor/{}", self.name())
    }
}

#[derive(PartialEq)]
pub(super) enum Runtime<'a> {
    Checkout(&'a Path),
    Copy { owner: &'a str, dir: &'a Path },
}

impl<'a> Runtime<'a> {
    /// A crate shares its parents' runtime, or their types would not be its own.
    pub fn of(preset: &'a Preset) -> Result<Self> {
        let Some((first, others)) = preset.parents.split_first() else {
            return Ok(preset
                .runtime
                .as_deref()
                .map_or(Self::Copy { owner: &preset.name, dir: &preset.output }, Self::Checkout));
        };
        let runtime = Self::of(first)?;
        for other in others {
            if Self::of(other)? != runtime {
                let (path, first, other) = (preset.path.display(), &first.name, &other.name);
                return Err(Error::new(format!(
                    "{path}: the crates {first} and {other} have different copies of Tenon's runtime"
                ))
                .remedy("make one of their presets inherit the other, or give both the same `runtime`"));
            }
        }
        Ok(runtime)
    }

    pub fn dependency(&self, preset: &Preset, part: Part) -> Table {
        let mut dependency = match (self, part) {
            (Self::Checkout(dir), Part::Runtime) => path_dependency(preset, dir, None),
            (Self::Checkout(dir), Part::Build) => path_dependency(preset, &dir.join("build"), None),
            (Self::Copy { owner, dir }, _) => {
                path_dependency(preset, &dir.join(part.copy_folder()), Some(&part.copy_name(owner)))
            }
        };
        // `cargo package` puts this in the path's place.
        dependency.insert("version".into(), concat!("=", env!("CARGO_PKG_VERSION")).into());
        dependency
    }

    /// The copy's files, if it belongs in this preset's crate.
    pub fn copy(&self, preset: &Preset) -> Result<Files> {
        let mut files = Files::new();
        match self {
            Self::Checkout(dir) if !dir.join("build/Cargo.toml").is_file() => {
                return Err(Error::new(format!("{}: {} is not Tenon's runtime", preset.path.display(), dir.display()))
                    .remedy("set `runtime` to the runtime folder of a checkout, or remove it to have a copy put in the crate"));
            }
            Self::Copy { .. } if preset.parents.is_empty() => {}
            _ => return Ok(files),
        }
        for (part, manifest, sources) in [
            (Part::Runtime, tenon_runtime::sources::MANIFEST, &tenon_runtime::sources::RUST),
            (Part::Build, tenon_build::MANIFEST, &tenon_build::SOURCES),
        ] {
            let folder = part.copy_folder();
            files
                .insert(format!("{folder}/Cargo.toml"), copy_manifest(manifest, &part.copy_name(&preset.name))?.into());
            files.extend(embedded(sources, &format!("{folder}/src")));
        }
        Ok(files)
    }
}

/// Renames the package, and drops what needs files that the copy lacks.
fn copy_manifest(original: &str, name: &str) -> Result<String> {
    let mut manifest: Table =
        original.parse().map_err(|error| Error::new(format!("the runtime's Cargo.toml is broken: {error}")))?;
    manifest.retain(|section, _| ["package", "features", "dependencies"].contains(&section));
    // A workspace that takes the copy in as a member would build its default features.
    for (section, key) in [("features", "default"), ("features", "__sources"), ("dependencies", "include_dir")] {
        manifest.get_mut(section).and_then(|table| table.as_table_mut()?.remove(key));
    }
    manifest.get_mut("package").and_then(|package| package.as_table_mut()?.insert("name".into(), name.into()));
    manifest.extend(toml! {
        [lib]
        test = false
        doctest = false

        [lints.rust]
        unexpected_cfgs = "allow"
    });
    Ok(manifest.to_string())
}
