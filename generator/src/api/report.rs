//! `report.jsonl`: one line for every public declaration in scope, with what it became, or why it became nothing.

use serde::{Deserialize, Serialize};

use super::skip::Bound;

const FORMAT: u32 = 1;

#[derive(Clone, Serialize, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry {
    pub cpp: String,
    pub signature: String,
    pub kind: Kind,
    pub rust: Option<String>,
    pub skipped: Option<String>,
    format: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize, PartialEq, Eq, PartialOrd, Ord, Debug)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Function,
    Method,
    Constructor,
    Class,
    Enum,
    Constant,
    Field,
    Alias,
    Macro,
    Template,
}

impl Kind {
    pub fn is_callable(self) -> bool {
        matches!(self, Self::Function | Self::Method | Self::Constructor)
    }
}

impl Entry {
    /// `outcome` has the Rust path.
    pub fn new(cpp: String, signature: String, kind: Kind, outcome: Bound<String>) -> Self {
        let skipped = outcome.as_ref().err().map(ToString::to_string);
        Self { cpp, signature, kind, rust: outcome.ok(), skipped, format: FORMAT }
    }
}

/// `a::B` from `a::B<int>`.
pub(crate) fn template_name(name: &str) -> Option<&str> {
    name.strip_suffix('>')?;
    let mut depth = 0;
    let open = name.rfind(|c| {
        depth += i32::from(c == '>') - i32::from(c == '<');
        depth == 0
    });
    open.map(|open| &name[..open])
}
