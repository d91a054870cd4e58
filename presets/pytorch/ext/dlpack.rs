//! Tensors that share their memory with another library, by DLPack.

use std::ffi::c_void;
use std::mem::ManuallyDrop;

use crate::adapters;
use crate::at::Tensor;
use crate::runtime::Error;

/// The owner of a `DLManagedTensorVersioned`. Dropping it calls that struct's deleter.
#[derive(Debug)]
pub struct DlPack(*mut c_void);

impl DlPack {
    /// Takes over what another library has made.
    ///
    /// # Safety
    /// `managed` must point to a valid `DLManagedTensorVersioned` that nothing else will delete, and whose deleter may
    /// run on any thread. The other library must not write to the memory while a call of PyTorch's uses it.
    pub unsafe fn from_raw(managed: *mut c_void) -> Self {
        Self(managed)
    }

    /// The struct's address, for a library that will call its deleter.
    pub fn into_raw(self) -> *mut c_void {
        ManuallyDrop::new(self).0
    }
}

impl Drop for DlPack {
    fn drop(&mut self) {
        // SAFETY: this is the struct's one owner.
        unsafe { adapters::free_dlpack(self.0) }
    }
}

impl Tensor {
    /// Shares this tensor's memory, which can then no longer grow. It fails unless the tensor is dense and detached.
    pub fn to_dlpack(&self) -> Result<DlPack, Error> {
        adapters::to_dlpack(self).map(DlPack)
    }

    /// A tensor over the same memory. It fails if that is read-only, or of a dtype that PyTorch lacks.
    pub fn from_dlpack(managed: DlPack) -> Result<Self, Error> {
        // SAFETY: the struct is valid, and has one owner: the tensor if there is one, and else `managed`.
        let tensor = unsafe { adapters::from_dlpack(managed.0)? };
        managed.into_raw();
        Ok(tensor)
    }
}
