//! Finds the files that a header asks after, which a compiler leaves out of its list when they are missing.

/// A name whose file would change what the header means, by coming or going.
#[derive(PartialEq, Debug)]
pub(super) enum Probe<'a> {
    /// `#include "name"` looks beside the header before it looks anywhere else.
    Beside(&'a str),
    /// `__has_include`.
    Anywhere(&'a str),
}

/// It errs towards too many: `__has_include` is often behind a macro, so any file name in a condition counts.
pub(super) fn of(header: &str) -> Vec<Probe<'_>> {
    let (mut probes, mut is_continued) = (Vec::new(), false);
    for line in header.lines().map(|line| line.trim_start_matches('\u{feff}').trim()) {
        let directive = if is_continued { Some(line) } else { line.strip_prefix('#').map(str::trim_start) };
        let Some(directive) = directive else { continue };
        is_continued = line.ends_with('\\');
        if directive.starts_with("include") {
            probes.extend(names(directive, '"', '"').take(1).map(Probe::Beside));
        } else if !["pragma", "error", "warning"].iter().any(|word| directive.starts_with(word)) {
            let quoted = names(directive, '"', '"').filter(|name| name.contains(".h") || directive.contains("include"));
            probes.extend(quoted.flat_map(|name| [Probe::Beside(name), Probe::Anywhere(name)]));
            probes.extend(names(directive, '<', '>').map(Probe::Anywhere));
        }
    }
    probes
}

/// What could be file names between these marks. The `<int>` of `vector<int>` follows a word, so it is none.
fn names(text: &str, open: char, close: char) -> impl Iterator<Item = &str> {
    let is_name = |name: &&str| {
        name.contains(char::is_alphanumeric) && name.chars().all(|c| c.is_alphanumeric() || "_-+./".contains(c))
    };
    let follows_no_word = move |&(at, _): &(usize, &str)| open == '"' || text[..at].ends_with([' ', '\t', '(']);
    let starts = text.match_indices(open).filter(follows_no_word);
    starts.filter_map(move |(at, _)| Some(text[at + 1..].split_once(close)?.0)).filter(is_name)
}
