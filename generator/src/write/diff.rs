//! A unified diff that is short enough to read.

use std::time::Duration;

use similar::TextDiff;

const SHOWN_LINES: usize = 60;
const SHOWN_COLUMNS: usize = 400;

/// After this long the search settles for a diff that is right but not the shortest.
const PATIENCE: Duration = Duration::from_millis(500);

pub(super) fn diff(name: &str, generated: &[u8], on_disk: &[u8]) -> String {
    let (generated, on_disk) = (String::from_utf8_lossy(generated), String::from_utf8_lossy(on_disk));
    let mut text = format!("--- {name} (generated)\n+++ {name} (on disk)\n");
    if generated == on_disk {
        return text + "they differ only in bytes that are not UTF-8\n";
    }
    if generated.replace("\r\n", "\n") == on_disk.replace("\r\n", "\n") {
        return text + "they differ only in line endings\n";
    }
    let changes = TextDiff::configure().timeout(PATIENCE).diff_lines(&*generated, &*on_disk);
    let hunks = changes.unified_diff().to_string();
    let mut lines = hunks.lines();
    for line in lines.by_ref().take(SHOWN_LINES) {
        match line.char_indices().nth(SHOWN_COLUMNS) {
            Some((cut, _)) => text += &format!("{}...\n", &line[..cut]),
            None => text += &format!("{line}\n"),
        }
    }
    if let hidden @ 1.. = lines.count() {
        text += &format!("... and {hidden} more lines\n");
    }
    text
}
