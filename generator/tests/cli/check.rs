//! What `check` takes for drift.

use std::fs;

use crate::project::{HEADER, Project, assert_has};

#[test]
fn a_fresh_crate_passes_whatever_cargo_left_in_it() {
    let project = Project::generated(HEADER);
    project.put("demo/crate/Cargo.lock", "");
    project.put("demo/crate/target/debug/out", "");
    assert_has(&project.tenon("check demo").exits(0).stdout, &["up to date"]);
}

#[test]
fn edited_added_and_removed_files_are_shown_and_left_alone() {
    let project = Project::generated(HEADER);
    project.append("demo/crate/src/lib.rs", "pub fn by_hand() {}\n");
    project.put("demo/crate/src/extra.rs", "");
    fs::remove_file(project.path("demo/crate/build.rs")).unwrap();
    let before = project.snapshot("demo");
    let stdout = project.tenon("check demo").exits(1).stdout;
    assert_has(
        &stdout,
        &["edited: src/lib.rs", "\n+pub fn by_hand() {}", "added: src/extra.rs", "removed: build.rs", "tenon generate"],
    );
    assert!(project.snapshot("demo") == before);

    project.tenon("generate demo").exits(0);
    project.tenon("check demo").exits(0);
}

#[test]
fn a_changed_header_is_drift_in_the_crate_and_the_lock() {
    let project = Project::generated(HEADER);
    project.append(
        "demo/demo.h",
        "inline int twice(int x) { return 2 * x; }\ninline int twice(int x, int y) { return x + y; }\n",
    );
    assert_has(
        &project.tenon("check demo").exits(1).stdout,
        &["edited: report.jsonl", "names.lock (generated)", "twice"],
    );
}
