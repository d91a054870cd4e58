//! The only names that a checkpoint's pickle may refer to.

use super::dtypes::DTYPES;
use crate::c10::ScalarType;
use crate::runtime::Error;

#[derive(Clone, Copy)]
pub(super) enum Global {
    Function(Function),
    Dtype(ScalarType),
    /// The class of a storage with this dtype.
    Storage(ScalarType),
}

/// What a pickle may call. Rust code stands in for each.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Function {
    OrderedDict,
    Counter,
    Bytes,
    /// Protocol 2 has no bytes, so it encodes a str as Latin-1.
    Encode,
    Size,
    Device,
    /// A tensor that has its storage's dtype.
    TensorV2,
    /// A tensor that states its dtype.
    TensorV3,
    Parameter,
}

/// The first entry for a function is the one that is written.
const FUNCTIONS: &[(&str, &str, Function)] = &[
    ("collections", "OrderedDict", Function::OrderedDict),
    ("collections", "Counter", Function::Counter),
    ("builtins", "bytes", Function::Bytes),
    ("builtins", "bytearray", Function::Bytes),
    ("_codecs", "encode", Function::Encode),
    ("torch", "Size", Function::Size),
    ("torch", "device", Function::Device),
    ("torch._utils", "_rebuild_tensor_v2", Function::TensorV2),
    ("torch._utils", "_rebuild_tensor_v3", Function::TensorV3),
    ("torch._utils", "_rebuild_parameter", Function::Parameter),
    ("torch._utils", "_rebuild_parameter_with_state", Function::Parameter),
];

pub(super) const UNTYPED_STORAGE: (&str, &str) = ("torch.storage", "UntypedStorage");

impl Function {
    /// The module, and the name in it.
    pub(super) fn path(self) -> (&'static str, &'static str) {
        let &(module, name, _) = FUNCTIONS.iter().find(|entry| entry.2 == self).expect("each function is listed");
        (module, name)
    }
}

impl Global {
    pub(super) fn named(module: &str, name: &str) -> Result<Self, Error> {
        // Protocol 2 uses the names of Python 2.
        let module = if module == "__builtin__" { "builtins" } else { module };
        if let Some(&(.., function)) = FUNCTIONS.iter().find(|entry| (entry.0, entry.1) == (module, name)) {
            return Ok(Self::Function(function));
        }
        if (module, name) == UNTYPED_STORAGE {
            return Ok(Self::Storage(ScalarType::Byte));
        }
        for dtype in DTYPES.iter().filter(|_| module == "torch") {
            if dtype.name == name {
                return Ok(Self::Dtype(dtype.scalar_type));
            }
            if dtype.storage == Some(name) {
                return Ok(Self::Storage(dtype.scalar_type));
            }
        }
        Err(not_allowed(module, name))
    }
}

pub(super) fn not_allowed(module: &str, name: &str) -> Error {
    Error::new(format_args!(
        "it needs `{module:.100}.{name:.100}`, which is not allowed: save only dense tensors and plain data, such as a \
         model's `state_dict()`"
    ))
}
