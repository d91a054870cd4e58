use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use tenon_test_support::manual::{self, Tester};

fn main() {
    println!("cargo:rerun-if-changed=library.proto\ncargo:rerun-if-changed=preset.toml");
    let dir = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    let protoc = Command::new("protoc").arg("--cpp_out").arg(&dir).arg("library.proto").status();
    assert!(protoc.expect("cannot run protoc: run scripts/setup").success());

    // The preset's paths start at the preset, so it goes beside what protoc wrote.
    let preset = dir.join("preset.toml");
    fs::copy("preset.toml", &preset).unwrap();
    let written = fs::metadata("preset.toml").unwrap().modified().unwrap();
    fs::File::open(&preset).unwrap().set_modified(written).unwrap();
    tenon_generator::Bindings::new(preset).build();

    manual::write_tests(Tester::Protobuf, |page, snippet| page.test(snippet, "use protobuf_tests::library::*;"));
}
