//! Overloads share a name only if they came together.

use crate::project::Project;

const FIRST: &str = "inline int kind(long) { return 1; }\n";
const SECOND: &str = "inline int kind(bool) { return 2; }\n";
const THIRD: &str = "inline int kind(int) { return 3; }\n";

fn forms(project: &Project) -> String {
    project.tenon("generate demo").exits(0);
    project.tenon("explain demo kind").exits(0).stdout
}

#[test]
fn a_locked_function_keeps_its_signature_when_an_overload_is_added() {
    let project = Project::generated(FIRST);
    project.append("demo/demo.h", SECOND);
    let forms = forms(&project);
    assert!(forms.contains(": i64) ->") && forms.contains("fn kind_bool(") && !forms.contains("OneOf"), "{forms}");
}

#[test]
fn a_shared_name_keeps_its_types_when_an_overload_is_added() {
    let project = Project::generated(&[FIRST, SECOND].concat());
    project.append("demo/demo.h", THIRD);
    let forms = forms(&project);
    assert_eq!(forms.matches("impl OneOf<one_of::BoolOrI64>").count(), 2, "{forms}");
    assert!(forms.contains("fn kind_i32(") && forms.contains("fn kind_i64("), "{forms}");
}

#[test]
fn a_newcomer_takes_no_name_of_a_locked_functions_forms() {
    let project =
        Project::generated(&[FIRST, SECOND, "inline int pad(int x = 1, int y = 2) { return x + y; }\n"].concat());
    project.append("demo/demo.h", "inline int kind_i64(long) { return 9; }\ninline int pad_named() { return 9; }\n");
    project.tenon("generate demo").exits(0);
    for (name, form) in [("kind", "fn kind_i64("), ("pad", "fn pad_named<")] {
        let forms = project.tenon(&format!("explain demo {name}")).exits(0).stdout;
        assert!(forms.contains(form), "{forms}");
    }
}

#[test]
fn a_default_whose_function_is_overloaded_cannot_be_left_out_by_name() {
    let header = format!("{FIRST}inline int pad(int x = kind(0), int y = 2) {{ return x + y; }}\n");
    let has_form =
        |header: &str| Project::generated(header).tenon("explain demo pad").exits(0).stdout.contains("pad_named");
    assert!(has_form(&header) && !has_form(&(header + THIRD)));
}

#[test]
fn each_form_is_explained_with_its_own_checks() {
    let project = Project::generated("const int CELLS[4] = {};\ninline int cell(int at = 0) { return CELLS[at]; }\n");
    let forms = project.tenon("explain demo cell").exits(0).stdout;
    assert!(forms.split_once("fn cell_with").is_some_and(|(_, rest)| rest.contains("It checks that")), "{forms}");
}
