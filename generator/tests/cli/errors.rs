//! Bad input gives one message with a remedy, and leaves the earlier output as it was.

use crate::project::{HEADER, PRESET, Project};

/// Generates, spoils one file, and tries again.
#[track_caller]
fn assert_refused_with(file: &str, text: &str, parts: &[&str]) {
    let project = Project::generated(HEADER);
    project.put(file, text);
    project.assert_refuses(&mut project.command("generate demo"), parts);
}

#[test]
fn a_missing_header() {
    let preset = PRESET.replace("demo.h", "absent.h");
    assert_refused_with("demo/preset.toml", &preset, &["cannot find the header `absent.h`", "`include`"]);
}

#[test]
fn a_missing_library() {
    let preset = format!("{PRESET}[native]\nlibraries = [\"absent\"]\n");
    assert_refused_with("demo/preset.toml", &preset, &["cannot find the library `absent`", "-dev package"]);
}

#[test]
fn a_syntax_error() {
    assert_refused_with("demo/demo.h", "int fine();\nint broken(;\n", &["demo.h:2:", "int broken(;", "fix the header"]);
}

#[test]
fn a_syntax_error_in_a_function_body() {
    assert_refused_with("demo/demo.h", "inline int f() { return 1 +; }\n", &["demo.h:1:", "fix the header"]);
}

#[test]
fn a_misspelt_key() {
    assert_refused_with(
        "demo/preset.toml",
        &format!("{PRESET}namespace = [\"demo\"]\n"),
        &["line 4", "did you mean `namespaces`?"],
    );
}

#[test]
fn a_rule_for_a_feature_that_there_is_not() {
    let preset = format!("{PRESET}rule = [{{ match = '*', feature = 'rare' }}]\n");
    assert_refused_with("demo/preset.toml", &preset, &["the feature `rare`", "[[feature]]"]);
}

#[test]
fn a_cycle_of_presets() {
    let project = Project::generated(HEADER);
    project.append("demo/preset.toml", "inherit = [\"../other\"]\n");
    project.put("other/preset.toml", "name = \"other\"\nheaders = [\"a.h\"]\ninherit = [\"../demo\"]\n");
    project
        .assert_refuses(&mut project.command("generate demo"), &["cycle", "other/preset.toml", "remove one `inherit`"]);
}

#[test]
fn a_parent_that_was_never_generated() {
    let project = Project::with(HEADER);
    project.append("demo/preset.toml", "inherit = [\"../other\"]\n");
    project.put("other/preset.toml", "name = \"other\"\nheaders = [\"a.h\"]\n");
    project.assert_refuses(&mut project.command("generate demo"), &["tenon generate", "other/preset.toml"]);
}

#[test]
fn a_folder_that_tenon_did_not_write() {
    let project = Project::with(HEADER);
    project.put("demo/mine/notes.txt", "precious");
    project.assert_refuses(&mut project.command("generate demo --out demo/mine"), &["Tenon did not write it", "--out"]);
}

#[test]
fn a_source_that_does_not_compile_is_shown_at_its_own_line() {
    let project = Project::generated(HEADER);
    project.append("demo/preset.toml", "[native]\nsources = [\"ext/extra.cpp\"]\n");
    project.put("demo/ext/extra.cpp", "int f() { return absent; }\n");
    project.assert_refuses(&mut project.command("generate demo"), &["demo/ext/extra.cpp:1:", "absent"]);
}

#[test]
fn a_missing_symbol_that_no_shim_is_to_blame_for() {
    let header = "int enrol();\nstatic int enrolled = enrol();\n";
    assert_refused_with("demo/demo.h", header, &["enrol()", "static initialiser", "`libraries`"]);
}
