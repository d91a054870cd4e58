//! Writes a value as a pickle of protocol 2, with only the instructions and names that `weights_only=True` accepts.

use std::collections::HashMap;

use super::dtypes::Dtype;
use super::elements::Elements;
use super::globals::{Function, UNTYPED_STORAGE};
use super::opcodes::*;
use super::{MAX_DEPTH, Value, in_entry};
use crate::at::Tensor;
use crate::runtime::Error;

#[derive(Default)]
pub(super) struct Pickle {
    pub(super) code: Vec<u8>,
    /// A storage's key is its index.
    pub(super) storages: Vec<Elements>,
    keys: HashMap<Identity, usize>,
}

/// Equal for tensors that show the same memory in the same way, as tied weights do.
#[derive(PartialEq, Eq, Hash)]
struct Identity {
    address: usize,
    dtype: &'static str,
    sizes: Vec<i64>,
    strides: Vec<i64>,
    is_conj: bool,
    is_neg: bool,
}

impl Pickle {
    pub(super) fn of(value: &Value) -> Result<Self, Error> {
        let mut pickle = Self { code: vec![PROTO, 2], ..Self::default() };
        pickle.value(value, 0)?;
        pickle.code.push(STOP);
        Ok(pickle)
    }

    fn value(&mut self, value: &Value, depth: usize) -> Result<(), Error> {
        if depth > MAX_DEPTH {
            return Err(Error::new(format_args!("the values nest more than {MAX_DEPTH} deep")));
        }
        match value {
            Value::None => self.code.push(NONE),
            Value::Bool(value) => self.bool(*value),
            Value::Int(value) => self.int(*value),
            Value::Float(value) => self.instruction(BINFLOAT, &value.to_be_bytes()),
            Value::Str(text) => self.str(text)?,
            Value::Bytes(bytes) => self.call(Function::Encode, |pickle| {
                pickle.str(&bytes.iter().copied().map(char::from).collect::<String>())?;
                pickle.str("latin1")
            })?,
            Value::List(items) => {
                self.code.extend([EMPTY_LIST, MARK]);
                items.iter().try_for_each(|item| self.value(item, depth + 1))?;
                self.code.push(APPENDS);
            }
            Value::Tuple(items) => {
                self.tuple(|pickle| items.iter().try_for_each(|item| pickle.value(item, depth + 1)))?;
            }
            Value::Dict(entries) => {
                self.code.extend([EMPTY_DICT, MARK]);
                entries.iter().try_for_each(|(key, value)| self.entry(key, value, depth + 1))?;
                self.code.push(SETITEMS);
            }
            Value::Tensor(tensor) => self.tensor(tensor)?,
            Value::Size(sizes) => self.call(Function::Size, |pickle| pickle.ints(sizes))?,
            Value::Dtype(dtype) => self.global(("torch", Dtype::of(*dtype)?.name)),
            Value::Device(name) => self.call(Function::Device, |pickle| pickle.str(name))?,
        }
        Ok(())
    }

    fn entry(&mut self, key: &Value, value: &Value, depth: usize) -> Result<(), Error> {
        self.value(key, depth)?;
        if !is_hashable(key) {
            return Err(Error::new("Python takes no list or dict as a dict's key"));
        }
        self.value(value, depth).map_err(|cause| if let Value::Str(name) = key { in_entry(name, cause) } else { cause })
    }

    /// Only the tensor's own elements are saved, however large a storage it is a view of.
    fn tensor(&mut self, tensor: &Tensor) -> Result<(), Error> {
        let elements = Elements::of(tensor)?;
        let (dtype, sizes) = (elements.dtype, elements.tensor.sizes());
        let function = if dtype.storage.is_some() { Function::TensorV2 } else { Function::TensorV3 };
        self.call(function, |pickle| {
            pickle.storage(elements)?;
            pickle.int(0);
            pickle.ints(&sizes)?;
            pickle.ints(&row_major_strides(&sizes))?;
            pickle.bool(tensor.requires_grad()?);
            // Its backward hooks.
            pickle.call(Function::OrderedDict, |_| Ok(()))?;
            if function == Function::TensorV3 {
                pickle.global(("torch", dtype.name));
            }
            Ok(())
        })
    }

    fn storage(&mut self, elements: Elements) -> Result<(), Error> {
        let (class, len) = match elements.dtype.storage {
            Some(class) => (("torch", class), elements.tensor.numel()),
            None => (UNTYPED_STORAGE, elements.len as i64),
        };
        let key = self.key(elements)?;
        self.tuple(|pickle| {
            pickle.str("storage")?;
            pickle.global(class);
            pickle.str(&key.to_string())?;
            pickle.str("cpu")?;
            pickle.int(len);
            Ok(())
        })?;
        self.code.push(BINPERSID);
        Ok(())
    }

    fn key(&mut self, elements: Elements) -> Result<usize, Error> {
        let (tensor, next) = (&elements.tensor, self.storages.len());
        let identity = Identity {
            address: tensor.const_data_ptr()?.addr(),
            dtype: elements.dtype.name,
            sizes: tensor.sizes().to_vec(),
            strides: tensor.strides()?.to_vec(),
            is_conj: tensor.is_conj()?,
            is_neg: tensor.is_neg()?,
        };
        // Empty tensors have no address to tell them apart.
        let key = if identity.address == 0 { next } else { *self.keys.entry(identity).or_insert(next) };
        if key == next {
            self.storages.push(elements);
        }
        Ok(key)
    }

    fn call(
        &mut self,
        function: Function,
        arguments: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.global(function.path());
        self.tuple(arguments)?;
        self.code.push(REDUCE);
        Ok(())
    }

    fn tuple(&mut self, items: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<(), Error> {
        self.code.push(MARK);
        items(self)?;
        self.code.push(TUPLE);
        Ok(())
    }

    fn ints(&mut self, values: &[i64]) -> Result<(), Error> {
        self.tuple(|pickle| {
            values.iter().for_each(|&value| pickle.int(value));
            Ok(())
        })
    }

    fn bool(&mut self, value: bool) {
        self.code.push(if value { NEWTRUE } else { NEWFALSE });
    }

    fn int(&mut self, value: i64) {
        match i32::try_from(value) {
            Ok(small) => self.instruction(BININT, &small.to_le_bytes()),
            Err(_) => {
                self.instruction(LONG1, &[8]);
                self.code.extend(value.to_le_bytes());
            }
        }
    }

    fn str(&mut self, text: &str) -> Result<(), Error> {
        let len = u32::try_from(text.len()).map_err(|_| Error::new("a str or bytes must take less than 4 GiB"))?;
        self.instruction(BINUNICODE, &len.to_le_bytes());
        self.code.extend(text.as_bytes());
        Ok(())
    }

    fn global(&mut self, (module, name): (&str, &str)) {
        self.instruction(GLOBAL, format!("{module}\n{name}\n").as_bytes());
    }

    fn instruction(&mut self, opcode: u8, operand: &[u8]) {
        self.code.push(opcode);
        self.code.extend(operand);
    }
}

fn is_hashable(key: &Value) -> bool {
    match key {
        Value::List(_) | Value::Dict(_) => false,
        Value::Tuple(items) => items.iter().all(is_hashable),
        _ => true,
    }
}

fn row_major_strides(sizes: &[i64]) -> Vec<i64> {
    let mut strides = vec![1i64; sizes.len()];
    for axis in (1..sizes.len()).rev() {
        strides[axis - 1] = strides[axis].saturating_mul(sizes[axis].max(1));
    }
    strides
}
