//! A run that is stopped or starved leaves nothing that the next one trusts, and no header makes one hang.

use std::os::unix::fs::MetadataExt;
use std::process::Command;

use crate::project::{HEADER, Outcome, Project};

fn with_own_cache(project: &Project, arguments: &str) -> Command {
    let mut command = project.command(arguments);
    command.env("TENON_CACHE", project.path("cache"));
    command
}

#[track_caller]
fn assert_recovers(project: &Project) {
    Outcome::of(&mut with_own_cache(project, "generate demo")).exits(0);
    project.tenon("check demo").exits(0);
}

/// A limit on the size of files makes writes fail as a full disk does: the smaller ones early, the larger late.
#[test]
fn a_full_disk_keeps_the_earlier_crate() {
    let project = Project::generated("inline void earlier() {}\n");
    project.put("demo/demo.h", HEADER);
    project.put("demo/ext/mod.rs", "");
    let before = project.snapshot("demo");
    for blocks in [1, 16, 64] {
        let mut limited = Command::new("sh");
        limited.args([
            "-c",
            &format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" generate demo"),
            env!("CARGO_BIN_EXE_tenon"),
        ]);
        let stderr = Outcome::of(limited.current_dir(project.path("")).env("TENON_CACHE", project.path("cache")))
            .exits(2)
            .stderr;
        assert!(project.snapshot("demo") == before && !stderr.contains("panicked"), "{stderr}");
    }
    assert_recovers(&project);
}

#[test]
fn a_generator_that_is_killed_with_an_object_half_written_keeps_the_earlier_crate() {
    let project = Project::generated("inline void earlier() {}\n");
    project.put("demo/demo.h", HEADER);
    let killer = "for last; do :; done\ncase \"$*\" in *' -MD '*) if rm armed; then echo half >\"$last\"; kill -KILL $PPID; exit; fi;; esac";
    let killer = project.wrap_compiler("killer", killer);
    project.put("armed", "");
    let generate = || Outcome::of(with_own_cache(&project, "generate demo").env("CXX", &killer));
    let before = project.snapshot("demo");
    assert_eq!(generate().code, None);
    assert!(project.snapshot("demo") == before);
    generate().exits(0);
    project.tenon("check demo").exits(0);
}

/// Permissions do not bind root, so this also looks for any change.
#[test]
fn a_cache_that_has_everything_is_only_read() {
    let project = Project::with(HEADER);
    assert_recovers(&project);
    project.shell("chmod -R a-w cache");
    let stamps = || {
        let files = walkdir::WalkDir::new(project.path("cache")).sort_by_file_name().into_iter();
        Vec::from_iter(
            files
                .map(|file| file.unwrap().metadata().unwrap())
                .map(|file| (file.ino(), file.ctime(), file.ctime_nsec())),
        )
    };
    let before = stamps();
    Outcome::of(&mut with_own_cache(&project, "check demo")).exits(0);
    assert_eq!(stamps(), before);
    project.shell("chmod -R u+w cache");
}

#[track_caller]
fn assert_header_is_refused(header: &str, parts: &[&str]) {
    let project = Project::generated(HEADER);
    project.put("demo/demo.h", header);
    project.assert_refuses(&mut project.command("generate demo"), parts);
}

#[test]
fn a_header_that_crashes_libclang_is_an_error() {
    for fault in ["crash", "parser_crash", "llvm_fatal_error"] {
        assert_header_is_refused(&format!("#pragma clang __debug {fault}\n"), &["libclang crashed"]);
    }
    // This one overflows its stack.
    assert_header_is_refused(&format!("constexpr int x = {}1;\n", "-~".repeat(200_000)), &["libclang crashed"]);
}

#[test]
fn endless_template_recursion_is_an_error() {
    let header = "template <int N> struct Deep : Deep<N + 1> {};\nDeep<0> deep;\n";
    assert_header_is_refused(header, &["demo.h:1:", "recursive template instantiation"]);
}

#[test]
fn a_template_that_mentions_ever_larger_instances_is_cut_short() {
    let project = Project::generated(
        "template <class T> struct Nest { Nest<Nest<T>>* deeper() { return nullptr; } };\ninline Nest<int> nest() { return {}; }\n",
    );
    assert!(project.reported("Nest<Nest<Nest<int>>>::deeper")["rust"].is_string());
    assert!(!project.text("demo/crate/report.jsonl").contains("Nest<Nest<Nest<Nest<int>>>>::deeper"));
}

#[test]
fn expression_templates_are_cut_short() {
    let members: String = (0..9).map(|n| format!("Sum<Sum, Tag<{n}>> plus{n}() const {{ return {{}}; }}\n")).collect();
    let header = format!(
        "template <int> struct Tag;\ntemplate <class, class> struct Sum {{ {members} }};\ninline Sum<int, int> start() {{ return {{}}; }}\n"
    );
    let project = Project::generated(&header);
    let instances = || project.text("demo/crate/report.jsonl").matches("::plus0\",\"signature").count();
    // With the special members that C++ adds, each has 15 methods.
    assert_eq!(instances(), 1 + 600 / 15);
    project.append("demo/preset.toml", "[[rule]]\nmatch = \"Sum\"\nevery_instance = true\n");
    project.tenon("generate demo").exits(0);
    assert_eq!(instances(), 1 + 48);
}
