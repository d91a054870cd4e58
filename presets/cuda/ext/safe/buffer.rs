//! Typed memory on a device, and views of it.

use std::marker::PhantomData;
use std::ops::{Bound, RangeBounds};

use super::device::output;
use super::disposal::Garbage;
use super::{CUdeviceptr, Device};
use crate::driver::{cuMemAlloc, cuMemcpyDtoD, cuMemcpyDtoH, cuMemcpyHtoD, cuMemsetD8};
use crate::runtime::{Complex, Error};

/// A type that a device may hold.
///
/// # Safety
/// It has no padding, and any bytes are a valid value of it.
pub unsafe trait Element: Copy + Send + Sync + 'static {}

macro_rules! elements {
    ($($number:ty),*) => {$(
        // SAFETY: it is a plain number.
        unsafe impl Element for $number {}
    )*};
}
elements!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize, f32, f64, Complex<f32>, Complex<f64>);

// SAFETY: an array has nothing between its items.
unsafe impl<T: Element, const N: usize> Element for [T; N] {}

pub(super) fn byte_size<T>(len: usize) -> Result<usize, Error> {
    let size = len.checked_mul(size_of::<T>()).filter(|&size| isize::try_from(size).is_ok());
    size.ok_or_else(|| Error::new(format_args!("{len} elements are too many")))
}

/// Owns memory on a device. Dropping it waits for the device's work, and then frees it.
///
/// During a graph's capture that is [put off](Device::postpone_frees).
#[derive(Debug)]
pub struct Buffer<T: Element> {
    device: Device,
    pointer: CUdeviceptr,
    len: usize,
    elements: PhantomData<T>,
}

/// A part of a [`Buffer`], to read.
#[derive(Clone, Copy, Debug)]
pub struct Slice<'a, T: Element> {
    pub(super) device: &'a Device,
    pointer: CUdeviceptr,
    len: usize,
    elements: PhantomData<T>,
}

/// A part of a [`Buffer`], to read or write.
#[derive(Debug)]
pub struct SliceMut<'a, T: Element>(pub(super) Slice<'a, T>);

impl Device {
    fn allocate<T: Element>(&self, len: usize) -> Result<Buffer<T>, Error> {
        let size = byte_size::<T>(len)?;
        // SAFETY: it writes one address. The driver refuses a size of zero.
        let address =
            if size == 0 { 0 } else { self.enter(|| output(|address| unsafe { cuMemAlloc(address, size) }))? };
        Ok(Buffer { device: self.clone(), pointer: address.into(), len, elements: PhantomData })
    }

    /// A buffer of `len` elements whose bytes are zero.
    pub fn zeros<T: Element>(&self, len: usize) -> Result<Buffer<T>, Error> {
        let buffer = self.allocate(len)?;
        // SAFETY: the buffer has that size.
        buffer.as_slice().with_bytes(len, |size| unsafe { cuMemsetD8(buffer.pointer, 0, size) })?;
        Ok(buffer)
    }

    /// A buffer with a copy of `data`.
    pub fn upload<T: Element>(&self, data: &[T]) -> Result<Buffer<T>, Error> {
        let mut buffer = self.allocate(data.len())?;
        buffer.as_mut_slice().copy_from(data)?;
        Ok(buffer)
    }
}

impl<T: Element> Buffer<T> {
    /// How many elements it has.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Its first element's address, for the generated functions.
    pub fn pointer(&self) -> CUdeviceptr {
        self.pointer
    }

    /// All of it.
    pub fn as_slice(&self) -> Slice<'_, T> {
        Slice { device: &self.device, pointer: self.pointer, len: self.len, elements: PhantomData }
    }

    /// All of it.
    pub fn as_mut_slice(&mut self) -> SliceMut<'_, T> {
        SliceMut(self.as_slice())
    }

    /// A part of it, or an error if the range reaches outside.
    pub fn slice(&self, range: impl RangeBounds<usize>) -> Result<Slice<'_, T>, Error> {
        self.as_slice().slice(range)
    }

    /// A part of it, or an error if the range reaches outside.
    pub fn slice_mut(&mut self, range: impl RangeBounds<usize>) -> Result<SliceMut<'_, T>, Error> {
        self.slice(range).map(SliceMut)
    }

    /// A copy of the elements, once earlier work has ended.
    pub fn to_vec(&self) -> Result<Vec<T>, Error> {
        self.as_slice().to_vec()
    }
}

