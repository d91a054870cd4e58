//! Case 40: what rustdoc makes of Doxygen comments.

use std::collections::HashMap;
use std::fs;
use std::sync::LazyLock;

use crate::tool::{self, quietly};

/// The pages of `c40`, by file name. rustdoc must write them with no warning.
static PAGES: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    quietly(tool::on_bindings("rustdoc", "2024").arg("-o").arg(folder.path()));
    let pages = fs::read_dir(folder.path().join("tenon_cases/cases/c40")).unwrap().map(|entry| entry.unwrap());
    pages
        .filter(|page| page.path().is_file())
        .map(|page| (page.file_name().into_string().unwrap(), fs::read_to_string(page.path()).unwrap()))
        .collect()
});

#[track_caller]
fn between<'a>(html: &'a str, start: &str, end: &str) -> &'a str {
    let (_, rest) = html.split_once(start).unwrap_or_else(|| panic!("no {start} in:\n{html}"));
    rest.split_once(end).unwrap_or_else(|| panic!("no {end} in:\n{rest}")).0
}

/// The HTML of a function's docs.
fn function(name: &str) -> &'static str {
    between(&PAGES[&format!("fn.{name}.html")], "<div class=\"docblock\">", "</details>")
}

#[track_caller]
fn assert_has(html: &str, part: &str) {
    assert!(html.contains(part), "no {part:?} in:\n{html}");
}

#[test]
fn rustdoc_is_silent() {
    assert_has(&PAGES["index.html"], "fn.area.html");
}

#[test]
fn no_comment_becomes_a_doctest() {
    let listed = quietly(tool::on_bindings("rustdoc", "2024").args(["--test", "--test-args=--list"]));
    assert_eq!(listed.trim(), "0 tests, 0 benchmarks");
}

#[test]
fn indented_text_is_code() {
    assert_has(between(function("area"), "<pre", "</pre>"), "int a = area(3, 4);");
}

#[test]
fn brackets_are_text() {
    assert_has(function("area"), "[0, 100]");
    assert_has(function("area"), "vector&lt;int&gt;");
}

#[test]
fn comment_markers_and_backslashes_are_text() {
    assert_has(function("glob_depth"), "beds/*/seeds");
    assert_has(function("quoted"), r"north\south");
    assert_has(function("quoted"), r"\u{zz}");
}

#[test]
fn a_trailing_comment_belongs_to_the_field_before_it() {
    let field = |name, next| between(&PAGES["struct.Plot.html"], &format!("id=\"structfield.{name}\""), next);
    assert_has(field("rows", "id=\"structfield.columns\""), "Rows in use.");
    assert!(!field("columns", "id=\"structfield.spare\"").contains("Rows in use."));
}

#[test]
fn a_trailing_comment_belongs_to_the_enumerator_before_it() {
    let page = &PAGES["struct.Soil.html"];
    assert_has(between(page, "id=\"associatedconstant.clay\"", "id=\"associatedconstant.loam\""), "Holds water.");
    assert_eq!(page.matches("Holds water.").count(), 1);
}
