//! A crate outside the checkout, with `tenon-pytorch` as its one dependency and none of the workspace's features.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use tenon_test_pytorch::{file, python};

/// Builds one of this package's programs, and runs it from elsewhere with no environment.
fn run_alone(program: &str, features: &[&str], sdk: Option<&str>) -> Output {
    let project = tempfile::tempdir().unwrap();
    let dependency = format!("{{ path = {:?}, features = {features:?} }}", file("../../generated/pytorch"));
    let manifest = format!("package = {{ name = {program:?}, edition = \"2024\" }}\ndependencies.tenon-pytorch = {dependency}\n");
    fs::write(project.path().join("Cargo.toml"), manifest).unwrap();
    fs::copy(file("../../Cargo.lock"), project.path().join("Cargo.lock")).unwrap();
    fs::create_dir(project.path().join("src")).unwrap();
    fs::copy(file(&format!("src/{program}.rs")), project.path().join("src/main.rs")).unwrap();

    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("deployment");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.arg("build").current_dir(&project).env("CARGO_TARGET_DIR", &target).envs(sdk.map(|dir| ("TENON_PYTORCH_DIR", dir)));
    let built = cargo.output().unwrap();
    let messages = String::from_utf8_lossy(&built.stderr);
    assert!(built.status.success() && !messages.contains("warning"), "{messages}");
    Command::new(target.join("debug").join(program)).env_clear().current_dir("/").output().unwrap()
}

#[test]
fn a_program_runs_from_any_folder_with_no_environment() {
    let output = run_alone("demo", &[], None);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(String::from_utf8_lossy(&output.stdout).contains("CPUFloatType{2,2}"));
}

/// Python's installation has the same GPU libraries as the preset's wheels, and saves a second download.
#[test]
fn the_cuda_feature_loads_the_gpu_libraries() {
    let prefix = python().args(["-c", "import sys; print(sys.prefix)"]).output().unwrap();
    assert!(prefix.status.success(), "{}", String::from_utf8_lossy(&prefix.stderr));
    let output = run_alone("gpu", &["cuda"], Some(String::from_utf8_lossy(&prefix.stdout).trim()));
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(String::from_utf8_lossy(&output.stdout).contains("GPU libraries loaded: true"), "{error}");
    if error.contains("no NVIDIA driver") {
        eprintln!("skipped the product on a GPU: this machine has none");
    } else {
        assert!(output.status.success(), "{error}");
    }
}
