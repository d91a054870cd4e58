//! A preset's `[audit]` table.

use serde::Deserialize;

use super::pattern::{self, Pattern, Subject};

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Audit {
    /// Texts that mean something to the library.
    pub words: Vec<String>,
    /// A Rust expression that runs once, before the processes that make calls are forked.
    pub prepare: Option<String>,
    pub sample: Vec<Sample>,
    pub(super) exclude: Vec<Exclusion>,
}

/// Rust expressions that make a class's objects, and others that read all of one.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sample {
    #[serde(rename = "type")]
    pub ty: String,
    #[serde(default)]
    pub values: Vec<String>,
    /// Each is given `value`, a reference.
    #[serde(default)]
    pub reads: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Exclusion {
    #[serde(rename = "match", deserialize_with = "pattern::list")]
    patterns: Vec<Pattern>,
    pub why: String,
}

impl Audit {
    fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        self.exclude.iter().flat_map(|exclusion| &exclusion.patterns)
    }

    pub fn excludes(&self, cpp: &str, overload: Option<&str>) -> bool {
        let subject = Subject::new(&[cpp], overload);
        // Every pattern is tried, so that each one learns whether it matched.
        self.patterns().filter(|pattern| pattern.matches(&subject)).count() > 0
    }

    /// A sentence for each pattern that has excluded nothing so far.
    pub fn idle(&self) -> Vec<String> {
        let idle = self.patterns().filter(|pattern| !pattern.has_matched());
        idle.map(|pattern| format!("the `audit.exclude` for `{}` matches no safe function", pattern.text)).collect()
    }
}
