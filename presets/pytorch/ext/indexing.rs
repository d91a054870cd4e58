//! Python's subscripts, which C++ writes as a list in braces.

use std::ops::{Bound, Range, RangeBounds, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};

use crate::at::Tensor;
use crate::at::indexing::{Slice, TensorIndex};
use crate::c10::SymInt;
use crate::one_of::ScalarOrTensor;
use crate::runtime::{Error, OneOf};

/// One index, or a tuple of them.
///
/// An index is a number, a range, a [`step`], an array or a `&Tensor` of positions, `()` for `None`, or `"..."`.
pub trait Indices {
    #[doc(hidden)]
    fn indices(self) -> Result<Vec<TensorIndex>, Error>;
}

impl<Index: Into<TensorIndex>> Indices for Index {
    fn indices(self) -> Result<Vec<TensorIndex>, Error> {
        (self,).indices()
    }
}

macro_rules! tuples {
    ($(($($index:ident)+))*) => {$(
        impl<$($index: Into<TensorIndex>),+> Indices for ($($index,)+) {
            fn indices(self) -> Result<Vec<TensorIndex>, Error> {
                let ($($index,)+) = self;
                Ok(vec![$(crate::runtime::abi::convert($index)?),+])
            }
        }
    )*};
}

tuples!((A) (A B) (A B C) (A B C D) (A B C D E) (A B C D E F) (A B C D E F G) (A B C D E F G H));

impl Tensor {
    /// Python's `self[indices]`.
    pub fn i(&self, indices: impl Indices) -> Result<Self, Error> {
        self.index(&indices.indices()?)
    }

    /// Python's `self[indices] = value`.
    pub fn set_i(&self, indices: impl Indices, value: impl OneOf<ScalarOrTensor>) -> Result<(), Error> {
        self.clone().index_put_(&indices.indices()?, value).map(drop)
    }
}

/// Python's `start:stop:step`, as in `step(.., 2)`. It fails if the step is 0.
pub fn step(range: impl RangeBounds<i64>, step: i64) -> Result<TensorIndex, Error> {
    let start = match range.start_bound() {
        Bound::Included(&start) => Some(start),
        Bound::Excluded(&before) => Some(before.saturating_add(1)),
        Bound::Unbounded => None,
    };
    let stop = match range.end_bound() {
        // The index after -1 is not 0.
        Bound::Unbounded | Bound::Included(-1) => None,
        Bound::Included(&last) => Some(last.saturating_add(1)),
        Bound::Excluded(&stop) => Some(stop),
    };
    let [start, stop] = [start, stop].map(|bound| bound.map(SymInt::from));
    Ok(Slice::new_with(start.as_ref(), stop.as_ref(), step)?.into())
}

impl From<&Tensor> for TensorIndex {
    fn from(tensor: &Tensor) -> Self {
        tensor.clone().into()
    }
}

impl From<usize> for TensorIndex {
    fn from(position: usize) -> Self {
        // No dimension is that long.
        i64::try_from(position).unwrap_or(i64::MAX).into()
    }
}

impl<const N: usize> From<[i64; N]> for TensorIndex {
    fn from(positions: [i64; N]) -> Self {
        crate::runtime::abi::raise(Tensor::from_slice(&positions, &[N as i64])).into()
    }
}

macro_rules! ranges {
    ($($range:ty),*) => {$(
        impl From<$range> for TensorIndex {
            fn from(range: $range) -> Self {
                crate::runtime::abi::raise(step(range, 1))
            }
        }
    )*};
}

ranges!(Range<i64>, RangeFrom<i64>, RangeTo<i64>, RangeFull, RangeInclusive<i64>, RangeToInclusive<i64>);