impl<T: Element> Drop for Buffer<T> {
    fn drop(&mut self) {
        if !self.pointer.is_null() {
            self.device.free_when_idle(Garbage::Memory(self.pointer));
        }
    }
}

impl<T: Element> Slice<'_, T> {
    /// How many elements it has.
    pub fn len(self) -> usize {
        self.len
    }

    /// Whether it has none.
    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// Its first element's address, as an offset from its buffer's.
    pub fn pointer(self) -> CUdeviceptr {
        self.pointer
    }

    /// A part of it, or an error if the range reaches outside.
    pub fn slice(self, range: impl RangeBounds<usize>) -> Result<Self, Error> {
        let start = match range.start_bound() {
            Bound::Included(&start) => Some(start),
            Bound::Excluded(&start) => start.checked_add(1),
            Bound::Unbounded => Some(0),
        };
        let end = match range.end_bound() {
            Bound::Included(&end) => end.checked_add(1),
            Bound::Excluded(&end) => Some(end),
            Bound::Unbounded => Some(self.len),
        };
        let inside = start.zip(end).filter(|&(start, end)| start <= end && end <= self.len);
        let (start, end) =
            inside.ok_or_else(|| Error::new(format_args!("the range is outside {} elements", self.len)))?;
        Ok(Self { pointer: self.pointer.with_byte_offset((start * size_of::<T>()) as i64), len: end - start, ..self })
    }

    /// Copies the elements to `target`, which must have as many, once earlier work has ended.
    pub fn copy_to(self, target: &mut [T]) -> Result<(), Error> {
        // SAFETY: both have that size.
        self.with_bytes(target.len(), |size| unsafe { cuMemcpyDtoH(target.as_mut_ptr().cast(), self.pointer, size) })
    }

    /// A copy of the elements, once earlier work has ended.
    pub fn to_vec(self) -> Result<Vec<T>, Error> {
        // SAFETY: any bytes are an element.
        let mut target = vec![unsafe { std::mem::zeroed() }; self.len];
        self.copy_to(&mut target).map(|()| target)
    }

    /// Runs a copy of its size in bytes, if the other side has as many elements and there are any.
    pub(super) fn with_bytes(
        self,
        other_len: usize,
        copy: impl FnOnce(usize) -> Result<(), Error>,
    ) -> Result<(), Error> {
        match self.len * size_of::<T>() {
            _ if other_len != self.len => {
                Err(Error::new(format_args!("cannot copy between {} and {other_len} elements", self.len)))
            }
            0 => Ok(()),
            size => self.device.enter(|| copy(size)),
        }
    }
}

impl<T: Element> SliceMut<'_, T> {
    /// The same elements, to read.
    pub fn as_slice(&self) -> Slice<'_, T> {
        self.0
    }

    /// A part of it, or an error if the range reaches outside.
    pub fn slice_mut(&mut self, range: impl RangeBounds<usize>) -> Result<SliceMut<'_, T>, Error> {
        self.0.slice(range).map(SliceMut)
    }

    /// Overwrites the elements with `source`, which must have as many.
    pub fn copy_from(&mut self, source: &[T]) -> Result<(), Error> {
        // SAFETY: both have that size, and the driver has read `source` when it returns.
        self.0.with_bytes(source.len(), |size| unsafe { cuMemcpyHtoD(self.0.pointer, source.as_ptr().cast(), size) })
    }

    /// The same from other memory on this device.
    pub fn copy_from_device(&mut self, source: Slice<'_, T>) -> Result<(), Error> {
        self.0.device.expect(source.device, "the source")?;
        // SAFETY: both have that size.
        self.0.with_bytes(source.len, |size| unsafe { cuMemcpyDtoD(self.0.pointer, source.pointer, size) })
    }
}
