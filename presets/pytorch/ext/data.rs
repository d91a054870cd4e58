//! Copies between tensors and Rust's memory.

use super::Element;
use crate::at::{self, Tensor};
use crate::runtime::Error;

impl Tensor {
    /// A new CPU tensor of this shape that holds a copy of `data`, in row-major order.
    ///
    /// It fails if the shape has a negative size, or not exactly as many elements as `data`.
    pub fn from_slice<T: Element>(data: &[T], shape: &[i64]) -> Result<Self, Error> {
        let count = shape.iter().try_fold(1usize, |count, &size| Some(count.saturating_mul(size.try_into().ok()?)));
        if count != Some(data.len()) {
            return Err(Error::new(format_args!("{} elements do not fill the shape {shape:?}", data.len())));
        }
        let tensor = at::empty_with(shape, T::DTYPE, None)?;
        if !data.is_empty() {
            // SAFETY: the tensor is new, contiguous and on the CPU, with room for `data.len()` of `T`.
            unsafe { tensor.mutable_data_ptr()?.cast::<T>().copy_from_nonoverlapping(data.as_ptr(), data.len()) };
        }
        Ok(tensor)
    }

    /// A copy of the elements in row-major order, whatever the tensor's strides and device.
    ///
    /// It fails if the dtype is not exactly `T`'s, or if the tensor is not dense.
    pub fn to_vec<T: Element>(&self) -> Result<Vec<T>, Error> {
        if self.scalar_type() != T::DTYPE {
            let (found, wanted) = (self.scalar_type(), T::DTYPE);
            return Err(Error::new(format_args!("the tensor's dtype is {found:?}, not {wanted:?}: convert it with `to_dtype`")));
        }
        if self.is_nested()? {
            return Err(Error::new("a nested tensor has no single shape: take it apart with `unbind`"));
        }
        // The shape is read once, so that the room made here is the room that PyTorch fills.
        let shape = self.sizes();
        let len = shape.iter().fold(1usize, |len, &size| len.saturating_mul(size as usize));
        let mut data = Vec::<T>::new();
        data.try_reserve_exact(len).map_err(Error::new)?;
        if len > 0 {
            // SAFETY: `data` has room for the shape, and the tensor over it is dropped at once. `copy_` writes
            // every element, and resolves strides, devices and lazy conjugation on the way.
            unsafe {
                at::from_blob_with(data.as_mut_ptr().cast(), &shape, T::DTYPE)?.copy_(&self.detach()?)?;
                T::normalise(std::slice::from_raw_parts_mut(data.as_mut_ptr().cast(), len * size_of::<T>()));
                data.set_len(len);
            }
        }
        Ok(data)
    }
}
