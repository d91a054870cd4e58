//! A pickle's objects, before any is built.

use super::globals::{Function, Global};

/// An index into a graph's nodes.
pub(super) type Id = usize;

pub(super) struct Graph {
    pub(super) nodes: Vec<Node>,
    pub(super) root: Id,
    /// In bytes.
    pub(super) pickle_len: usize,
}

pub(super) enum Node {
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    Str(String),
    Bytes(Vec<u8>),
    List(Vec<Id>),
    Tuple(Vec<Id>),
    Dict(Vec<[Id; 2]>),
    Global(Global),
    /// With the tuple of its arguments.
    Call(Function, Id),
    /// With the tuple that describes it: `("storage", class, key, device, length)`.
    Storage(Id),
}

impl Graph {
    /// The items of a tuple, and none for any other node.
    pub(super) fn tuple(&self, id: Id) -> &[Id] {
        if let Node::Tuple(items) = &self.nodes[id] { items } else { &[] }
    }
}
