//! What `generate` writes and says.

use std::process::Stdio;

use crate::project::{HEADER, PRESET, Project, assert_has};

#[test]
fn generating_twice_or_elsewhere_gives_the_same_bytes() {
    let project = Project::generated(HEADER);
    let first = project.snapshot("demo");
    assert_has(&project.tenon("generate demo/preset.toml").exits(0).stdout, &["0 added, 0 removed, 0 changed"]);
    assert!(project.snapshot("demo") == first);
    assert!(Project::generated(HEADER).snapshot("demo") == first);
}

#[test]
fn every_file_but_the_report_opens_with_the_notice() {
    let mut files = Project::generated(HEADER).snapshot("demo/crate");
    files.remove(std::path::Path::new("report.jsonl")).unwrap();
    for (name, text) in files {
        let first = text.lines().next().unwrap();
        assert!(first.contains(concat!("Tenon ", env!("CARGO_PKG_VERSION"), ". DO NOT EDIT.")), "{}", name.display());
    }
}

#[test]
fn crlf_and_a_byte_order_mark_change_nothing() {
    let crate_from = |encode: fn(&str) -> String| {
        let project = Project::with(&encode(&format!("{HEADER}/** One,\n * two. */\ninline void f() {{}}\n")));
        project.put("demo/preset.toml", &encode(PRESET));
        project.put("demo/ext/mod.rs", &encode("/// One.\npub const ONE: i32 = 1;\n"));
        project.tenon("generate demo").exits(0);
        (project.snapshot("demo/crate"), project.text("demo/names.lock"))
    };
    assert!(crate_from(|text| format!("\u{feff}{}", text.replace('\n', "\r\n"))) == crate_from(str::to_owned));
}

#[test]
fn the_comments_flag_overrides_the_preset() {
    let project = Project::with(HEADER);
    project.append("demo/preset.toml", "comments = false\n");
    let has_comment = || project.snapshot("demo/crate/src").values().any(|text| text.contains("Adds two numbers."));
    project.tenon("generate demo").exits(0);
    assert!(!has_comment());
    project.tenon("generate demo --comments").exits(0);
    assert!(has_comment());
}

#[test]
fn a_rule_that_matches_nothing_is_reported() {
    let project = Project::with(HEADER);
    project.append("demo/preset.toml", "[[rule]]\nmatch = [\"demo::add\", \"demo::gone\"]\nskip = \"unwanted\"\n");
    let outcome = project.tenon("generate demo").exits(0);
    assert_has(&outcome.stderr, &["warning: ", "`demo::gone` matches nothing"]);
    assert!(!outcome.stderr.contains("demo::add"));
    assert_has(&outcome.stdout, &["callables bound (", " safe), 1 skipped"]);
}

#[test]
fn a_root_that_names_no_namespace_gets_a_warning() {
    for (root, is_idle) in [("demo", false), ("demos", true)] {
        let project = Project::with(HEADER);
        project.put("demo/preset.toml", &format!("name = 'demo'\nheaders = ['demo.h']\nroot = '{root}'\n"));
        let stderr = project.tenon("generate demo").exits(0).stderr;
        assert_eq!(stderr.contains("no namespace of that name"), is_idle, "{stderr}");
    }
}

#[test]
fn rules_hold_or_say_why_not_in_a_crate_with_no_shims() {
    let project = Project::with("extern \"C\" { int abs(int); long labs(long); struct Cell { int size; }; }\n");
    let rules = [("abs", "private = true"), ("labs", "requires = ['{1} > 0']"), ("Cell::size", "unsafe = 'Be brief.'")];
    let rules: String = rules.iter().map(|(name, key)| format!("[[rule]]\nmatch = '{name}'\n{key}\n")).collect();
    let native = "[native]\nlink = 'symbols'\nlibraries = ['libc.so.6']\n";
    project.put("demo/preset.toml", &format!("name = 'demo'\nheaders = ['demo.h']\n{native}{rules}"));
    project.tenon("generate demo").exits(0);
    assert_eq!(project.reported("abs")["code"], "private");
    assert_eq!(project.reported("labs")["code"], "misapplied-rule");
    assert_has(&project.text("demo/crate/src/cell.rs"), &["pub unsafe fn set_size", "Be brief."]);
}

