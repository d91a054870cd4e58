//! The generator as a build script calls it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::api::manifest;
use crate::emit::package::{Packaging, ext};
use crate::error::{Error, Result};
use crate::pipeline::{self, Proof};
use crate::preset::Preset;

/// Binds a project's own C++ from its build script.
///
/// ```no_run
/// tenon_generator::Bindings::new("preset.toml").build();
/// ```
///
/// The crate's root then says `tenon_runtime::include_bindings!(name);`, with the preset's `name`,
/// to get the bindings as a module.
#[derive(Clone, Debug)]
#[must_use]
pub struct Bindings {
    preset: PathBuf,
}

impl Bindings {
    /// Names a preset file, or a folder that holds `preset.toml`, relative to the crate's folder.
    pub fn new(preset: impl Into<PathBuf>) -> Self {
        Self { preset: preset.into() }
    }

    /// Generates the bindings, compiles and links their shims and the preset's sources, and tells
    /// cargo what to watch. On failure it prints the error and exits with status 1.
    ///
    /// Call it while the script has no other thread, because it sets an environment variable for libclang.
    pub fn build(self) {
        match pipeline::with_deep_stack(|| self.generate()) {
            Ok(native) => native.build(),
            Err(error) => {
                eprintln!("error: {error}");
                std::process::exit(1);
            }
        }
    }

    fn generate(&self) -> Result<tenon_build::Native> {
        let out_dir = std::env::var_os("OUT_DIR")
            .ok_or_else(|| Error::new("OUT_DIR is not set").remedy("call `Bindings::build` from a build script"))?;
        let mut preset = Preset::load(&self.preset)?;
        if preset.features.iter().next().is_some() {
            return Err(Error::new(format!(
                "{}: a module of your crate has no features of its own",
                preset.path.display()
            ))
            .remedy("list all the headers under `headers`, or write a crate with `tenon generate`"));
        }
        preset.output = Path::new(&out_dir).join(preset.identifier());
        let generated = pipeline::generate(&preset, Packaging::Module, Proof::Compiled)?;

        let lock = preset.lock_path();
        let lock_changes = fs::read(&lock).ok().is_none_or(|earlier| earlier != generated.lock.as_bytes());
        generated.write(&preset)?;
        if lock_changes {
            // Cargo would take this script's own write for an edit, and run it again. Nothing worse follows a failure.
            let _ = preset.path.metadata().and_then(|older| File::open(&lock)?.set_modified(older.modified()?));
        }

        generated.conditions.iter().for_each(|line| println!("{line}"));
        generated.warnings.iter().for_each(|warning| println!("cargo:warning={warning}"));
        // `tenon-build` adds the headers and the sources.
        let inherited = preset
            .ancestors()
            .into_iter()
            .flat_map(|ancestor| [ancestor.path.clone(), ancestor.output.join(manifest::FILE)]);
        for path in
            [preset.path.clone(), lock, ext::folder(&preset)].into_iter().chain(inherited).filter(|path| path.exists())
        {
            println!("cargo:rerun-if-changed={}", path.display());
        }
        let shards = generated.shards.iter().map(|shard| preset.output.join(shard));
        let native = ext::native(&preset, preset.bound_native(), &preset.output).build(&preset.name);
        Ok(shards.fold(native.fingerprint(&generated.fingerprint), tenon_build::Native::shims))
    }
}
