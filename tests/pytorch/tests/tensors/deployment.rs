//! A crate outside the checkout, with `tenon-pytorch` as its one dependency and none of the workspace's features.

use tenon_test_support::{printed, python, run_alone};

#[test]
fn a_program_runs_from_any_folder_with_no_environment() {
    assert!(printed(&run_alone("pytorch", "demo", &[], &[])).contains("CPUFloatType{2,2}"));
}

/// Python's installation has the same GPU libraries as the preset's wheels, and saves a second download.
#[test]
fn the_cuda_feature_loads_the_gpu_libraries() {
    let prefix = printed(&python("pytorch").args(["-c", "import sys; print(sys.prefix)"]).output().unwrap());
    let output = run_alone("pytorch", "gpu", &["cuda"], &[("TENON_PYTORCH_DIR", prefix.trim())]);
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(String::from_utf8_lossy(&output.stdout).contains("GPU libraries loaded: true"), "{error}");
    if ["no NVIDIA driver", "cudaErrorInsufficientDriver", "cudaErrorNoDevice"].iter().any(|sign| error.contains(sign))
    {
        eprintln!("skipped the product on a GPU: this machine has none");
    } else {
        assert!(output.status.success(), "{error}");
    }
}
