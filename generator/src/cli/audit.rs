//! `tenon audit`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use super::selection::{Selection, real_path, shown};
use super::{FAULTS, complain, say};
use crate::audit::{self, Findings, Limits, Options};
use crate::error::Result;
use crate::write::replace_file;

#[derive(clap::Args)]
pub(super) struct Audit {
    /// A preset file, or a folder that holds preset.toml
    preset: PathBuf,
    /// The same seed makes the same calls
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Audit only this many functions, which the seed picks
    #[arg(long, value_name = "COUNT")]
    sample: Option<NonZeroUsize>,
    /// Audit only the functions whose Rust paths, without the crate's name, match, as in 'Shape::*'
    #[arg(long, value_name = "GLOB")]
    only: Vec<String>,
    /// Go on from where the last audit with these options stopped
    #[arg(long)]
    resume: bool,
    /// Run the calls under valgrind, which also finds the memory errors that do not crash
    #[arg(long)]
    valgrind: bool,
    /// The time that one sequence of calls may take
    #[arg(long, value_name = "SECONDS", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=3600))]
    time: u32,
    /// The memory that one process may use
    #[arg(long, value_name = "MB", default_value_t = 2048, value_parser = clap::value_parser!(u64).range(16..=1 << 24))]
    memory: u64,
    /// How many processes make calls at once [default: one for each core]
    #[arg(long, short, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// The folder that the audit works in
    #[arg(long, value_name = "DIR", default_value = "target/audit")]
    dir: PathBuf,
    /// The crate's folder, if it was generated with `--out`
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Audit {
    pub fn run(self) -> Result<ExitCode> {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let options = Options {
            seed: self.seed,
            sample: self.sample,
            only: self.only,
            resume: self.resume,
            jobs: self.jobs.map_or(cores, usize::from),
            limits: Limits { seconds: self.time, megabytes: self.memory, valgrind: self.valgrind },
            folder: real_path(&self.dir)?,
        };
        let mut status = ExitCode::SUCCESS;
        for preset in Selection::of(self.preset, self.out).load()? {
            let findings = audit::run(&preset, &options)?;
            let unreached = options.folder.join(&preset.name).join("unreached.txt");
            replace_file(
                &unreached,
                findings.unreached.iter().map(|name| format!("{name}\n")).collect::<String>().as_bytes(),
            )?;
            for warning in &findings.warnings {
                complain("warning", format_args!("{}: {warning}", shown(&preset.path)));
            }
            findings.faults.iter().for_each(say);
            say(summary(&preset.name, self.seed, &findings));
            if !findings.unreached.is_empty() {
                say(format_args!(
                    "help: {} lists the others; an `audit.sample` may make what they take",
                    shown(&unreached)
                ));
            }
            if !findings.faults.is_empty() {
                say("help: where a condition can refuse the bad call, a `requires` rule keeps the function safe");
                say("help: a new rule counts once `tenon generate` has run");
                status = FAULTS.into();
            }
        }
        Ok(status)
    }
}

fn summary(name: &str, seed: u64, findings: &Findings) -> String {
    let Findings { functions, excluded, calls, limits, .. } = findings;
    let reached = functions - findings.unreached.len();
    let (percent, faults) = (100 * reached / functions, findings.faults.len());
    format!(
        "{name}, seed {seed}\n  reached: {reached} of {functions} safe functions ({percent}%), with {excluded} excluded\n  \
         calls: {calls}, of which {limits} met a limit\n  faults: {faults}"
    )
}
