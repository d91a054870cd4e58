//! Whatever a header's comments and strings hold stays text.

use crate::cargo::{cargo, user_of_demo};
use crate::project::{Project, assert_has};

const HEADER: &[u8] = b"#include <string>
#define AWKWARD \"\\\"# \\\\ */ /* \\n)tenon\\\" {} \\0 end\"
#define LATIN \"caf\\351\"
// Caf\xe9 \"quoted\" back\\slash */ \"]; fn injected() {} /* r#\"
inline std::string echo(std::string text = \"*/ \\\" \\\\\") { return text; }
";

const MAIN: &str = r##"fn main() {
    assert_eq!(demo::AWKWARD, "\"# \\ */ /* \n)tenon\" {} \0 end");
    assert_eq!(demo::LATIN, b"caf\xe9");
    assert_eq!(demo::echo().unwrap(), "*/ \" \\");
}"##;

#[test]
fn quotes_backslashes_comment_ends_and_latin_1_stay_text() {
    let project = Project::with("");
    std::fs::write(project.path("demo/demo.h"), HEADER).unwrap();
    project.tenon("generate demo").exits(0);
    user_of_demo(&project, "awkward-text", MAIN);
    cargo(&project, "app", "run");
    assert_has(project.reported("echo")["signature"].as_str().unwrap(), &[r#"= "*/ \" \\")"#]);
    assert_has(&project.text("demo/crate/src/demo_h.rs"), &["/// Caf\u{fffd} \"quoted\" back"]);
}
