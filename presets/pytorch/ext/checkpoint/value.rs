//! What a checkpoint holds.

use crate::at::Tensor;
use crate::c10::ScalarType;
use crate::runtime::Error;

/// One of Python's values. A clone shares the tensors.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Value {
    /// `None`.
    None,
    /// A `bool`.
    Bool(bool),
    /// An `int`.
    Int(i64),
    /// A `float`.
    Float(f64),
    /// A `str`.
    Str(String),
    /// `bytes` or a `bytearray`.
    Bytes(Vec<u8>),
    /// A `list`.
    List(Vec<Value>),
    /// A `tuple`.
    Tuple(Vec<Value>),
    /// The keys and values of a `dict`, an `OrderedDict` or a `Counter`, in order.
    Dict(Vec<(Value, Value)>),
    /// A `torch.Tensor` or an `nn.Parameter`.
    Tensor(Tensor),
    /// A `torch.Size`.
    Size(Vec<i64>),
    /// A `torch.dtype`.
    Dtype(ScalarType),
    /// A `torch.device`, such as `cuda:0`.
    Device(String),
}

impl Value {
    /// A dict of these entries.
    pub fn dict<Key: Into<Self>>(entries: impl IntoIterator<Item = (Key, Self)>) -> Self {
        Self::Dict(entries.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }

    /// A dict's value for a string or an integer, or the item of a list or tuple at an index from 0.
    pub fn get(&self, key: impl Into<Self>) -> Result<&Self, Error> {
        let key = key.into();
        let found = match (self, &key) {
            (Self::Dict(entries), _) => entries.iter().rfind(|(own, _)| own.is_key(&key)).map(|(_, value)| value),
            (Self::List(items) | Self::Tuple(items), &Self::Int(index)) => {
                usize::try_from(index).ok().and_then(|index| items.get(index))
            }
            _ => None,
        };
        found.ok_or_else(|| Error::new(format_args!("{} has no entry {}", self.kind(), key.as_key())))
    }

    /// Fails unless it is a bool.
    pub fn to_bool(&self) -> Result<bool, Error> {
        if let Self::Bool(value) = *self { Ok(value) } else { Err(self.is_not("a bool")) }
    }

    /// Fails unless it is an int.
    pub fn to_int(&self) -> Result<i64, Error> {
        if let Self::Int(value) = *self { Ok(value) } else { Err(self.is_not("an int")) }
    }

    /// Fails unless it is a float or an int, which Python's programs write for one: `weight_decay=0`.
    pub fn to_float(&self) -> Result<f64, Error> {
        match *self {
            Self::Float(value) => Ok(value),
            Self::Int(value) => Ok(value as f64),
            _ => Err(self.is_not("a float")),
        }
    }

    /// Fails unless it is a str.
    pub fn to_str(&self) -> Result<&str, Error> {
        if let Self::Str(text) = self { Ok(text) } else { Err(self.is_not("a str")) }
    }

    /// Fails unless it is a tensor.
    pub fn to_tensor(&self) -> Result<Tensor, Error> {
        if let Self::Tensor(tensor) = self { Ok(tensor.clone()) } else { Err(self.is_not("a tensor")) }
    }

    pub(super) fn is_not(&self, wanted: &str) -> Error {
        Error::new(format_args!("expected {wanted}, but found {}", self.kind()))
    }

    fn is_key(&self, key: &Self) -> bool {
        match (self, key) {
            (Self::Str(own), Self::Str(key)) => own == key,
            (Self::Int(own), Self::Int(key)) => own == key,
            _ => false,
        }
    }

    fn as_key(&self) -> String {
        match self {
            Self::Str(name) => format!("`{name}`"),
            Self::Int(index) => index.to_string(),
            other => format!("for {}", other.kind()),
        }
    }

    fn kind(&self) -> &'static str {
        match self {
            Self::None => "None",
            Self::Bool(_) => "a bool",
            Self::Int(_) => "an int",
            Self::Float(_) => "a float",
            Self::Str(_) => "a str",
            Self::Bytes(_) => "bytes",
            Self::List(_) => "a list",
            Self::Tuple(_) => "a tuple",
            Self::Dict(_) => "a dict",
            Self::Tensor(_) => "a tensor",
            Self::Size(_) => "a size",
            Self::Dtype(_) => "a dtype",
            Self::Device(_) => "a device",
        }
    }
}