#[test]
fn a_rule_that_a_setter_cannot_obey_is_reported() {
    let project = Project::with("#include <memory>\nnamespace demo { struct Link { std::unique_ptr<Link> next; }; }\n");
    project.append("demo/preset.toml", "[[rule]]\nmatch = 'demo::Link::next'\nrequires = ['bool({1})']\n");
    project.tenon("generate demo").exits(0);
    assert_eq!(project.reported("demo::Link::next")["code"], "misapplied-rule");
}

#[test]
fn an_unsafe_rule_for_a_copy_constructor_takes_away_the_copy() {
    let classes = ["Plain", "Tagged", "Risky"].map(|name| format!("struct {name} {{ std::string name; }};\n"));
    let project = Project::with(&format!("#include <string>\nnamespace demo {{ {} }}\n", classes.concat()));
    let patterns = "['demo::Tagged::Tagged(const demo::Tagged&)', 'demo::Risky::Risky']";
    project.append("demo/preset.toml", &format!("[[rule]]\nmatch = {patterns}\nunsafe = 'Take care.'\n"));
    project.tenon("generate demo").exits(0);
    let can_copy = |name| project.text(&format!("demo/crate/src/{name}.rs")).contains("impl ToOwned");
    assert_eq!(["plain", "tagged", "risky"].map(can_copy), [true, false, true]);
}

#[test]
fn changes_since_the_last_run_are_summed_up() {
    let project = Project::generated("inline void old() {}\ninline void kept() {}\ninline void same() {}\n");
    project.put("demo/demo.h", "inline void fresh() {}\nvoid kept();\ninline void same() {}\n");
    let stdout = project.tenon("generate demo").exits(0).stdout;
    assert_has(&stdout, &["1 added, 1 removed, 1 changed"]);
    for (verb, name) in [("added:", "fresh"), ("removed:", "old"), ("changed:", "kept")] {
        assert!(stdout.lines().any(|line| line.contains(verb) && line.contains(name)), "{stdout}");
    }
}

#[test]
fn a_respelt_signature_is_one_change() {
    let project = Project::generated("inline void pad(int width = 1) {}\n");
    project.put("demo/demo.h", "using Width = int;\ninline void pad(Width columns = 2) {}\n");
    let stdout = project.tenon("generate demo").exits(0).stdout;
    assert_has(&stdout, &["1 added, 0 removed, 1 changed", "(Width columns = 2) => pad, was void pad(int width = 1)"]);
}

#[test]
fn a_new_overload_renames_nothing() {
    let old = "inline int scale(int value, int factor) { return value * factor; }\n";
    let both = format!("inline int scale(double ratio) {{ return ratio; }}\n{old}");
    let bare_name = |project: &Project| {
        project.text("demo/names.lock").lines().find(|line| line.ends_with("= \"scale\"")).unwrap().to_owned()
    };
    let project = Project::generated(old);
    let (lock, bare) = (project.text("demo/names.lock"), bare_name(&project));
    project.put("demo/demo.h", &both);
    assert_has(&project.tenon("generate demo").exits(0).stdout, &["1 added, 0 removed, 0 changed"]);
    assert_has(&project.text("demo/names.lock"), &lock.lines().collect::<Vec<_>>());
    assert_eq!(bare_name(&project), bare);
    // With no lock, the newcomer would have had the name.
    assert_ne!(bare_name(&Project::generated(&both)), bare);
}

#[test]
fn a_signature_that_comes_back_has_its_name_again() {
    let (old, new) = ("inline void f(int a, int b) {}\n", "inline void f(short c) {}\n");
    let project = Project::generated(old);
    let names_for = |header: &str| {
        project.put("demo/demo.h", header);
        project.tenon("generate demo").exits(0);
        project.tenon("check demo").exits(0);
        let lock: toml::Table = project.text("demo/names.lock").parse().unwrap();
        ["f(int, int)", "f(short)"]
            .map(|key| lock["names"].get(key).map_or("-", |name| name.as_str().unwrap()).to_owned())
    };
    // A successor takes the name over, and each version of the library keeps its own.
    assert_eq!(names_for(new), ["-", "f"]);
    assert_eq!(names_for(old), ["f", "-"]);
    assert_eq!(names_for(&format!("{new}{old}")), ["f", "f_c"]);
    assert_eq!(names_for(""), ["-", "-"]);
    assert_eq!(names_for(&format!("{new}{old}")), ["f", "f_c"]);
}

