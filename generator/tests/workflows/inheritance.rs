//! Generates the two crates of `tests/inheritance`, and runs its tests.

use crate::sandbox::Sandbox;

#[test]
fn an_heir_speaks_in_its_parents_types() {
    let sandbox = Sandbox::copy_of("tests/inheritance");
    sandbox.run("tenon generate drawing geometry");
    let count = sandbox.read("app/tests/inheritance.rs").matches("#[test]").count();
    let printed = sandbox.run("cargo test --manifest-path app/Cargo.toml").stdout;
    assert!(printed.contains(&format!("ok. {count} passed")), "{printed}");
}
