//! Frees things once their device is idle. To wait for it would ruin a graph's capture, so then they are kept for later.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::device::{Handle, output};
use super::{CUdeviceptr, Device};
use crate::driver::*;
use crate::runtime::Error;

/// Something whose owner has been dropped.
#[derive(Debug)]
pub(super) enum Garbage {
    Memory(CUdeviceptr),
    Pinned(Handle<c_void>),
    Module(Handle<CUmod_st>),
}

/// What one GPU has yet to free.
#[derive(Debug, Default)]
pub(super) struct Backlog {
    /// Each keeps its context alive.
    garbage: Vec<(Garbage, Device)>,
    /// How many calls of `postpone_frees` are running.
    postponements: usize,
}

impl Backlog {
    /// Every `Device` for one GPU has the same context, and so the same backlog.
    pub fn of(device: CUdevice) -> Arc<Mutex<Self>> {
        static ALL: Mutex<BTreeMap<CUdevice, Arc<Mutex<Backlog>>>> = Mutex::new(BTreeMap::new());
        lock(&ALL).entry(device).or_default().clone()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn has_code(error: &Error, code: CUresult) -> bool {
    error.code() == Some(code.0.into())
}

/// Whether a blocking stream of the current context is capturing. Asking the null stream leaves the capture valid.
fn is_capturing() -> bool {
    // SAFETY: it writes one number.
    let status = output(|status| unsafe { cuStreamIsCapturing(CUstream::null(), status) });
    status.is_err_and(|error| has_code(&error, CUDA_ERROR_STREAM_CAPTURE_IMPLICIT))
}

/// By default a capture forbids every thread to free memory, even that of another GPU.
fn despite_other_captures(work: impl FnOnce()) -> Result<(), Error> {
    let mut mode = CU_STREAM_CAPTURE_MODE_RELAXED;
    // SAFETY: each swaps one number.
    unsafe {
        cuThreadExchangeStreamCaptureMode(&mut mode)?;
        work();
        cuThreadExchangeStreamCaptureMode(&mut mode)
    }
}

impl Garbage {
    /// # Safety
    /// Its context is current, and no work is using it.
    unsafe fn free(&self) -> Result<(), Error> {
        // SAFETY: it has no other owner, and the caller vouches for the rest.
        unsafe {
            match self {
                Self::Memory(pointer) => cuMemFree(*pointer),
                Self::Pinned(first) => cuMemFreeHost(first.0.address()),
                Self::Module(module) => cuModuleUnload(module.0),
            }
        }
    }
}

impl Device {
    /// Runs `work`, and frees only afterwards what any thread drops on this GPU in the meantime.
    ///
    /// A drop waits for the device, which ruins a graph's capture. A drop notices a capture on a
    /// [`Stream`](super::Stream), and frees later. Wrap any other capture in this: one on a non-blocking stream, or
    /// one that may begin while another thread is dropping something.
    pub fn postpone_frees<T>(&self, work: impl FnOnce() -> T) -> T {
        struct Resume<'a>(&'a Device);
        impl Drop for Resume<'_> {
            fn drop(&mut self) {
                lock(self.0.backlog()).postponements -= 1;
                self.0.free_backlog();
            }
        }
        lock(self.backlog()).postponements += 1;
        let _resume = Resume(self);
        work()
    }

    /// Frees something once no work can be using it. If that cannot be known, it is leaked.
    pub(super) fn free_when_idle(&self, garbage: Garbage) {
        lock(self.backlog()).garbage.push((garbage, self.clone()));
        self.free_backlog();
    }

    pub(super) fn free_backlog(&self) {
        // The lock is held throughout, so that `postpone_frees` starts its work only after the wait has ended.
        let mut backlog = lock(self.backlog());
        if backlog.garbage.is_empty() || backlog.postponements > 0 {
            return;
        }
        let mut garbage = std::mem::take(&mut backlog.garbage);
        let _ = self.enter(|| {
            if is_capturing() {
                backlog.garbage.append(&mut garbage);
                return Ok(());
            }
            despite_other_captures(|| match cuCtxSynchronize() {
                // SAFETY: the device is idle.
                Ok(()) => garbage.iter().for_each(|(garbage, _)| drop(unsafe { garbage.free() })),
                Err(error) if has_code(&error, CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED) => {
                    backlog.garbage.append(&mut garbage)
                }
                Err(_) => {}
            })
        });
    }
}
