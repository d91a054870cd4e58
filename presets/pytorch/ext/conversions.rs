//! Conversions that C++ makes in two steps.

use crate::at::{Tensor, TensorBase};
use crate::c10::IValue;

impl From<&Tensor> for IValue {
    fn from(tensor: &Tensor) -> Self {
        Self::from(TensorBase::clone(tensor))
    }
}

impl From<Tensor> for IValue {
    fn from(tensor: Tensor) -> Self {
        Self::from(&tensor)
    }
}
