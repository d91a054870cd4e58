//! Compiled code on a device, and its launches.

use std::ffi::CString;
use std::sync::Arc;

use ::object::{Object, ObjectSection};

use super::device::{Handle, output};
use super::{Arguments, Device, Stream};
use crate::driver::*;
use crate::runtime::Error;

#[derive(Debug)]
struct Loaded {
    device: Device,
    handle: Handle<CUmod_st>,
}

impl Drop for Loaded {
    fn drop(&mut self) {
        // SAFETY: no kernel of the module is left.
        self.device.free_when_idle(|| unsafe { cuModuleUnload(self.handle.0) });
    }
}

/// Code that is loaded on a device. It is unloaded when it and all its kernels have been dropped.
#[derive(Clone, Debug)]
pub struct Module(Arc<Loaded>);

/// A `__global__` function, which keeps its module alive.
#[derive(Debug)]
pub struct Kernel {
    module: Module,
    name: String,
    handle: Handle<CUfunc_st>,
    parameter_sizes: Vec<usize>,
}

/// The size of a grid or a block, from one, two or three numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dimensions([u32; 3]);

impl From<u32> for Dimensions {
    fn from(x: u32) -> Self {
        Self([x, 1, 1])
    }
}

impl From<(u32, u32)> for Dimensions {
    fn from((x, y): (u32, u32)) -> Self {
        Self([x, y, 1])
    }
}

impl From<(u32, u32, u32)> for Dimensions {
    fn from(all: (u32, u32, u32)) -> Self {
        Self(all.into())
    }
}

/// The driver is given no length, and reads wherever an ELF file's tables point.
fn expect_whole(image: &[u8]) -> Result<(), ::object::Error> {
    ::object::File::parse(image)?.sections().try_for_each(|section| section.data().map(drop))
}

impl Device {
    /// Loads a CUBIN, or PTX.
    pub fn load(&self, image: &[u8]) -> Result<Module, Error> {
        if image.starts_with(b"\x7fELF") {
            expect_whole(image).map_err(|error| Error::new(format_args!("the CUBIN is damaged: {error}")))?;
        } else if str::from_utf8(image).is_err() {
            return Err(Error::new("the image is neither a CUBIN nor PTX"));
        }
        let terminated = [image, b"\0"].concat();
        // SAFETY: the image is whole, and the driver copies it.
        let handle = self.enter(|| output(|module| unsafe { cuModuleLoadData(module, terminated.as_ptr().cast()) }))?;
        Ok(Module(Arc::new(Loaded { device: self.clone(), handle: Handle(handle) })))
    }
}

impl Module {
    /// The kernel with this symbol, which is its plain name if it is `extern "C"`.
    pub fn kernel(&self, name: &str) -> Result<Kernel, Error> {
        let symbol = CString::new(name).map_err(Error::new)?;
        // SAFETY: the module is alive, and each call writes only to what it is given.
        self.0.device.enter(|| unsafe {
            let handle = output(|kernel| cuModuleGetFunction(kernel, self.0.handle.0, symbol.as_ptr()))
                .map_err(|error| Error::new(format_args!("cannot find the kernel `{name}`: {error}")))?;
            let mut parameter_sizes = Vec::new();
            loop {
                match output(|size| cuFuncGetParamInfo(handle, parameter_sizes.len(), &mut 0, size)) {
                    Ok(size) => parameter_sizes.push(size),
                    Err(error) if error.code() == Some(CUDA_ERROR_INVALID_VALUE.0.into()) => break,
                    Err(error) => return Err(error),
                }
            }
            Ok(Kernel { module: self.clone(), name: name.to_owned(), handle: Handle(handle), parameter_sizes })
        })
    }
}

impl Kernel {
    /// Starts the kernel. It is an error if the arguments' number or sizes are not those of its parameters.
    ///
    /// # Safety
    /// Each argument must have its parameter's type. The kernel must stay within the memory that it is given, and
    /// write only to what is borrowed mutably.
    pub unsafe fn launch(
        &self,
        grid: impl Into<Dimensions>,
        block: impl Into<Dimensions>,
        arguments: impl Arguments,
    ) -> Result<(), Error> {
        // SAFETY: the caller vouches for it.
        unsafe { self.launch_with(grid, block, 0, None, arguments) }
    }

    /// As [`launch`](Self::launch), with dynamic shared memory for each block, and on a stream.
    ///
    /// # Safety
    /// As for [`launch`](Self::launch).
    pub unsafe fn launch_with(
        &self,
        grid: impl Into<Dimensions>,
        block: impl Into<Dimensions>,
        shared_bytes: u32,
        stream: Option<&Stream>,
        arguments: impl Arguments,
    ) -> Result<(), Error> {
        let (device, [gx, gy, gz], [bx, by, bz]) = (&self.module.0.device, grid.into().0, block.into().0);
        stream.map_or(Ok(()), |stream| device.expect(&stream.device, "the stream"))?;
        let stream = stream.map(Stream::handle).unwrap_or_default();
        arguments.lend(device, |addresses, sizes| {
            if sizes != self.parameter_sizes {
                let (name, wanted) = (&self.name, &self.parameter_sizes);
                return Err(Error::new(format_args!("`{name}` takes arguments of {wanted:?} bytes, not {sizes:?}")));
            }
            let (addresses, extra) = (addresses.as_mut_ptr(), std::ptr::null_mut());
            // SAFETY: the driver copies the arguments, whose sizes are right. The caller vouches for the rest.
            device.enter(|| unsafe {
                cuLaunchKernel(self.handle.0, gx, gy, gz, bx, by, bz, shared_bytes, stream, addresses, extra)
            })
        })
    }
}
