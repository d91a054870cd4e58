//! The stages before `bind`: all that is learnt of a library, whatever is then made of it.

use std::collections::BTreeSet;

use tenon_build::{Progress, Toolchain};

use crate::api::{Api, Lock, Manifest, Rejections};
use crate::bind;
use crate::emit::package::{Packaging, ext};
use crate::error::Result;
use crate::evidence::Evidence;
use crate::model::Model;
use crate::model::code::Program;
use crate::parse::{self, Checker, Libclang};
use crate::preset::{Link, Preset};
use crate::verify::{self, Trial};

pub(super) struct Study<'p> {
    preset: &'p Preset,
    packaging: Packaging,
    lock: Lock,
    inherited: Vec<Manifest>,
    inherited_headers: BTreeSet<String>,
    pub toolchain: Toolchain,
    pub model: Model,
    evidence: Evidence,
    pinned: BTreeSet<String>,
}

impl<'p> Study<'p> {
    /// `make_trial` is called once the headers are known to compile. The clang that it gives has read them.
    pub fn new(
        preset: &'p Preset,
        packaging: Packaging,
        make_trial: impl FnOnce() -> Result<Trial<'p>>,
    ) -> Result<(Self, Trial<'p>, Checker)> {
        let lock = Lock::read(&preset.lock_path())?;
        let inherited = preset.ancestors().into_iter().map(Manifest::read).collect::<Result<Vec<_>>>()?;
        let inherited_headers = inherited.iter().flat_map(|manifest| manifest.headers.iter().cloned()).collect();
        let toolchain = toolchain(preset)?;
        let input = input(preset, &toolchain, &inherited_headers);
        let model = parse::parse(&input)?;
        let trial = make_trial()?;
        let model = with_c_linkage(&input, &trial, model)?;
        let (evidence, checker) = read_bodies(&input, &trial, &model)?;
        let pinned = pinned_headers(preset, packaging, &model, &toolchain);
        let study = Self { preset, packaging, lock, inherited, inherited_headers, toolchain, model, evidence, pinned };
        Ok((study, trial, checker))
    }

    pub fn input(&self) -> parse::Input<'_> {
        input(self.preset, &self.toolchain, &self.inherited_headers)
    }

    /// Gives the function that binds everything but what has been rejected.
    pub fn binder(&self) -> impl Fn(&Rejections) -> Api {
        let Self { preset, lock, inherited, model, evidence, pinned, .. } = self;
        bind::prepare(bind::Input {
            model,
            evidence,
            preset,
            lock,
            inherited,
            root: self.packaging.root(preset),
            pinned,
        })
    }
}

/// Reads the headers again if some need an `extern "C"` around them, and compile with it.
fn with_c_linkage(input: &parse::Input, trial: &Trial, model: Model) -> Result<Model> {
    let headers = verify::c_headers(trial, &model)?;
    if headers.is_empty() {
        return Ok(model);
    }
    input.preset.c_headers.replace(headers);
    Ok(parse::parse(input).inspect_err(|_| drop(input.preset.c_headers.take())).unwrap_or(model))
}

/// Finds libclang, the compiler, the SDK and the libraries, so that a missing one is reported before slow work.
pub(crate) fn toolchain(preset: &Preset) -> Result<Toolchain> {
    Libclang::load()?;
    let toolchain = preset.bound_native().build(&preset.name).resolve()?;
    toolchain.check_libraries()?;
    Ok(toolchain)
}

pub(crate) fn input<'a>(
    preset: &'a Preset,
    toolchain: &'a Toolchain,
    inherited_headers: &'a BTreeSet<String>,
) -> parse::Input<'a> {
    let mut flags = toolchain.language_flags();
    flags.push(format!("--target={}", toolchain.target()));
    // With this attribute of libc++'s, `std::basic_string<char>` would be printed with no arguments to read.
    flags.push("-D__preferred_name__=__tenon_no_attribute__".to_owned());
    // By itself, libclang takes the library of the newest gcc, which may be installed without it.
    for dir in toolchain.standard_library_dirs() {
        flags.extend(["-stdlib++-isystem".to_owned(), dir.display().to_string()]);
    }
    // Only a cross-compiler knows where its C library is.
    if toolchain.target().is_foreign() {
        flags.push("-nostdlibinc".to_owned());
        flags.extend(toolchain.system_dirs().flat_map(|dir| ["-idirafter".to_owned(), dir.display().to_string()]));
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
