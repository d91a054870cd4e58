//! Recognises protobuf's classes: its runtime, and the messages that `protoc` writes.

use std::path::Path;

use crate::model::{ClassId, Decl, Model, Scope};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Container {
    Numbers,
    Objects,
    Map,
}

/// Whether a type is in scope wherever the API mentions it. Messages and the runtime are of no use without their members.
pub(crate) fn is_wanted_if_mentioned(model: &Model, decl: &Decl) -> bool {
    is_public(model, decl)
}

/// Whether a class's const methods leave alone all that it has lent, though it has `mutable` fields.
pub(crate) fn frees_nothing_it_lent(model: &Model, id: ClassId) -> bool {
    is_described(model, &model[id].decl)
}

/// Whether the built-in rules say what a declaration does, so that its body need not be read.
pub(crate) fn is_described(model: &Model, decl: &Decl) -> bool {
    is_from_protoc(decl) || path_in_runtime(model, decl).is_some()
}

/// The same for all that a source file defines.
pub(crate) fn is_described_source(path: &Path) -> bool {
    path.to_string_lossy().ends_with(".pb.cc")
}

/// Whether a class is a repeated field or a map, of which Rust gets only some methods, and no other members.
pub(crate) fn is_container(model: &Model, id: ClassId) -> bool {
    container(model, id).is_some()
}

/// It is in the public part of the runtime, or `protoc` wrote it.
pub(super) fn is_public(model: &Model, decl: &Decl) -> bool {
    is_from_protoc(decl) || path_in_runtime(model, decl).is_some_and(|path| path.is_empty() || path == ["io"])
}

pub(super) fn is_from_protoc(decl: &Decl) -> bool {
    decl.header.ends_with(".pb.h")
}

/// The namespaces between `google::protobuf` and a declaration inside it.
fn path_in_runtime<'m>(model: &'m Model, decl: &'m Decl) -> Option<&'m [String]> {
    match model.namespace(&decl.scope) {
        [google, protobuf, rest @ ..] if google == "google" && protobuf == "protobuf" => Some(rest),
        _ => None,
    }
}

pub(super) fn is_runtime_class(model: &Model, id: ClassId, name: &str) -> bool {
    let decl = &model[id].decl;
    decl.name == name && matches!(&decl.scope, Scope::Namespace(path) if path == &["google", "protobuf"])
}

pub(super) fn is_message(model: &Model, id: ClassId) -> bool {
    is_runtime_class(model, id, "MessageLite") || model[id].public_bases().any(|base| is_message(model, base))
}

pub(super) fn container(model: &Model, id: ClassId) -> Option<Container> {
    [("RepeatedField", Container::Numbers), ("RepeatedPtrField", Container::Objects), ("Map", Container::Map)]
        .into_iter()
        .find_map(|(name, container)| is_runtime_class(model, id, name).then_some(container))
}
