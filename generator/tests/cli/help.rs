//! What `tenon` says about itself.

use crate::project::{Project, assert_has};

const COMMANDS: [&str; 9] =
    ["init", "generate", "check", "explain", "audit", "fetch", "doctor", "bundle", "completions"];

#[test]
fn each_commands_help_has_an_example() {
    let project = Project::empty();
    assert_has(&project.tenon("--help").exits(0).stdout, &[&COMMANDS[..], &["Examples:"]].concat());
    for command in COMMANDS {
        assert_has(
            &project.tenon(&format!("{command} --help")).exits(0).stdout,
            &[&format!("Examples:\n  tenon {command}")],
        );
    }
}

#[test]
fn bash_completes_a_command() {
    let project = Project::empty();
    project.put("completions", &project.tenon("completions bash").exits(0).stdout);
    project.shell(r#"bash -c '. ./completions; COMP_WORDS=(tenon gen) COMP_CWORD=1; _tenon tenon gen tenon; test "$COMPREPLY" = generate'"#);
    for shell in ["zsh", "fish"] {
        assert_has(&project.tenon(&format!("completions {shell}")).exits(0).stdout, &COMMANDS);
    }
}
