//! Runs the stages, from a preset to files in memory and from there to disk.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, thread};

use tenon_build::{Progress, Toolchain};

use crate::api::report::Entry;
use crate::api::{Lock, Manifest, rejected};
use crate::emit::Shims;
use crate::emit::package::{self, CppSide, Packaging, ext};
use crate::error::Result;
use crate::evidence::Evidence;
use crate::files::Files;
use crate::model::Model;
use crate::model::code::Program;
use crate::parse::{self, Checker, Libclang};
use crate::preset::{Link, Preset};
use crate::verify::{self, Trial};
use crate::warnings::warnings;
use crate::{bind, write};

pub(crate) struct Generated {
    pub files: Files,
    /// The text of `names.lock`.
    pub lock: String,
    pub report: Vec<Entry>,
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

/// Finds libclang, the compiler, the SDK and the libraries, so that a missing one is reported before slow work.
pub(crate) fn toolchain(preset: &Preset) -> Result<Toolchain> {
    Libclang::load()?;
    let toolchain = preset.bound_native().build(&preset.name).resolve()?;
    toolchain.check_standard_library()?;
    Ok(toolchain)
}

pub(crate) fn input<'a>(
    preset: &'a Preset,
    toolchain: &'a Toolchain,
    inherited_headers: &'a BTreeSet<String>,
) -> parse::Input<'a> {
    let mut flags = toolchain.language_flags();
    // By itself, libclang takes the library of the newest gcc, which may be installed without it.
    for dir in toolchain.standard_library_dirs() {
        flags.extend(["-stdlib++-isystem".to_owned(), dir.display().to_string()]);
    }
    parse::Input { preset, flags, include_dirs: toolchain.include_dirs(), inherited_headers }
}

/// It also gives the clang that has read them, which then checks the shims.
fn read_bodies(input: &parse::Input, trial: &Trial, model: &Model) -> Result<(Evidence, Checker)> {
    let name = &input.preset.name;
    let progress = Progress::counting(format!("Reading the function bodies of {name}"), "functions");
    let mut checker = verify::first_checker(input, trial)?;
    // Without shims, no inline function is bound.
    let program = match input.preset.native.link {
        Link::Symbols => Program::default(),
        Link::Static | Link::Dynamic => parse::read_bodies(input, model, &mut checker, &progress)?,
    };
    drop(progress);
    Ok((Evidence::gather(model, &input.preset.rules, program, &format!("Judging the functions of {name}")), checker))
}

/// The platform's headers, and those that the crate has a copy or a checksum of. A module is generated again for any change.
fn pinned_headers(preset: &Preset, packaging: Packaging, model: &Model, toolchain: &Toolchain) -> BTreeSet<String> {
    let copied = preset.ancestors().into_iter().chain([preset]).map(ext::folder).collect::<Vec<_>>();
    let copied: Vec<_> =
        preset.native.include.iter().filter(|dir| copied.iter().any(|ext| dir.path.starts_with(ext))).collect();
    let is_pinned = |name: &&String| match packaging {
        Packaging::Module => true,
        Packaging::Crate => {
            toolchain.folders().sdk_header(name).is_some() || copied.iter().any(|dir| dir.path.join(name).is_file())
        }
    };
    model.headers.iter().filter(is_pinned).chain(&model.platform_headers).cloned().collect()
}

/// Makes what belongs in `preset.output`, and writes nothing but to the cache.
pub(crate) fn generate(preset: &Preset, packaging: Packaging, proof: Proof) -> Result<Generated> {
    let lock = &Lock::read(&preset.lock_path())?;
    let inherited = &preset.ancestors().into_iter().map(Manifest::read).collect::<Result<Vec<_>>>()?;
    let mut files = package::skeleton(preset, packaging)?;
    let toolchain = &toolchain(preset)?;

    let inherited_headers = inherited.iter().flat_map(|manifest| manifest.headers.iter().cloned()).collect();
    let input = input(preset, toolchain, &inherited_headers);
    let model = &parse::parse(&input)?;

    let trial = Trial::new(preset, &files)?;
    let trial = if proof == Proof::Compiled { trial.with_sources()? } else { trial };
    let (evidence, checker) = read_bodies(&input, &trial, model)?;
    let (evidence, root, pinned) =
        (&evidence, packaging.root(preset), &pinned_headers(preset, packaging, model, toolchain));
    let bind = bind::prepare(bind::Input { model, evidence, preset, lock, inherited, root, pinned });
    let (mut api, cpp) = match proof {
        Proof::Compiled => verify::verify(&input, &trial, checker, bind)?,
        Proof::AsLastTime => {
            let rejections = rejected::read(&preset.output);
            let api = bind(&rejections);
            let shims = Shims::new(preset, &api);
            (api, CppSide { shims, checks: Vec::new(), rejections, inputs: BTreeSet::new() })
        }
    };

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
