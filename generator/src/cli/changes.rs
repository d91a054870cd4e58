//! Sums up how one run's report differs from the last one's.

use std::collections::BTreeMap;

use crate::api::report::Entry;
use crate::emit::package::REPORT;
use crate::preset::Preset;

const LISTED: usize = 10;

/// The report in the preset's crate, if there is one that can be read.
pub(super) fn last_report(preset: &Preset) -> Option<Vec<Entry>> {
    let text = std::fs::read_to_string(preset.output.join(REPORT)).ok()?;
    text.lines().map(Entry::parse).collect()
}

/// A declaration in one line, by its signature where that names it.
pub(super) fn title(entry: &Entry) -> String {
    match &entry.signature {
        signature if signature.contains(&entry.cpp) => signature.clone(),
        signature if signature.is_empty() => entry.cpp.clone(),
        signature => format!("{}: {signature}", entry.cpp),
    }
}

/// What one declaration became.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Outcome<'a> {
    cpp: &'a str,
    text: String,
}

/// By title.
fn outcomes(report: &[Entry]) -> BTreeMap<String, Outcome<'_>> {
    let mut outcomes = BTreeMap::<_, Outcome>::new();
    for entry in report {
        let text =
            entry.rust.clone().unwrap_or_else(|| format!("skipped ({})", entry.skipped.as_deref().unwrap_or_default()));
        let more = |known: &mut Outcome| known.text += &format!(", {text}");
        outcomes.entry(title(entry)).and_modify(more).or_insert(Outcome { cpp: &entry.cpp, text });
    }
    outcomes
}

/// `signatures` has a line for each Rust signature that differs.
pub(super) fn summary(earlier: &[Entry], now: &[Entry], signatures: Vec<String>) -> String {
    let (earlier, now) = (outcomes(earlier), outcomes(now));
    let mut gone = BTreeMap::<_, Vec<_>>::new();
    for (title, outcome) in earlier.iter().filter(|(title, _)| !now.contains_key(*title)) {
        gone.entry(outcome).or_default().push(title);
    }
    let (mut added, mut changed) = (Vec::new(), Vec::new());
    for (title, outcome) in &now {
        let line = format!("{title} => {}", outcome.text);
        match earlier.get(title) {
            Some(was) if was == outcome => {}
            Some(was) => changed.push(format!("{line}, was {}", was.text)),
            // With both its names as they were, it is the same declaration with another signature.
            None => match gone.get_mut(outcome).and_then(Vec::pop) {
                Some(was) => changed.push(format!("{line}, was {was}")),
                None => added.push(line),
            },
        }
    }
    let removed =
        gone.iter().flat_map(|(outcome, titles)| titles.iter().map(|title| format!("{title} => {}", outcome.text)));
    let groups = [("added", added), ("removed", removed.collect()), ("changed", changed)];
    let counts = groups.each_ref().map(|(verb, lines)| format!("{} {verb}", lines.len()));
    let mut text = format!("Since the last run: {}", counts.join(", "));
    groups.iter().for_each(|(verb, lines)| text += &listed(verb, lines));
    if !signatures.is_empty() {
        text += &format!("\nRust signatures: {} changed{}", signatures.len(), listed("changed", &signatures));
    }
    text
}

fn listed(verb: &str, lines: &[String]) -> String {
    let mut text: String = lines.iter().take(LISTED).map(|line| format!("\n  {verb}: {line}")).collect();
    if lines.len() > LISTED {
        text += &format!("\n  ... and {} more {verb}", lines.len() - LISTED);
    }
    text
}
