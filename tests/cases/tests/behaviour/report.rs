//! What `report.jsonl` says of each declaration.

use std::sync::LazyLock;

use serde::Deserialize;

#[derive(Debug, Deserialize)]
pub struct Entry {
    pub cpp: String,
    pub signature: String,
    pub kind: String,
    pub rust: Option<String>,
    pub skipped: Option<String>,
}

pub static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let report = include_str!(concat!(env!("OUT_DIR"), "/cases/report.jsonl"));
    report.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
});

/// The one entry with this C++ name, or with this signature where the name has several.
#[track_caller]
pub fn entry(declaration: &str) -> &'static Entry {
    let found: Vec<_> =
        ENTRIES.iter().filter(|entry| entry.cpp == declaration || entry.signature == declaration).collect();
    assert_eq!(found.len(), 1, "the report's entries for `{declaration}`: {found:#?}");
    found[0]
}

#[track_caller]
pub fn assert_skipped(declaration: &str, reason: &str) {
    let entry = entry(declaration);
    assert_eq!(entry.rust, None, "{entry:#?}");
    assert!(entry.skipped.as_ref().is_some_and(|given| given.contains(reason)), "no {reason:?} in {entry:#?}");
}

#[test]
fn every_declaration_is_either_bound_or_skipped_with_a_reason() {
    assert!(!ENTRIES.is_empty());
    for entry in ENTRIES.iter() {
        let has_reason = entry.skipped.as_ref().is_some_and(|reason| !reason.is_empty());
        assert_ne!(entry.rust.is_some(), has_reason, "{entry:#?}");
    }
}
