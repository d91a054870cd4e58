//! NVIDIA's real libraries, as far as they work with no GPU.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::task::Poll;

use tenon_cuda::driver::CUdeviceptr;
use tenon_cuda::runtime::{Error, ErrorKind};
use tenon_cuda::{
    Device, compile, compile_with, cublas, cublaslt, cudart, cudnn, cufft, curand, cusolver, cusparse, nccl, nvrtc,
};
use tenon_test_cuda::loaded;
use tenon_test_support::{coverage, printed, repository, run_alone};

#[test]
fn nvrtc_compiles_a_kernel_or_gives_its_log() -> Result<(), Error> {
    let source = "__global__ void fill(int* x) { *x = VALUE; }";
    assert!(compile_with(source, "sm_90", &["-DVALUE=1"])?.starts_with(b"\x7fELF"));
    let log = compile(source, "sm_90").unwrap_err().to_string();
    assert!(
        log.starts_with("NVRTC_ERROR_COMPILATION") && log.contains("kernel.cu(1): error: identifier \"VALUE\""),
        "{log}"
    );
    assert!(compile("", "sm_1").is_err() && compile("", "compute_90").is_err() && compile("\0", "sm_90").is_err());
    Ok(())
}

#[test]
fn a_kernel_may_include_the_toolkits_headers_unless_the_users_come_first() -> Result<(), Error> {
    let source = r#"
        #include <cuda_fp16.h>
        #include <cuda_bf16.h>
        #include <cuda_fp8.h>
        #include <mma.h>
        static_assert(sizeof(__half2) == 4 && sizeof(nvcuda::wmma::matrix_a*) == 8, "");
        extern "C" __global__ void narrow(__half* x, __nv_bfloat16* y, __nv_fp8_e4m3* z) {
            *y = __float2bfloat16(__half2float(__hadd(*x, *x)));
            *z = __nv_fp8_e4m3(*x);
        }"#;
    assert!(compile(source, "sm_90")?.windows(12).any(|bytes| bytes == b".text.narrow"));

    let own = Path::new(env!("CARGO_TARGET_TMPDIR")).join("own headers");
    fs::create_dir_all(&own)?;
    fs::write(own.join("cuda_fp16.h"), "#error the user's own\n")?;
    let log = compile_with(source, "sm_90", &[&format!("-I{}", own.display())]).unwrap_err().to_string();
    assert!(log.contains("the user's own"), "{log}");
    Ok(())
}

#[test]
fn nccl_answers_with_its_progress_and_still_fails_with_an_error() -> Result<(), Error> {
    nccl::ncclGroupStart()?;
    assert_eq!(nccl::ncclGroupEnd()?, Poll::Ready(()));
    assert_eq!(nccl::ncclGroupEnd().unwrap_err().code(), Some(nccl::ncclInvalidUsage.0.into()));
    Ok(())
}

#[test]
fn philox_gives_its_published_test_vector() -> Result<(), Error> {
    let (mut generator, mut numbers) = (curand::curandGenerator_t::null(), [0u32; 4]);
    // SAFETY: the generator is made and destroyed here, and the array has room.
    unsafe {
        curand::curandCreateGeneratorHost(&mut generator, curand::CURAND_RNG_PSEUDO_PHILOX4_32_10)?;
        curand::curandSetPseudoRandomGeneratorSeed(generator, 0)?;
        curand::curandGenerate(generator, numbers.as_mut_ptr(), 4)?;
        let error = curand::curandSetQuasiRandomGeneratorDimensions(generator, 2).unwrap_err();
        assert_eq!((&*error.to_string(), error.code()), ("CURAND_STATUS_TYPE_ERROR", Some(103)));
        curand::curandDestroyGenerator(generator)?;
    }
    assert_eq!(numbers, [0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8]);
    Ok(())
}

