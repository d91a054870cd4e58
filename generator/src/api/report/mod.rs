//! `report.jsonl`: one line for every public declaration in scope, with what it became, or why it became nothing.

mod format_1;

use serde::{Deserialize, Serialize};

use super::skip::{Bound, SkipCode, SkipReason};

const FORMAT: u32 = 2;

#[derive(Clone, Serialize, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry {
    pub cpp: String,
    pub signature: String,
    pub kind: Kind,
    pub rust: Option<String>,
    pub skipped: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<SkipCode>,
    /// The C++ name that `code` is about, if that is not `cpp`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub needs: Option<String>,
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
        let reason = outcome.as_ref().err();
        let (skipped, code) = (reason.map(ToString::to_string), reason.map(SkipReason::code));
        let needs = reason.and_then(SkipReason::culprit).map(str::to_owned);
        Self { cpp, signature, kind, rust: outcome.ok(), skipped, code, needs, format: FORMAT }
    }

    /// From a line of any format so far.
    pub fn parse(line: &str) -> Option<Self> {
        let entry: Self = serde_json::from_str(line).ok()?;
        match entry.format {
            1 => Some(format_1::migrated(entry)),
            FORMAT => Some(entry),
            _ => None,
        }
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
