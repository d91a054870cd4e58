//! Takes the `//`, `/*` and `*` off a comment's lines.

use super::inline::printable;

/// The text of one comment or of several in a row, with its indentation.
pub(super) fn strip(comment: &str) -> Vec<String> {
    let mut in_block = false;
    let mut lines = Vec::new();
    for line in comment.replace("\r\n", "\n").split(['\n', '\r']).map(printable) {
        let (line, start) = (line.trim_end(), line.trim());
        if let Some(rest) = start.strip_prefix("//").filter(|_| !in_block) {
            lines.push(after_opener(rest, '/').to_owned());
            continue;
        }
        let opened = start.strip_prefix("/*").filter(|_| !in_block);
        let inside = opened.unwrap_or(line);
        let closed = inside.strip_suffix("*/").map(|text| text.trim_end_matches('*'));
        in_block = (in_block || opened.is_some()) && closed.is_none();
        let inside = closed.unwrap_or(inside);
        let text = match inside.trim_start().strip_prefix('*') {
            _ if opened.is_some() => after_opener(inside, '*'),
            Some(rest) => rest.strip_prefix(['!', '*']).unwrap_or(rest),
            None => inside,
        };
        lines.push(text.trim_end().to_owned());
    }
    lines
}

/// Skips what makes a comment Doxygen's: a repeated mark or `!`, and then `<`.
fn after_opener(rest: &str, mark: char) -> &str {
    let text = rest.strip_prefix('!').unwrap_or_else(|| rest.trim_start_matches(mark));
    text.strip_prefix('<').filter(|_| text.len() < rest.len()).unwrap_or(text)
}
