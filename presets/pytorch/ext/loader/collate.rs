//! How examples become a batch.

use crate::at::{self, Tensor};
use crate::runtime::Error;

/// An example, of which several make a batch. Implement it for a type of your own to batch in another way, as by
/// padding.
pub trait Collate: Sized {
    /// What a loader gives.
    type Batch: Send + 'static;

    /// Joins the examples, of which a loader passes at least one.
    fn collate(examples: Vec<Self>) -> Result<Self::Batch, Error>;
}

/// Stacks tensors of one shape along a new first dimension.
impl Collate for Tensor {
    type Batch = Tensor;

    fn collate(examples: Vec<Self>) -> Result<Tensor, Error> {
        at::stack(&examples)
    }
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        /// Makes a tensor of one dimension.
        impl Collate for $number {
            type Batch = Tensor;

            fn collate(examples: Vec<Self>) -> Result<Tensor, Error> {
                Tensor::from_slice(&examples, &[examples.len() as i64])
            }
        }
    )*};
}

numbers!(bool, u8, i8, i16, i32, i64, f32, f64);

macro_rules! tuples {
    ($(($($field:tt $part:ident),*))*) => {$(
        /// Collates each field by itself.
        impl<$($part: Collate),*> Collate for ($($part,)*) {
            type Batch = ($($part::Batch,)*);

            fn collate(examples: Vec<Self>) -> Result<Self::Batch, Error> {
                let columns: ($(Vec<$part>,)*) = examples.into_iter().collect();
                Ok(($($part::collate(columns.$field)?,)*))
            }
        }
    )*};
}

tuples! {
    (0 A)
    (0 A, 1 B)
    (0 A, 1 B, 2 C)
    (0 A, 1 B, 2 C, 3 D)
    (0 A, 1 B, 2 C, 3 D, 4 E)
    (0 A, 1 B, 2 C, 3 D, 4 E, 5 F)
}
