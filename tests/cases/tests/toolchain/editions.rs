//! Case 03: names that are keywords in one edition only.

use std::path::Path;

use crate::tool::{self, quietly};

/// `include_bindings!` compiles the bindings in the edition of the crate that includes them.
#[test]
fn the_bindings_compile_in_edition_2021() {
    let folder = tempfile::tempdir().unwrap();
    quietly(tool::on_bindings("rustc", "2021").args(["--emit=metadata", "--out-dir"]).arg(folder.path()));
    assert!(folder.path().join("libtenon_cases.rmeta").exists());
}

#[test]
fn keyword_names_work_from_edition_2021() {
    let folder = tempfile::tempdir().unwrap();
    let tests = folder.path().join("tests");
    let source = Path::new(tool::CRATE).join("tests/behaviour/c03_keyword_identifiers.rs");
    quietly(tool::on_user("2021").args(["--test", "-o"]).args([&tests, &source]));
    let results = quietly(&mut tenon_test_support::target::command(tests));
    assert!(results.contains("fields_may_be_keywords ... ok"), "{results}");
}
