//! Page-locked host memory, and the copies that run while the host goes on.

use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ops::{Deref, DerefMut};

use super::buffer::byte_size;
use super::device::Handle;
use super::disposal::Garbage;
use super::{Device, Element, Slice, SliceMut, Stream};
use crate::driver::{cuMemAllocHost, cuMemcpyDtoHAsync, cuMemcpyHtoDAsync};
use crate::runtime::{Error, Ptr};

/// Page-locked host memory, which a [`Stream`] can copy to and from. It derefs to a slice.
#[derive(Debug)]
pub struct Pinned<T: Element> {
    device: Device,
    first: Handle<T>,
    len: usize,
}

impl Device {
    /// Page-locked memory for `len` elements, whose bytes are zero.
    pub fn pinned<T: Element>(&self, len: usize) -> Result<Pinned<T>, Error> {
        let (size, mut address) = (byte_size::<T>(len)?, std::ptr::null_mut());
        // SAFETY: it writes one address. The driver refuses a size of zero.
        self.enter(|| unsafe { cuMemAllocHost(&mut address, size.max(1)) })?;
        let pinned = Pinned { device: self.clone(), first: Handle(Ptr::from_address(address)), len };
        if !address.cast::<T>().is_aligned() {
            return Err(Error::new("the driver's memory is not aligned for this type"));
        }
        // SAFETY: the memory has that size.
        unsafe { address.cast::<u8>().write_bytes(0, size) };
        Ok(pinned)
    }
}

impl<T: Element> Deref for Pinned<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: it owns that many elements, and a copy in flight owns it.
        unsafe { std::slice::from_raw_parts(self.first.0.address().cast(), self.len) }
    }
}

impl<T: Element> DerefMut for Pinned<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as above.
        unsafe { std::slice::from_raw_parts_mut(self.first.0.address().cast(), self.len) }
    }
}

impl<T: Element> Drop for Pinned<T> {
    fn drop(&mut self) {
        self.device.free_when_idle(Garbage::Pinned(Handle(Ptr::from_address(self.first.0.address()))));
    }
}

/// A copy in flight. It owns the host memory until the copy has ended, so even to forget it is safe.
#[derive(Debug)]
#[must_use = "dropping a transfer waits for it, and frees its host memory"]
pub struct Transfer<'a, T: Element> {
    stream: &'a Stream,
    host: Pinned<T>,
    on_device: PhantomData<&'a ()>,
}

impl<T: Element> Transfer<'_, T> {
    /// Waits for the stream, and gives the host memory back.
    pub fn wait(self) -> Result<Pinned<T>, Error> {
        let this = ManuallyDrop::new(self);
        // SAFETY: `this` is never dropped, so the memory has one owner.
        let host = unsafe { std::ptr::read(&this.host) };
        this.stream.synchronize().map(|()| host)
    }
}

// With a `Drop`, the device's side stays borrowed until the host's has been freed, which waits.
impl<T: Element> Drop for Transfer<'_, T> {
    fn drop(&mut self) {}
}

impl Stream {
    fn transfer<'a, T: Element>(
        &'a self,
        host: Pinned<T>,
        on_device: Slice<'a, T>,
        copy: impl FnOnce(*mut std::ffi::c_void, usize) -> Result<(), Error>,
    ) -> Result<Transfer<'a, T>, Error> {
        self.device.expect(on_device.device, "the buffer")?;
        self.device.expect(&host.device, "the pinned memory")?;
        on_device.with_bytes(host.len, |size| copy(host.first.0.address(), size))?;
        Ok(Transfer { stream: self, host, on_device: PhantomData })
    }

    /// Starts to copy `source` over `target`, which must have as many elements.
    pub fn upload<'a, T: Element>(
        &'a self,
        source: Pinned<T>,
        target: SliceMut<'a, T>,
    ) -> Result<Transfer<'a, T>, Error> {
        // SAFETY: both have that size, and neither is freed before the device is idle.
        self.transfer(source, target.0, |host, size| unsafe {
            cuMemcpyHtoDAsync(target.0.pointer(), host, size, self.handle())
        })
    }

    /// Starts to copy `source` over `target`, which must have as many elements.
    pub fn download<'a, T: Element>(
        &'a self,
        source: Slice<'a, T>,
        target: Pinned<T>,
    ) -> Result<Transfer<'a, T>, Error> {
        // SAFETY: as above.
        self.transfer(target, source, |host, size| unsafe {
            cuMemcpyDtoHAsync(host, source.pointer(), size, self.handle())
        })
    }
}
