//! Moves and copies between tensors and Rust's memory.
//!
//! What does not depend on the element's type is in plain functions, which no program has to compile again.

use std::ffi::c_void;

use super::Element;
use crate::adapters;
use crate::at::{self, Tensor};
use crate::c10::ScalarType;
use crate::runtime::{Error, ShortVec};

fn expect_count(len: usize, shape: &[i64]) -> Result<(), Error> {
    let count = shape.iter().try_fold(1usize, |count, &size| Some(count.saturating_mul(size.try_into().ok()?)));
    match count == Some(len) {
        true => Ok(()),
        false => Err(Error::new(format_args!("{len} elements do not fill the shape {shape:?}"))),
    }
}

/// What an [`Element`] says of itself.
#[derive(Clone, Copy)]
struct Kind {
    dtype: ScalarType,
    stored: ScalarType,
    size: usize,
}

impl Kind {
    fn of<T: Element>() -> Self {
        Self { dtype: T::DTYPE, stored: T::STORED, size: size_of::<T>() }
    }
}

/// Gives a tensor of `kind.stored` the dtype `kind.dtype`.
fn with_dtype(stored: Tensor, kind: Kind) -> Result<Tensor, Error> {
    if kind.stored == kind.dtype {
        return Ok(stored);
    }
    // SAFETY: the tensor is dense, and holds integers of the quantised dtype's size.
    unsafe { at::_make_per_tensor_quantized_tensor(&stored, 1.0, 0) }
}

/// # Safety
/// `first` points to `len` elements of this kind.
unsafe fn copy_in(first: *const u8, len: usize, kind: Kind, shape: &[i64]) -> Result<Tensor, Error> {
    expect_count(len, shape)?;
    let tensor = adapters::uninitialised(shape, kind.stored)?;
    if len > 0 {
        // SAFETY: the tensor is new, contiguous and on the CPU, with room for them.
        unsafe { tensor.mutable_data_ptr()?.cast::<u8>().copy_from_nonoverlapping(first, len * kind.size) };
    }
    with_dtype(tensor, kind)
}

/// A tensor whose elements can be copied out.
struct Source {
    tensor: Tensor,
    /// It is read once, so that the room that is made for it is the room that PyTorch fills.
    shape: ShortVec<i64>,
    len: usize,
    kind: Kind,
}

impl Source {
    fn new(tensor: &Tensor, kind: Kind) -> Result<Self, Error> {
        if !tensor.defined() {
            return Err(Error::new("the tensor is undefined, as a gradient is before `backward`"));
        }
        if tensor.scalar_type() != kind.dtype {
            let (found, wanted) = (tensor.scalar_type(), kind.dtype);
            let message = format_args!("the tensor's dtype is {found:?}, not {wanted:?}: convert it with `to_dtype`");
            return Err(Error::new(message));
        }
        if tensor.is_nested()? {
            return Err(Error::new("a nested tensor has no single shape: take it apart with `unbind`"));
        }
        let tensor = if kind.stored == kind.dtype { tensor.detach()? } else { tensor.int_repr()? };
        let shape = tensor.sizes();
        let len = shape.iter().fold(1usize, |len, &size| len.saturating_mul(size as usize));
        Ok(Self { tensor, shape, len, kind })
    }

    /// # Safety
    /// `first` has room for `len` elements.
    unsafe fn copy_out(self, first: *mut c_void) -> Result<(), Error> {
        // SAFETY: the tensor over that room is dropped at once. `copy_` writes every element, and resolves strides,
        // devices and lazy conjugation on the way.
        unsafe { at::from_blob_with(first, &self.shape, self.kind.stored)?.copy_(&self.tensor).map(drop) }
    }
}

impl Tensor {
    /// A new CPU tensor of this shape that holds a copy of `data`, in row-major order.
    ///
    /// It fails if the shape has a negative size, or not exactly as many elements as `data`. A quantised tensor gets
    /// the scale 1 and the zero point 0.
    pub fn from_slice<T: Element>(data: &[T], shape: &[i64]) -> Result<Self, Error> {
        // SAFETY: they are the slice's.
        unsafe { copy_in(data.as_ptr().cast(), data.len(), Kind::of::<T>(), shape) }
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
        with_dtype(unsafe { at::from_blob_deleter_with(first, shape, deleter, T::STORED, None)? }, Kind::of::<T>())
    }

    /// A copy of the elements in row-major order, whatever the tensor's strides and device.
    ///
    /// It fails if the dtype is not exactly `T`'s, or if the tensor is not dense.
    pub fn to_vec<T: Element>(&self) -> Result<Vec<T>, Error> {
        let source = Source::new(self, Kind::of::<T>())?;
        let (mut data, len) = (Vec::<T>::new(), source.len);
        data.try_reserve_exact(len).map_err(Error::new)?;
        if len > 0 {
            // SAFETY: `data` has the room, which is then filled.
            unsafe {
                source.copy_out(data.as_mut_ptr().cast())?;
                T::normalise(std::slice::from_raw_parts_mut(data.as_mut_ptr().cast(), len * size_of::<T>()));
                data.set_len(len);
            }
        }
        Ok(data)
    }
}
