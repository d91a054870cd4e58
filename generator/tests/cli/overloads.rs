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
