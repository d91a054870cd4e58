//! Exchange with the ndarray crate.

use ::ndarray::{Array, ArrayView, Dimension};

use super::Element;
use crate::at::Tensor;
use crate::runtime::Error;

/// An array has at most `isize::MAX` elements along an axis.
fn sizes(shape: &[usize]) -> Vec<i64> {
    shape.iter().map(|&size| size as i64).collect()
}

/// Takes over the array's memory if that holds just its elements, in row-major order, and otherwise copies them.
impl<T: Element, D: Dimension> TryFrom<Array<T, D>> for Tensor {
    type Error = Error;

    fn try_from(array: Array<T, D>) -> Result<Self, Error> {
        if !array.is_standard_layout() {
            return Self::try_from(array.view());
        }
        let (shape, len) = (sizes(array.shape()), array.len());
        let (mut data, first) = array.into_raw_vec_and_offset();
        data.drain(..first.unwrap_or(0));
        data.truncate(len);
        Self::from_vec(data, &shape)
    }
}

/// Copies the elements.
impl<T: Element, D: Dimension> TryFrom<ArrayView<'_, T, D>> for Tensor {
    type Error = Error;

    fn try_from(array: ArrayView<'_, T, D>) -> Result<Self, Error> {
        Self::from_vec(array.iter().copied().collect(), &sizes(array.shape()))
    }
}

/// Copies the elements, since any other handle to the tensor could change or free what a view showed.
impl<T: Element, D: Dimension> TryFrom<&Tensor> for Array<T, D> {
    type Error = Error;

    fn try_from(tensor: &Tensor) -> Result<Self, Error> {
        let data = tensor.to_vec()?;
        let shape: Vec<_> = tensor.sizes().iter().map(|&size| size as usize).collect();
        Array::from_shape_vec(&shape[..], data)
            .and_then(Array::into_dimensionality)
            .map_err(|cause| Error::new(format_args!("a tensor of shape {shape:?} does not fit the array: {cause}")))
    }
}