#[test]
fn a_closed_stdout_is_no_error() {
    let project = Project::with(HEADER);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert!(project.command("generate demo").stdout(writer).stderr(Stdio::null()).status().unwrap().success());
    assert!(project.path("demo/crate/src/lib.rs").is_file());
}

#[test]
fn a_listed_parameter_or_instance_that_does_not_exist_is_reported() {
    let project = Project::with("namespace demo { using Id = int; }\ntemplate <class T> void read(T* value) {}\n");
    project.append(
        "demo/preset.toml",
        "[[rule]]\nmatch = 'read'\ninstances = ['int', 'flaot']\nout = ['value', 'typo']\n",
    );
    project.append("demo/demo.h", "inline void unwanted(int* result) {}\n");
    project.append("demo/preset.toml", "[[rule]]\nmatch = 'unwanted'\nout = ['result']\nskip = 'unwanted'\n");
    let stderr = project.tenon("generate demo").exits(0).stderr;
    assert_has(&stderr, &["the instance `flaot`", "the parameter `typo`"]);
    assert_eq!(stderr.matches("warning").count(), 2, "{stderr}");
}

#[test]
fn a_key_on_the_wrong_kind_of_declaration_is_reported() {
    let project = Project::with("struct Cell { int value; int get() const { return value; } };\n");
    project.append("demo/demo.h", "namespace demo { using Id = int; }\n");
    let rules =
        [("Cell", "unsafe = 'Ask.'\nsend = true"), ("Cell::get", "sync = true"), ("Cell::value", "unsafe = 'Ask.'")];
    for (name, keys) in rules {
        project.append("demo/preset.toml", &format!("[[rule]]\nmatch = '{name}'\n{keys}\n"));
    }
    let stderr = project.tenon("generate demo").exits(0).stderr;
    assert_has(
        &stderr,
        &["`Cell` sets `unsafe`, and matches no function", "`Cell::get` sets `sync`, and matches no class"],
    );
    assert_eq!(stderr.matches("warning").count(), 2, "{stderr}");
}

#[test]
fn macros_of_one_letter_hide_nothing() {
    let class = "struct Row { int items[2]; const int* begin() const { return items; } const int* end() const { return items + 2; } };";
    let project = Project::generated(&format!("#define T 1\n#define I 2\n{class}\n"));
    assert_has(&project.text("demo/crate/src/row.rs"), &["pub fn iter("]);
}

#[test]
fn a_header_that_is_named_as_a_parents_is_still_bound() {
    let project = Project::with("#include \"types.h\"\n");
    project.put("demo/types.h", "#pragma once\nstruct Core {};\n");
    project.put("heir/preset.toml", "name = 'heir'\nheaders = ['heir.h']\ninherit = ['../demo']\n");
    project.put("heir/heir.h", "#include <demo.h>\n#include \"types.h\"\n");
    project.put("heir/types.h", "inline void plug(Core) {}\n");
    project.tenon("generate demo heir").exits(0);
    let report = project.text("heir/crate/report.jsonl");
    assert!(report.contains("\"rust\":\"plug\"") && !report.contains("struct Core"), "{report}");
}

#[test]
fn an_heir_has_the_headers_that_its_parents_rules_need() {
    let project = Project::empty();
    let rule = "[[rule]]\nmatch = 'Fault'\nmessage = 'describe({})'\n";
    project.put("demo/preset.toml", &format!("name = 'demo'\nheaders = ['fault.h', 'describe.h']\n{rule}"));
    project.put("demo/fault.h", "#pragma once\nstruct Fault { int code; };");
    project.put("demo/describe.h", "#include <fault.h>\ninline const char* describe(const Fault&) { return \"bad\"; }");
    project.put("heir/preset.toml", "name = 'heir'\nheaders = ['heir.h']\ninherit = ['../demo']\n");
    project.put("heir/heir.h", "#include <fault.h>\ninline void fail(int code) { throw Fault{code}; }");
    assert_has(&project.tenon("generate demo heir").exits(0).stdout, &["heir/crate: 1 callable"]);
}
