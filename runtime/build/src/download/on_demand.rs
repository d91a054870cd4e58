//! Has cargo build the downloader the first time that a machine needs it.
//!
//! As a dependency, its TLS and zip code would cost every project's first build more than the crate itself does.

use std::ffi::OsString;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::cache::{self, Cache, Claim};
use crate::digest::Key;
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::toolchain::excerpt;
use crate::{Target, environment};

const FILES: [(&str, &str); 4] = [
    ("Cargo.toml", include_str!("program/manifest.toml")),
    ("mod.rs", include_str!("program/mod.rs")),
    ("transfer.rs", include_str!("program/transfer.rs")),
    ("unzip.rs", include_str!("program/unzip.rs")),
];
/// Of the program, and of its Cargo profile.
const NAME: &str = "downloader";
const LOCK: &str = "Cargo.lock";
const SHOWN_LINES: usize = 20;

pub(super) fn ask(job: &[OsString], hear: &mut dyn FnMut(&str)) -> Result<()> {
    let program = program()?;
    let mut run = || {
        let mut child = Command::new(&program).args(job).stdin(Stdio::null()).stdout(Stdio::piped()).spawn()?;
        let lines = child.stdout.take().into_iter().flat_map(|answer| BufReader::new(answer).lines());
        lines.map_while(std::io::Result::ok).for_each(|line| hear(&line));
        child.wait()
    };
    run().map(drop).map_err(|error| Error::io("run", &program, error))
}

fn program() -> Result<PathBuf> {
    let host = Target::host_triple();
    let key = Key::default().with(&host).with_all(FILES.map(|(_, text)| text)).finish();
    let entry = Cache::locate()?.tools().join(format!("{NAME}-{key}"));
    if !entry.is_file() {
        let claim = Claim::acquire(&entry, "the downloader")?;
        if !entry.is_file() {
            claim.publish(&build(claim.scratch(), &host)?, &entry)?;
        }
    }
    Ok(entry)
}

/// The workspace that cargo is building. A crate with an SDK has it lock and vendor the downloader's dependencies.
fn workspace() -> Option<PathBuf> {
    let starts = ["OUT_DIR", "PWD"].into_iter().filter_map(env::var_os).map(PathBuf::from);
    starts.into_iter().find_map(|start| start.ancestors().find(|dir| dir.join(LOCK).is_file()).map(Path::to_owned))
}

fn build(dir: &Path, host: &str) -> Result<PathBuf> {
    let _progress = Progress::start("Building Tenon's downloader, once for this machine");
    let (workspace, output) = (workspace(), dir.join("target"));
    let write = || {
        FILES.iter().try_for_each(|(name, text)| fs::write(dir.join(name), text))?;
        workspace.iter().try_for_each(|workspace| fs::write(dir.join(LOCK), fs::read(workspace.join(LOCK))?))
    };
    write().map_err(|error| cache::unwritable(dir, error))?;

    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo
        .args(["build", "--quiet", "--profile", NAME, "--target", host, "--manifest-path"])
        .arg(dir.join("Cargo.toml"));
    cargo.args(environment::is_on("TENON_OFFLINE").then_some("--offline"));
    // From there it reads the project's own settings for registries and proxies.
    cargo.current_dir(workspace.as_deref().unwrap_or(dir));
    // The outer build holds the lock on its own folders, and its flags and features are for another program.
    cargo.env("CARGO_TARGET_DIR", &output).env("CARGO_BUILD_BUILD_DIR", &output);
    cargo.env("CARGO_ENCODED_RUSTFLAGS", "").env_remove("RUSTC_WORKSPACE_WRAPPER");
    let is_outer =
        |name: &OsString| ["CARGO_FEATURE_", "CARGO_CFG_"].iter().any(|it| name.to_string_lossy().starts_with(it));
    env::vars_os().map(|(name, _)| name).filter(is_outer).for_each(|name| _ = cargo.env_remove(name));

    let cause = match cargo.stdin(Stdio::null()).output() {
        Ok(built) if built.status.success() => return Ok(output.join(host).join(NAME).join(NAME)),
        Ok(built) => excerpt(&String::from_utf8_lossy(&built.stderr), SHOWN_LINES),
        Err(error) => error.to_string(),
    };
    Err(Error::new(
        format!("cargo cannot build Tenon's downloader:\n{cause}"),
        "let cargo reach its registry, or run `cargo fetch` while it can; or run `tenon fetch` on the preset",
    ))
}
