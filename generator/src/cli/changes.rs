//! Sums up how one run's report differs from the last one's.

use std::collections::BTreeMap;

use crate::bind::report::Entry;
use crate::emit::package::REPORT;
use crate::preset::Preset;

const LISTED: usize = 10;

/// The report in the preset's crate, if there is one that can be read.
pub(super) fn last_report(preset: &Preset) -> Option<Vec<Entry>> {
    let text = std::fs::read_to_string(preset.output.join(REPORT)).ok()?;
    text.lines().map(|line| serde_json::from_str(line).ok()).collect()
}

/// A declaration in one line, by its signature where that names it.
pub(super) fn title(entry: &Entry) -> String {
    match &entry.signature {
        signature if signature.contains(&entry.cpp) => signature.clone(),
        signature if signature.is_empty() => entry.cpp.clone(),
        signature => format!("{}: {signature}", entry.cpp),
    }
}

/// What each declaration became.
fn outcomes(report: &[Entry]) -> BTreeMap<String, String> {
    let mut outcomes = BTreeMap::<_, Vec<_>>::new();
    for entry in report {
        let outcome =
            entry.rust.clone().unwrap_or_else(|| format!("skipped ({})", entry.skipped.as_deref().unwrap_or_default()));
        outcomes.entry(title(entry)).or_default().push(outcome);
    }
    outcomes.into_iter().map(|(title, outcomes)| (title, outcomes.join(", "))).collect()
}

pub(super) fn summary(earlier: &[Entry], now: &[Entry]) -> String {
    let (earlier, now) = (outcomes(earlier), outcomes(now));
    let only_in = |one: &BTreeMap<String, String>, other: &BTreeMap<String, String>| -> Vec<String> {
        one.iter()
            .filter(|(title, _)| !other.contains_key(*title))
            .map(|(title, outcome)| format!("{title} => {outcome}"))
            .collect()
    };
    let changed = now.iter().filter_map(|(title, outcome)| {
        earlier.get(title).filter(|was| *was != outcome).map(|was| format!("{title} => {outcome}, was {was}"))
    });
    let groups =
        [("added", only_in(&now, &earlier)), ("removed", only_in(&earlier, &now)), ("changed", changed.collect())];
    let counts = groups.each_ref().map(|(verb, lines)| format!("{} {verb}", lines.len()));
    let mut text = format!("Since the last run: {}", counts.join(", "));
    for (verb, lines) in &groups {
        text.extend(lines.iter().take(LISTED).map(|line| format!("\n  {verb}: {line}")));
        if lines.len() > LISTED {
            text += &format!("\n  ... and {} more {verb}", lines.len() - LISTED);
        }
    }
    text
}
