//! The rules that every preset has for protobuf, and the roles by which they know a message's members.

use super::classes::{Container, container, is_message, is_runtime_class};
use crate::model::{ClassId, Function, Model, Scope, Template, Type};

/// The `[[rule]]` tables that come before every preset's own.
pub(crate) const RULES: &str = include_str!("rules.toml");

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

/// What a declaration is to protobuf. A rule matches it as it would a name.
#[derive(Clone, Copy)]
enum Role {
    /// A class that derives from `MessageLite`.
    Message,
    /// Any function or template in a message.
    Member,
    /// `Message* New()`
    New,
    /// `Message* New(Arena*)`
    NewIn,
    /// `void Swap(Book*)`
    Swaps,
    /// `void UnsafeArenaSwap(Book*)`
    SwapsInArena,
    /// `void CopyFrom(const Message&)`
    CopiesAny,
    /// `void MergeFrom(const Message&)`
    MergesAny,
    /// `const Descriptor* descriptor()`
    Describes,
    /// `Author* unsafe_arena_release_author()`
    InArena,
    /// `Author* release_author()`
    Releases,
    /// `void set_allocated_author(Author*)`
    Adopts,
    /// `Author* mutable_author()`
    Lends,
    /// A container's member that Rust has no use for.
    Unused,
}

impl Role {
    fn name(self) -> &'static str {
        match self {
            Self::Message => "$message",
            Self::Member => "$member",
            Self::New => "$new",
            Self::NewIn => "$new_in",
            Self::Swaps => "$swaps",
            Self::SwapsInArena => "$swaps_in_arena",
            Self::CopiesAny => "$copies_any",
            Self::MergesAny => "$merges_any",
            Self::Describes => "$describes",
            Self::InArena => "$in_arena",
            Self::Releases => "$releases",
            Self::Adopts => "$adopts",
            Self::Lends => "$lends",
            Self::Unused => "$unused",
        }
    }
}

/// The names by which [`RULES`] know a class, besides its own.
pub(crate) fn class_roles(model: &Model, id: ClassId) -> Vec<&'static str> {
    names([is_message(model, id).then_some(Role::Message)])
}

/// The names by which [`RULES`] know a function, besides its own.
pub(crate) fn function_roles(model: &Model, function: &Function) -> Vec<&'static str> {
    names([member_role(model, &function.decl.scope), method_role(model, function)])
}

/// The names by which [`RULES`] know a template, besides its own.
pub(crate) fn template_roles(model: &Model, template: &Template) -> Vec<&'static str> {
    names([member_role(model, &template.decl.scope)])
}

fn names(roles: impl IntoIterator<Item = Option<Role>>) -> Vec<&'static str> {
    roles.into_iter().flatten().map(Role::name).collect()
}

fn member_role(model: &Model, scope: &Scope) -> Option<Role> {
    is_message(model, scope.class()?).then_some(Role::Member)
}

fn method_role(model: &Model, function: &Function) -> Option<Role> {
    let id = function.decl.scope.class()?;
    match container(model, id) {
        Some(container) => role_in_container(id, container, function),
        None if is_message(model, id) => role_in_message(model, function),
        None => None,
    }
}

fn role_in_container(id: ClassId, container: Container, function: &Function) -> Option<Role> {
    let name = function.decl.name.as_str();
    if name == "ReleaseLast" {
        let gives_object = function.result.pointee().and_then(Type::class).is_some();
        return Some(if gives_object { Role::Releases } else { Role::Unused });
    }
    let is_kept = match function.parameters.as_slice() {
        [] if name == "Add" => container == Container::Objects,
        [only] if function.is_constructor() => only.ty.decayed().class() == Some(id),
        [] if function.is_constructor() => true,
        _ => function.adapter.is_some() || CONTAINER_MEMBERS.contains(&name),
    };
    (!is_kept).then_some(Role::Unused)
}

/// A field may have any name, so a role also goes by the signature.
fn role_in_message(model: &Model, function: &Function) -> Option<Role> {
    let points_to_class = |ty: &Type| matches!(ty.bare(), Type::Pointer(to) if to.class().is_some());
    let is_any_message = |ty: &Type| ty.decayed().class().is_some_and(|id| is_runtime_class(model, id, "Message"));
    let gives = points_to_class(&function.result);
    let takes = matches!(function.parameters.as_slice(), [only] if points_to_class(&only.ty));
    let takes_any = matches!(function.parameters.as_slice(), [only] if is_any_message(&only.ty));
    let name = function.decl.name.as_str();
    Some(match name {
        "New" if gives && takes => Role::NewIn,
        "New" if gives => Role::New,
        "Swap" if takes => Role::Swaps,
        "UnsafeArenaSwap" if takes => Role::SwapsInArena,
        "CopyFrom" if takes_any => Role::CopiesAny,
        "MergeFrom" if takes_any => Role::MergesAny,
        "descriptor" | "GetDescriptor" | "GetReflection" if gives => Role::Describes,
        _ if name.starts_with("unsafe_arena_") && (gives || takes) => Role::InArena,
        _ if name.starts_with("release_") && gives => Role::Releases,
        _ if name.starts_with("set_allocated_") && takes => Role::Adopts,
        _ if name.ends_with("_descriptor") && gives => Role::Describes,
        _ if (name.starts_with("mutable_") || name.starts_with("add_")) && gives => Role::Lends,
        _ => return None,
    })
}
