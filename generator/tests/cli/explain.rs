//! What `explain` says of a name.

use crate::project::{HEADER, Project, assert_has};

#[test]
fn a_name_is_found_with_or_without_its_scope() {
    let project = Project::generated(HEADER);
    for name in ["demo::Greeter::greet", "::demo::Greeter::greet()", "Greeter::greet", "greet"] {
        assert_has(
            &project.tenon(&format!("explain demo {name}")).exits(0).stdout,
            &["greet() const", "Rust: demo::Greeter::greet"],
        );
    }
}

#[test]
fn a_skip_comes_with_its_reason_and_a_hint_before_anything_is_generated() {
    let project = Project::with("int elsewhere();\n");
    assert_has(&project.tenon("explain demo elsewhere").exits(0).stdout, &["skipped: not exported", "libraries = "]);
    assert_eq!(project.snapshot("demo").len(), 2);
}

#[test]
fn a_hint_goes_by_the_code_and_names_the_declaration_at_fault() {
    let project = Project::with("class Db { ~Db(); };\nDb open();\ninline void reset() {}\n");
    project.append("demo/preset.toml", "[[rule]]\nmatch = 'reset'\nskip = 'it has no destructor'\n");
    project.tenon("generate demo").exits(0);
    let entry = project.reported("open");
    assert!(entry["code"] == "not-ownable" && entry["needs"] == "Db" && entry["format"] == 2, "{entry}");
    assert_has(&project.tenon("explain demo open").exits(0).stdout, &["match = \"Db\"", "deleter = "]);
    assert_has(&project.tenon("explain demo reset").exits(0).stdout, &["remove or narrow the rule"]);
}

#[test]
fn a_near_name_is_suggested() {
    let project = Project::generated(HEADER);
    project.assert_refuses(&mut project.command("explain demo Greter"), &["did you mean `demo::Greeter`"]);
}

#[test]
fn every_rust_form_is_shown_and_found_by_its_own_name() {
    let project = Project::generated(
        "struct Pen { int draw(int x, int width = 1, bool bold = false) const { return x + width + bold; }
                      int draw(double x) const { return x > 0; } };",
    );
    let forms = ["fn draw(&self, x: impl OneOf<", "fn draw_i32(&self, x: i32)", "fn draw_with(", "fn draw_named<"];
    for name in ["Pen::draw", "draw_named", "demo::Pen::draw_with"] {
        assert_has(&project.tenon(&format!("explain demo {name}")).exits(0).stdout, &forms);
    }
    let other = project.tenon("explain demo Pen::draw_f64").exits(0).stdout;
    assert!(other.contains("draw(double x)") && other.contains(forms[0]) && !other.contains("draw_with"), "{other}");
}

#[test]
fn the_forms_that_lend_for_change_are_shown() {
    let project = Project::generated(
        "#include <memory>\n#include <vector>
        struct Part { virtual ~Part() = default; };
        class Whole { std::unique_ptr<Part> own{new Part}; public: Part& part() const { return *own; } };
        inline void fill(std::vector<int>& list) { list.push_back(1); }",
    );
    assert_has(
        &project.tenon("explain demo Whole::part").exits(0).stdout,
        &["fn part(&self)", "fn part_mut(&mut self)"],
    );
    assert_has(&project.tenon("explain demo fill").exits(0).stdout, &["fn fill(", "fn fill_in_place("]);
}
