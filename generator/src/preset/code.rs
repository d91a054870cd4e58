//! The `code` key of a rule.

use serde::Deserialize;
use wildmatch::WildMatch;

/// An enum that says whether a C function failed.
#[derive(Deserialize, Clone, Debug)]
#[serde(deny_unknown_fields)]
pub(crate) struct Code {
    pub success: String,
    /// The C function that gives a code's text.
    pub describe: Option<String>,
    pub pending: Option<Pending>,
}

/// A code which says that work has not ended yet. From some functions that is an answer, and no failure.
#[derive(Deserialize, Clone, Debug)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pending {
    pub code: String,
    /// Those functions' names, which may have wildcards.
    from: Vec<String>,
}

impl Pending {
    pub fn is_answer_of(&self, function: &str) -> bool {
        self.from.iter().any(|pattern| WildMatch::new(pattern).matches(function))
    }
}
