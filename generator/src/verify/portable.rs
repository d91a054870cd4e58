//! Rids reasons of what differs between machines: paths, and the standard library's internals.

use std::sync::LazyLock;

use regex_lite::Regex;

/// Patterns, and what each becomes, in order.
const REWRITES: [(&str, &str); 9] = [
    (r"^\{(vtable|vtt)\((.*)\)\}$", "$1 for $2"),
    (r" \(aka '[^']*'\)| \{aka '[^']*'\}| \[with .*\]| \[-[fW][^\]]*\]|\[abi:\w+\]", ""),
    (r" at [^()']*:\d+:\d+\)", ")"),
    (r#"(^|[\s'"(])(?:/[^\s/'"()]+)+/"#, "$1"),
    (r"\b(?:__cxx11|__1|_V2)::", ""),
    (r" >", ">"),
    (
        r"(?:std::)?basic_(string|string_view|ostream|istream)<char(?:, std::char_traits<char>)?(?:, std::allocator<char>)?>",
        "std::$1",
    ),
    (r", std::(?:allocator|default_delete)<[^<>]*(?:<[^<>]*>[^<>]*)*>", ""),
    (r"\s+", " "),
];

static PATTERNS: LazyLock<[Regex; 9]> = LazyLock::new(|| REWRITES.map(|(pattern, _)| regex(pattern)));
static RESERVED: LazyLock<Regex> = LazyLock::new(|| regex(r"\b(?:__[a-z]|_[A-Z][a-z_])"));

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the patterns above are valid")
}

fn rewritten(text: &str) -> String {
    PATTERNS
        .iter()
        .zip(REWRITES)
        .fold(text.to_owned(), |text, (pattern, (_, with))| pattern.replace_all(&text, with).into_owned())
}

/// A compiler's message about a line of `file`.
pub(super) fn message(message: &str, file: &str) -> String {
    let text = rewritten(message);
    // Each release of the library fails in its own way.
    let is_internal = file.contains("/include/c++/") || RESERVED.is_match(&text);
    if is_internal { "the standard library rejects a type that it uses".to_owned() } else { text }
}

/// A linker's symbol, as C++ spells it.
pub(super) fn symbol(mangled: &str) -> String {
    // A C name such as `f` would demangle as a type.
    let parsed = cpp_demangle::Symbol::new(mangled).ok().filter(|_| mangled.starts_with("_Z"));
    parsed.and_then(|symbol| symbol.demangle().ok()).map_or_else(|| mangled.to_owned(), |name| rewritten(&name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_lose_paths_and_internals() {
        assert!(message("static assertion failed", "/usr/include/c++/12/vector").starts_with("the standard library"));
        let message = |text| message(text, "a.h");
        assert_eq!(
            message("no call to '(lambda at /home/a b/x.h:1:2)' in /usr/include/y.h"),
            "no call to '(lambda)' in y.h"
        );
        assert_eq!(
            message("bad 'T' (aka 'std::_Rb_tree<int>') of std::__cxx11::basic_string<char>"),
            "bad 'T' of std::string"
        );
        assert_eq!(message("no match for 'operator/' in 'a / b'"), "no match for 'operator/' in 'a / b'");
        assert_eq!(
            message("no matching function for call to '_Construct'"),
            "the standard library rejects a type that it uses"
        );
    }

    #[test]
    fn symbols_read_as_declarations() {
        assert_eq!(
            symbol("_Z1fB5cxx11RKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE"),
            "f(std::string const&)"
        );
        assert_eq!(symbol("_Z1gSt6vectorIiSaIiEE"), "g(std::vector<int>)");
        assert_eq!(symbol("_ZTV1A"), "vtable for A");
        assert_eq!(symbol("f"), "f");
    }
}
