//! What a program tells `tenon bundle` that it needs. This one calls only cuFFT and cuBLAS.

use std::collections::BTreeSet;

use tenon_cuda::runtime::Error;
use tenon_cuda::{cublas, cudart, cufft};
use tenon_test_support::repository;

#[test]
fn a_program_names_the_libraries_that_cufft_and_cublas_open() -> Result<(), Error> {
    // SAFETY: each writes one number.
    unsafe {
        cufft::cufftGetProperty(cudart::MAJOR_VERSION, &mut 0)?;
        cublas::cublasGetProperty(cudart::MAJOR_VERSION, &mut 0)?;
    }
    let program = std::fs::read(std::env::current_exe()?)?;
    let texts: Vec<_> = program.split(|&byte| byte == 0).map(String::from_utf8_lossy).collect();
    let needs = texts.windows(3).filter(|need| need[0] == "tenon needs");
    let found = needs.filter(|need| std::env::split_paths(&*need[2]).any(|folder| folder.join(&*need[1]).is_file()));
    let files: BTreeSet<_> = found.map(|need| &*need[1]).collect();
    assert_eq!(files, ["libcublas.so.13", "libcufft.so.12", "libnvJitLink.so.13", "libnvrtc.so.13"].into());
    Ok(())
}

#[test]
fn their_features_fetch_nvrtc() -> Result<(), Error> {
    let manifest = std::fs::read_to_string(repository("generated/cuda/Cargo.toml"))?;
    for feature in ["cublas", "cufft"] {
        let line = manifest.lines().find(|line| line.starts_with(&format!("{feature} = "))).unwrap();
        assert!(line.contains("\"nvrtc\""), "{line}");
    }
    Ok(())
}
