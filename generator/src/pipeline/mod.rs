//! Runs the stages, from a preset to files in memory and from there to disk.

mod study;

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, thread};

use crate::api::report::Entry;
use crate::api::{Rejections, Suggestion, rejected};
use crate::emit::Shims;
use crate::emit::package::{self, CppSide, Packaging, ext};
use crate::error::Result;
use crate::files::Files;
use crate::preset::Preset;
use crate::verify::{self, Trial};
use crate::warnings::warnings;
use crate::{parse, write};
use study::Study;
pub(crate) use study::{input, toolchain};

pub(crate) struct Generated {
    pub files: Files,
    /// The text of `names.lock`.
    pub lock: String,
    pub report: Vec<Entry>,
    pub suggestions: Vec<Suggestion>,
    /// The files of shims, from the crate's folder.
    pub shards: Vec<String>,
    pub fingerprint: String,
    /// What a build script must say to cargo for the preset's `ext`.
    pub conditions: Vec<String>,
    /// One for each part of the preset that had no effect.
    pub warnings: Vec<String>,
}

/// Whether the shims are compiled.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Proof {
    Compiled,
    /// Those that failed in the last run are taken to fail, and all others to pass. The result must not be written.
    AsLastTime,
}

/// Runs `work` on a thread whose stack suits the stages.
pub(crate) fn with_deep_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    parse::keep_libclang_on_our_threads();
    thread::scope(|scope| parse::spawn_deep(scope, work)?())
}

/// The rules that a preset may lack, as if every shim compiled.
pub(crate) fn suggest(preset: &Preset) -> Result<Vec<Suggestion>> {
    let make_trial = || Trial::new(preset, &package::skeleton(preset, Packaging::Crate)?);
    let (study, ..) = Study::new(preset, Packaging::Crate, make_trial)?;
    Ok(study.binder()(&Rejections::new()).suggestions)
}

/// Makes what belongs in `preset.output`, and writes nothing but to the cache.
pub(crate) fn generate(preset: &Preset, packaging: Packaging, proof: Proof) -> Result<Generated> {
    let mut files = package::skeleton(preset, packaging)?;
    let (study, trial, checker) = Study::new(preset, packaging, || match proof {
        Proof::Compiled => Trial::new(preset, &files)?.with_sources(),
        Proof::AsLastTime => Trial::new(preset, &files),
    })?;
    let (input, bind, model, toolchain) = (study.input(), study.binder(), &study.model, &study.toolchain);
    let (mut api, mut cpp) = match proof {
        Proof::Compiled => verify::verify(&input, &trial, checker, bind)?,
        Proof::AsLastTime => {
            let rejections = rejected::read(&preset.output);
            let api = bind(&rejections);
            let shims = Shims::new(preset, &api);
            (api, CppSide { shims, checks: Vec::new(), rejections, inputs: BTreeSet::new() })
        }
    };

    // A module is generated for each target anew.
    cpp.checks.retain(|file| !file.is_pinned || packaging == Packaging::Crate);
    let conditions = ext::conditions(&files, &api);
    let setting = package::Setting { preset, packaging, model, toolchain, conditions: &conditions };
    let fingerprint = package::complete(&mut files, &setting, &mut api, &cpp)?;
    Ok(Generated {
        conditions,
        fingerprint,
        warnings: warnings(preset, model, toolchain, &api.report),
        files,
        lock: api.lock.text(),
        report: api.report,
        suggestions: api.suggestions,
        shards: cpp.shims.shards.into_iter().map(|shard| shard.path).collect(),
    })
}

impl Generated {
    /// Replaces both the output and `names.lock`, or neither.
    pub fn write(&self, preset: &Preset) -> Result<()> {
        let path = preset.lock_path();
        let earlier = fs::read(&path).ok();
        write::replace_file(&path, self.lock.as_bytes())?;
        write::replace(&preset.output, &self.files).inspect_err(|_| restore(&path, earlier.as_deref()))
    }
}

/// An error is already on its way to the user, so a second one is dropped.
fn restore(path: &Path, contents: Option<&[u8]>) {
    match contents {
        Some(contents) => drop(write::replace_file(path, contents)),
        None => drop(fs::remove_file(path)),
    }
}
