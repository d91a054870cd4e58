//! CUDA C++ to a CUBIN, with NVRTC.

use std::ffi::{CString, c_char};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::ptr::null;

use crate::nvrtc::*;
use crate::runtime::Error;

struct Program(nvrtcProgram);

impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: this is the program's only owner.
        let _ = unsafe { nvrtcDestroyProgram(&mut self.0) };
    }
}

impl Program {
    fn read(
        &self,
        size: unsafe fn(nvrtcProgram, *mut usize) -> Result<(), Error>,
        get: unsafe fn(nvrtcProgram, *mut c_char) -> Result<(), Error>,
    ) -> Result<Vec<u8>, Error> {
        let mut len = 0;
        // SAFETY: the program is alive, and `get` writes as many bytes as `size` says.
        unsafe {
            size(self.0, &mut len)?;
            let mut bytes = vec![0u8; len];
            if len > 0 {
                get(self.0, bytes.as_mut_ptr().cast())?;
            }
            Ok(bytes)
        }
    }
}

/// The folders of the headers that came with the NVRTC in use.
fn header_folders() -> Result<Vec<PathBuf>, Error> {
    let library = crate::__LIBRARIES_nvrtc.file_of("nvrtcVersion")?;
    // `include` is beside it in a bundle, one folder up in a wheel or a toolkit, and two up in Debian's packages.
    let near = |library: &Path| {
        let mut folders = library.ancestors().skip(1).take(3).map(|folder| folder.join("include"));
        folders.find(|folder| folder.join("cuda_fp16.h").is_file())
    };
    let include = near(&library).or_else(|| near(&library.canonicalize().ok()?));
    // A toolkit has the C++ library for kernels in `cccl`.
    let folders = include.into_iter().flat_map(|include| [include.join("cccl"), include]);
    Ok(folders.filter(|folder| folder.is_dir()).collect())
}

/// Compiles CUDA C++ to a CUBIN for one architecture, such as `sm_90`. It needs no GPU.
///
/// The source may include the headers that came with NVRTC, such as `cuda_fp16.h`. An error has the compiler's log.
pub fn compile(source: &str, architecture: &str) -> Result<Vec<u8>, Error> {
    compile_with(source, architecture, &[])
}

/// As [`compile`], with more of NVRTC's options, such as `-DN=4`. Its `-I` folders are searched first.
pub fn compile_with(source: &str, architecture: &str, options: &[&str]) -> Result<Vec<u8>, Error> {
    let c_string = |text: &str| CString::new(text).map_err(Error::new);
    let target = format!("--gpu-architecture={architecture}");
    let mut options = [&*target].iter().chain(options).map(|option| c_string(option)).collect::<Result<Vec<_>, _>>()?;
    for folder in header_folders()? {
        options.push(CString::new([b"--include-path=", folder.as_os_str().as_bytes()].concat()).map_err(Error::new)?);
    }
    let pointers: Vec<_> = options.iter().map(|option| option.as_ptr()).collect();

    let mut handle = nvrtcProgram::null();
    // SAFETY: NVRTC copies the strings, and there are no headers.
    unsafe { nvrtcCreateProgram(&mut handle, c_string(source)?.as_ptr(), c"kernel.cu".as_ptr(), 0, null(), null())? };
    let program = Program(handle);
    // SAFETY: the options outlive the call.
    if let Err(error) = unsafe { nvrtcCompileProgram(program.0, pointers.len() as i32, pointers.as_ptr()) } {
        let log = program.read(nvrtcGetProgramLogSize, nvrtcGetProgramLog)?;
        return Err(Error::new(format_args!(
            "{error}\n{}",
            String::from_utf8_lossy(&log).trim_end_matches(['\0', '\n'])
        )));
    }
    let cubin = program.read(nvrtcGetCUBINSize, nvrtcGetCUBIN)?;
    match cubin.is_empty() {
        true => Err(Error::new(format_args!(
            "NVRTC made no CUBIN for `{architecture}`: name a real architecture, such as sm_90"
        ))),
        false => Ok(cubin),
    }
}
