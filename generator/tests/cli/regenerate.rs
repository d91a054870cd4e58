//! Generating again compiles only what is new, and gives what a first run would.

use tenon_test_support::toolchain::flags_and;

use crate::project::{Outcome, PRESET, Project};

const FILLERS: usize = 20;

/// It notes how many shims each file has.
const COUNTING: &str = r#"for word; do
    case $word in *shims_*.cpp) grep -c ^TENON_SHIM "$word" >>"$COUNTS" ;; esac
done"#;

/// A project whose header has these declarations, and some others that always pass.
fn project_with(declarations: &str) -> Project {
    let fillers = String::from_iter((0..FILLERS).map(|index| format!("inline int filler{index}() {{ return 0; }}\n")));
    let project = Project::with(&format!("namespace demo {{\n{fillers}{declarations}\n}}\n"));
    project.wrap_compiler("compiler", COUNTING);
    project
}

/// How many shims the real compiler was given.
fn generate(project: &Project, arguments: &str, cache: &str) -> usize {
    project.put("counts", "");
    let mut command = project.command(&format!("generate {arguments}"));
    command.env("TENON_CACHE", project.path(cache)).env("COUNTS", project.path("counts"));
    Outcome::of(command.env("CXX", project.path("compiler"))).exits(0);
    project.text("counts").lines().map(|count| count.parse::<usize>().unwrap()).sum()
}

#[track_caller]
fn assert_is_as_from_nothing(project: &Project) {
    generate(project, "demo --out demo/fresh", "other-cache");
    assert!(project.snapshot("demo/crate") == project.snapshot("demo/fresh"));
}

#[test]
fn shims_that_do_not_link_cost_the_others_no_second_compilation() {
    // The linker stops at the first hidden symbol that is missing.
    let hidden = "__attribute__((visibility(\"hidden\"))) extern";
    let project = project_with(&format!(
        "int absent();
        namespace detail {{ {hidden} int one; {hidden} int two; }}
        inline int first() {{ return detail::one; }}
        inline int second() {{ return detail::two; }}"
    ));
    project.append("demo/preset.toml", "[[rule]]\nmatch = 'demo::detail'\nskip = 'It is private.'\n");
    let (all, missing) = (FILLERS + 3, 3);
    assert_eq!(generate(&project, "demo", "cache"), all + missing);
    for name in ["demo::absent", "demo::first", "demo::second"] {
        assert_eq!(project.reported(name)["code"], "not-exported");
    }
}

#[test]
fn an_edited_rule_compiles_only_the_shims_that_it_changes() {
    let project = project_with("int absent();\ninline int half(int n) { return n / 2; }");
    generate(&project, "demo", "cache");
    project.append("demo/preset.toml", "[[rule]]\nmatch = 'demo::filler0'\nrename = 'nothing'\n");
    assert_eq!(generate(&project, "demo", "cache"), 0);
    project.append("demo/preset.toml", "[[rule]]\nmatch = 'demo::half'\nrequires = ['{1} > 0']\n");
    assert_eq!(generate(&project, "demo", "cache"), 1);
    assert_is_as_from_nothing(&project);
}

#[test]
fn a_new_shim_that_fails_is_skipped() {
    let project = project_with("int absent();");
    project.append("demo/preset.toml", "[[rule]]\nmatch = 'demo::absent'\nskip = 'Later.'\n");
    generate(&project, "demo", "cache");
    project.put("demo/preset.toml", PRESET);
    assert!(generate(&project, "demo", "cache") < FILLERS);
    assert_eq!(project.reported("demo::absent")["code"], "not-exported");
    assert_is_as_from_nothing(&project);
}

#[test]
fn a_new_shim_that_links_only_when_inlined_is_tried_in_its_real_file() {
    let project = project_with(
        "namespace detail { int absent(); inline int pick(bool slow) { return slow ? absent() : 1; } }
        inline int quick() { return detail::pick(false); }",
    );
    let preset = format!("{PRESET}[[rule]]\nmatch = 'demo::detail'\nskip = 'It is private.'\n");
    project.put("demo/preset.toml", &format!("{preset}[[rule]]\nmatch = 'demo::quick'\nskip = 'Later.'\n"));
    generate(&project, "demo", "cache");
    project.put("demo/preset.toml", &preset);
    assert!(generate(&project, "demo", "cache") > FILLERS);
    assert!(project.reported("demo::quick")["rust"].is_string());
}

#[test]
fn a_shim_that_has_passed_is_judged_again_when_its_header_or_library_changes() {
    let project = project_with("int absent();\nint kept();\ninline int user() { return 1; }");
    project.append("demo/preset.toml", "native = { libraries = ['own'], library_dirs = ['.'] }\n");
    let release = |source: &str| {
        project.put("own.cpp", source);
        project.shell("$CXX -shared -fPIC own.cpp -o demo/libown.so");
    };
    release("namespace demo { int kept() { return 1; } }");
    generate(&project, "demo", "cache");
    assert!(["demo::kept", "demo::user"].iter().all(|name| project.reported(name)["rust"].is_string()));

    release("namespace demo { int absent() { return 1; } }");
    generate(&project, "demo", "cache");
    assert_eq!(project.reported("demo::kept")["code"], "not-exported");
    assert!(project.reported("demo::absent")["rust"].is_string());

    project.put("demo/demo.h", &project.text("demo/demo.h").replace("return 1", "return kept()"));
    generate(&project, "demo", "cache");
    assert_eq!(project.reported("demo::user")["code"], "not-exported");
}

#[test]
fn a_library_is_seen_to_change_behind_a_script_a_thin_archive_or_a_flag() {
    for (install, libraries, flags) in [
        ("echo 'INPUT(-lreal)' >libown.so", "'own'", ""),
        ("ar rcsT libown.a real.o", "'own'", ""),
        (":", "", "-Ldemo -Wl,--no-as-needed -lreal"),
    ] {
        let project = project_with("int kept();");
        project
            .append("demo/preset.toml", &format!("native = {{ libraries = [{libraries}], library_dirs = ['.'] }}\n"));
        let release = |name: &str| {
            project.put("demo/real.cpp", &format!("namespace demo {{ int {name}() {{ return 1; }} }}"));
            project.shell("cd demo; $CXX -c -fPIC real.cpp; $CXX -shared real.o -o libreal.so");
        };
        let is_bound = || {
            Outcome::of(project.command("generate demo").env("CXXFLAGS", flags_and(flags))).exits(0);
            project.reported("demo::kept")["rust"].is_string()
        };
        release("kept");
        project.shell(&format!("cd demo; {install}"));
        assert!(is_bound(), "{install}");
        release("other");
        assert!(!is_bound(), "{install}");
    }
}
