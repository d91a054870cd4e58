//! Turns a header's comments into rustdoc in which nothing is a doctest, an item link or HTML.

mod inline;
mod markers;
#[cfg(test)]
mod tests;

pub(crate) use inline::{code_span, text};

/// Doxygen commands that open a paragraph, each with what stands for it.
const PARAGRAPHS: [(&[&str], &str); 11] = [
    (&["brief", "short", "details", "par", "remark", "remarks"], ""),
    (&["return", "returns", "result", "retval"], "Returns: "),
    (&["throw", "throws", "exception"], "Throws: "),
    (&["note"], "Note: "),
    (&["warning", "attention"], "Warning: "),
    (&["see", "sa"], "See also: "),
    (&["pre"], "Requires: "),
    (&["post"], "Ensures: "),
    (&["since"], "Since: "),
    (&["deprecated"], "Deprecated: "),
    (&["todo"], "To do: "),
];

/// Doxygen commands that only arrange its own pages.
const LAYOUT: [&str; 6] = ["{", "}", "ingroup", "addtogroup", "defgroup", "file"];

/// The lines of rustdoc for a comment as the header spells it.
pub(crate) fn markdown(raw_comment: &str) -> Vec<String> {
    let source = markers::strip(raw_comment);
    let mut lines = source.iter().map(String::as_str).peekable();
    let mut page = Page::default();
    let mut margin = None;
    while let Some(line) = lines.next() {
        let words = line.trim();
        if let Some(fence) = Fence::opened_by(words) {
            page.code(fence.read(&mut lines));
        } else if words.chars().all(|c| "-=*/#_+".contains(c)) {
            page.end_paragraph();
        } else if let Some(depth) =
            margin.map(|margin| margin + 4).filter(|&depth| page.is_between() && indent(line) >= depth)
        {
            let rest = std::iter::from_fn(|| lines.next_if(|line| line.is_empty() || indent(line) >= depth));
            page.code([line].into_iter().chain(rest).collect());
        } else {
            margin = Some(indent(line));
            page.prose(words);
        }
    }
    page.end_paragraph();
    page.lines.pop();
    page.lines
}

/// A fenced block that nothing in `code` can close.
pub(crate) fn code_block(language: &str, code: &str) -> Vec<String> {
    let fence = "`".repeat(inline::longest_backticks(code).max(2) + 1);
    let lines = code.lines().map(|line| inline::printable(line).trim_end().to_owned());
    [format!("{fence}{language}")].into_iter().chain(lines).chain([fence.clone()]).collect()
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

/// The name of the Doxygen command that `words` starts with, and what follows it.
fn command(words: &str) -> Option<(&str, &str)> {
    let rest = words.strip_prefix(['@', '\\'])?;
    let length = rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len());
    Some(rest.split_at(if rest.starts_with(['{', '}']) { 1 } else { length }))
}

/// The start of a block of code.
struct Fence<'a> {
    closer: &'a str,
    /// Code on the opening line.
    first: &'a str,
}

impl<'a> Fence<'a> {
    fn opened_by(words: &'a str) -> Option<Self> {
        let (closer, first) = match command(words) {
            Some(("code", rest)) if rest.starts_with("{.") => ("endcode", rest.split_once('}')?.1),
            Some(("code", rest)) => ("endcode", rest),
            Some(("verbatim", rest)) => ("endverbatim", rest),
            _ if words.starts_with("~~~") => ("~~~", ""),
            _ if words.starts_with("```") && !words.trim_start_matches('`').contains('`') => ("```", ""),
            _ => return None,
        };
        Some(Self { closer, first: first.trim() })
    }

    fn read(self, lines: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
        let mut code = Vec::new();
        for line in [self.first].into_iter().chain(lines) {
            match line.split_once(self.closer) {
                Some((before, _)) if before.trim().is_empty() => break,
                Some((before, _)) if before.ends_with(['@', '\\']) => {
                    code.push(before[..before.len() - 1].trim_end());
                    break;
                }
                _ => code.push(line),
            }
        }
        code
    }
}

#[derive(Default)]
struct Page {
    lines: Vec<String>,
    /// The last line is a list item. It stays one line, so its indentation cannot be wrong.
    in_item: bool,
}

impl Page {
    fn is_between(&self) -> bool {
        self.lines.last().is_none_or(String::is_empty)
    }

    fn end_paragraph(&mut self) {
        self.in_item = false;
        if !self.is_between() {
            self.lines.push(String::new());
        }
    }

    fn code(&mut self, lines: Vec<&str>) {
        let Some(margin) = lines.iter().filter(|line| !line.is_empty()).map(|line| indent(line)).min() else { return };
        let lines: Vec<_> = lines.iter().map(|line| line.get(margin..).unwrap_or_default()).collect();
        self.end_paragraph();
        self.lines.extend(code_block("cpp", lines.join("\n").trim_matches('\n')));
        self.end_paragraph();
    }

    fn item(&mut self, line: String) {
        if !self.in_item {
            self.end_paragraph();
        }
        self.lines.push(line.trim_end().to_owned());
        self.in_item = true;
    }

    fn prose(&mut self, words: &str) {
        let (name, rest) = command(words).unwrap_or_default();
        let (marker, after) = words.split_once(' ').unwrap_or_default();
        let is_number = |digits: &str| digits.len() < 3 && digits.parse::<u8>().is_ok();
        if let Some((_, label)) = PARAGRAPHS.iter().find(|(names, _)| names.contains(&name)) {
            self.end_paragraph();
            let line = format!("{label}{}", inline::prose(rest.trim_start_matches(':')));
            self.lines.extend((!line.is_empty()).then(|| line.trim_end().to_owned()));
        } else if matches!(name, "param" | "tparam") {
            let rest = rest.trim_start();
            let rest =
                rest.strip_prefix('[').and_then(|rest| rest.split_once(']')).map_or(rest, |(_, rest)| rest.trim());
            let (parameter, meaning) = rest.split_once(' ').unwrap_or((rest, ""));
            self.item(format!("- {}: {}", code_span(parameter), inline::prose(meaning.trim_start_matches([' ', '-']))));
        } else if LAYOUT.contains(&name) {
            self.end_paragraph();
        } else if matches!(marker, "-" | "*" | "+") {
            self.item(format!("- {}", inline::prose(after)));
        } else if marker.strip_suffix(['.', ')']).is_some_and(is_number) {
            self.item(format!("{marker} {}", inline::prose(after)));
        } else if let Some(item) = self.lines.last_mut().filter(|_| self.in_item) {
            *item += &format!(" {}", inline::prose(words));
        } else {
            self.lines.push(inline::prose(words));
        }
    }
}
