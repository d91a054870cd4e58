//! Runs the stages, from a preset to files in memory and from there to disk.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, thread};

use tenon_build::{Progress, Toolchain};

use crate::api::report::Entry;
use crate::api::{Lock, Manifest, Rejections};
use crate::emit::Shims;
use crate::emit::package::{self, Packaging};
use crate::error::Result;
use crate::evidence::Evidence;
use crate::files::Files;
use crate::model::Model;
use crate::model::code::Program;
use crate::parse::{self, Checker, Libclang};
use crate::preset::{Link, Preset};
use crate::verify::{self, Trial};
use crate::{bind, write};

pub(crate) struct Generated {
    pub files: Files,
    /// The text of `names.lock`.
    pub lock: String,
    pub report: Vec<Entry>,
    /// The files of shims, from the crate's folder.
    pub shards: Vec<String>,
    /// What a build script must say to cargo for the preset's `ext`.
    pub conditions: Vec<String>,
    /// One for each part of the preset that had no effect.
    pub warnings: Vec<String>,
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
    parse::Input {
        preset,
        flags: toolchain.language_flags(),
        include_dirs: toolchain.include_dirs(),
        inherited_headers,
    }
}

pub(crate) fn read_headers(input: &parse::Input) -> Result<Model> {
    let _progress = Progress::start(format!("Reading the headers of {}", input.preset.name));
    parse::parse(input)
}

/// It also gives the clang that has read them, which then checks the shims.
fn read_bodies(input: &parse::Input, trial: &Trial, model: &Model) -> Result<(Evidence, Checker)> {
    let _progress = Progress::start(format!("Reading the function bodies of {}", input.preset.name));
    let mut checker = verify::first_checker(input, trial)?;
    // Without shims, no inline function is bound.
    let has_shims = input.preset.native.link != Link::Symbols;
    let program = if has_shims { parse::read_bodies(input, model, &mut checker)? } else { Program::default() };
    let evidence = Evidence::gather(model, &input.preset.rules, program);
    Ok((evidence, checker))
}

/// Makes what belongs in `preset.output`, and writes nothing but to the cache.
pub(crate) fn generate(preset: &Preset, packaging: Packaging) -> Result<Generated> {
    let lock = Lock::read(&preset.lock_path())?;
    let inherited = preset.ancestors().into_iter().map(Manifest::read).collect::<Result<Vec<_>>>()?;
    let mut files = package::skeleton(preset, packaging)?;
    let toolchain = toolchain(preset)?;

    let inherited_headers = inherited.iter().flat_map(|manifest| manifest.headers.iter().cloned()).collect();
    let input = input(preset, &toolchain, &inherited_headers);
    let model = read_headers(&input)?;

    let trial = Trial::new(preset, &files)?;
    let (evidence, checker) = read_bodies(&input, &trial, &model)?;
    let (evidence, root) = (&evidence, packaging.root(preset));
    let bind = bind::prepare(bind::Input { model: &model, evidence, preset, lock: &lock, inherited: &inherited, root });
    let (mut api, shims) = verify::verify(&input, &trial, &model, checker, bind)?;

    let _progress = Progress::start(format!("Writing the Rust of {}", preset.name));
    let conditions = package::ext::conditions(&files, &api);
    package::complete(&mut files, preset, packaging, &mut api, &shims, &conditions)?;
    if let Packaging::Crate = packaging {
        files.extend(package::checksums(preset, &model, &api, &toolchain));
    }
    Ok(Generated {
        conditions,
        warnings: warnings(preset, &model),
        files,
        lock: api.lock.text(),
        report: api.report,
        shards: shims.shards.into_iter().map(|shard| shard.path).collect(),
    })
}

/// Runs every stage but `verify` and `write`, for the benchmarks. It gives the bytes that would be written.
pub fn draft(preset: &Path) -> Result<usize> {
    with_deep_stack(|| {
        let (preset, packaging, no_headers) = (&Preset::load(preset)?, Packaging::Crate, BTreeSet::new());
        let (toolchain, mut files) = (toolchain(preset)?, package::skeleton(preset, packaging)?);
        let input = input(preset, &toolchain, &no_headers);
        let model = &read_headers(&input)?;
        let evidence = &read_bodies(&input, &Trial::new(preset, &files)?, model)?.0;
        let (lock, root) = (&Lock::default(), packaging.root(preset));
        let mut api =
            bind::prepare(bind::Input { model, evidence, preset, lock, inherited: &[], root })(&Rejections::new());
        let shims = Shims::new(preset, &api);
        package::complete(&mut files, preset, packaging, &mut api, &shims, &[])?;
        Ok(files.values().map(Vec::len).sum())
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

fn warnings(preset: &Preset, model: &Model) -> Vec<String> {
    let has_root = preset.root.is_empty() || model.namespaces().contains(&preset.root[..]);
    let root =
        (!has_root).then(|| format!("`root` is `{}`, and no namespace of that name is bound", preset.root.join("::")));
    let sentences = root.into_iter().chain(preset.rules.idle());
    sentences.map(|sentence| format!("{}: {sentence}", preset.path.display())).collect()
}
