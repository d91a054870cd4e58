//! `tenon audit`, on a library with planted faults.

use std::collections::BTreeMap;
use std::process::Command;

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::cargo::{cargo_command, program};
use crate::project::{Outcome, Project, assert_has, kept};

const FAULTS: [&str; 10] = [
    "<Note as ToOwned>::to_owned",
    "Lamp::is_on",
    "Office::issue",
    "Ratio::set_bottom",
    "Tray::grow",
    "initial",
    "is_whole",
    "largest",
    "name_of",
    "share",
];

/// Tests share a target folder, so each crate needs a name of its own.
fn planted(name: &str) -> Project {
    let project = Project::empty();
    project.put("demo/demo.h", include_str!("planted/demo.h"));
    project.put("demo/demo.cpp", include_str!("planted/demo.cpp"));
    project.put("demo/preset.toml", &include_str!("planted/preset.toml").replace("planted", name));
    project.put("kept", "as it was");
    project.shell("$CXX -std=c++17 -fPIC -c demo/demo.cpp; ar rcs libdemo.a demo.o");
    project.tenon("generate demo").exits(0);
    project
}

fn command(project: &Project, options: &str) -> Command {
    let mut command = project.command(format!("audit demo {options}").trim_end());
    command.arg("--dir").arg(kept("cli-audit")).env("KEPT_FILE", project.path("kept"));
    command
}

fn audit(project: &Project, options: &str) -> Outcome {
    Outcome::of(&mut command(project, options))
}

/// The text of each finding, by its function.
fn findings(stdout: &str) -> BTreeMap<&str, &str> {
    stdout.split("fault: `").skip(1).map(|text| text.split_once('`').unwrap()).collect()
}

fn block<'a>(finding: &'a str, language: &str) -> &'a str {
    finding.split_once(&format!("```{language}\n")).unwrap().1.split_once("```").unwrap().0
}

#[test]
fn each_planted_fault_has_a_program_that_crashes_and_a_rule_that_stops_it() {
    let project = planted("planted");
    let stdout = audit(&project, "").exits(1).stdout;
    let found = findings(&stdout);
    assert_eq!(found.keys().copied().collect::<Vec<_>>(), FAULTS, "{stdout}");
    assert_has(found["share"], &["an arithmetic fault", "let _ = share(1, 0);"]);
    assert_has(found["Office::issue"], &["drop(v1);\n    let _ = Ticket::holder(&*v2);"]);
    assert_has(&stdout, &["reached: 30 of 32 safe functions (93%), with 1 excluded", "faults: 10"]);
    assert!(!stdout.contains("of which 0 met a limit"), "{stdout}");
    assert_eq!(std::fs::read_to_string(kept("cli-audit/planted/unreached.txt")).unwrap(), "spin\nhalt\n");
    assert_eq!(project.text("kept"), "as it was");

    program(&project, "audit-finding", "[dependencies]\nplanted.path = \"../demo/crate\"\n", "");
    let run = |finding: &str| {
        project.put("app/src/main.rs", block(finding, "rust"));
        let mut cargo = cargo_command(&project, "app", "run --quiet");
        Outcome::of(
            cargo.env("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0:glibc.malloc.mxfast=0:glibc.malloc.perturb=165"),
        )
    };
    for finding in found.values() {
        let outcome = run(finding);
        assert_eq!(outcome.code, None, "no signal ended\n{finding}\n{}", outcome.stderr);
    }

    found.values().for_each(|finding| project.append("demo/preset.toml", block(finding, "toml")));
    project.tenon("generate demo").exits(0);
    for finding in found.values() {
        // A field with an `unsafe` rule is no longer `pub`, and a class whose copy has one is not `ToOwned`.
        let refusal = match block(finding, "rust") {
            program if program.contains(".bottom =") => "bottom",
            program if program.contains("as ToOwned>") => "ToOwned",
            _ => "call to unsafe function",
        };
        assert_has(&run(finding).exits(101).stderr, &[refusal, "could not compile"]);
    }
    assert_has(&audit(&project, "--seed 2 --only * --sample 99").exits(0).stdout, &["faults: 0"]);
}

#[test]
fn a_seed_gives_the_same_findings_with_any_number_of_jobs_and_when_resumed() {
    let project = planted("resumed");
    let options = "--seed 5 --only Tray::* --only Lamp::* --only share";
    let whole = audit(&project, &format!("{options} --jobs 1")).exits(1).stdout;
    assert_eq!(audit(&project, &format!("{options} --jobs 3")).exits(1).stdout, whole);

    let path = kept("cli-audit/resumed/journal.jsonl");
    let journal = std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, &journal[..journal.len() / 2]).unwrap();
    assert_eq!(audit(&project, &format!("{options} --resume")).exits(1).stdout, whole);

    // What the journal has is not done again.
    std::fs::write(&path, journal.replace("an arithmetic fault", "a recorded fault")).unwrap();
    assert_has(&audit(&project, &format!("{options} --resume")).exits(1).stdout, &["`share` ends in a recorded fault"]);
    project.assert_refuses(&mut command(&project, &format!("{options} --time 2 --resume")), &["other options"]);
}

#[test]
fn valgrind_finds_a_read_that_does_not_crash() {
    let project = planted("checked");
    assert_has(&audit(&project, "--only peek").exits(0).stdout, &["reached: 1 of 1 "]);
    let stdout = audit(&project, "--only peek --valgrind").exits(1).stdout;
    assert_has(findings(&stdout)["peek"], &["a memory error", "Invalid read", "peek(true)"]);
}

#[test]
fn bad_input_and_a_system_with_no_sandbox_are_refused() {
    let project = planted("refused");
    project
        .assert_refuses(&mut command(&project, "--only share --only nothing"), &["no safe function matches `nothing`"]);

    // The filter binds this thread and what it starts, to which the kernel then seems to have no Landlock.
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let calls = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
            let (absent, arch) =
                (SeccompAction::Errno(libc::ENOSYS as u32), std::env::consts::ARCH.try_into().unwrap());
            let filter = SeccompFilter::new(calls, SeccompAction::Allow, absent, arch).unwrap();
            seccompiler::apply_filter(&BpfProgram::try_from(filter).unwrap()).unwrap();
            project.assert_refuses(&mut command(&project, ""), &["only in a sandbox", "Landlock"]);
        });
    });

    let preset = project.text("demo/preset.toml");
    for (from, to, message) in [
        ("type = \"Lamp\"", "type = \"Lantern\"", "no such class"),
        ("Lamp::new_is_on(true)?", "Lamp::new(", "no Rust expression"),
        ("Lamp::new_is_on(true)?", "Tray::new()?", "expected `Owned<Lamp>`"),
        ("It is meant to end the process.", " ", "gives no reason"),
    ] {
        project.put("demo/preset.toml", &preset.replace(from, to));
        project.assert_refuses(&mut command(&project, "--only share"), &[message]);
    }
    project.put("demo/preset.toml", &preset);
    project.shell("rm -r demo/crate");
    project.assert_refuses(&mut command(&project, ""), &["tenon generate"]);
}
