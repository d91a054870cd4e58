//! A GPU, and its primary context.

use std::ffi::CStr;
use std::fmt;
use std::sync::{Arc, Mutex};

use super::disposal::Backlog;
use crate::driver::*;
use crate::runtime::{Error, Ptr};

/// One of the driver's handles.
#[derive(Debug)]
pub(super) struct Handle<T: ?Sized>(pub Ptr<T>);

// SAFETY: the driver's functions may be called on any thread.
unsafe impl<T: ?Sized> Send for Handle<T> {}
// SAFETY: as above.
unsafe impl<T: ?Sized> Sync for Handle<T> {}

/// What a driver function writes through its first parameter.
pub(super) fn output<T: Default>(call: impl FnOnce(*mut T) -> Result<(), Error>) -> Result<T, Error> {
    let mut value = T::default();
    call(&mut value).map(|()| value)
}

struct Context {
    device: CUdevice,
    handle: Handle<CUctx_st>,
    backlog: Arc<Mutex<Backlog>>,
}

// The backlog holds devices, so printing it would never end.
impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("device", &self.device).field("handle", &self.handle).finish_non_exhaustive()
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: everything that was made in the context has been dropped, or it would still hold it.
        let _ = unsafe { cuDevicePrimaryCtxRelease(self.device) };
    }
}

/// A GPU. It uses the primary context, as the runtime API and PyTorch do, so their pointers are valid in it.
#[derive(Clone, Debug)]
pub struct Device(Arc<Context>);

impl Device {
    /// How many GPUs there are. With no driver, it is an error that names the driver's library.
    pub fn count() -> Result<usize, Error> {
        cuInit(0)?;
        // SAFETY: it writes one number.
        output(|count| unsafe { cuDeviceGetCount(count) }).map(|count| count as usize)
    }

    /// The GPU with this number, from 0.
    pub fn new(ordinal: usize) -> Result<Self, Error> {
        cuInit(0)?;
        let ordinal = ordinal.try_into().map_err(Error::new)?;
        // SAFETY: each writes one handle.
        unsafe {
            let device = output(|device| cuDeviceGet(device, ordinal))?;
            let handle = Handle(output(|context| cuDevicePrimaryCtxRetain(context, device))?);
            Ok(Self(Arc::new(Context { device, handle, backlog: Backlog::of(device) })))
        }
    }

    /// Its product's name.
    pub fn name(&self) -> Result<String, Error> {
        let mut name = [0u8; 256];
        // SAFETY: it writes at most that many bytes, and leaves the last NUL.
        unsafe { cuDeviceGetName(name.as_mut_ptr().cast(), name.len() as i32 - 1, self.0.device)? };
        Ok(CStr::from_bytes_until_nul(&name).map_err(Error::new)?.to_string_lossy().into_owned())
    }

    /// One of its properties.
    pub fn attribute(&self, attribute: CUdevice_attribute) -> Result<i32, Error> {
        // SAFETY: it writes one number.
        output(|value| unsafe { cuDeviceGetAttribute(value, attribute, self.0.device) })
    }

    /// What to compile for it, such as `sm_90`.
    pub fn architecture(&self) -> Result<String, Error> {
        let major = self.attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)?;
        Ok(format!("sm_{major}{}", self.attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)?))
    }

    /// Waits for all its work, and gives the error of any that failed. Then frees what was dropped during a capture.
    pub fn synchronize(&self) -> Result<(), Error> {
        self.enter(cuCtxSynchronize).map(|()| self.free_backlog())
    }

    /// Runs `work` with this device current on this thread, as the generated functions need.
    pub fn enter<T>(&self, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        struct Leave;
        impl Drop for Leave {
            fn drop(&mut self) {
                // SAFETY: it writes one handle.
                let _ = output(|context| unsafe { cuCtxPopCurrent(context) });
            }
        }
        // SAFETY: the context is alive.
        unsafe { cuCtxPushCurrent(self.0.handle.0)? };
        let _leave = Leave;
        work()
    }

    pub(super) fn backlog(&self) -> &Mutex<Backlog> {
        &self.0.backlog
    }

    pub(super) fn expect(&self, other: &Self, what: &str) -> Result<(), Error> {
        (self == other).then_some(()).ok_or_else(|| Error::new(format_args!("{what} belongs to another device")))
    }
}

impl PartialEq for Device {
    fn eq(&self, other: &Self) -> bool {
        self.0.device == other.0.device
    }
}

impl Eq for Device {}
