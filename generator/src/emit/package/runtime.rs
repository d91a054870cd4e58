//! Where a crate gets `tenon-runtime` and `tenon-build`: from a checkout, or from a copy of their sources.
//!
//! A copy is a module of the crate. `cargo package` would leave out a package, and then look for it on crates.io.

use std::path::Path;

use proc_macro2::TokenStream;
use quote::quote;
use toml::{Table, Value};

use super::embedded::embedded;
use super::paths::path_dependency;
use crate::emit::rust::RuntimeSource;
use crate::error::{Error, Result};
use crate::files::Files;
use crate::preset::Preset;
use crate::rust::ident;

/// In each `lib.rs`.
const END_OF_COPY: &str = "\n// A generated crate's copy ends here.";

#[derive(PartialEq)]
pub(super) enum Runtime<'a> {
    Checkout(&'a Path),
    /// In the crate that is in this folder.
    Copy(&'a Path),
}

/// What a crate's `Cargo.toml` needs for its runtime.
#[derive(Default)]
pub(super) struct Needs {
    pub dependencies: Table,
    pub build_dependencies: Table,
    /// The downloader's. Cargo locks and vendors them, and builds none.
    pub unbuilt_dependencies: Table,
}

impl<'a> Runtime<'a> {
    /// A crate shares its parents' runtime, or their types would not be its own.
    pub fn of(preset: &'a Preset) -> Result<Self> {
        let Some((first, others)) = preset.parents.split_first() else {
            return Ok(preset.runtime.as_deref().map_or(Self::Copy(&preset.output), Self::Checkout));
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

    pub fn source(&self, preset: &Preset) -> RuntimeSource {
        match (self, preset.parents.first()) {
            (Self::Checkout(_), _) => RuntimeSource::Dependency,
            (Self::Copy(_), Some(parent)) => RuntimeSource::Parent(ident(&parent.identifier())),
            (Self::Copy(_), None) => RuntimeSource::Copy,
        }
    }

    /// What a build script declares to have `tenon_build`.
    pub fn build_module(&self) -> Option<TokenStream> {
        matches!(self, Self::Copy(_)).then(|| {
            quote!(
                #[path = "vendor/build/lib.rs"]
                #[allow(dead_code, unused_imports)]
                mod tenon_build;
            )
        })
    }

    pub fn needs(&self, preset: &Preset) -> Result<Needs> {
        let mut needs = Needs::default();
        if preset.native.sdk.is_some() {
            needs.unbuilt_dependencies = dependencies(tenon_build::DOWNLOADER_MANIFEST)?;
        }
        if let Self::Checkout(dir) = self {
            let dependency = |dir: &Path| {
                let mut dependency = path_dependency(preset, dir, None);
                // `cargo package` puts this in the path's place.
                dependency.insert("version".into(), concat!("=", env!("CARGO_PKG_VERSION")).into());
                dependency
            };
            let mut build = dependency(&dir.join("build"));
            build.insert("default-features".into(), false.into());
            needs.dependencies.insert("tenon-runtime".into(), dependency(dir).into());
            needs.build_dependencies.insert("tenon-build".into(), build.into());
            return Ok(needs);
        }
        if preset.parents.is_empty() {
            needs.dependencies = dependencies(tenon_runtime::sources::MANIFEST)?;
        }
        needs.build_dependencies = dependencies(tenon_build::MANIFEST)?;
        Ok(needs)
    }

    /// The copies that belong in this preset's crate.
    pub fn copy(&self, preset: &Preset) -> Result<Files> {
        match self {
            Self::Checkout(dir) if dir.join("build/Cargo.toml").is_file() => Ok(Files::new()),
            Self::Checkout(dir) => {
                Err(Error::new(format!("{}: {} is not Tenon's runtime", preset.path.display(), dir.display())).remedy(
                    "set `runtime` to the runtime folder of a checkout, or remove it to have a copy put in the crate",
                ))
            }
            Self::Copy(_) => {
                let mut files = module(&tenon_build::SOURCES, "vendor/build", "tenon_build");
                if preset.parents.is_empty() {
                    files.extend(module(&tenon_runtime::sources::RUST, "vendor/runtime", "runtime"));
                }
                Ok(files)
            }
        }
    }
}

/// A crate's sources, as the module `name` of another.
fn module(sources: &include_dir::Dir, folder: &str, name: &str) -> Files {
    let adapted = |contents: &[u8]| {
        let text = String::from_utf8_lossy(contents);
        let kept = text.split(END_OF_COPY).next().unwrap_or_default();
        kept.replace("crate::", &format!("crate::{name}::")).replace("feature = \"download\"", "false")
    };
    embedded(sources, folder).into_iter().map(|(path, contents)| (path, adapted(&contents).into())).collect()
}

/// Those of a `Cargo.toml`, but for the optional ones, which only the generator turns on.
fn dependencies(manifest: &str) -> Result<Table> {
    let mut manifest: Table =
        manifest.parse().map_err(|error| Error::new(format!("the runtime's Cargo.toml is broken: {error}")))?;
    let Some(Value::Table(mut dependencies)) = manifest.remove("dependencies") else { return Ok(Table::new()) };
    dependencies.retain(|_, dependency| dependency.get("optional").is_none());
    Ok(dependencies)
}
