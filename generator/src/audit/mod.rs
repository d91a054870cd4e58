//! Tests a preset's `trust` by calling its crate's safe functions, in a sandbox.

mod case;
mod catalogue;
mod choice;
mod draw;
mod findings;
mod harness;
mod journal;
mod listing;
mod program;
mod rounds;
mod sandbox;
mod shape;
mod shrink;
mod stock;
mod trial;
mod worker;

use std::fs::{self, File};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use tenon_build::Progress;

use crate::error::{Error, Result};
use crate::preset::Preset;
use catalogue::Catalogue;
use choice::Choice;
pub(crate) use findings::Findings;
use harness::Harness;
use journal::Journal;
use rounds::Rounds;
use worker::Worker;

pub(crate) struct Options {
    pub seed: u64,
    pub sample: Option<NonZeroUsize>,
    /// Globs for Rust paths.
    pub only: Vec<String>,
    pub resume: bool,
    pub jobs: usize,
    pub limits: Limits,
    /// Holds a folder for each preset, and what cargo builds for all.
    pub folder: PathBuf,
}

/// What one case may use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub seconds: u32,
    pub megabytes: u64,
    pub valgrind: bool,
}

pub(crate) fn run(preset: &Preset, options: &Options) -> Result<Findings> {
    let folder = options.folder.join(&preset.name);
    let _claim = claim(&folder)?;
    sandbox::check(&folder)?;
    let catalogue = {
        let _progress = Progress::start(format!("Reading the Rust of {}", preset.name));
        Catalogue::read(preset)?
    };
    let choice = Choice::new(&catalogue, options)?;
    let (source, target) = (folder.join("harness"), options.folder.join("cargo.d"));
    let harness = Harness::build(preset, &catalogue, &choice.compiled, &source, &target)?;
    let journal =
        Journal::open(&folder.join("journal.jsonl"), &fingerprint(preset, &harness, options)?, options.resume)?;

    let worker = |job| Worker::new(&catalogue, &harness, options.limits, folder.join(format!("job{job}")));
    let workers = (0..options.jobs).map(worker).collect();
    let journal = Rounds { catalogue: &catalogue, choice: &choice, seed: options.seed, workers, journal }.run()?;
    Ok(Findings::new(preset, &catalogue, &choice, &journal))
}

/// Makes the folder, and keeps a second audit out of it while the file is open.
fn claim(folder: &Path) -> Result<File> {
    let create = || fs::create_dir_all(folder).and_then(|()| File::create(folder.join("lock")));
    let lock =
        create().map_err(|error| Error::io("create", folder, error).remedy("name another folder with `--dir`"))?;
    lock.try_lock().map(|()| lock).map_err(|_| {
        Error::new(format!("another audit is using {}", folder.display()))
            .remedy("wait for it, or give another `--dir`")
    })
}

/// Changes with all that decides which calls are made.
fn fingerprint(preset: &Preset, harness: &Harness, options: &Options) -> Result<String> {
    let program = fs::read(&harness.program).map_err(|error| Error::io("read", &harness.program, error))?;
    let Options { seed, sample, only, limits, .. } = options;
    let settings = format!("{} {:?}", env!("CARGO_PKG_VERSION"), (seed, sample, only, limits, &preset.audit.words));
    let digest = Sha256::new().chain_update(program).chain_update(settings).finalize();
    Ok(digest.iter().map(|byte| format!("{byte:02x}")).collect())
}
