//! Copies between tensors and Rust's memory.

use super::Element;
use crate::runtime::{BString, Error};
use crate::{DataType, Tensor, adapters};

fn expect_count(len: usize, shape: &[i64]) -> Result<(), Error> {
    let count = shape.iter().try_fold(1usize, |count, &size| Some(count.saturating_mul(size.try_into().ok()?)));
    (count == Some(len))
        .then_some(())
        .ok_or_else(|| Error::new(format_args!("{len} elements do not fill the shape {shape:?}")))
}

impl Tensor {
    /// A new tensor of this shape that holds a copy of `data`, in row-major order.
    ///
    /// It fails if the shape has a negative size, or not exactly as many elements as `data`.
    pub fn from_slice<T: Element>(data: &[T], shape: &[i64]) -> Result<Self, Error> {
        expect_count(data.len(), shape)?;
        let tensor = adapters::allocate(T::DTYPE, shape)?;
        if !data.is_empty() {
            // SAFETY: the tensor is new, with room for `data.len()` of `T`.
            unsafe { tensor.data().cast::<T>().copy_from_nonoverlapping(data.as_ptr(), data.len()) };
        }
        Ok(tensor)
    }

    /// As [`from_slice`](Self::from_slice), for `DT_STRING`.
    pub fn from_strings(strings: &[impl AsRef<[u8]>], shape: &[i64]) -> Result<Self, Error> {
        expect_count(strings.len(), shape)?;
        adapters::from_strings(&strings.iter().map(AsRef::as_ref).collect::<Vec<_>>(), shape)
    }

    /// A copy of the elements in row-major order.
    ///
    /// It fails if the dtype is not exactly `T`'s, or if the tensor has no memory yet.
    pub fn to_vec<T: Element>(&self) -> Result<Vec<T>, Error> {
        self.expect(T::DTYPE)?;
        let len = self.num_elements() as usize;
        let mut data = Vec::<T>::with_capacity(len);
        if len > 0 {
            // SAFETY: the tensor holds `len` of `T`. Only `bool` has bytes that are no value, and those are made 1.
            unsafe {
                let bytes = data.as_mut_ptr().cast::<u8>();
                bytes.copy_from_nonoverlapping(self.data().cast(), len * size_of::<T>());
                if T::DTYPE == DataType::DT_BOOL {
                    std::slice::from_raw_parts_mut(bytes, len).iter_mut().for_each(|byte| *byte = u8::from(*byte != 0));
                }
                data.set_len(len);
            }
        }
        Ok(data)
    }

    /// As [`to_vec`](Self::to_vec), for `DT_STRING`.
    pub fn to_strings(&self) -> Result<Vec<BString>, Error> {
        self.expect(DataType::DT_STRING)?;
        adapters::strings(self)
    }

    /// The size of each dimension.
    pub fn sizes(&self) -> Vec<i64> {
        (0..self.dims()).map(|dimension| self.dim_size(dimension)).collect()
    }

    fn expect(&self, dtype: DataType) -> Result<(), Error> {
        if self.dtype() != dtype {
            return Err(Error::new(format_args!("the tensor's dtype is {:?}, not {dtype:?}", self.dtype())));
        }
        self.is_initialized().then_some(()).ok_or_else(|| Error::new("the tensor has no memory"))
    }
}
