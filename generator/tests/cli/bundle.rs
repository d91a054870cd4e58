//! A bundle runs after it is moved, with all that it was built from gone.

use std::process::Command;

use tenon_test_support::toolchain::has_libcxx;

use crate::cargo::{cargo_command, user_of_demo};
use crate::project::{Outcome, Project, assert_has, kept};

const MAIN: &str = r#"fn main() {
    println!("{} {:?}", unsafe { demo::answer().unwrap() }, std::env::args().nth(1));
    print!("{}", std::fs::read_to_string("/proc/self/maps").unwrap());
}"#;

/// Gives the names of the bundle's files, and checks that the program took `library` from there.
fn bundle_and_run(project: &Project, name: &str, native: &str, library: &str) -> Vec<String> {
    project
        .append("demo/preset.toml", &format!("[native]\n{native}\n[[rule]]\nmatch = 'answer'\nunsafe = 'Nothing.'\n"));
    user_of_demo(project, name, MAIN);
    let cache = project.path("cache");
    Outcome::of(project.command("generate demo").env("TENON_CACHE", &cache)).exits(0);
    Outcome::of(cargo_command(project, "app", "build").env("TENON_CACHE", &cache)).exits(0);
    Outcome::of(project.command("bundle --out made").arg(kept("cli-target/debug").join(name))).exits(0);
    project.shell("mv made 'moved à'; rm -r cache demo app");

    let printed = Outcome::of(Command::new(project.path("moved à").join(name)).arg("a b").env_clear().current_dir("/"))
        .exits(0)
        .stdout;
    assert_has(&printed, &["42 Some(\"a b\")"]);
    assert!(printed.lines().any(|line| line.contains("moved à") && line.contains(library)), "{printed}");
    let files = walkdir::WalkDir::new(project.path("moved à")).sort_by_file_name().into_iter().map(Result::unwrap);
    let names = files.filter(|file| file.file_type().is_file()).map(|file| file.file_name().display().to_string());
    // Unlike libstdc++, few machines have these.
    let (of_libcxx, names): (Vec<_>, _) =
        names.partition(|name| name.starts_with("libc++") || name.starts_with("libunwind"));
    assert_eq!(!of_libcxx.is_empty(), has_libcxx() && !native.contains("symbols"), "{of_libcxx:?}");
    names
}

/// `libanswer.so` needs `libdeep.so`, and nothing needs `libidle.so`.
fn with_libraries() -> Project {
    let project = Project::with("extern \"C\" int answer();\n");
    project.put("demo/lib/deep.c", "int deep() { return 42; }\n");
    project.put("demo/lib/answer.c", "int deep(); int answer() { return deep(); }\n");
    project.shell(
        "cd demo/lib; cc -shared -fPIC deep.c -o libdeep.so; cp libdeep.so libidle.so
         cc -shared -fPIC answer.c -L. -ldeep '-Wl,-rpath,$ORIGIN' -o libanswer.so",
    );
    project
}

#[test]
fn dynamic_shims_come_with_just_the_libraries_that_they_need() {
    let native = "link = 'dynamic'\nlibraries = ['answer']\nlibrary_dirs = ['lib']";
    let files = bundle_and_run(&with_libraries(), "bundled-dynamic", native, "libdeep.so");
    // libc++ does not look beside itself for its other half, so it takes a launcher.
    let launchers = usize::from(has_libcxx());
    assert_eq!(files[launchers..], ["bundled-dynamic", "libanswer.so", "libdeep.so", "libdemo_shims.so"]);
}

#[test]
fn a_c_api_comes_with_the_libraries_that_it_opens() {
    let native = "link = 'symbols'\nlibraries = ['answer']\nlibrary_dirs = ['lib']";
    let files = bundle_and_run(&with_libraries(), "bundled-symbols", native, "libdeep.so");
    assert_eq!(files, ["bundled-symbols", "libanswer.so", "libdeep.so"]);
}

#[test]
fn a_c_api_comes_with_the_companions_that_its_library_opens() {
    let project = with_libraries();
    project.put("demo/share/table.txt", "42\n");
    project.put(
        "demo/lib/answer.c",
        r#"#include <dlfcn.h>
        int answer() { return ((int (*)())dlsym(dlopen("libdeep.so", RTLD_NOW), "deep"))(); }"#,
    );
    project.shell("cd demo/lib; cc -shared -fPIC answer.c -ldl '-Wl,-rpath,$ORIGIN' -o libanswer.so");
    project.put("demo/preset.toml", "name = 'demo'\nheaders = []\n");
    let native = "link = 'symbols'\nlibrary_dirs = ['lib']
        [[feature]]
        name = 'answer'
        default = true
        headers = ['demo.h']
        libraries = ['answer']
        companions = ['libdeep.so', '../share/table.txt', 'libabsent.so']";
    let files = bundle_and_run(&project, "bundled-companions", native, "libdeep.so");
    assert_eq!(files, ["bundled-companions", "libanswer.so", "libdeep.so", "table.txt"]);
    assert_eq!(project.text("moved à/share/table.txt"), "42\n");
}

#[test]
fn companions_need_a_library_of_a_c_api() {
    let project = Project::with("");
    project.append("demo/preset.toml", "[[feature]]\nname = 'extra'\nlibraries = ['m']\ncompanions = ['libdeep.so']\n");
    project.assert_refuses(&mut project.command("generate demo"), &["`extra` has `companions`", "symbols"]);
}

#[test]
fn a_linked_system_library_comes_too() {
    let header =
        "#include <tinyxml2.h>\ninline int answer() { int n = 0; tinyxml2::XMLUtil::ToInt(\"42\", &n); return n; }\n";
    let files = bundle_and_run(&Project::with(header), "bundled-static", "libraries = ['tinyxml2']", "libtinyxml2");
    assert_eq!(files.len(), 3, "{files:?}");
}

#[test]
fn a_folder_with_files_or_a_file_that_is_no_program_is_refused() {
    let project = Project::with("");
    project.assert_refuses(&mut project.command("bundle /bin/sh --out demo"), &["not an empty folder"]);
    project.assert_refuses(&mut project.command("bundle demo/demo.h --out new"), &["not a program"]);
    project.assert_refuses(&mut project.command("bundle absent --out new"), &["absent", "build it first"]);
    assert!(!project.path("new").exists());
}

#[test]
fn a_library_that_the_loader_cannot_find_must_be_named() {
    let project = with_libraries();
    project.put("main.c", "int answer(); int main() { return answer(); }\n");
    project.shell("cc main.c -Ldemo/lib -lanswer -o app");
    assert_has(&project.tenon("bundle app --out made").exits(2).stderr, &["libanswer.so", "--library"]);
    let stdout = project.tenon("bundle app --out made --library demo/lib/libanswer.so").exits(0).stdout;
    assert_eq!(stdout.matches("libanswer.so").count(), 1, "{stdout}");
    project.shell("rm -r demo");
    Outcome::of(&mut Command::new(project.path("made/app"))).exits(42);
}
