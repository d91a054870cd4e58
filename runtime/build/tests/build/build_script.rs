//! Builds and runs a downstream crate with cargo.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use crate::sandbox::{Sandbox, assert_mentions};
use crate::server::Wheel;

const STATIC_MAIN: &str = r#"
unsafe extern "C" { safe fn shim() -> i32; }
fn main() { print!("{}", shim()) }"#;

const DYNAMIC_MAIN: &str = r#"
unsafe extern "C" {
    fn dlopen(path: *const u8, flags: i32) -> *mut u8;
    fn dlsym(library: *mut u8, name: *const u8) -> Option<extern "C" fn() -> i32>;
}
fn main() {
    let library = unsafe { dlopen(concat!(env!("TENON_SHIMS"), "\0").as_ptr(), 2) };
    print!("{}", unsafe { dlsym(library, b"shim\0".as_ptr()) }.unwrap()())
}"#;

const SHIMS: &str = r#"
#include <string>
#include "offset.h"
int answer();
extern "C" int shim() { return std::stoi(std::to_string(answer())) + OFFSET; }"#;

struct Project {
    sandbox: Sandbox,
    name: &'static str,
}

impl Project {
    fn new(name: &'static str, link: &str, main: &str) -> Self {
        let mut sandbox = Sandbox::new();
        sandbox.count_compilations();
        let build = env!("CARGO_MANIFEST_DIR");
        let manifest = format!(
            "[package]\nname = '{name}'\nedition = '2024'\n[workspace]\n[build-dependencies]\n\
             tenon-build = {{ path = '{build}', default-features = false }}\n"
        );
        let script = format!(
            r#"fn main() {{ tenon_build::Native::new("{name}").link(tenon_build::Link::{link})
                .library_dir("lib").library("answer").source("cpp/shims.cpp").build() }}"#
        );
        sandbox.write("Cargo.toml", &manifest);
        sandbox.write("build.rs", &script);
        sandbox.write("src/main.rs", main);
        sandbox.write("cpp/shims.cpp", SHIMS);
        sandbox.write("cpp/offset.h", "#define OFFSET 0");
        sandbox.write("lib/answer.cpp", "int answer() { return 42; }");
        Self { sandbox, name }
    }

    fn target_dir() -> PathBuf {
        Path::new(env!("CARGO_TARGET_TMPDIR")).join("downstream")
    }

    fn cargo_build(&self) -> Output {
        Command::new(env!("CARGO"))
            .args(["build", "--offline", "--color=never", "--target-dir"])
            .arg(Self::target_dir())
            .current_dir(self.sandbox.path(""))
            .output()
            .unwrap()
    }

    /// Gives cargo's log.
    fn build(&self) -> String {
        let output = self.cargo_build();
        let log = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{log}");
        log
    }

    fn run(&self) -> String {
        let mut program = Command::new(Self::target_dir().join("debug").join(self.name));
        let output = program.env_clear().current_dir("/").output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    }
}

#[test]
fn static_shims_reuse_the_generators_objects_and_follow_their_headers() {
    let project = Project::new("linked", "Static", STATIC_MAIN);
    let sandbox = &project.sandbox;
    sandbox.shell("cd lib; $CXX -c answer.cpp; ar rcs libanswer.a answer.o; cp -r ../cpp ../draft");
    crate::compile::objects(&tenon_build::Native::new("linked").source(sandbox.path("draft/shims.cpp")));
    project.build();
    assert_eq!((project.run().as_str(), sandbox.compilations()), ("42", 1));
    assert!(!project.build().contains("Compiling"));

    sandbox.write("cpp/offset.h", "#define OFFSET 1");
    project.build();
    assert_eq!(project.run(), "43");
}

#[test]
fn dynamic_shims_load_with_no_environment_and_return_after_the_cache_is_wiped() {
    let project = Project::new("loaded", "Dynamic", DYNAMIC_MAIN);
    project.sandbox.shell("cd lib; $CXX -shared -fPIC answer.cpp -o libanswer.so");
    project.build();
    assert_eq!(project.run(), "42");
    assert!(!project.build().contains("Compiling"));

    std::fs::remove_dir_all(project.sandbox.path("cache")).unwrap();
    project.build();
    assert_eq!(project.run(), "42");
}

