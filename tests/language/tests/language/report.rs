//! What the report says of the declarations that have no binding.

pub const REPORT: &str = include_str!(concat!(env!("OUT_DIR"), "/language/report.jsonl"));

#[track_caller]
pub fn assert_skipped(signature: &str, reason: &str) {
    let line = REPORT.lines().find(|line| line.contains(signature)).expect("the report lacks it");
    assert!(line.contains(r#""rust":null"#) && line.contains(reason), "{line}");
}

#[test]
fn skip_leaves_out_a_glob_or_one_overload() {
    assert_skipped("function_rules::internal_only()", "not for users");
    assert_skipped("function_rules::pick(double)", "not for users");
}

#[test]
fn a_templates_member_that_does_not_compile_is_dropped_alone() {
    assert_skipped("::diameter()", "does not compile");
}
