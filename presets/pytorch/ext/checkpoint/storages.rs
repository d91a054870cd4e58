//! An archive's storages. Each is read once, so that tensors share what they shared in Python.

use std::collections::HashMap;

use super::archive::Reader;
use super::dtypes::Dtype;
use super::elements::byte_tensor;
use super::globals::Global;
use super::graph::{Graph, Id, Node};
use super::unpickle::malformed;
use crate::at::Tensor;
use crate::runtime::Error;

/// Python's keys are small numbers. Long ones would let a short pickle take long to look up.
const MAX_KEY_LEN: usize = 255;

pub(super) struct Storages {
    archive: Reader,
    read: HashMap<String, Tensor>,
}

pub(super) struct Storage {
    /// The whole of it, as a tensor of one dimension.
    pub(super) bytes: Tensor,
    pub(super) dtype: &'static Dtype,
}

impl Storages {
    pub(super) fn new(archive: Reader) -> Self {
        Self { archive, read: HashMap::new() }
    }

    pub(super) fn get(&mut self, graph: &Graph, id: Id) -> Result<Storage, Error> {
        let (key, dtype, len) = describe(graph, id).ok_or_else(|| malformed("a tensor has no valid storage"))?;
        if !self.read.contains_key(key) {
            self.read.insert(key.into(), byte_tensor(&self.archive.record(&format!("data/{key}"))?)?);
        }
        let bytes = self.read[key].clone();
        if len.checked_mul(dtype.size as i64) != Some(bytes.numel()) {
            let (name, found) = (dtype.name, bytes.numel());
            return Err(Error::new(format_args!("`data/{key}` should hold {len} of {name}, but has {found} bytes")));
        }
        Ok(Storage { bytes, dtype })
    }
}

/// The key, the dtype and the number of elements.
fn describe(graph: &Graph, id: Id) -> Option<(&str, &'static Dtype, i64)> {
    let Node::Storage(description) = graph.nodes[id] else { return None };
    let fields: [Id; 5] = graph.tuple(description).try_into().ok()?;
    match fields.map(|field| &graph.nodes[field]) {
        [Node::Str(tag), &Node::Global(Global::Storage(dtype)), Node::Str(key), _device, &Node::Int(len)] => {
            (tag == "storage" && key.len() <= MAX_KEY_LEN).then_some((key, Dtype::of(dtype).ok()?, len))
        }
        _ => None,
    }
}
