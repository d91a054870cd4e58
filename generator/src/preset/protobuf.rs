//! The rules that every preset has for protobuf, and the roles by which they know a message's members.

use serde::Deserialize;

use super::rules::Rule;
use crate::model::{ClassId, Container, Function, Model, Scope, Type};

/// What Rust needs of a repeated field or a map. The rest is for C++'s iterators, or trusts its caller.
const CONTAINER_MEMBERS: [&str; 24] = [
    "empty",
    "size",
    "Get",
    "at",
    "Mutable",
    "Set",
    "Add",
    "operator[]",
    "operator=",
    "RemoveLast",
    "ReleaseLast",
    "DeleteSubrange",
    "Truncate",
    "Resize",
    "Reserve",
    "Capacity",
    "Clear",
    "clear",
    "CopyFrom",
    "MergeFrom",
    "Swap",
    "swap",
    "SwapElements",
    "SpaceUsedExcludingSelfLong",
];

pub(super) fn rules() -> Vec<Rule> {
    #[derive(Deserialize)]
    struct File {
        rule: Vec<Rule>,
    }
    toml::from_str::<File>(include_str!("protobuf.toml")).expect("every run reads these rules").rule
}

pub(super) fn class_role(model: &Model, id: ClassId) -> Option<&'static str> {
    model.is_message(id).then_some("$message")
}

pub(super) fn member_role(model: &Model, scope: &Scope) -> Option<&'static str> {
    matches!(scope, Scope::Class(id) if model.is_message(*id)).then_some("$member")
}

/// A field may have any name, so a role also goes by the signature.
pub(super) fn function_role(model: &Model, function: &Function) -> Option<&'static str> {
    let Scope::Class(id) = function.decl.scope else { return None };
    let (name, parameters) = (function.decl.name.as_str(), function.parameters.as_slice());
    if let Some(container) = model.container(id) {
        let is_kept = match parameters {
            [] if name == "Add" => container == Container::Objects,
            [only] if function.is_constructor() => only.ty.decayed().class() == Some(id),
            [] if function.is_constructor() => true,
            _ => function.adapter.is_some() || CONTAINER_MEMBERS.contains(&name),
        };
        let releases = name == "ReleaseLast" && function.result.pointee().and_then(Type::class).is_some();
        return match () {
            () if releases => Some("$releases"),
            () => (!is_kept || name == "ReleaseLast").then_some("$unused"),
        };
    }
    let to_class = |ty: &Type| matches!(ty.bare(), Type::Pointer(to) if to.class().is_some());
    let (gives, takes) = (to_class(&function.result), matches!(parameters, [only] if to_class(&only.ty)));
    let takes_any = matches!(parameters, [only] if only.ty.decayed().class().is_some_and(|id| model.is_runtime_class(id, "Message")));
    model.is_message(id).then_some(())?;
    Some(match name {
        "New" if gives && takes => "$new_in",
        "New" if gives => "$new",
        "Swap" if takes => "$swaps",
        "UnsafeArenaSwap" if takes => "$swaps_in_arena",
        "CopyFrom" if takes_any => "$copies_any",
        "MergeFrom" if takes_any => "$merges_any",
        "descriptor" | "GetDescriptor" | "GetReflection" if gives => "$describes",
        _ if name.starts_with("unsafe_arena_") && (gives || takes) => "$in_arena",
        _ if name.starts_with("release_") && gives => "$releases",
        _ if name.starts_with("set_allocated_") && takes => "$adopts",
        _ if name.ends_with("_descriptor") && gives => "$describes",
        _ if (name.starts_with("mutable_") || name.starts_with("add_")) && gives => "$lends",
        _ => return None,
    })
}
