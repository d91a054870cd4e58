//! The `tenon` command line, with a file for each command.

mod audit;
mod bundle;
mod changes;
mod check;
mod dependencies;
mod doctor;
mod explain;
mod fetch;
mod forms;
mod generate;
mod hints;
mod init;
mod pack;
mod scratch;
mod selection;
mod signatures;
mod suggestions;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::error::Result;
use crate::pipeline;
use selection::Selection;

const DRIFT: u8 = 1;
const FAULTS: u8 = 1;
const ERROR: u8 = 2;

/// Generates Rust crates from C++ headers.
#[derive(Parser)]
#[command(name = "tenon", version, after_help = examples(&[
    "init re2 --header re2/re2.h --library re2",
    "generate re2",
    "explain re2 RE2::FullMatchN",
]))]
enum Command {
    /// Write a working NAME/preset.toml
    #[command(after_help = examples(&[
        "init re2 --header re2/re2.h --library re2",
        "init geo --header lib/include/geo/geo.h --library lib/build/libgeo.a",
    ]))]
    Init(init::Init),
    /// Write each preset's crate, and names.lock beside the preset
    #[command(after_help = examples(&["generate re2", "generate re2 --preview", "generate presets/* --out crates --comments"]))]
    Generate(generate::Generate),
    /// Change nothing; print a diff and exit 1 if `generate` would change anything
    #[command(after_help = examples(&["check re2"]))]
    Check(Selection),
    /// Say what a C++ name became, or why it was skipped
    #[command(after_help = examples(&["explain re2 RE2::FullMatchN"]))]
    Explain(explain::Explain),
    /// Call a crate's safe functions in a sandbox; print what crashes, and exit 1 if anything does
    #[command(after_help = examples(&["audit re2", "audit re2 --seed 7 --sample 200", "audit re2 --only 'RE2::*' --valgrind"]))]
    Audit(audit::Audit),
    /// Download each preset's pinned SDK into the cache
    #[command(after_help = examples(&["fetch presets/*", "fetch geo --features gpu"]))]
    Fetch {
        /// A preset file, or a folder that holds preset.toml
        #[arg(value_name = "PRESET", required = true)]
        presets: Vec<PathBuf>,
        /// Fetch what a build with just these features needs
        #[arg(long, value_name = "NAME", value_delimiter = ',')]
        features: Vec<String>,
        /// The platform to fetch for, if it is not this machine's
        #[arg(long, value_name = "TRIPLE")]
        target: Option<String>,
    },
    /// Say which tools are found, which are missing, and how to get them
    #[command(after_help = examples(&["doctor", "doctor re2"]))]
    Doctor {
        /// Also look for this preset's SDK and libraries
        #[arg(value_name = "PRESET")]
        presets: Vec<PathBuf>,
    },
    /// Put a program and its libraries in a folder that runs with no compiler and no cache
    #[command(after_help = examples(&["bundle target/release/app --out dist"]))]
    Bundle(bundle::Bundle),
    /// Put a crate's compiled shims in an archive, with which it builds where there is no C++ compiler
    #[command(after_help = examples(&["pack re2 --to shims", "pack geo --to shims --features fast --url https://example.com/geo"]))]
    Pack(pack::Pack),
    /// Print a shell's completions
    #[command(after_help = examples(&["completions bash > ~/.local/share/bash-completion/completions/tenon"]))]
    Completions { shell: clap_complete::Shell },
}

fn examples(commands: &[&str]) -> String {
    commands.iter().fold("Examples:".into(), |text, command| text + "\n  tenon " + command)
}

impl Command {
    fn run(self) -> Result<ExitCode> {
        match self {
            Self::Init(init) => init.run()?,
            Self::Generate(generate) => generate.run()?,
            Self::Check(selection) => return check::run(&selection),
            Self::Explain(explain) => explain.run()?,
            Self::Audit(audit) => return audit.run(),
            Self::Fetch { presets, features, target } => fetch::run(&presets, &features, target.as_deref())?,
            Self::Doctor { presets } => return doctor::run(&presets),
            Self::Bundle(bundle) => bundle.run()?,
            Self::Pack(pack) => pack.run()?,
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "tenon", &mut script);
                say(String::from_utf8_lossy(&script).trim_end());
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    let command = Command::parse();
    let _scratch = scratch::begin();
    pipeline::with_deep_stack(|| command.run()).unwrap_or_else(|error| {
        complain("error", error);
        ERROR.into()
    })
}

/// Prints a line. A reader that has gone, as `head` does, is no reason to stop.
fn say(line: impl Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

fn complain(level: &str, message: impl Display) {
    let _ = writeln!(io::stderr(), "{level}: {message}");
}
