//! What Tenon writes builds and runs with plain cargo, far from this checkout.

use std::path::Path;
use std::process::Command;

use crate::project::{HEADER, Outcome, Project, assert_has, kept};

pub fn cargo_command(project: &Project, dir: &str, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.args(arguments.split(' ')).current_dir(project.path(dir));
    command
        .env("CARGO_TARGET_DIR", kept("cli-target"))
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .env("TENON_CACHE", kept("cli-cache"));
    command
}

pub fn cargo(project: &Project, dir: &str, arguments: &str) -> Outcome {
    let outcome = Outcome::of(&mut cargo_command(project, dir, arguments)).exits(0);
    assert!(!outcome.stderr.contains("warning"), "{}", outcome.stderr);
    outcome
}

/// Tests share a target folder, so each program needs a name of its own.
pub fn program(project: &Project, name: &str, sections: &str, main: &str) {
    project.put("app/Cargo.toml", &format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n{sections}"));
    project.put("app/src/main.rs", main);
}

/// A program whose one dependency is `demo`.
pub fn user_of_demo(project: &Project, name: &str, main: &str) {
    program(project, name, "[dependencies]\ndemo.path = \"../demo/crate\"\n", main);
}

#[test]
fn eight_threads_that_race_to_the_first_call_load_the_library_once() {
    // The count is the process's, so a second copy of the library would add to it.
    let header = "#include <cstdlib>\n#include <string>\n#include <unistd.h>
        inline int count() { return std::getenv(\"LOADS\") ? std::atoi(std::getenv(\"LOADS\")) : 0; }
        static int loaded = (usleep(200000), setenv(\"LOADS\", std::to_string(count() + 1).c_str(), 1));";
    let project = Project::with(header);
    project.append("demo/preset.toml", "[native]\nlink = \"dynamic\"\n");
    project.append("demo/preset.toml", "[[rule]]\nmatch = 'count'\ntrust = 'It only reads.'\n");
    project.tenon("generate demo").exits(0);
    let main = r#"fn main() {
        let start = std::sync::Barrier::new(8);
        let call = || (start.wait(), demo::count().unwrap()).1;
        print!("{:?}", std::thread::scope(|scope| [(); 8].map(|()| scope.spawn(call)).map(|thread| thread.join().unwrap())));
    }"#;
    user_of_demo(&project, "racing", main);
    cargo(&project, "app", "build");
    let outcome = Outcome::of(Command::new(kept("cli-target/debug/racing")).env("LD_DEBUG", "files")).exits(0);
    assert_eq!(outcome.stdout, format!("{:?}", [1; 8]));
    // The loader would start it once in any case, but it also says how often it was asked to.
    let opens =
        outcome.stderr.lines().filter(|line| line.contains("opening file=") && line.contains("libdemo_shims.so"));
    assert_eq!(opens.count(), 1, "{}", outcome.stderr);
}

#[test]
fn a_crate_builds_where_it_was_written_from_what_generating_compiled() {
    let project = Project::with(HEADER);
    project.put("demo/preset.toml", "name = \"demo\"\nheaders = [\"demo.h\", \"extra.h\"]\n[native]\ninclude = [\"ext\"]\nsources = [\"ext/extra.cpp\"]\n");
    project.put("demo/ext/extra.h", &format!("// {}\nint seven();\n", project.path("").display()));
    project.put("demo/ext/extra.cpp", "#include <extra.h>\nint seven() { return 7; }\n");
    project.put("demo/ext/mod.rs", "/// Eight.\npub fn eight() -> i32 { crate::seven().unwrap() + 1 }\n#[test]\nfn runs() { assert_eq!(eight(), 8); }\n");
    project.tenon("generate demo --out far/away").exits(0);
    assert_has(&cargo(&project, "far/away", "test --lib").stdout, &["1 passed"]);
    project.tenon("check demo --out far/away").exits(0);

    // The header's comment makes these objects new, so the script would have said so had it compiled them.
    let builds = kept("cli-target/debug/build").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let read = |dir: &Path, name| std::fs::read_to_string(dir.join(name)).unwrap_or_default();
    let own: Vec<_> =
        builds.filter(|dir| read(dir, "output").contains(project.path("far").to_str().unwrap())).collect();
    assert!(!own.is_empty() && own.iter().all(|dir| read(dir, "stderr").is_empty()), "{own:?}");
}

#[test]
fn one_workspace_holds_a_parent_its_heir_and_a_stranger() {
    let project = Project::with(HEADER);
    project.put("heir/preset.toml", "name = \"heir\"\nheaders = [\"heir.h\"]\ninherit = [\"../demo\"]\n");
    project.put(
        "heir/heir.h",
        "#include <demo.h>\ninline int length(const demo::Greeter& greeter) { return greeter.greet().size(); }\n",
    );
    project.put("alone/preset.toml", "name = \"alone\"\nheaders = [\"alone.h\"]\n[native]\nlink = \"dynamic\"\n");
    project.put("alone/alone.h", "inline int nine() { return 9; }\n");
    project.tenon("generate heir alone demo --out app/crates").exits(0);
    let dependencies: String =
        ["demo", "heir", "alone"].map(|name| format!("{name}.path = \"crates/{name}\"\n")).concat();
    let main = r#"fn main() {
        let greeter = demo::Greeter::new("you").unwrap();
        print!("{} {}", heir::length(&greeter).unwrap(), alone::nine().unwrap());
    }"#;
    program(&project, "three-crates", &format!("[workspace]\n[dependencies]\n{dependencies}"), main);
    assert_eq!(cargo(&project, "app", "run").stdout, "9 9");
}

#[test]
fn a_build_script_binds_a_projects_own_cpp_and_follows_its_edits() {
    let project = Project::empty();
    let generator = env!("CARGO_MANIFEST_DIR");
    let sections = format!(
        "[dependencies]\ntenon-runtime.path = \"{generator}/../runtime\"\n[build-dependencies]\ntenon-generator.path = \"{generator}\"\n"
    );
    let main = "tenon_runtime::include_bindings!(own);\nfn main() { print!(\"{} {}\", own::answer().unwrap(), own::LIMIT); }\n";
    program(&project, "own-cpp", &sections, main);
    project.put("app/build.rs", "fn main() { tenon_generator::Bindings::new(\"preset.toml\").build(); }\n");
    project.put("app/preset.toml", "name = \"own\"\nheaders = [\"own.h\"]\n[native]\nsources = [\"own.cpp\"]\n");
    project.put("app/own.h", "#define LIMIT 1\nint answer();\n");
    project.put("app/own.cpp", "int answer() { return 42; }\n");
    assert_eq!(cargo(&project, "app", "run").stdout, "42 1");
    assert!(project.path("app/names.lock").is_file());
    assert!(!cargo(&project, "app", "build").stderr.contains("Compiling own-cpp"));

    project.put("app/own.cpp", "int answer() { return 43; }\n");
    assert_eq!(cargo(&project, "app", "run").stdout, "43 1");
    project.put("app/own.h", "#define LIMIT 2\nint answer();\n");
    assert_eq!(cargo(&project, "app", "run").stdout, "43 2");
}

#[test]
fn a_result_that_could_borrow_only_what_lasts_for_ever_compiles() {
    let header = "struct Node { Node* next; virtual ~Node() {} };
        struct Edge { Node* from; Node* to; Edge(Node& from, Node& to) : from(&from), to(&to) {} ~Edge() {} };
        struct Table { Edge find(const Edge& fallback = Edge(*new Node, *new Node)) const { return fallback; } };";
    cargo(&Project::generated(header), "demo/crate", "build");
}

#[test]
fn what_cannot_cross_back_is_an_error_or_is_not_bound() {
    let header = "#include <chrono>\n#include <functional>\n#include <string_view>
        inline void spend(std::chrono::seconds& left) { left -= std::chrono::seconds(2); }
        inline void wait(std::chrono::duration<long, std::pico>) {}
        inline void trim(std::function<void(std::string_view&)>) {}";
    let project = Project::generated(header);
    assert!(project.reported("trim")["rust"].is_null());
    let main = "use std::time::Duration;
        fn main() {
            let mut left = Duration::from_secs(3);
            assert!(demo::spend(&mut left).is_ok() && demo::spend(&mut left).is_err() && left.as_secs() == 1);
            assert!((57..64).all(|bits| demo::wait(Duration::from_secs(1 << bits)).is_err()));
        }";
    user_of_demo(&project, "crossing-back", main);
    cargo(&project, "app", "run");
}

#[test]
fn a_pending_code_is_an_answer_only_from_the_functions_that_the_rule_names() {
    let header = "enum Code { DONE, BUSY = 7, BROKEN };
        extern \"C\" { Code job_query(int); Code job_result(int); }";
    let project = Project::with(header);
    project.put("demo/job.c", "int job_query(int code) { return code; } int job_result(int code) { return code; }\n");
    project.shell("cd demo; cc -shared -fPIC job.c -o libjob.so");
    let generate = |pending: &str| {
        let preset = format!(
            "name = 'demo'\nheaders = ['demo.h']
            native = {{ link = 'symbols', libraries = ['job'], library_dirs = ['.'] }}
            rule = [
                {{ match = '*', trust = 'They return their argument.' }},
                {{ match = 'Code', code = {{ success = 'DONE', pending = {{ {pending} }} }} }},
            ]"
        );
        project.put("demo/preset.toml", &preset);
        project.tenon("generate demo").exits(0);
    };
    for wrong in ["code = 'IDLE', from = ['*']", "code = 'DONE', from = ['*']", "code = 'BUSY', from = ['query']"] {
        generate(wrong);
        assert_eq!(project.reported("job_query")["code"], "misapplied-rule", "{wrong}");
    }

    generate("code = 'BUSY', from = ['*_query']");
    let main = r#"fn main() {
        print!("{:?} ", [0, 7, 8].map(|code| demo::job_query(code).map_err(|error| error.code())));
        print!("{:?}", [0, 7].map(|code| demo::job_result(code).map_err(|error| error.code())));
    }"#;
    user_of_demo(&project, "pending", main);
    let answers = "[Ok(Ready(())), Ok(Pending), Err(Some(8))] [Ok(()), Err(Some(7))]";
    assert_eq!(cargo(&project, "app", "run").stdout, answers);
}
