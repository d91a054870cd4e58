//! What a whole `tenon generate` costs: with nothing compiled, and after one rule is edited.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tenon_test_support::repository;

use crate::process::{RELEASE, cache_with_sdks, cargo, export, sibling, usage};
use crate::table::{head, ratio, seconds};

const ROCKSDB: &str = r#"
name = "rocksdb"
headers = ["rocksdb/db.h", "rocksdb/merge_operator.h", "rocksdb/write_batch.h"]
root = "rocksdb"
native.libraries = ["rocksdb"]

[[rule]]
match = "rocksdb::*"
trust = "Its documentation is followed."
"#;

const NARROW_RULE: &str = r#"
[[rule]]
match = "rocksdb::DB::Get"
requires = ["{}.NumberLevels() > 0"]
"#;

/// It changes the shims of all the functions that return a `Status`.
const WIDE_RULE: &str = r#"
[[rule]]
match = "rocksdb::Status"
status = { ok = "{}.ok()", message = "{}.ToString()" }
"#;

/// The CPU time of a command of this `tenon`.
fn run(tenon: &Path, command: &str, preset: &Path, cache: &Path) -> f64 {
    usage(Command::new(tenon).arg(command).arg(preset).env("TENON_CACHE", cache)).cpu_seconds
}

fn released_tenon() -> PathBuf {
    let folder = repository("target/released");
    export(RELEASE, &folder);
    let mut build = cargo(&["build", "--release", "--locked", "--package", "tenon-generator"]);
    usage(build.current_dir(&folder).env("CARGO_TARGET_DIR", "target"));
    folder.join("target/release/tenon")
}

/// With that commit's preset, and its crate in the output folder.
fn pytorch(tenon: &Path, commit: &str) -> f64 {
    let (checkout, cache) = (tempfile::tempdir().unwrap(), cache_with_sdks());
    export(commit, checkout.path());
    let preset = checkout.path().join("presets/pytorch");
    run(tenon, "fetch", &preset, cache.path());
    run(tenon, "generate", &preset, cache.path())
}

/// A cold run, and then one after each rule is added.
fn rocksdb() -> [f64; 3] {
    let [folder, cache] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut preset = String::new();
    [ROCKSDB, NARROW_RULE, WIDE_RULE].map(|addition| {
        preset += addition;
        fs::write(folder.path().join("preset.toml"), &preset).unwrap();
        run(&sibling("tenon"), "generate", folder.path(), cache.path())
    })
}

pub fn measure() {
    let [cold, narrow, wide] = rocksdb();
    let pytorch = [pytorch(&sibling("tenon"), "HEAD"), pytorch(&released_tenon(), RELEASE)];
    head(&["`tenon generate`, in CPU time", "this", "that", "ratio"]);
    ratio("RocksDB after a rule for one method, against a cold run", [narrow, cold], seconds, 0.15);
    ratio("the same after a `status` rule", [wide, cold], seconds, 0.15);
    ratio(&format!("PyTorch with nothing compiled, against commit {RELEASE}"), pytorch, seconds, 0.5);
}
