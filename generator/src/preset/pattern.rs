//! A rule's `match`: a C++ name, or a glob for several.

use std::cell::Cell;

use serde::{Deserialize, Deserializer};
use wildmatch::WildMatch;

use crate::model::with_fundamental_types;

/// Stands for C++'s own `*` in both a glob and the names that it is tried on.
const STAR: &str = "\u{2217}";

#[derive(Clone)]
pub(super) struct Pattern {
    pub text: String,
    glob: WildMatch,
    /// It may have a parameter list, and so pick among overloads.
    has_parentheses: bool,
    pub has_wildcard: bool,
    matched: Cell<bool>,
}

/// The ways to write one declaration.
pub(super) struct Subject {
    names: Vec<String>,
    overloads: Vec<String>,
}

/// Spaces do not count in a C++ name, nor whether it says `int64_t` or what that stands for.
pub(crate) fn squeezed(text: &str) -> String {
    with_fundamental_types(text).split_whitespace().collect()
}

/// Whether the `*` between these two texts is a pointer's or an operator's.
fn is_literal(before: &str, after: &str) -> bool {
    let (stem, rest) = (before.trim_end_matches('*'), after.trim_start_matches('*'));
    let ends_type = stem.ends_with(|c: char| c.is_alphanumeric() || c == '_' || c == '>');
    let is_pointer = stem.contains(['(', '<']) && (rest.starts_with([',', ')', '>', '&']) || rest.starts_with("const"));
    let is_operator =
        before.rsplit("::").next() == Some("operator") && (after.is_empty() || after.starts_with(['(', '=']));
    (ends_type && is_pointer) || is_operator
}

impl Pattern {
    fn new(text: String) -> Self {
        let name = squeezed(&text);
        let name = name.trim_start_matches("::");
        let glob = name.char_indices().map(|(at, c)| match c {
            '*' if is_literal(&name[..at], &name[at + 1..]) => STAR,
            _ => &name[at..at + c.len_utf8()],
        });
        let glob: String = glob.collect();
        let (has_wildcard, has_parentheses) = (glob.contains(['*', '?']), text.replace("operator()", "").contains('('));
        Self { glob: WildMatch::new(&glob), has_wildcard, has_parentheses, matched: Cell::new(false), text }
    }

    pub fn matches(&self, subject: &Subject) -> bool {
        let overloads = if self.has_parentheses { &subject.overloads[..] } else { &[] };
        let matches = subject.names.iter().chain(overloads).any(|name| self.glob.matches(name));
        self.matched.set(self.matched.get() || matches);
        matches
    }

    pub fn has_matched(&self) -> bool {
        self.matched.get()
    }
}

impl Subject {
    /// A function also gives its parameter list, with any `const` after it.
    pub fn new(names: &[&str], overload: Option<&str>) -> Self {
        let plain = |text: &str| squeezed(text).replace('*', STAR);
        let mut names: Vec<_> = names.iter().copied().map(plain).collect();
        names.dedup();
        let overload = overload.map(plain).unwrap_or_default();
        let lists = overload.rfind(')').map(|end| [&overload[..], &overload[..=end]]);
        let overloads = lists.iter().flatten().flat_map(|list| names.iter().map(move |name| format!("{name}{list}")));
        Self { overloads: overloads.collect(), names }
    }
}

/// Reads one pattern, or a list of them.
pub(super) fn list<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Pattern>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a C++ name or a list of them")]
    enum Written {
        One(String),
        Many(Vec<String>),
    }
    Ok(match Written::deserialize(deserializer)? {
        Written::One(text) => vec![Pattern::new(text)],
        Written::Many(texts) => texts.into_iter().map(Pattern::new).collect(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_is_a_wildcard_unless_cpp_would_write_it_there() {
        for (pattern, name, overload, matches) in [
            ("g(char *)", "g", "(char*)", true),
            ("g(char*)", "g", "(char)", false),
            ("g(char*)", "g", "(char, int)", false),
            ("g(char**, *)", "g", "(char**, int)", true),
            ("g(char**, *)", "g", "(char*, int)", false),
            ("g(*)", "g", "(char*) const", true),
            ("g(std::int64_t, uint8_t*)", "g", "(long, unsigned char*)", true),
            ("g(int64_t)", "g", "(long long)", false),
            ("g*", "get", "()", true),
            ("A::operator*", "A::operator*", "()", true),
            ("A::operator*", "A::operator==", "(A)", false),
            ("A::operator?*", "A::operator==", "(A)", true),
            ("Ring<int*>::f", "Ring<int, 3>::f", "()", false),
            ("Ring<int, *>::f", "Ring<int, 3>::f", "()", true),
            ("Fn<void(int)>::call", "Fn<void(int)>::call", "(int)", true),
        ] {
            let subject = Subject::new(&[name], Some(overload));
            assert_eq!(Pattern::new(pattern.into()).matches(&subject), matches, "{pattern} on {name}{overload}");
        }
    }
}
