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
    assert_has(&outcome.stdout, &["callables bound, 1 skipped"]);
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
fn a_closed_stdout_is_no_error() {
    let project = Project::with(HEADER);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert!(project.command("generate demo").stdout(writer).stderr(Stdio::null()).status().unwrap().success());
    assert!(project.path("demo/crate/src/lib.rs").is_file());
}
