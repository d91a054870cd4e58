//! Shows the rules that Tenon suggests, as text to paste into a preset.

use std::fs;

use crate::api::Suggestion;
use crate::preset::Preset;

/// How many `generate` prints, and how many `init` writes.
const PRINTED: usize = 5;
pub(super) const WRITTEN: usize = 20;

const CAUTION: &str = "Tenon guesses these rules from names and types, and cannot check them.";

/// The best of those that the preset does not have in its comments.
pub(super) fn summary(preset: &Preset, suggestions: &[Suggestion]) -> Option<String> {
    let text = fs::read_to_string(&preset.path).unwrap_or_default();
    let (known, new): (Vec<_>, Vec<_>) = suggestions.iter().partition(|suggestion| suggestion.is_in(&text));
    let mut lines = Vec::new();
    if !known.is_empty() {
        lines.push(format!("Suggested rules that wait in the preset's comments: {}", known.len()));
    }
    if !new.is_empty() {
        let shown = &new[..new.len().min(PRINTED)];
        lines.push(format!("Suggested rules: {} of {}. {CAUTION}", shown.len(), new.len()));
        lines.push(
            "Paste those that are true into the preset, and the others as comments, to see the next ones.".into(),
        );
        lines.extend(shown.iter().map(|suggestion| format!("\n{}", suggestion.to_string().trim_end())));
    }
    (!lines.is_empty()).then(|| lines.join("\n"))
}

/// For the end of a new preset.
pub(super) fn as_comments(suggestions: &[Suggestion]) -> String {
    let comment =
        |suggestion: &Suggestion| String::from_iter(suggestion.to_string().lines().map(|line| format!("# {line}\n")));
    let blocks = Vec::from_iter(suggestions.iter().map(comment));
    match blocks.is_empty() {
        true => String::new(),
        false => format!("\n# {CAUTION}\n# Uncomment those that are true.\n\n{}", blocks.join("\n")),
    }
}
