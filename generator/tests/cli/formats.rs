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
        assert_has(&stdout, &["a stored function", "not exported: it", "libraries = "]);
    }
}

#[test]
fn a_lock_of_format_1_keeps_its_names() {
    let project = stored(1);
    project.tenon("generate demo --out new").exits(0);
    assert_has(&project.text("new/report.jsonl"), &["\"area_of_square\"", "\"volume_of_cube\""]);
}

#[test]
fn a_preset_inherits_every_kind_of_type_from_a_types_json_of_format_1() {
    let project = stored(1);
    project.tenon("generate demo/heir").exits(0);
    let signatures = [
        "corner(arg0: ::parent::shapes::Color) -> Result<::parent::shapes::Point, Error>",
        "name() -> Result<::parent::shapes::Name, Error>",
        "canvas() -> Result<abi::Owned<::parent::shapes::Canvas>, Error>",
        "abi::Borrowing<'a, ::parent::shapes::Cursor>",
        "touch(node: &::parent::shapes::Node)",
    ];
    assert_has(&project.text("demo/heir/crate/src/heir_h.rs"), &signatures);
}
