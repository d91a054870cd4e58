//! Recognises protobuf's classes: its runtime, and the messages that `protoc` writes.

use super::{ClassId, Decl, Function, Model, Scalar, Scope};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Container {
    Numbers,
    Objects,
    Map,
}

/// How a call with a plain signature reaches what protobuf declares.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Adapter {
    /// The method of the same name takes the arguments as they are.
    Direct,
    /// The method gives up a string that is on the heap.
    Release,
    /// The method takes one over.
    Adopt,
    Print,
    Find,
    At,
    Insert,
}

impl Model {
    /// It is in the public part of the runtime, or `protoc` wrote it.
    pub fn is_protobuf(&self, decl: &Decl) -> bool {
        let in_runtime = match self.namespace(&decl.scope) {
            [google, protobuf, rest @ ..] if google == "google" && protobuf == "protobuf" => {
                rest.is_empty() || rest == ["io"]
            }
            _ => false,
        };
        in_runtime || decl.is_from_protoc()
    }

    /// The same, with the runtime's internals.
    pub fn is_any_of_protobuf(&self, decl: &Decl) -> bool {
        decl.is_from_protoc()
            || matches!(self.namespace(&decl.scope), [google, protobuf, ..] if google == "google" && protobuf == "protobuf")
    }

    pub fn is_runtime_class(&self, id: ClassId, name: &str) -> bool {
        let decl = &self[id].decl;
        decl.name == name && matches!(&decl.scope, Scope::Namespace(path) if path == &["google", "protobuf"])
    }

    pub fn is_message(&self, id: ClassId) -> bool {
        self.is_runtime_class(id, "MessageLite") || self[id].public_bases().any(|base| self.is_message(base))
    }

    pub fn container(&self, id: ClassId) -> Option<Container> {
        [("RepeatedField", Container::Numbers), ("RepeatedPtrField", Container::Objects), ("Map", Container::Map)]
            .into_iter()
            .find_map(|(name, container)| self.is_runtime_class(id, name).then_some(container))
    }

    /// For an accessor whose first parameter is an index: the method that says how many items there are.
    pub fn index_bound(&self, function: &Function) -> Option<&str> {
        let Scope::Class(id) = function.decl.scope else { return None };
        let is_indexed =
            |method: &Function| method.parameters.first().and_then(|first| first.ty.scalar()) == Some(Scalar::Int);
        if !is_indexed(function) || !self.is_protobuf(&function.decl) {
            return None;
        }
        let (name, methods) = (function.decl.name.as_str(), &self[id].methods);
        let set = name.strip_prefix("set_").filter(|_| function.parameters.len() > 1);
        let own = Some(name).filter(|_| function.method().is_some_and(|method| method.is_const));
        let field = own.or(set).or(name.strip_prefix("mutable_"))?;
        let sizes = [format!("{field}_size"), format!("{field}_count")];
        let size = sizes
            .iter()
            .find_map(|size| methods.iter().find(|method| method.decl.name == *size && method.parameters.is_empty()));
        size.map(|method| method.decl.name.as_str())
    }
}

impl Decl {
    pub fn is_from_protoc(&self) -> bool {
        self.header.ends_with(".pb.h")
    }
}
