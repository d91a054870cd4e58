//! What it costs to build a first PyTorch program.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::SystemTime;

use tempfile::TempDir;
use tenon_test_support::{project, repository};

use crate::process::{RELEASE, cache_with_sdks, cargo, export, peer_build, peers_target, sibling, usage};
use crate::table::{gibibytes, head, ratio, seconds};

/// A project that has downloaded its crates, and built nothing.
fn fetched(project: TempDir) -> TempDir {
    usage(cargo(&["fetch"]).current_dir(&project));
    project
}

fn demo(features: &[&str]) -> TempDir {
    fetched(project("pytorch", "demo", features))
}

fn cargo_in(project: &TempDir, arguments: &[&str]) -> Command {
    let mut cargo = cargo(arguments);
    cargo.current_dir(project).env("CARGO_TARGET_DIR", project.path().join("target"));
    cargo
}

fn build(project: &TempDir, cache: &TempDir) -> Command {
    let mut build = cargo_in(project, &["build", "--release"]);
    build.env("TENON_CACHE", cache.path());
    build
}

/// The median of five.
fn after_an_edit(source: &Path, mut build: Command) -> f64 {
    let mut times = [(); 5].map(|()| {
        File::open(source).unwrap().set_modified(SystemTime::now()).unwrap();
        usage(&mut build).cpu_seconds
    });
    times.sort_by(f64::total_cmp);
    times[2]
}

/// A machine's first build with prebuilt shims, and one that finds the downloader in the cache, as any does whose SDK
/// was downloaded by a build.
fn with_prebuilt_shims() -> [f64; 2] {
    let (packed, cache) = (tempfile::tempdir().unwrap(), cache_with_sdks());
    usage(Command::new(sibling("tenon")).arg("pack").arg(repository("presets/pytorch")).arg("--to").arg(packed.path()));
    [(); 2].map(|()| {
        let used = usage(build(&demo(&[]), &cache).env("TENON_PREBUILT", packed.path()));
        fs::remove_dir_all(cache.path().join("libraries")).unwrap();
        used.cpu_seconds
    })
}

/// `make bench` has put today's shims in the cache. The release's build script is told to skip its own.
fn first_checks() -> [f64; 2] {
    let today = usage(&mut cargo_in(&demo(&["nn"]), &["check"]));
    let (checkout, project) = (tempfile::tempdir().unwrap(), project("pytorch", "demo", &["nn"]));
    export(RELEASE, checkout.path());
    let manifest = project.path().join("Cargo.toml");
    let [own, released] = [&repository(""), checkout.path()].map(|root| root.join("generated").display().to_string());
    fs::write(&manifest, fs::read_to_string(&manifest).unwrap().replace(&own, &released)).unwrap();
    for (from, to) in [("Cargo.lock", "Cargo.lock"), ("tests/pytorch/src/demo.rs", "src/main.rs")] {
        fs::copy(checkout.path().join(from), project.path().join(to)).unwrap();
    }
    [today, usage(cargo_in(&fetched(project), &["check"]).env("DOCS_RS", "1"))].map(|used| used.cpu_seconds)
}

pub fn measure() {
    let (cache, first) = (cache_with_sdks(), demo(&[]));
    let (cold, warm) = (usage(&mut build(&first, &cache)), usage(&mut build(&demo(&[]), &cache)));
    let [first_prebuilt, prebuilt] = with_prebuilt_shims();

    usage(cargo(&["fetch"]).current_dir(repository("bench/peers")));
    if peers_target().exists() {
        fs::remove_dir_all(peers_target()).unwrap();
    }
    let tch = usage(&mut peer_build("tch-demo"));
    let again = after_an_edit(&first.path().join("src/main.rs"), build(&first, &cache));
    let tch_again = after_an_edit(&repository("bench/peers/src/bin/tch-demo.rs"), peer_build("tch-demo"));
    let checks = first_checks();

    head(&["a release build, in CPU time", "Tenon", "tch", "ratio"]);
    ratio("cold, downloads aside", [cold.cpu_seconds, tch.cpu_seconds], seconds, 0.4);
    ratio("its memory", [cold.gibibytes, tch.gibibytes], gibibytes, 1.0);
    ratio("a second project, with the shims cached", [warm.cpu_seconds, tch.cpu_seconds], seconds, 0.15);
    ratio("the same with prebuilt shims", [prebuilt, tch.cpu_seconds], seconds, 0.15);
    ratio("after editing the program", [again, tch_again], |time| format!("{time:.2} s"), 1.0);
    println!("\nThe downloader takes {} to build, once for a machine.", seconds(first_prebuilt - prebuilt));
    head(&["in CPU time", "Tenon", &format!("commit {RELEASE}"), "ratio"]);
    ratio("a first `cargo check` with `nn`, and the shims cached", checks, seconds, 0.5);
}
