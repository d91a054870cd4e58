//! What it costs to build a first PyTorch program.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::SystemTime;

use tenon_test_support::{project, repository};

use crate::process::{cache_with_sdks, cargo, peer_build, peers_target, usage};
use crate::table::{gibibytes, head, ratio, seconds};

fn touch(path: &Path) {
    File::open(path).unwrap().set_modified(SystemTime::now()).unwrap();
}

pub fn measure() {
    let cache = cache_with_sdks();
    let [first, second] = [(); 2].map(|()| project("pytorch", "demo", &[]));
    let build = |project: &Path| -> Command {
        let mut build = cargo(&["build", "--release"]);
        build.current_dir(project).env("CARGO_TARGET_DIR", project.join("target")).env("TENON_CACHE", cache.path());
        build
    };
    for project in [first.path(), &repository("bench/peers")] {
        usage(cargo(&["fetch"]).current_dir(project));
    }
    let (cold, warm) = (usage(&mut build(first.path())), usage(&mut build(second.path())));

    if peers_target().exists() {
        fs::remove_dir_all(peers_target()).unwrap();
    }
    let tch = usage(&mut peer_build("tch-demo"));
    let edited = |source: &Path, mut build: Command| {
        touch(source);
        usage(&mut build).cpu_seconds
    };
    let again = edited(&first.path().join("src/main.rs"), build(first.path()));
    let tch_again = edited(&repository("bench/peers/src/bin/tch-demo.rs"), peer_build("tch-demo"));

    head(&["a release build, in CPU time", "Tenon", "tch", "ratio"]);
    ratio("cold, downloads aside", [cold.cpu_seconds, tch.cpu_seconds], seconds, 0.6);
    ratio("its memory", [cold.gibibytes, tch.gibibytes], gibibytes, 1.0);
    ratio("a second project, with the shims cached", [warm.cpu_seconds, tch.cpu_seconds], seconds, 0.25);
    ratio("after editing the program", [again, tch_again], seconds, 1.0);
}
