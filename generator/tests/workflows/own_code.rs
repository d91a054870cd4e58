//! Runs the example in `tests/own-code`, and edits its C++.

use crate::sandbox::{Sandbox, repository};

#[test]
fn cargo_regenerates_after_an_edit_and_only_then() {
    let sandbox = Sandbox::copy_of("tests/own-code");
    sandbox.replace("Cargo.toml", "../..", repository().to_str().unwrap());
    assert_eq!(sandbox.run("cargo run").stdout, "version 1: median 3, or std::invalid_argument: no values\n");
    let idle = sandbox.run("cargo build").stderr;
    assert!(!idle.contains("Compiling own-code"), "{idle}");

    sandbox.replace("cpp/stats.cpp", "no values", "empty");
    assert_eq!(sandbox.run("cargo run").stdout, "version 1: median 3, or std::invalid_argument: empty\n");

    // The new overload would take the bare name, and break the program, but for `names.lock`.
    sandbox.replace("cpp/stats.h", "kVersion = 1;", "kVersion = 2;\ninline double median() { return 0; }");
    assert_eq!(sandbox.run("cargo run").stdout, "version 2: median 3, or std::invalid_argument: empty\n");
    assert!(sandbox.read("names.lock").contains("stats::median()"));
}
