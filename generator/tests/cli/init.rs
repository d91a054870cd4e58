//! The presets that `init` writes.

use crate::project::{HEADER, PRESET, Project, assert_has};

#[test]
fn a_header_given_as_a_path_gives_a_preset_that_generates() {
    let project = Project::empty();
    project.put("lib/include/demo/demo.h", "#include <demo/core.h>\n");
    project.put("lib/include/demo/core.h", HEADER);
    project.tenon("init demo --header lib/include/demo/demo.h --library m").exits(0);
    let expected = r#"format = 1
name = "demo"
headers = ["demo/demo.h"]
root = "demo"

[native]
include = ["../lib/include"]
libraries = ["m"]
"#;
    assert_eq!(project.text("demo/preset.toml"), expected);
    project.tenon("generate demo").exits(0);
    assert_eq!(project.reported("demo::add")["rust"], "add");
}

#[test]
fn include_folders_are_made_relative_to_the_preset() {
    let project = Project::empty();
    project.put("src/demo.h", HEADER);
    project.tenon("init presets/other --header demo.h --include src").exits(0);
    let preset = project.text("presets/other/preset.toml");
    assert_has(&preset, &["name = \"other\"", "headers = [\"demo.h\"]", "include = [\"../../src\"]"]);
    assert!(!preset.contains("root"), "{preset}");
}

#[test]
fn a_header_that_needs_cpp20_gets_it() {
    let project = Project::empty();
    project.put("new.h", "template <class T> concept Any = true;\n");
    project.tenon("init demo --header new.h").exits(0);
    assert_has(&project.text("demo/preset.toml"), &["standard = \"c++20\"", "include = [\"..\"]"]);
}

#[test]
fn a_wrong_header_or_name_leaves_nothing_behind() {
    let project = Project::empty();
    assert_has(&project.tenon("init a/demo --header absent.h").exits(2).stderr, &["cannot find the header `absent.h`"]);
    assert_has(&project.tenon("init 3d --header string").exits(2).stderr, &["`3d` cannot be a crate's name"]);
    assert_eq!(project.path("").read_dir().unwrap().count(), 0);
}

#[test]
fn an_existing_preset_is_never_overwritten() {
    let project = Project::with(HEADER);
    project.assert_refuses(&mut project.command("init demo --header demo/demo.h"), &["already exists"]);
    assert_eq!(project.text("demo/preset.toml"), PRESET);
}

#[test]
fn compile_commands_give_the_flags_of_the_sources_that_use_the_header() {
    let project = Project::empty();
    project.put(
        "lib/include/demo.h",
        "#include <config.h>\nconstexpr int WIDTH = BITS;\nconst char* const NAME = TITLE;\n",
    );
    project.put("lib/build/made/config.h", "");
    let entry = |file: &str, key: &str, value| serde_json::json!({ "directory": project.path("lib/build"), "file": format!("../{file}"), key: value });
    let own = r#"c++ -I../include -isystem made -I/absent -DBITS=64 -D 'TITLE="a b"' -DGONE -UGONE -std=gnu++20 -c"#;
    let entries = [
        entry("src/one.cpp", "command", own.into()),
        entry("src/two.cpp", "command", own.into()),
        entry("tests/odd.cpp", "arguments", serde_json::json!(["c++", "-I../include", "-DBITS=8"])),
    ];
    let strangers = ["a", "b", "c"].map(|name| entry(&format!("other/{name}.cpp"), "command", "c++ -DBITS=1".into()));
    project.put("lib/build/compile_commands.json", &serde_json::json!([entries, strangers].concat()).to_string());

    project.tenon("init demo --header demo.h --compile-commands lib/build").exits(0);
    let native = r#"[native]
standard = "gnu++20"
include = ["../lib/include", "../lib/build/made"]
defines = ["BITS=64", 'TITLE="a b"']
"#;
    assert_has(&project.text("demo/preset.toml"), &[native]);
    project.tenon("generate demo").exits(0);
    assert_has(&project.snapshot("demo/crate/src").into_values().collect::<String>(), &["i32 = 64;", "= \"a b\";"]);

    let refused = |arguments| project.tenon(arguments).exits(2).stderr;
    assert_has(&refused("init other --header absent.h --compile-commands lib/build"), &["can include absent.h"]);
    assert_has(&refused("init other --header demo.h --compile-commands lib"), &["CMAKE_EXPORT_COMPILE_COMMANDS"]);
    assert_has(&refused("init other --header demo.h --compile-commands lib/include/demo.h"), &["line 1"]);
    assert!(!project.path("other").exists());
}
