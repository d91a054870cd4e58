//! Conversions that C++ makes in two steps, and Rust's ranges as indexes.

use std::ops::{Range, RangeFrom, RangeFull, RangeTo};

use crate::at::indexing::{Slice, TensorIndex};
use crate::at::{Tensor, TensorBase};
use crate::c10::{IValue, SymInt};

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

fn slice(start: Option<i64>, stop: Option<i64>) -> TensorIndex {
    let [start, stop] = [start, stop].map(|bound| bound.map(SymInt::from));
    Slice::new_with(start.as_ref(), stop.as_ref(), None).expect("only a step can be invalid").into()
}

impl From<Range<i64>> for TensorIndex {
    fn from(range: Range<i64>) -> Self {
        slice(Some(range.start), Some(range.end))
    }
}

impl From<RangeFrom<i64>> for TensorIndex {
    fn from(range: RangeFrom<i64>) -> Self {
        slice(Some(range.start), None)
    }
}

impl From<RangeTo<i64>> for TensorIndex {
    fn from(range: RangeTo<i64>) -> Self {
        slice(None, Some(range.end))
    }
}

impl From<RangeFull> for TensorIndex {
    fn from(_: RangeFull) -> Self {
        slice(None, None)
    }
}
