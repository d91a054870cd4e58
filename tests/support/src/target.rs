//! Builds and runs programs for the target of the test itself, which may be emulated.

use std::env;
use std::ffi::OsStr;
use std::process::Command;

fn triple() -> String {
    format!("{}-unknown-linux-gnu", env::consts::ARCH)
}

/// What cargo was told about this target.
fn setting(name: &str) -> Option<String> {
    env::var(format!("CARGO_TARGET_{}_{name}", triple().to_uppercase().replace('-', "_"))).ok()
}

/// For rustc and rustdoc.
pub fn flags() -> Vec<String> {
    [format!("--target={}", triple())].into_iter().chain(setting("LINKER").map(|it| format!("-Clinker={it}"))).collect()
}

/// Starts a program as cargo started this one.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let runner = setting("RUNNER").unwrap_or_default();
    let mut words = runner.split_whitespace().map(OsStr::new).chain([program.as_ref()]);
    let mut command = Command::new(words.next().unwrap());
    command.args(words);
    command
}
