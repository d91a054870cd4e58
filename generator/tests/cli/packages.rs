//! Presets that name packages of pkg-config's, and so no machine's paths.

use std::process::Command;

use crate::cargo::{cargo_command, user_of_demo};
use crate::project::{Outcome, Project, assert_has};

const HEADER: &str = "#pragma once\nnamespace demo { int answer(); inline int scale() { return SCALE; } }\n";

/// Installs the package `libdemo-2` under a prefix, and lists it in the folder `listed`.
fn install(project: &Project, prefix: &str, answer: i32) {
    project.put(&format!("{prefix}/include/demo-2/demo/demo.hpp"), HEADER);
    project.put("answer.cpp", &format!("namespace demo {{ int answer() {{ return {answer}; }} }}"));
    project
        .shell(&format!("mkdir -p {prefix}/lib; $CXX -c -fPIC answer.cpp; ar rcs {prefix}/lib/libanswer.a answer.o"));
    let root = project.path(prefix).display().to_string().replace(' ', "\\ ");
    let flags = format!("Cflags: -I{root}/include/demo-2 -I{root}/absent -DSCALE=3\nLibs: -L{root}/lib -lanswer -ldl");
    project.put("listed/libdemo-2.pc", &format!("Name: demo\nDescription: A test\nVersion: 2.1\n{flags}\n"));
}

fn with_packages(project: &Project, mut command: Command) -> Outcome {
    Outcome::of(command.env("PKG_CONFIG_PATH", project.path("listed")))
}

#[test]
fn a_package_gives_the_header_and_each_machine_its_own_flags() {
    let project = Project::empty();
    let tenon = |arguments| with_packages(&project, project.command(arguments)).exits(0).stdout;
    install(&project, "first-prefix", 7);
    let printed = tenon("init demo --pkg-config libdemo-2 --trust");
    assert_eq!(printed, "Wrote demo/preset.toml\nIts headers are a guess: demo/demo.hpp\nNext: tenon generate demo\n");
    assert_has(&project.text("demo/preset.toml"), &["[native]\npkg_config = [\"libdemo-2\"]\n\n"]);
    tenon("generate demo");
    assert!(project.snapshot("demo").values().all(|text| !text.contains("first-prefix")));

    user_of_demo(
        &project,
        "packaged",
        "fn main() { print!(\"{}\", demo::answer().unwrap() * demo::scale().unwrap()) }",
    );
    let run = || with_packages(&project, cargo_command(&project, "app", "run"));
    assert_eq!(run().exits(0).stdout, "21");
    install(&project, "second-prefix", 8);
    assert_eq!(run().exits(0).stdout, "24");
    tenon("check demo");
    project.shell("rm listed/*");
    assert_has(&run().exits(101).stderr, &["cannot find the package `libdemo-2`", "PKG_CONFIG_PATH"]);
}

#[test]
fn a_package_with_no_main_header_gives_those_of_its_folder() {
    let project = Project::empty();
    install(&project, "prefix", 7);
    project.shell("cd prefix/include/demo-2/demo; mv demo.hpp one.h; echo 'int two();' >two.h; touch notes.txt");
    let printed = with_packages(&project, project.command("init demo --pkg-config libdemo-2")).exits(0).stdout;
    assert_has(&printed, &["a guess: demo/one.h, demo/two.h\n"]);

    project.shell("mv prefix/include/demo-2/demo prefix/include/demo-2/other");
    let refused = with_packages(&project, project.command("init again --pkg-config libdemo-2")).exits(2);
    assert_has(&refused.stderr, &["which headers belong to the package `libdemo-2`", "--header"]);
    assert!(!project.path("again").exists());
}

#[test]
fn a_package_that_is_missing_old_or_misnamed_is_refused() {
    let project = Project::with(HEADER);
    install(&project, "prefix", 7);
    let preset = project.text("demo/preset.toml");
    for (package, message) in [
        ("absent", "cannot find the package `absent`"),
        ("libdemo-2 >= 3", "cannot find the package `libdemo-2 >= 3`"),
        ("--help", "is no package's name"),
    ] {
        project.put("demo/preset.toml", &format!("{preset}native.pkg_config = ['{package}']\n"));
        let mut command = project.command("generate demo");
        project.assert_refuses(command.env("PKG_CONFIG_PATH", project.path("listed")), &[message]);
    }
    project.put("demo/preset.toml", &format!("{preset}native.pkg_config = ['libdemo-2 >= 2']\n"));
    project.assert_refuses(project.command("generate demo").env("PKG_CONFIG", "absent"), &["cannot run pkg-config"]);
    with_packages(&project, project.command("generate demo")).exits(0);
}
