//! The `code` key of a rule.

use serde::Deserialize;

/// An enum that says whether a C function failed.
#[derive(Deserialize, Clone, Debug)]
#[serde(deny_unknown_fields)]
pub(crate) struct Code {
    pub success: String,
    /// The C function that gives a code's text.
    pub describe: Option<String>,
}
