//! How Rust holds a class. `types.json` stores this, so a change here is a change of its format.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Shape {
    pub holding: Holding,
    /// Rust can destroy one.
    pub ownable: bool,
    pub copyable: bool,
    /// Some function makes or lends one that borrows, so Rust must never copy one without its lifetime.
    pub view: bool,
    /// Its owner also keeps other objects alive for it, so it must not be moved out of that owner.
    pub keeps: bool,
    pub sharing: Sharing,
    /// The API passes it in a `shared_ptr`.
    pub in_shared_ptr: bool,
    /// Its objects point into a context, and never into each other.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub tied: bool,
    /// A const reference to it is `impl Convert`. Only an inherited class's shape says so.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub converts: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Holding {
    #[default]
    Opaque,
    /// Inline, and `Copy`.
    Trivial,
    /// Inline, with a destructor.
    Relocatable,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Sharing {
    #[default]
    None,
    /// Its copies reach one object.
    Handle,
    /// Changed through `&`, because the API shares it.
    Inferred,
    /// Changed through `&`, by the preset, which also says what frees the objects that it lends.
    Declared,
}

impl Shape {
    pub fn is_inline(self) -> bool {
        self.holding != Holding::Opaque
    }

    pub fn is_shared(self) -> bool {
        matches!(self.sharing, Sharing::Inferred | Sharing::Declared)
    }
}
