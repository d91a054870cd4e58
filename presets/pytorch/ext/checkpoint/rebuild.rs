//! Builds a value from a pickle's graph.
//!
//! A value is a tree, so an object that the pickle shares is built once for each use. A list of two references to a
//! list of two references, and so on, doubles at each level, and hence there is a budget.

use std::collections::HashMap;

use super::archive::Reader;
use super::globals::{Function, Global};
use super::graph::{Graph, Id, Node};
use super::storages::Storages;
use super::unpickle::malformed;
use super::{MAX_DEPTH, Value, view};
use crate::at::Tensor;
use crate::runtime::Error;

/// The bytes that the values of any pickle may take, apart from their storages.
const BASE_BUDGET: usize = 64 << 20;
/// What each byte of the pickle adds to that. One byte can stand for a whole `Value`.
const BUDGET_PER_BYTE: usize = 2 * size_of::<Value>();
/// The levels inside a parameter, which is one value: its tensor, that tensor's sizes, and each size.
const ARGUMENT_DEPTH: usize = 3;

struct Builder<'a> {
    graph: &'a Graph,
    storages: Storages,
    /// A tensor that is used twice stays one tensor.
    tensors: HashMap<Id, Tensor>,
    /// The nodes that are being built, from the root down.
    ancestors: Vec<Id>,
    budget: usize,
}

pub(super) fn value(graph: &Graph, archive: Reader) -> Result<Value, Error> {
    let budget = BASE_BUDGET + BUDGET_PER_BYTE * graph.pickle_len;
    let storages = Storages::new(archive);
    Builder { graph, storages, tensors: HashMap::new(), ancestors: Vec::new(), budget }.value(graph.root)
}

impl Builder<'_> {
    fn value(&mut self, id: Id) -> Result<Value, Error> {
        if self.ancestors.contains(&id) {
            return Err(Error::new("it holds a value that contains itself"));
        }
        if self.ancestors.len() > MAX_DEPTH + ARGUMENT_DEPTH {
            return Err(Error::new(format_args!("its values nest more than {MAX_DEPTH} deep")));
        }
        self.ancestors.push(id);
        let value = self.build(id);
        self.ancestors.pop();
        value
    }

    fn values(&mut self, ids: &[Id]) -> Result<Vec<Value>, Error> {
        self.spend(ids.len() * size_of::<Value>())?;
        let mut values = Vec::with_capacity(ids.len());
        for &id in ids {
            values.push(self.value(id)?);
        }
        Ok(values)
    }

    fn build(&mut self, id: Id) -> Result<Value, Error> {
        Ok(match &self.graph.nodes[id] {
            Node::None => Value::None,
            &Node::Bool(value) => Value::Bool(value),
            &Node::Int(value) => Value::Int(value),
            &Node::Float(value) => Value::Float(value),
            Node::Str(text) => self.spend(text.len()).map(|()| Value::Str(text.clone()))?,
            Node::Bytes(bytes) => self.spend(bytes.len()).map(|()| Value::Bytes(bytes.clone()))?,
            Node::List(items) => Value::List(self.values(items)?),
            Node::Tuple(items) => Value::Tuple(self.values(items)?),
            Node::Dict(pairs) => {
                self.spend(pairs.len() * size_of::<(Value, Value)>())?;
                let mut entries = Vec::with_capacity(pairs.len());
                for &[key, value] in pairs {
                    entries.push((self.value(key)?, self.value(value)?));
                }
                Value::Dict(entries)
            }
            &Node::Global(Global::Dtype(dtype)) => Value::Dtype(dtype),
            &Node::Call(Function::TensorV2 | Function::TensorV3, arguments) => self.tensor(id, arguments)?.into(),
            &Node::Call(function, arguments) => call(function, self.values(self.graph.tuple(arguments))?)?,
            Node::Global(_) => return Err(Error::new("it holds a class or a function as a value")),
            Node::Storage(_) => return Err(Error::new("it holds a bare storage: save a tensor in its place")),
        })
    }

    fn tensor(&mut self, id: Id, arguments: Id) -> Result<Tensor, Error> {
        if let Some(tensor) = self.tensors.get(&id) {
            return Ok(tensor.clone());
        }
        let [storage, rest @ ..] = self.graph.tuple(arguments) else {
            return Err(malformed("a tensor has no storage"));
        };
        let storage = self.storages.get(self.graph, *storage)?;
        let tensor = view::tensor(&storage, &self.values(rest)?)?;
        self.tensors.insert(id, tensor.clone());
        Ok(tensor)
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Error> {
        let exceeded = || Error::new("it repeats shared values so often that they would take too much memory");
        self.budget = self.budget.checked_sub(bytes).ok_or_else(exceeded)?;
        Ok(())
    }
}

fn call(function: Function, mut arguments: Vec<Value>) -> Result<Value, Error> {
    Ok(match (function, &arguments[..]) {
        (Function::Counter, [Value::Dict(_)]) | (Function::Bytes, [Value::Bytes(_)]) => arguments.swap_remove(0),
        (Function::Bytes, []) => Value::Bytes(Vec::new()),
        (Function::Encode, [Value::Str(text), Value::Str(encoding)]) if encoding == "latin1" => {
            let bytes = text.chars().map(u8::try_from).collect::<Result<_, _>>();
            Value::Bytes(bytes.map_err(|_| malformed("its bytes are not Latin-1"))?)
        }
        (Function::Size, [sizes]) => Value::Size(view::integers(sizes)?),
        (Function::Device, [Value::Str(name)]) => Value::Device(name.clone()),
        (Function::Device, [Value::Str(kind), Value::Int(index)]) => Value::Device(format!("{kind}:{index}")),
        (Function::Parameter, [Value::Tensor(data), Value::Bool(requires_grad), _hooks, ..]) => {
            Value::Tensor(data.detach()?.set_requires_grad(*requires_grad)?)
        }
        _ => {
            let (module, name) = function.path();
            return Err(malformed(format_args!("`{module}.{name}` has the wrong arguments")));
        }
    })
}