#[test]
fn every_symbol_but_the_drivers_is_in_its_library() -> Result<(), Error> {
    let (number, major) = (&mut 0, cudart::MAJOR_VERSION);
    // SAFETY: each writes only numbers.
    let libraries = unsafe {
        [
            ("nvrtc", "libnvrtc.so.13", nvrtc::nvrtcVersion(number, &mut 0)),
            ("cudart", "libcudart.so.13", cudart::cudaGetErrorName(cudart::cudaSuccess).map(drop)),
            ("cublas", "libcublas.so.13", cublas::cublasGetProperty(major, number)),
            ("cublaslt", "libcublasLt.so.13", cublaslt::cublasLtGetProperty(major, number)),
            ("curand", "libcurand.so.10", curand::curandGetProperty(major, number)),
            ("cufft", "libcufft.so.12", cufft::cufftGetProperty(major, number)),
            ("cusparse", "libcusparse.so.12", cusparse::cusparseGetProperty(major, number)),
            ("cusolver", "libcusolver.so.12", cusolver::cusolverGetProperty(major, number)),
            ("cudnn", "libcudnn.so.9", cudnn::cudnnGetProperty(major, number)),
            ("nccl", "libnccl.so.2", nccl::ncclGetVersion(number)),
        ]
    };
    let mut count = 0;
    for (module, file, first_call) in libraries {
        first_call?;
        // SAFETY: the library is open already, and its symbols are never called.
        let library = unsafe { libloading::Library::new(loaded(file)) }.unwrap();
        let files = fs::read_dir(repository(&format!("generated/cuda/src/{module}")))?;
        for source in files.filter_map(|file| fs::read_to_string(file.ok()?.path()).ok()) {
            for symbol in
                source.split(&format!("__LIBRARIES_{module},")).skip(1).filter_map(|rest| rest.split('"').nth(1))
            {
                assert!(unsafe { library.get::<*const ()>(symbol) }.is_ok(), "{file} lacks {symbol}");
                count += 1;
            }
        }
    }
    assert!(count > 2200, "only {count} symbols were tried");
    Ok(())
}

#[test]
fn nearly_every_exported_function_is_bound() {
    let (bound, all) = coverage("cuda");
    assert!(bound >= 2600 && bound * 100 >= all * 99, "{bound} of {all}");
}

#[test]
fn a_status_has_its_librarys_text_and_a_struct_returns_by_value() -> Result<(), Error> {
    // SAFETY: NCCL checks for null.
    let error = unsafe { nccl::ncclGetVersion(std::ptr::null_mut()) }.unwrap_err();
    assert!(error.to_string().starts_with("ncclInvalidArgument: invalid argument"), "{error}");
    let format = cudart::cudaCreateChannelDesc(1, 2, 3, 4, cudart::cudaChannelFormatKindFloat)?;
    assert_eq!((format.x, format.w, format.f), (1, 4, cudart::cudaChannelFormatKindFloat));
    Ok(())
}

#[test]
fn with_no_driver_the_error_names_it() {
    // SAFETY: it is NVIDIA's driver, if it is there.
    if unsafe { libloading::Library::new("libcuda.so.1") }.is_ok() {
        return assert!(
            Device::count().is_ok_and(|count| count > 0) || Device::new(0).is_err_and(|error| error.code().is_some())
        );
    }
    let error = Device::new(0).unwrap_err();
    assert!(
        error.kind() == ErrorKind::Load
            && ["libcuda.so.1", "TENON_CUDA_DIR"].iter().all(|name| error.to_string().contains(name)),
        "{error}"
    );
}

#[test]
fn a_device_pointer_checks_its_offset() {
    let pointer = CUdeviceptr::from_raw(0x10).with_byte_offset(8).with_byte_offset(-4);
    assert_eq!((u64::from(pointer), pointer), (0x14, CUdeviceptr::from(0x14)));
    assert!(pointer.checked_byte_offset(-0x15).is_none() && pointer.checked_byte_offset(i64::MAX).is_none());
    assert!(std::panic::catch_unwind(|| CUdeviceptr::from_raw(u64::MAX).with_byte_offset(1)).is_err());
}

#[test]
fn a_program_builds_from_the_wheels_or_a_toolkit_with_no_cpp_compiler_and_runs_anywhere() -> Result<(), Error> {
    compile("", "sm_90")?;
    let wheels = loaded("libnvrtc.so.13").ancestors().nth(2).unwrap().to_owned();
    let installed = Path::new(env!("CARGO_TARGET_TMPDIR")).join("installed");
    let _ = fs::remove_dir_all(&installed);
    // An installed toolkit has `lib64` for the wheels' `lib`. With only its libraries, it has no `include`.
    let (toolkit, libraries) = (installed.join("toolkit"), installed.join("libraries"));
    for root in [&toolkit, &libraries] {
        fs::create_dir_all(root)?;
        symlink(wheels.join("lib"), root.join("lib64"))?;
    }
    symlink(wheels.join("include"), toolkit.join("include"))?;

    for root in [toolkit.to_str().unwrap(), libraries.to_str().unwrap(), ""] {
        let text = printed(&run_alone("cuda", "demo", &[], &[("CXX", "/nonexistent"), ("TENON_CUDA_DIR", root)]));
        assert_eq!(text.starts_with("no GPU"), Device::new(0).is_err());
    }
    Ok(())
}
