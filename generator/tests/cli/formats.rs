//! What users stored with a release still opens. The files in `formats/` are as that release read them, and never change.

use crate::project::{Project, assert_has};

fn stored(format: u32) -> Project {
    let project = Project::empty();
    project.shell(&format!("cp -r '{}/tests/formats/{format}' demo", env!("CARGO_MANIFEST_DIR")));
    project
}

#[test]
fn presets_and_reports_of_format_1_open() {
    let project = stored(1);
    for preset in ["demo", "demo/shims.toml", "demo/symbols.toml"] {
        let stdout = project.tenon(&format!("explain {preset} stored::function")).exits(0).stdout;
        assert_has(&stdout, &["a stored function", "not exported: it"]);
    }
}

#[test]
fn a_lock_of_format_1_keeps_its_names() {
    let project = stored(1);
    project.tenon("generate demo --out new").exits(0);
    assert_has(&project.text("new/report.jsonl"), &["\"area_of_square\"", "\"volume_of_cube\""]);
}
