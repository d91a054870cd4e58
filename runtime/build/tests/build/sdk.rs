//! Downloading, caching and finding SDKs.

use std::fs;

use tenon_build::{Native, Sdk, Target};

use crate::sandbox::{Sandbox, assert_mentions};
use crate::server::Wheel;

const HEADER: &str = "demo/include/demo.h";

fn demo() -> Sdk {
    Sdk::new("my-demo", "1.0").root("demo").marker("include/demo.h")
}

fn served(wheel: &Wheel, unpack: &[&str]) -> Sdk {
    demo().wheel(&wheel.serve_once(), &wheel.sha256(), unpack)
}

#[track_caller]
fn assert_only_locks_remain(sandbox: &Sandbox) {
    for entry in sandbox.path("cache/sdks").read_dir().unwrap() {
        assert_eq!(entry.unwrap().path().extension().unwrap(), "lock");
    }
}

#[test]
fn wheels_land_side_by_side_and_then_serve_offline() {
    let mut sandbox = Sandbox::new();
    let other = Wheel::of(&["other/lib.so"]);
    let sdk = served(&Wheel::of(&[HEADER, "demo/unwanted.py"]), &["demo/include/"]).wheel(
        &other.serve_once(),
        &other.sha256(),
        &[],
    );
    let root = sdk.locate().unwrap();
    assert_eq!(fs::read_to_string(root.join("include/demo.h")).unwrap(), HEADER);
    assert!(root.join("../other/lib.so").exists());
    assert!(!root.join("unwanted.py").exists());

    sandbox.set("TENON_OFFLINE", "1");
    let native = Native::new("demo").sdk(sdk).sdk_include("include").include(sandbox.path(""));
    let toolchain = native.resolve().unwrap();
    assert_eq!(toolchain.include_dirs(), [sandbox.path(""), root.join("include")]);
}

#[test]
fn each_target_takes_its_own_wheels_and_those_that_are_for_any() {
    let _sandbox = Sandbox::new();
    let wheels =
        [("any", HEADER), ("manylinux_2_28_x86_64", "demo/x86_64"), ("manylinux_2_28_aarch64", "demo/aarch64")];
    let sdk = wheels.into_iter().fold(demo(), |sdk, (tag, file)| {
        let wheel = Wheel::of(&[file]);
        sdk.wheel(&wheel.serve_once().replace(".whl", &format!("-py3-none-{tag}.whl")), &wheel.sha256(), &[])
    });
    for (own, other) in [("x86_64", "aarch64"), ("aarch64", "x86_64")] {
        let root =
            sdk.clone().for_target(Target::named(&format!("{own}-unknown-linux-gnu")).unwrap()).locate().unwrap();
        assert_eq!([own, other].map(|name| root.join(name).exists()), [true, false]);
    }
}

#[test]
fn offline_never_downloads() {
    let mut sandbox = Sandbox::new();
    sandbox.set("TENON_OFFLINE", "1");
    let error = served(&Wheel::of(&[HEADER]), &[]).locate().unwrap_err();
    assert_mentions(error, &["TENON_OFFLINE", "tenon fetch", "TENON_MY_DEMO_DIR"]);
}

#[test]
fn racing_builds_download_once() {
    let _sandbox = Sandbox::new();
    let sdk = served(&Wheel::of(&[HEADER]), &[]);
    let roots = std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(|| sdk.locate().unwrap())).map(|build| build.join().unwrap())
    });
    assert!(roots.iter().all(|root| root.join("include/demo.h").exists()));
}

#[test]
fn a_wrong_checksum_names_both_sums() {
    let sandbox = Sandbox::new();
    let (wheel, pinned) = (Wheel::of(&[HEADER]), "0".repeat(64));
    let error = demo().wheel(&wheel.serve_once(), &pinned, &[]).locate().unwrap_err();
    assert_mentions(error, &["wrong checksum", &pinned, &wheel.sha256(), "help:"]);
    assert_only_locks_remain(&sandbox);
}

#[test]
fn a_failed_download_leaves_nothing_and_the_next_one_works() {
    let sandbox = Sandbox::new();
    let wheel = Wheel::of(&[HEADER]);
    for url in [wheel.serve("200 OK", 20), wheel.serve("404 Not Found", 0)] {
        let error = demo().wheel(&url, &wheel.sha256(), &[]).locate().unwrap_err();
        assert_mentions(error, &[&url, "failed", "try again"]);
        assert_only_locks_remain(&sandbox);
    }
    assert!(served(&wheel, &[]).locate().unwrap().is_dir());
}

#[test]
fn what_a_killed_download_left_is_cleared_and_not_trusted() {
    let sandbox = Sandbox::new();
    let wheel = Wheel::of(&[HEADER]);
    let root = served(&wheel, &[]).locate().unwrap();
    let tree = root.parent().unwrap();
    let partial = tree.with_file_name(format!("{}.partial", tree.file_name().unwrap().display()));
    fs::rename(tree, &partial).unwrap();
    sandbox.write(root.join("stray").to_str().unwrap(), "");
    assert_eq!(served(&wheel, &[]).locate().unwrap(), root);
    assert!(root.join("include/demo.h").exists());
    assert!(!partial.exists() && !root.join("stray").exists());
}

#[test]
fn an_archive_cannot_write_outside_its_folder() {
    let sandbox = Sandbox::new();
    let outside = sandbox.path("outside");
    for name in ["../../../../../outside", outside.to_str().unwrap()] {
        let error = served(&Wheel::of(&[HEADER, name]), &[]).locate().unwrap_err();
        assert_mentions(error, &["outside its folder"]);
        assert!(!outside.exists());
        assert_only_locks_remain(&sandbox);
    }
}

#[test]
fn wheels_that_are_not_the_sdk_are_refused() {
    let sandbox = Sandbox::new();
    let error = |wheel, unpack| served(&wheel, unpack).locate().unwrap_err();
    assert_mentions(error(Wheel(b"text".to_vec()), &[]), &["cannot unpack"]);
    assert_mentions(error(Wheel::of(&["other.h"]), &[]), &["hold no", HEADER]);
    assert_mentions(error(Wheel::of(&[HEADER]), &["demo/", "typo/"]), &["`typo/`"]);
    assert_only_locks_remain(&sandbox);
}

#[test]
fn the_variable_takes_a_root_a_package_folder_or_a_prefix() {
    let mut sandbox = Sandbox::new();
    let packages = "venv/lib/python3.12/site-packages";
    let root = format!("{packages}/demo");
    sandbox.write(&format!("{packages}/{HEADER}"), "");
    for dir in [&root, packages, "venv"] {
        sandbox.set("TENON_MY_DEMO_DIR", sandbox.path(dir));
        assert_eq!(demo().locate().unwrap(), sandbox.path(&root));
    }
    sandbox.set("TENON_MY_DEMO_DIR", sandbox.path(""));
    assert_mentions(demo().locate().unwrap_err(), &["TENON_MY_DEMO_DIR", "include/demo.h"]);
}
