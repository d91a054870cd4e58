//! A crate outside the checkout, with `tenon-pytorch` as its one dependency and none of the workspace's features.

use tenon_test_support::{printed, python, run_alone};

#[test]
fn a_program_runs_from_any_folder_with_no_environment() {
    assert!(printed(&run_alone("pytorch", "demo", &[], &[])).contains("CPUFloatType{2,2}"));
}

#[test]
fn the_internals_feature_has_what_the_others_leave_out() {
    assert!(printed(&run_alone("pytorch", "internals", &["internals", "jit"], &[])).starts_with("graph():"));
}

/// Python's installation has the same GPU libraries as the preset's wheels, and stands for any that is installed.
#[test]
fn the_cuda_feature_has_streams_guards_and_nccl() {
    let prefix = printed(&python("pytorch").args(["-c", "import sys; print(sys.prefix)"]).output().unwrap());
    let sdk = [("TENON_PYTORCH_DIR", prefix.trim())];
    let lines = printed(&run_alone("pytorch", "gpu", &["cuda", "distributed"], &sdk));
    if let Some(errors) = lines.strip_suffix("devices: 0\n") {
        assert!(std::env::var_os("TENON_NEEDS_GPU").is_none(), "{errors}");
        assert_eq!(
            errors.lines().filter(|line| line.contains("driver") || line.contains("device")).count(),
            3,
            "{errors}"
        );
        eprintln!("skipped the work on a GPU: this machine has none");
    }
}
