//! Moves and copies between tensors and Rust's memory.

use super::Element;
use crate::adapters;
use crate::at::{self, Tensor};
use crate::runtime::Error;

fn expect_count(len: usize, shape: &[i64]) -> Result<(), Error> {
    let count = shape.iter().try_fold(1usize, |count, &size| Some(count.saturating_mul(size.try_into().ok()?)));
    match count == Some(len) {
        true => Ok(()),
        false => Err(Error::new(format_args!("{len} elements do not fill the shape {shape:?}"))),
    }
}

/// Gives a tensor of `T::STORED` the dtype `T::DTYPE`.
fn with_dtype<T: Element>(stored: Tensor) -> Result<Tensor, Error> {
    if T::STORED == T::DTYPE {
        return Ok(stored);
    }
    // SAFETY: the tensor is dense, and holds integers of the quantised dtype's size.
    unsafe { at::_make_per_tensor_quantized_tensor(&stored, 1.0, 0) }
}

impl Tensor {
    /// A new CPU tensor of this shape that holds a copy of `data`, in row-major order.
    ///
    /// It fails if the shape has a negative size, or not exactly as many elements as `data`. A quantised tensor gets
    /// the scale 1 and the zero point 0.
    pub fn from_slice<T: Element>(data: &[T], shape: &[i64]) -> Result<Self, Error> {
        expect_count(data.len(), shape)?;
        let tensor = adapters::uninitialised(shape, T::STORED)?;
        if !data.is_empty() {
            // SAFETY: the tensor is new, contiguous and on the CPU, with room for `data.len()` of `T`.
            unsafe { tensor.mutable_data_ptr()?.cast::<T>().copy_from_nonoverlapping(data.as_ptr(), data.len()) };
        }
        with_dtype::<T>(tensor)
    }

    /// As [`from_slice`](Self::from_slice), but the tensor takes over the vector's memory, with no copy.
    ///
    /// The last tensor that shares the memory frees it. Such a tensor cannot be resized to hold more.
    pub fn from_vec<T: Element>(mut data: Vec<T>, shape: &[i64]) -> Result<Self, Error> {
        expect_count(data.len(), shape)?;
        if data.is_empty() {
            return Self::from_slice(&data, shape);
        }
        let first = data.as_mut_ptr().cast();
        // PyTorch drops its deleter with the storage, and so the vector.
        let deleter = move |_| {
            let _owner = &data;
        };
        // SAFETY: the vector fills the shape, and nothing reads it as a vector again.
        with_dtype::<T>(unsafe { at::from_blob_deleter_with(first, shape, deleter, T::STORED, None)? })
    }

    /// A copy of the elements in row-major order, whatever the tensor's strides and device.
    ///
    /// It fails if the dtype is not exactly `T`'s, or if the tensor is not dense.
    pub fn to_vec<T: Element>(&self) -> Result<Vec<T>, Error> {
        if !self.defined() {
            return Err(Error::new("the tensor is undefined, as a gradient is before `backward`"));
        }
        if self.scalar_type() != T::DTYPE {
            let (found, wanted) = (self.scalar_type(), T::DTYPE);
            let message = format_args!("the tensor's dtype is {found:?}, not {wanted:?}: convert it with `to_dtype`");
            return Err(Error::new(message));
        }
        if self.is_nested()? {
            return Err(Error::new("a nested tensor has no single shape: take it apart with `unbind`"));
        }
        let source = if T::STORED == T::DTYPE { self.detach()? } else { self.int_repr()? };
        // The shape is read once, so that the room made here is the room that PyTorch fills.
        let shape = source.sizes();
        let len = shape.iter().fold(1usize, |len, &size| len.saturating_mul(size as usize));
        let mut data = Vec::<T>::new();
        data.try_reserve_exact(len).map_err(Error::new)?;
        if len > 0 {
            // SAFETY: `data` has room for the shape, and the tensor over it is dropped at once. `copy_` writes
            // every element, and resolves strides, devices and lazy conjugation on the way.
            unsafe {
                at::from_blob_with(data.as_mut_ptr().cast(), &shape, T::STORED)?.copy_(&source)?;
                T::normalise(std::slice::from_raw_parts_mut(data.as_mut_ptr().cast(), len * size_of::<T>()));
                data.set_len(len);
            }
        }
        Ok(data)
    }
}
