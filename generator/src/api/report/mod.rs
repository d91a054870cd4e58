//! `report.jsonl`: one line for every public declaration in scope, with what it became, or why it became nothing.

mod format_1;

use serde::{Deserialize, Serialize};

use super::skip::{Bound, SkipCode, SkipReason};
use super::{Callable, Grounds, Hazard, Note};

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
    /// For a callable that is bound.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub safety: Option<Safety>,
    /// A sentence for each reason for that, and for each check that the call makes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub grounds: Vec<String>,
    /// The Cargo features that it needs, if it is bound.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub features: Vec<String>,
    format: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize, PartialEq, Eq, PartialOrd, Ord, Debug)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Safety {
    /// By what Tenon has read.
    Safe,
    /// It is safe by a `trust` or a `safe` rule.
    Trusted,
    /// It is `unsafe` only for want of a `trust` rule.
    Unknown,
    Unsafe,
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
        Self {
            cpp,
            signature,
            kind,
            rust: outcome.ok(),
            skipped,
            code,
            needs,
            safety: None,
            grounds: Vec::new(),
            features: Vec::new(),
            format: FORMAT,
        }
    }

    /// With the safety of the function that it became.
    pub fn of(self, callable: &Callable) -> Self {
        let reason = |hazard: &Hazard| match hazard {
            Hazard::Unknown(unread) => format!("{unread}."),
            _ => hazard.to_string(),
        };
        let (safety, mut grounds) = match (&callable.hazards[..], &callable.grounds) {
            ([], Grounds::Declarations | Grounds::Body) => (Safety::Safe, Vec::new()),
            ([], Grounds::Trust(unread)) => (Safety::Trusted, vec![format!("{unread}.")]),
            ([], Grounds::Rule(reason)) => (Safety::Trusted, vec![reason.clone()]),
            ([only @ Hazard::Unknown(_)], _) => (Safety::Unknown, vec![reason(only)]),
            (hazards, _) => (Safety::Unsafe, hazards.iter().map(reason).collect()),
        };
        let is_remedy =
            |note: &&Note| matches!(note, Note::Checks(_) | Note::Locks | Note::Replaced(_) | Note::RunsAlone);
        grounds.extend(callable.docs.notes.iter().filter(is_remedy).map(ToString::to_string));
        Self { safety: Some(safety), grounds, ..self }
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
