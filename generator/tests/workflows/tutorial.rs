//! Does what `docs/tutorial.md` and `docs/build-script.md` say, and expects what they show.

use crate::sandbox::{Sandbox, repository};

/// The file in a line such as "Write `a.h`:".
fn named<'a>(line: &'a str, verb: &str) -> Option<&'a str> {
    line.strip_prefix(verb)?.strip_prefix(" `")?.strip_suffix("`:")
}

#[test]
fn each_command_of_the_tutorial_prints_what_it_shows() {
    follow("docs/tutorial.md");
}

#[test]
fn the_build_script_example_prints_what_it_shows() {
    follow("docs/build-script.md");
}

fn follow(path: &str) {
    let page = std::fs::read_to_string(repository().join(path)).unwrap();
    let page = page.replace("../tenon/", &format!("{}/", repository().display()));
    let (sandbox, parts) = (Sandbox::empty(), page.split("```").collect::<Vec<_>>());
    let mut commands = 0;
    for pair in parts.chunks_exact(2) {
        let lead = pair[0].trim_end().lines().last().unwrap_or_default();
        let (language, body) = pair[1].split_once('\n').unwrap();
        if let Some(name) = named(lead, "Write") {
            sandbox.write(name, body);
        } else if let Some(name) = named(lead, "Append to") {
            sandbox.write(name, &(sandbox.read(name) + body));
        } else {
            assert_eq!(language, "console", "this block is neither a file nor commands:\n{body}");
            for exchange in body.split("$ ").skip(1) {
                let (command, shown) = exchange.split_once('\n').unwrap();
                assert_eq!(sandbox.run(command).stdout, shown, "{command}");
                commands += 1;
            }
        }
    }
    assert!(commands > 0, "the page has no commands");
}
