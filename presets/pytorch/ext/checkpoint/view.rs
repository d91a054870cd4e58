//! Makes a tensor over a storage, once it is known to stay inside.

use super::Value;
use super::dtypes::Dtype;
use super::storages::Storage;
use super::unpickle::malformed;
use crate::at::{self, Tensor};
use crate::runtime::Error;

/// Most of PyTorch's operators take no more.
const MAX_DIMENSIONS: usize = 64;

/// Stands in for `_rebuild_tensor_v2` and `_rebuild_tensor_v3`, given their arguments after the storage.
pub(super) fn tensor(storage: &Storage, arguments: &[Value]) -> Result<Tensor, Error> {
    let [Value::Int(offset), sizes, strides, Value::Bool(requires_grad), _hooks, rest @ ..] = arguments else {
        return Err(malformed("a tensor has the wrong arguments"));
    };
    let (dtype, rest) = match rest {
        [Value::Dtype(dtype), rest @ ..] => (Dtype::of(*dtype)?, rest),
        _ => (storage.dtype, rest),
    };
    let mut tensor = strided(&storage.bytes, dtype, *offset, &integers(sizes)?, &integers(strides)?)?;

    let has_flag = |name| rest.first().is_some_and(|flags| matches!(flags.get(name), Ok(Value::Bool(true))));
    if has_flag("conj") {
        tensor = tensor.conj()?;
    }
    if has_flag("neg") {
        // SAFETY: it only sets a flag on another view of this dense tensor. `neg` would allocate for every element,
        // of which a stride of 0 allows any number.
        tensor = unsafe { at::_neg_view(&tensor)? };
    }
    tensor.detach()?.set_requires_grad(*requires_grad)
}

pub(super) fn integers(tuple: &Value) -> Result<Vec<i64>, Error> {
    match tuple {
        Value::Tuple(items) => items.iter().map(Value::to_int).collect::<Result<_, _>>().map_err(malformed),
        Value::Size(sizes) => Ok(sizes.clone()),
        other => Err(malformed(other.is_not("a tuple of ints"))),
    }
}

fn strided(bytes: &Tensor, dtype: &Dtype, offset: i64, sizes: &[i64], strides: &[i64]) -> Result<Tensor, Error> {
    if sizes.len() != strides.len() || sizes.len() > MAX_DIMENSIONS {
        return Err(malformed(format_args!("a tensor has {} sizes and {} strides", sizes.len(), strides.len())));
    }
    let len = bytes.numel() / dtype.size as i64;
    let Some(needed) = extent(offset, sizes, strides).filter(|&needed| needed <= len) else {
        return Err(Error::new(format_args!(
            "a tensor of sizes {sizes:?}, strides {strides:?} and offset {offset} does not fit its storage of {len} \
             elements"
        )));
    };
    let elements = bytes.narrow(0, 0, len * dtype.size as i64)?.view_dtype(dtype.scalar_type)?;
    // An empty slice may start anywhere.
    elements.as_strided_with(sizes, strides, Some(offset.min(needed)))
}

/// How many elements the storage must have. There is no answer if a number is negative, or if one overflows.
fn extent(offset: i64, sizes: &[i64], strides: &[i64]) -> Option<i64> {
    if offset < 0 || sizes.iter().chain(strides).any(|&number| number < 0) {
        return None;
    }
    sizes.iter().try_fold(1i64, |count, &size| count.checked_mul(size.max(1)))?;
    if sizes.contains(&0) {
        return Some(0);
    }
    let mut steps = sizes.iter().zip(strides).map(|(size, &stride)| (size - 1).checked_mul(stride));
    steps.try_fold(offset.checked_add(1)?, |end, step| end.checked_add(step?))
}
