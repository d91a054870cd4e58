//! Rust's values and state dicts as a checkpoint's values, and back.

use super::{StateDict, Value, in_entry};
use crate::at::Tensor;
use crate::c10::ScalarType;
use crate::runtime::Error;

macro_rules! conversions {
    ($($rust:ty => $variant:ident,)*) => {$(
        impl From<$rust> for Value {
            fn from(value: $rust) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

conversions! {
    bool => Bool,
    i32 => Int,
    i64 => Int,
    f32 => Float,
    f64 => Float,
    &str => Str,
    String => Str,
    Vec<Value> => List,
    Tensor => Tensor,
    &Tensor => Tensor,
    ScalarType => Dtype,
}

impl From<&Value> for Value {
    fn from(value: &Value) -> Self {
        value.clone()
    }
}

impl From<&StateDict> for Value {
    fn from(state: &StateDict) -> Self {
        Self::dict(state.iter().map(|(name, tensor)| (name.as_str(), tensor.into())))
    }
}

impl From<StateDict> for Value {
    fn from(state: StateDict) -> Self {
        Self::from(&state)
    }
}

/// Fails unless the value is a dict from strings to tensors.
impl TryFrom<&Value> for StateDict {
    type Error = Error;

    fn try_from(value: &Value) -> Result<Self, Error> {
        let Value::Dict(entries) = value else { return Err(value.is_not("a dict of tensors")) };
        let mut state = Self::new();
        for (key, value) in entries {
            let name = key.to_str().map_err(|_| key.is_not("a tensor's name"))?;
            if let Value::Dict(_) = value {
                let message = format_args!("`{name}` is a dict, not a tensor: pick the weights with `get({name:?})`");
                return Err(Error::new(message));
            }
            state.insert(name, value.to_tensor().map_err(|cause| in_entry(name, cause))?);
        }
        Ok(state)
    }
}

impl TryFrom<Value> for StateDict {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self, Error> {
        Self::try_from(&value)
    }
}
