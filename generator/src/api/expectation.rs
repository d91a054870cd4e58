//! What the crate takes for granted about the headers. Its build asserts these, so that it is never stale.

use std::collections::BTreeMap;

use crate::model::{Layout, Value};
use crate::preset::Gate;

pub(crate) struct Expectation {
    /// The declaration, for people.
    pub subject: String,
    pub claim: Claim,
    pub gate: Gate,
    /// Its header cannot change under the crate, so it is checked by the generator, and for another processor.
    pub is_pinned: bool,
}

/// The sizes of the platform's own types in a class, such as `std::mutex`. Where one differs, so does the layout.
pub(crate) type Premises = BTreeMap<String, u64>;

/// Each text is C++.
pub(crate) enum Claim {
    /// `key` is what `verify` rejects it under, if the real compiler gives it another value than libclang did.
    Value {
        key: String,
        expression: String,
        value: Value,
    },
    SameType {
        found: String,
        expected: String,
    },
    /// `class` is for a method that has an object.
    Signature {
        name: String,
        class: Option<String>,
        function_type: String,
    },
    /// For what has no address: a constructor, and a friend.
    Compiles {
        expression: String,
        noexcept: bool,
    },
    Layout {
        class: String,
        layout: Layout,
        trivially_copyable: bool,
        premises: Premises,
    },
    Offset {
        class: String,
        field: String,
        offset: u64,
        premises: Premises,
    },
    /// A bit-field has no offset, but designators must be in order. Each field has its name and its type.
    Order {
        class: String,
        fields: Vec<(String, String)>,
    },
    /// Naming a base's member through its heir finds that very member.
    Inherited {
        heir: String,
        name: String,
        pointer_type: String,
    },
    Field {
        name: String,
        ty: String,
    },
}
