//! Runs rustc and rustdoc against the libraries that cargo built for this test.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

pub const CRATE: &str = env!("CARGO_MANIFEST_DIR");

/// Cargo leaves stale libraries beside this test's, and it rebuilt every one that this test links.
fn newest_library(folder: &Path, name: &str) -> PathBuf {
    let prefix = format!("lib{name}-");
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap())
        .filter(|entry| {
            entry.file_name().to_str().is_some_and(|file| file.starts_with(&prefix) && file.ends_with(".rlib"))
        })
        .max_by_key(|entry| entry.metadata().unwrap().modified().unwrap())
        .unwrap_or_else(|| panic!("no {name} in {}", folder.display()))
        .path()
}

fn against(tool: &str, library: &str, edition: &str) -> Command {
    let test = env::current_exe().unwrap();
    let folder = test.parent().unwrap();
    let mut command = Command::new(env::var_os(tool.to_uppercase()).unwrap_or(tool.into()));
    command.args(["--edition", edition]).args(tenon_test_support::target::flags());
    command.arg(format!("-Ldependency={}", folder.display()));
    command.arg(format!("--extern={library}={}", newest_library(folder, library).display()));
    command
}

/// rustc, for a program that uses the bindings.
pub fn on_user(edition: &str) -> Command {
    against("rustc", "tenon_cases", edition)
}

/// `tool`, on the bindings themselves, with every warning an error.
pub fn on_bindings(tool: &str, edition: &str) -> Command {
    let mut command = against(tool, "tenon_runtime", edition);
    command.args(["--crate-name=tenon_cases", "--crate-type=lib", "-Dwarnings"]);
    command.arg(Path::new(CRATE).join("src/lib.rs")).env("OUT_DIR", env!("OUT_DIR"));
    command
}

/// Gives the standard output of a command that must succeed with nothing on standard error.
#[track_caller]
pub fn quietly(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let (stdout, stderr) = (String::from_utf8_lossy(&stdout), String::from_utf8_lossy(&stderr));
    assert!(status.success() && stderr.is_empty(), "{command:?}: {status}\n{stdout}\n{stderr}");
    stdout.into_owned()
}
