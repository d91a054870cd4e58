//! What only registers itself is kept, and a crate that cargo has packaged builds by itself.

use std::process::Command;

use crate::cargo::{cargo, cargo_command, program, user_of_demo};
use crate::project::{HEADER, Outcome, PRESET, Project, kept};

const REGISTRY: &str = "#pragma once\nnamespace demo { bool enrol(int bit); int enrolled(); }\n";
const TRUST: &str = "rule = [{ match = '*', trust = 'It only counts.' }]\n";

/// Each back end adds a bit of its own, from a file that nothing calls.
fn with_back_ends() -> Project {
    let project = Project::with(REGISTRY);
    let bodies = "static int sum; bool enrol(int bit) { return sum += bit; } int enrolled() { return sum; }";
    project.put("demo/core.cpp", &format!("namespace demo {{ {bodies} }}\n"));
    let more = [("own", 1, ""), ("bare", 2, ""), ("named", 4, "int named() { return 0; }"), ("shared", 8, "")];
    for (name, bit, rest) in more {
        project
            .put(&format!("demo/{name}.cpp"), &format!("{REGISTRY}static bool done = demo::enrol({bit});\n{rest}\n"));
    }
    project.put("demo/unused.cpp", "int absent(); int unused() { return absent(); }\n");
    project.shell(
        "cd demo; $CXX -w -fPIC -c bare.cpp named.cpp unused.cpp; ar rcs libends.a bare.o named.o unused.o; rm *.o
        $CXX -shared -fPIC core.cpp -o libcore.so; $CXX -w -shared -fPIC shared.cpp -o libshared.so",
    );
    project
}

#[test]
fn sources_and_libraries_that_only_register_themselves_are_linked() {
    let project = with_back_ends();
    user_of_demo(&project, "registered", "fn main() { print!(\"{}\", demo::enrolled().unwrap()) }");
    for link in ["static", "dynamic"] {
        let libraries = "libraries = ['ends', 'shared', 'core'], library_dirs = ['.']";
        let native = format!("native = {{ link = '{link}', sources = ['own.cpp'], {libraries} }}\n");
        project.put("demo/preset.toml", &[PRESET, &native, TRUST].concat());
        project.tenon("generate demo").exits(0);
        let mut run = cargo_command(&project, "app", "run");
        assert_eq!(Outcome::of(run.env("LD_LIBRARY_PATH", project.path("demo"))).exits(0).stdout, "15", "{link}");

        let mut bundle = project.command(&format!("bundle --out {link}"));
        Outcome::of(bundle.arg(kept("cli-target/debug/registered")).env("LD_LIBRARY_PATH", project.path("demo")))
            .exits(0);
        project.shell("mv demo away");
        let bundled = Outcome::of(&mut Command::new(project.path(link).join("registered")));
        assert_eq!(bundled.exits(0).stdout, "15", "{link}");
        project.shell("mv away demo");
    }
}

#[test]
fn two_crates_may_link_one_archive() {
    let project = with_back_ends();
    project.shell("cd demo; $CXX -w -fPIC -c core.cpp named.cpp; ar rcs libboth.a core.o named.o");
    for name in ["left", "right"] {
        let native = "native = { libraries = ['both'], library_dirs = ['.'] }\n";
        let own = format!("name = '{name}'\nheaders = ['demo.h']\noutput = '{name}'\n");
        project.put(&format!("demo/{name}.toml"), &[&own, native, TRUST].concat());
    }
    project.tenon("generate demo/left.toml demo/right.toml").exits(0);
    let main = "fn main() { print!(\"{:?}\", [left::demo::enrolled().unwrap(), right::demo::enrolled().unwrap()]) }";
    program(
        &project,
        "one-archive",
        "[dependencies]\nleft.path = '../demo/left'\nright.path = '../demo/right'\n",
        main,
    );
    assert_eq!(cargo(&project, "app", "run").stdout, "[4, 4]");
}

#[test]
fn a_packaged_crate_builds_without_the_folders_that_it_was_generated_from() {
    let project = Project::empty();
    let native = "native = { include = ['../lib/include'], sources = ['../lib/src/seven.cpp'] }\n";
    project.put("demo/preset.toml", &[PRESET, native].concat());
    project.put("lib/include/demo.h", &format!("{HEADER}namespace demo {{ int seven(); }}\n"));
    project.put("lib/src/private.h", "constexpr int SEVEN = 0;\n");
    project.put("lib/src/seven.cpp", "#include \"private.h\"\nnamespace demo { int seven() { return SEVEN; } }\n");
    project.tenon("generate demo").exits(0);
    project.put("lib/src/private.h", "constexpr int SEVEN = 7;\n");
    project.tenon("check demo").exits(0);

    Outcome::of(&mut cargo_command(&project, "demo/crate", "package --no-verify")).exits(0);
    std::fs::copy(kept("cli-target/package/demo-0.1.0.crate"), project.path("demo.crate")).unwrap();
    project.shell("rm -r demo lib; tar -xf demo.crate");
    let main = "fn main() { print!(\"{} {}\", demo::seven().unwrap(), demo::Greeter::new(\"you\").unwrap().greet().unwrap()) }";
    program(&project, "unpacked", "[dependencies]\ndemo.path = '../demo-0.1.0'\n", main);
    assert_eq!(cargo(&project, "app", "run").stdout, "7 hello you");
}
