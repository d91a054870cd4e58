//! Compiles the kernels ahead of time, so that the GPU tests need only a driver where they run.

use std::path::PathBuf;
use std::{env, fs};

fn main() {
    println!("cargo:rerun-if-changed=src/kernels.cu");
    let dir = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    for major in [8, 9, 10, 12] {
        let cubin = tenon_cuda::compile(include_str!("src/kernels.cu"), &format!("sm_{major}0")).unwrap();
        fs::write(dir.join(format!("{major}.cubin")), cubin).unwrap();
    }
}