#[test]
fn a_failure_is_one_message_and_docs_rs_needs_nothing() {
    let mut project = Project::new("lacking", "Dynamic", DYNAMIC_MAIN);
    let log = String::from_utf8(project.cargo_build().stderr).unwrap();
    assert_mentions(&log, &["exit status: 1", "error: cannot find the library `answer`"]);
    assert!(!log.contains("panicked"));

    project.sandbox.set("DOCS_RS", "1");
    project.build();
    assert_eq!(project.sandbox.compilations(), 0);
}

#[test]
fn compilers_run_only_as_many_at_once_as_cargo_has_jobs() {
    let mut project = Project::new("jobs", "Static", STATIC_MAIN);
    project.sandbox.shell("cd lib; $CXX -c answer.cpp; ar rcs libanswer.a answer.o");
    let script = std::fs::read_to_string(project.sandbox.path("build.rs")).unwrap();
    project
        .sandbox
        .write("build.rs", &script.replace(".build()", r#".source("cpp/a.cpp").source("cpp/b.cpp").build()"#));
    project.sandbox.hook_compiler("mkdir busy || echo >> overlaps; sleep 1; rmdir busy; true");
    for (jobs, overlaps) in [("1", false), ("3", true)] {
        for name in ["a", "b"] {
            project.sandbox.write(&format!("cpp/{name}.cpp"), &format!("int {name}{jobs};"));
        }
        project.sandbox.set("CARGO_BUILD_JOBS", jobs);
        project.build();
        assert_eq!((project.run().as_str(), project.sandbox.path("overlaps").exists()), ("42", overlaps));
    }
}

#[test]
fn each_variable_that_sets_the_compilers_flags_is_watched() {
    let mut project = Project::new("flags", "Static", STATIC_MAIN);
    project.sandbox.shell("cd lib; $CXX -c answer.cpp; ar rcs libanswer.a answer.o");
    project.sandbox.write("cpp/offset.h", "#ifndef OFFSET\n#define OFFSET 0\n#endif");
    project.build();
    for (name, offset) in [("CXXFLAGS", 1), ("HOST_CXXFLAGS", 2), ("CXXFLAGS_x86_64_unknown_linux_gnu", 3)] {
        project.sandbox.set(name, format!("-DOFFSET={offset}"));
        project.build();
        assert_eq!(project.run(), (42 + offset).to_string());
    }
}

#[test]
fn the_downloader_is_built_for_the_first_download_and_for_nothing_else() {
    let mut project = Project::new("fetching", "Static", STATIC_MAIN);
    project.sandbox.shell("cd lib; $CXX -c answer.cpp; ar rcs libanswer.a answer.o");
    project.sandbox.set("CARGO_NET_OFFLINE", "true");
    let script = std::fs::read_to_string(project.sandbox.path("build.rs")).unwrap();
    let pin = |project: &Project, url: &str, wheel: &Wheel| {
        let sdk =
            format!(r#".sdk(tenon_build::Sdk::new("a", "1").marker("a.h").wheel({url:?}, {:?}, &[]))"#, wheel.sha256());
        project.sandbox.write("build.rs", &script.replace(".build()", &format!("{sdk}.build()")));
    };
    let tools = project.sandbox.path("cache/tools");
    project.build();
    assert!(!tools.exists());

    let (first, second) = (Wheel::of(&["a.h"]), Wheel::of(&["a.h", "b.h"]));
    pin(&project, &first.serve_once(), &first);
    project.build();
    assert_eq!((project.run().as_str(), tools.exists()), ("42", true));

    // With no compiler for its C, it could not be built again.
    project.sandbox.set("CC", "false");
    pin(&project, &second.serve("404 Not Found", 0), &second);
    assert_mentions(String::from_utf8(project.cargo_build().stderr).unwrap(), &["404", "TENON_A_DIR"]);

    std::fs::remove_dir_all(&tools).unwrap();
    assert_mentions(String::from_utf8(project.cargo_build().stderr).unwrap(), &["cannot build Tenon's downloader"]);
    pin(&project, "http://wheels.invalid/a.whl", &first);
    project.build();
}

#[test]
fn the_downloader_has_the_same_dependencies_as_a_program_and_as_a_module() {
    let (program, library) =
        (include_str!("../../src/download/program/manifest.toml"), include_str!("../../Cargo.toml"));
    let dependencies = Vec::from_iter(program.lines().filter_map(|line| line.strip_suffix(" }")));
    assert!(!dependencies.is_empty());
    dependencies.iter().for_each(|line| assert_mentions(library, &[&format!("{line}, optional = true }}")]));
}
