//! Declarations that do not compile or link are skipped, each with its reason, and their neighbours are not.

use tenon_test_support::toolchain::{flags_and, is_clang};

use crate::project::{Outcome, Project, assert_has};

#[track_caller]
fn assert_skipped(project: &Project, cpp: &str, reason: &str) {
    let entry = project.reported(cpp);
    assert!(entry["rust"].is_null() && entry["skipped"].as_str().unwrap().starts_with(reason), "{entry}");
}

#[track_caller]
fn assert_bound(project: &Project, cpp: &str) {
    let entry = project.reported(cpp);
    assert!(entry["rust"].is_string() && entry["skipped"].is_null(), "{entry}");
}

#[test]
fn whatever_reaches_a_missing_symbol_is_not_exported() {
    let project = Project::generated(
        "#include <string>
        int absent(const std::string& text);
        __attribute__((noinline)) inline int middle() { return absent(\"\"); }
        inline int outer() { return middle() + 1; }
        struct Keyless { virtual ~Keyless() = default; virtual int key(); };
        inline int catches(void (*f)()) { try { f(); } catch (const Keyless&) { return 1; } return 0; }
        inline int fine() { return 1; }",
    );
    for name in ["absent", "middle", "outer"] {
        assert_skipped(&project, name, "not exported: absent(std::string const&)");
    }
    assert_skipped(&project, "Keyless::Keyless", "not exported");
    assert_skipped(&project, "catches", "not exported");
    assert_bound(&project, "fine");
}

#[test]
fn a_subclass_that_cannot_be_made_is_reported_as_skipped() {
    let project = Project::generated("struct Job { virtual int run() = 0; virtual int absent(); };");
    let report = project.text("demo/crate/report.jsonl");
    let lines = Vec::from_iter(report.lines().filter(|line| line.contains("a subclass of Job")));
    assert_eq!(lines.len(), 1, "{report}");
    assert_has(lines[0], &[r#""rust":null"#, r#""code":"not-exported""#]);
}

#[test]
fn each_user_of_a_bad_template_instance_is_found() {
    let project = Project::generated(
        "template <class T> struct Box {
            int bad() const { return T::absent; }
            int first() const { return bad(); }
            int second() const { return bad(); }
            int fine() const { return 1; }
        };
        inline Box<int> make() { return {}; }",
    );
    for name in ["bad", "first", "second"] {
        assert_skipped(
            &project,
            &format!("Box<int>::{name}"),
            "does not compile: type 'int' cannot be used prior to '::'",
        );
    }
    assert_bound(&project, "Box<int>::fine");
    assert_bound(&project, "make");
}

#[test]
fn a_class_whose_copy_does_not_compile_keeps_its_methods() {
    let project = Project::generated(
        "#include <memory>
        #include <vector>
        class Pool { std::vector<std::unique_ptr<int>> items; public: int size() const { return items.size(); } };",
    );
    assert_bound(&project, "Pool::size");
    for internal in ["/usr/", "__cxx11", "_Construct"] {
        assert!(!project.text("demo/crate/report.jsonl").contains(internal));
    }
}

#[test]
fn what_only_the_real_compiler_refuses_is_skipped() {
    let project = Project::with(
        "#ifndef ONLY_WHEN_COMPILING
        inline int parsed_only() { return 1; }
        inline int unassembled() { return 2; }
        #else
        inline int unassembled() { asm(\"no_such_instruction\"); return 2; }
        #endif
        inline int fine() { return 3; }",
    );
    Outcome::of(project.command("generate demo").env("CXXFLAGS", flags_and("-DONLY_WHEN_COMPILING"))).exits(0);
    assert_skipped(&project, "parsed_only", "does not compile");
    assert_skipped(&project, "unassembled", "does not compile");
    assert_bound(&project, "fine");
}

#[test]
fn bad_cpp_in_a_rule_is_the_presets_error() {
    let project = Project::with("struct Oops { int code; };\ninline void fail() { throw Oops{1}; }\n");
    project.append("demo/preset.toml", "[[rule]]\nmatch = \"Oops\"\nmessage = \"{}.absent()\"\n");
    assert_has(&project.tenon("generate demo").exits(2).stderr, &["preset.toml", "no member named 'absent'"]);
}

#[test]
fn a_body_that_only_clang_rejects_costs_only_its_own_function() {
    let project = Project::with(
        "template <class T> struct Ref { const int size; void reset() { size = 0; } int get() const { return size; } };
        inline Ref<char> make() { return {1}; }",
    );
    if is_clang() {
        return project.assert_refuses(&mut project.command("generate demo"), &["do not compile", "demo.h:1:"]);
    }
    project.tenon("generate demo").exits(0);
    assert!(project.reported("Ref<char>::get")["rust"].is_string());
    assert!(project.reported("Ref<char>::reset")["rust"].is_null());
}
