//! `int64_t` and its kin, which stand for one fundamental type on one platform and for another on the next.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};

use tenon_build::fundamental_type;

/// How a header wrote a number's type. It makes no other type, so all its values are equal.
#[derive(Clone, Debug, Eq)]
pub(crate) enum Written {
    Plainly,
    /// As a template's parameter, whose argument may yet show an alias.
    AsParameter,
    /// As `int64_t` or one of its kin.
    As(Box<str>),
}

impl PartialEq for Written {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Hash for Written {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// A name with each such alias among its parameters and arguments resolved: `f(std::int64_t)` is `f(long)`.
pub(crate) fn with_fundamental_types(name: &str) -> Cow<'_, str> {
    let starts = ["(", "<", "operator "].into_iter().filter_map(|start| name.find(start));
    let Some(start) = starts.min().filter(|_| name.contains("_t")) else { return name.into() };
    let is_of_name = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
    let mut resolved = name[..start].to_owned();
    for piece in name[start..].split_inclusive(|c| !is_of_name(c)) {
        let word = piece.trim_end_matches(|c| !is_of_name(c));
        resolved += fundamental_type(word.trim_start_matches("::").trim_start_matches("std::")).unwrap_or(word);
        resolved += &piece[word.len()..];
    }
    resolved.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_standard_aliases_are_resolved_and_only_where_a_type_stands() {
        for (written, resolved) in [
            ("f(int64_t, const std::uint8_t*, ::int32_t&) const", "f(long, const unsigned char*, int&) const"),
            ("Box<uint64_t>::operator int16_t()", "Box<unsigned long>::operator short()"),
            ("A::operator int64_t() const", "A::operator long() const"),
            (
                "read_int64_t(lib::int64_t, my_int64_t, std::size_t)",
                "read_int64_t(lib::int64_t, my_int64_t, std::size_t)",
            ),
            ("using int64_t", "using int64_t"),
        ] {
            assert_eq!(with_fundamental_types(written), resolved);
        }
    }
}
