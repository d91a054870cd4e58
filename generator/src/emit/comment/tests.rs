//! Comments as headers spell them, and the rustdoc of each.

use super::*;

fn page(comment: &str) -> String {
    markdown(comment).join("\n")
}

#[test]
fn every_style_of_marker_comes_off() {
    for comment in
        ["// Hi.", "/// Hi.", "//! Hi.", "///< Hi.", "//!< Hi.", "/* Hi. */", "/**< Hi. */", "/*! Hi.\r\n */"]
    {
        assert_eq!(page(comment), "Hi.", "{comment}");
    }
    for comment in ["/** */", "/**/", "//////", "// ------", "/// @{"] {
        assert_eq!(page(comment), "", "{comment}");
    }
    assert_eq!(page("/* One. */\n  // Two, where */ closes nothing."), "One.\nTwo, where \\*/ closes nothing.");
}

#[test]
fn doxygen_becomes_paragraphs_code_and_a_list() {
    let comment = "/**
 * @brief A plan[row] of vector<int>.
 *
 *     int a = area(3, 4);
 *
 * @code{.cpp}
 * if (a)
 *   b();
 * @endcode
 * @param[in] width in the
 *            range [0, 100]
 * \\param depth see \\ref Plot.
 * \\return the area
 */";
    let expected = r"A plan\[row\] of vector\<int\>.

```cpp
int a = area(3, 4);
```

```cpp
if (a)
  b();
```

- `width`: in the range \[0, 100\]
- `depth`: see `Plot`.

Returns: the area";
    assert_eq!(page(comment), expected);
}

#[test]
fn fences_are_never_rust_and_always_close() {
    assert_eq!(
        page("/// ```rust\n/// a();\n/// ```\n/// One ` alone\n/// ~~~\n/// b();"),
        "```cpp\na();\n```\n\nOne \\` alone\n\n```cpp\nb();\n```"
    );
    assert_eq!(page("/// @code a(); @endcode\n/// After."), "```cpp\na();\n```\n\nAfter.");
    assert_eq!(code_block("cpp", "a\t```"), ["````cpp", "a    ```", "````"]);
    assert_eq!(code_span("a`b\nc"), "`` a`b c ``");
}

#[test]
fn indentation_alone_makes_no_code_or_lazy_list() {
    assert_eq!(page("/*! One\n *! #[cfg(x)]\n *\tTwo. */"), "One\n\\#\\[cfg(x)\\]\nTwo.");
    assert_eq!(page("// List:\n//  * one\n// more\n//      2. two"), "List:\n\n- one more\n2. two");
}

#[test]
fn text_shows_as_it_is() {
    assert_eq!(text("_a_ snake_case *b* north\\south &amp;"), r"\_a\_ snake_case \*b\* north\\south \&amp;");
    assert_eq!(text("2024. A\u{202e}\ryear"), "2024\\. A year");
    assert_eq!(text("(see https://example.com/a_b)."), "(see <https://example.com/a_b>).");
    assert_eq!(page("// Keeps `a<b>` and ``c``."), "Keeps `a<b>` and `c`.");
}
