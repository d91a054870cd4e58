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
fn a_lock_of_format_1_keeps_its_names_where_it_said_long_for_int64_t() {
    let header = "#include <cstdint>\nnamespace demo {
        template <class T> struct Box { T item; void put(T) {} };
        inline void add(std::int64_t) {}
        inline void add(const uint8_t*, long) {}
        inline Box<int64_t> boxed() { return {}; }
    }";
    let project = Project::with(header);
    let stored = r#"format = 1
[names]
"demo::Box<long>" = "Chest"
"demo::Box<long>::put(long)" = "stow"
"demo::add(long)" = "add_one"
"demo::add(const unsigned char*, long)" = "add_many"
[absent]
"demo::remove(unsigned long)" = "drop_one"
"#;
    project.put("demo/names.lock", stored);
    project.tenon("generate demo").exits(0);
    let migrated = [
        "format = 2",
        r#""demo::Box<int64_t>" = "Chest""#,
        r#""demo::Box<int64_t>::put(int64_t)" = "stow""#,
        r#""demo::add(int64_t)" = "add_one""#,
        r#""demo::add(const uint8_t*, long)" = "add_many""#,
        "[absent]\n\"demo::remove(unsigned long)\" = \"drop_one\"\n",
    ];
    assert_has(&project.text("demo/names.lock"), &migrated);
    assert!(!project.text("demo/names.lock").contains("<long>"));

    project.append("demo/demo.h", "\nnamespace demo { inline void remove(uint64_t) {} }\n");
    project.tenon("generate demo").exits(0);
    assert_eq!(project.reported("demo::remove")["rust"], "drop_one");
    assert!(!project.text("demo/names.lock").contains("[absent]"));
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
