//! What the test crates share.

mod counting;
pub mod manual;
pub mod target;
pub mod toolchain;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub use counting::{Counting, allocations};
use serde_json::Value;
use tempfile::TempDir;

/// A path inside the repository.
pub fn repository(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().join(name)
}

/// A path as C++ takes it.
pub fn bytes(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}

pub fn json(path: &Path) -> Value {
    let text = fs::read(path).unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display()));
    serde_json::from_slice(&text).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// Python with `tests/<library>/python/requirements.txt`, which is installed on first use.
pub fn python(library: &str) -> Command {
    let mut command = Command::new(repository("scripts/python"));
    command.arg(library);
    command
}

/// The functions, methods and constructors in a checked-in crate's report.
pub fn callables(library: &str) -> Vec<Value> {
    let report = fs::read_to_string(repository(&format!("generated/{library}/report.jsonl"))).unwrap();
    let entries = report.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    entries.filter(|entry| ["function", "method", "constructor"].contains(&entry["kind"].as_str().unwrap())).collect()
}

/// How many callables are bound, and how many could be: all but those that the libraries do not export.
pub fn coverage(library: &str) -> (usize, usize) {
    let mut all = callables(library);
    all.retain(|entry| !entry["skipped"].as_str().is_some_and(|reason| reason.starts_with("not exported")));
    (all.iter().filter(|entry| entry["rust"].is_string()).count(), all.len())
}

/// A crate outside the checkout that holds `tests/<library>/src/<program>.rs`. Its one dependency has only these features.
pub fn project(library: &str, program: &str, features: &[&str]) -> TempDir {
    let (project, name) = (tempfile::tempdir().unwrap(), format!("{library}-{program}"));
    let dependency = format!("{{ path = {:?}, features = {features:?} }}", repository(&format!("generated/{library}")));
    let manifest =
        format!("package = {{ name = {name:?}, edition = \"2024\" }}\ndependencies.tenon-{library} = {dependency}\n");
    fs::write(project.path().join("Cargo.toml"), manifest).unwrap();
    fs::copy(repository("Cargo.lock"), project.path().join("Cargo.lock")).unwrap();
    fs::create_dir(project.path().join("src")).unwrap();
    fs::copy(repository(&format!("tests/{library}/src/{program}.rs")), project.path().join("src/main.rs")).unwrap();
    project
}

/// Builds such a crate, and runs it from elsewhere with no environment. `environment` is for the build.
pub fn run_alone(library: &str, program: &str, features: &[&str], environment: &[(&str, &str)]) -> Output {
    let (project, name) = (project(library, program, features), format!("{library}-{program}"));
    let target = repository("target/alone");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.arg("build").current_dir(&project).env("CARGO_TARGET_DIR", &target).env("CARGO_PROFILE_DEV_DEBUG", "false");
    let built = cargo.envs(environment.iter().copied()).output().unwrap();
    let messages = String::from_utf8_lossy(&built.stderr);
    assert!(built.status.success() && !messages.contains("warning"), "{messages}");
    Command::new(target.join("debug").join(name)).env_clear().current_dir("/").output().unwrap()
}

/// What a program that must succeed printed.
#[track_caller]
pub fn printed(output: &Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}
