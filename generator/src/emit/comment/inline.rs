//! Escapes text within one line of Markdown.

/// Drops what rustc or clippy refuses in a doc comment: tabs, controls, and marks that reorder or hide text.
pub(super) fn printable(line: &str) -> String {
    let is_hidden =
        |c| matches!(c, '\u{ad}' | '\u{200b}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}');
    let spaced = line.replace('\t', "    ").replace(char::is_whitespace, " ");
    spaced.chars().filter(|&c| !c.is_control() && !is_hidden(c)).collect()
}

pub(super) fn longest_backticks(code: &str) -> usize {
    printable(code).split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

/// Inline code that nothing in `code` can close.
pub(crate) fn code_span(code: &str) -> String {
    let ticks = "`".repeat(longest_backticks(code) + 1);
    match printable(code).trim() {
        "" => String::new(),
        code if code.contains('`') => format!("{ticks} {code} {ticks}"),
        code => format!("`{code}`"),
    }
}

/// Plain text on one line, which rustdoc shows as it is.
pub(crate) fn text(plain: &str) -> String {
    unmarked(escaped(printable(plain).trim()))
}

/// The same for a line of a comment, whose code spans and Doxygen references become code.
pub(super) fn prose(line: &str) -> String {
    let mut rest = line.trim();
    let mut out = String::new();
    while let Some((before, code, after)) = next_code(rest) {
        out += &escaped(before);
        // Two spans that touch would read as one with a longer fence.
        if out.ends_with('`') {
            out.push(' ');
        }
        out += &code_span(code);
        rest = after;
    }
    unmarked(out + &escaped(rest))
}

fn next_code(line: &str) -> Option<(&str, &str, &str)> {
    line.match_indices(['`', '@', '\\']).find_map(|(at, mark)| {
        let (before, from) = line.split_at(at);
        let (code, after) = if mark == "`" {
            let inside = from.trim_start_matches('`');
            inside.split_once(&from[..from.len() - inside.len()])?
        } else {
            let starts_word = !before.ends_with(char::is_alphanumeric);
            let (name, rest) = from[1..].split_once(' ').filter(|_| starts_word)?;
            let word = rest.split(' ').next().filter(|_| matches!(name, "ref" | "p" | "c" | "a"))?;
            let word = word.trim_end_matches(['.', ',', ';', ':']);
            rest.split_at(word.strip_suffix(')').filter(|word| !word.contains('(')).unwrap_or(word).len())
        };
        (!code.trim().is_empty()).then_some((before, code, after))
    })
}

fn escaped(plain: &str) -> String {
    let mut out = String::new();
    let mut rest = plain;
    while let Some(c) = rest.chars().next() {
        if let Some(url) = leading_url(rest) {
            out += &format!("<{url}>");
            rest = &rest[url.len()..];
            continue;
        }
        rest = &rest[c.len_utf8()..];
        let is_in_word = out.ends_with(char::is_alphanumeric) && rest.starts_with(char::is_alphanumeric);
        let is_entity = c == '&' && rest.contains(';');
        if "\\`*[]<>|~".contains(c) || is_entity || (c == '_' && !is_in_word) {
            out.push('\\');
        }
        out.push(c);
    }
    out
}

fn leading_url(text: &str) -> Option<&str> {
    text.strip_prefix("http://").or(text.strip_prefix("https://"))?;
    let url = text.split(|c: char| !c.is_ascii_graphic() || "<>\"'`()[]{}|\\".contains(c)).next()?;
    Some(url.trim_end_matches(['.', ',', ';', ':']))
}

/// Keeps a line's first characters from starting a heading or a list.
fn unmarked(mut line: String) -> String {
    let digits = line.len() - line.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let is_marker = match digits {
        0 => line.starts_with(['#', '-', '+', '=', ':']),
        _ => matches!(line[digits..].split(' ').next(), Some("." | ")")),
    };
    if is_marker {
        line.insert(digits, '\\');
    }
    line
}
