//! Input that is odd, or larger than any real library's, and runs that are stopped or only tried.

use std::fmt::Write;
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use crate::project::{HEADER, Outcome, PRESET, Project, assert_has};

fn repeated(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).fold(String::new(), |mut text, index| {
        writeln!(text, "{}", part(index)).unwrap();
        text
    })
}

#[test]
fn input_past_a_limit_is_refused() {
    let project = Project::with(&repeated(2001, |n| format!("struct T{n}; void many(T{n}*);")));
    project.assert_refuses(&mut project.command("generate demo"), &["`many` has more than 2000 overloads"]);
    project.put("demo/demo.h", &format!("{} int deep(); {}", "namespace n {".repeat(65), "}".repeat(65)));
    project.assert_refuses(&mut project.command("generate demo"), &["`deep` is nested 65 deep", "64"]);
    project.put("demo/demo.h", &format!("enum Huge {{ {} }};", repeated(500_000, |n| format!("E{n},"))));
    project.assert_refuses(&mut project.command("generate demo"), &["500001 declarations", "500000"]);

    let rules =
        |count| PRESET.to_owned() + &repeated(count, |n| format!("[[rule]]\nmatch = 'absent{n}'\nskip = 'No.'"));
    project.put("demo/demo.h", HEADER);
    project.put("demo/preset.toml", &rules(10_001));
    project.assert_refuses(&mut project.command("generate demo"), &["10001 patterns", "10000"]);
    project.put("demo/preset.toml", &rules(200_000));
    project.assert_refuses(&mut project.command("generate demo"), &["larger than 4 MB"]);
    project.put("demo/preset.toml", &rules(80));
    let stderr = project.tenon("generate demo --preview").exits(0).stderr;
    assert_eq!(stderr.matches("matches nothing").count(), 50, "{stderr}");
    assert_has(&stderr, &["30 more warnings"]);
}

#[test]
fn odd_input_gets_a_plain_message() {
    let project = Project::with("\u{feff}\r\n");
    assert_has(&project.tenon("generate demo --preview").exits(0).stderr, &["warning", "`demo.h` is empty"]);
    project.put("demo/demo.h", "#pragma once\n");
    assert_has(&project.tenon("generate demo --preview").exits(0).stderr, &["declare nothing to bind"]);
    project.put("demo/demo.h", "\u{7f}ELF\0\0\u{1b}[2J\0");
    let stderr = project.tenon("generate demo").exits(2).stderr;
    assert!(stderr.contains("demo.h is not text") && !stderr.contains(['\0', '\u{1b}']), "{stderr:?}");
    project.put("demo/preset.toml", &PRESET.replace("headers", "HEADERS"));
    project.assert_refuses(&mut project.command("generate demo"), &["did you mean `headers`?"]);
}

#[test]
fn a_tilde_is_the_home_folder() {
    let project = Project::empty();
    project.put("home/include/demo.h", HEADER);
    let at_home = |arguments| {
        Outcome::of(project.command(arguments).env("HOME", project.path("home")).env("TENON_CACHE", "~/cache")).exits(0)
    };
    at_home("init ~/demo --header ~/include/demo.h");
    project.put("home/demo/preset.toml", &format!("{PRESET}output = '~/written'\nnative.include = ['~/include']\n"));
    at_home("generate ~/demo");
    at_home("generate ~/demo --out=~/given");
    for made in ["written/Cargo.toml", "given/Cargo.toml", "cache/objects"] {
        assert!(project.path("home").join(made).exists(), "{made}");
    }
    project.shell("test -z \"$(find . -name '~')\"");
}

#[test]
fn a_preview_shows_changed_signatures_and_neither_compiles_nor_writes() {
    let header = "namespace demo { int lacking(); inline int scale(int by) { return by; } constexpr int LIMIT = 1; }";
    let project = Project::generated(header);
    project.put("demo/demo.h", &header.replace("int scale(int", "double scale(short").replace("= 1", "= 2"));
    project.append("demo/preset.toml", "rule = [{ match = 'demo::scale', unsafe = 'It is made up.' }]\n");
    let before = project.snapshot("demo");
    let preview = Outcome::of(project.command("generate demo --preview").env("TENON_CACHE", project.path("cache")));
    let summary = [
        "Would write demo to demo/crate: 1 callables bound (0 safe), 1 skipped",
        "Rust signatures: 2 changed",
        "scale\n    was fn scale(by: i32) -> Result<i32, Error>\n    now unsafe fn scale(by: i16) -> Result<f64, Error>",
        "was const LIMIT: i32 = 1\n    now const LIMIT: i32 = 2",
    ];
    let printed = preview.exits(0).stdout;
    assert_has(&printed, &summary);
    assert!(project.snapshot("demo") == before && !project.path("cache").exists());
    assert_eq!(project.tenon("generate demo").exits(0).stdout, printed.replace("Would write", "Wrote"));
}

#[test]
fn a_signal_leaves_no_temporary_file() {
    let project = Project::with(HEADER);
    // This compiler says when it has a file to compile, and then waits for its parent to go.
    let script = "case \"$*\" in *' -MD '*) echo >started; while kill -0 $PPID; do sleep 0.1; done; exit 1;; esac";
    project.wrap_compiler("slow-c++", script);
    project.shell("mkdir tmp; mkfifo started");
    let mut command = project.command("generate demo");
    command.env("TMPDIR", project.path("tmp")).env("TENON_CACHE", project.path("cache")).env("CXX", "./slow-c++");
    let mut tenon = command.stderr(Stdio::null()).spawn().unwrap();
    BufReader::new(std::fs::File::open(project.path("started")).unwrap()).lines().next();
    project.shell(&format!("test -n \"$(find tmp -type f)\"; kill -TERM {}", tenon.id()));
    assert_eq!(tenon.wait().unwrap().signal(), Some(15));
    project.shell("test -z \"$(find tmp -mindepth 1; find cache -name '*.partial')\"; test ! -e demo/crate");
}

#[test]
fn libclang_reads_the_compilers_own_standard_library() {
    let project = Project::with("#include <only_here>\nnamespace demo { constexpr int FOUND = ONLY_HERE; }\n");
    project.put("toolchain/include/c++/only_here", "#define ONLY_HERE 7\n");
    let compiler = project.wrap_compiler("other-c++", r#"set -- -isystem "${0%/*}/toolchain/include/c++" "$@""#);
    Outcome::of(project.command("generate demo").env("CXX", compiler)).exits(0);
    assert_eq!(project.reported("demo::FOUND")["rust"], "FOUND");
}
