//! Compiles the kernels ahead of time, so that the GPU tests need only a driver where they run.
//! Also makes tests of the manual's snippets.

use std::path::PathBuf;
use std::{env, fs};

use tenon_test_support::manual::{self, Tester};

/// With no GPU, a snippet that opens one is only compiled. As in `tests/gpu`, `TENON_NEEDS_GPU` makes that a failure.
const SKIP_WITHOUT_GPU: &str =
    r#"if tenon_cuda::Device::new(0).is_err() && std::env::var_os("TENON_NEEDS_GPU").is_none() { return Ok(()); }"#;

fn main() {
    println!("cargo:rerun-if-changed=src/kernels.cu");
    let dir = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    for major in [8, 9, 10, 12] {
        let cubin = tenon_cuda::compile(include_str!("src/kernels.cu"), &format!("sm_{major}0")).unwrap();
        fs::write(dir.join(format!("{major}.cubin")), cubin).unwrap();
    }
    manual::write_tests(Tester::Cuda, |page, snippet| {
        page.test(snippet, if snippet.code.contains("Device::new") { SKIP_WITHOUT_GPU } else { "" })
    });
}
