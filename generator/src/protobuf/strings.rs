//! Saves the `std::string` that would otherwise stand between Rust's bytes and a message. The C++ is in `strings.h`.

use super::classes::{is_from_protoc, is_runtime_class};
use crate::model::{Function, Model};

pub(super) const HEADER: &str = include_str!("strings.h");

/// Each has the class that the shim uses in the string's place.
pub(crate) enum StringShortcut {
    /// The last argument is a view of Rust's bytes, where this version of protobuf takes one.
    Argument(&'static str),
    /// The object itself is written to Rust's memory, and the function is not called.
    Result(&'static str),
}

pub(crate) fn string_shortcut(model: &Model, function: &Function) -> Option<StringShortcut> {
    let (name, class) = (&*function.decl.name, function.decl.scope.class()?);
    if name == "SerializeAsString" && is_runtime_class(model, class, "MessageLite") {
        return Some(StringShortcut::Result("tenon::protobuf::Serialised"));
    }
    let is_setter = ["set_", "add_"].iter().any(|prefix| name.starts_with(prefix)) && is_from_protoc(&function.decl);
    // Only the method that stands for a template takes its string by value.
    let takes_string = function.parameters.last()?.ty == super::signatures::string();
    (is_setter && takes_string).then_some(StringShortcut::Argument("tenon::protobuf::Setting"))
}
