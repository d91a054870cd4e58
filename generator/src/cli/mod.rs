//! The `tenon` command line, with a file for each command.

mod changes;
mod check;
mod doctor;
mod explain;
mod fetch;
mod generate;
mod init;
mod selection;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use crate::error::Result;
use crate::pipeline;
use selection::Selection;

const DRIFT: u8 = 1;
const ERROR: u8 = 2;

/// Generates Rust crates from C++ headers.
#[derive(Parser)]
#[command(name = "tenon", version)]
enum Command {
    /// Write a working NAME/preset.toml
    Init(init::Init),
    /// Write each preset's crate, and names.lock beside the preset
    Generate(Selection),
    /// Change nothing; print a diff and exit 1 if `generate` would change anything
    Check(Selection),
    /// Say what a C++ name became, or why it was skipped
    Explain(explain::Explain),
    /// Download each preset's pinned SDK into the cache
    Fetch {
        /// A preset file, or a folder that holds preset.toml
        #[arg(value_name = "PRESET", required = true)]
        presets: Vec<PathBuf>,
    },
    /// Say which tools are found, which are missing, and how to get them
    Doctor {
        /// Also look for this preset's SDK and libraries
        #[arg(value_name = "PRESET")]
        presets: Vec<PathBuf>,
    },
}

impl Command {
    fn run(self) -> Result<ExitCode> {
        match self {
            Self::Init(init) => init.run()?,
            Self::Generate(selection) => generate::run(&selection)?,
            Self::Check(selection) => return check::run(&selection),
            Self::Explain(explain) => explain.run()?,
            Self::Fetch { presets } => fetch::run(&presets)?,
            Self::Doctor { presets } => return doctor::run(&presets),
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    let command = Command::parse();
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
