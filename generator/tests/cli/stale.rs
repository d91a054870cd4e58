//! A change to a header or a library gives the new behaviour, or stops with the command that mends it.

use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tenon_test_support::toolchain::has_libcxx;

use crate::cargo::{cargo, cargo_command, program, user_of_demo};
use crate::project::{Outcome, PRESET, Project, assert_has, kept};

const HEADER: &str = "\
#pragma once
#include <string>
#include <string_view>
#define LIMIT 10
#define SCALE 2
#define TITLE \"first\"
namespace demo {
enum class Colour { Red = 1, Green = 2 };
enum Width : int { Narrow };
enum { Loose = 3 };
const double RATE = 0.5;
const char* const UNIT = \"m/s\";
constexpr std::string_view MOTTO = \"on\";
using Id = int;
inline int half(int n) { return n / 2; }
inline long widen(long wide) { return wide; }
inline int sure() noexcept { return 1; }
struct Point { int x; int y; };
struct Label { std::string text; int width; int height; };
struct Bits { unsigned low : 3; unsigned high : 5; };
struct Base { static constexpr int RANK = 1; int id; int kind() const { return 1; } };
struct Heir : Base {};
class Box {
public:
    explicit Box(int count) : count_(count) {}
    int count() const { return count_; }
    friend int operator+(const Box& box, int more) { return box.count_ + more; }
private:
    long count_;
    std::string name_;
};
inline int skipped(int unused) { return unused; }
}
";

fn run(project: &Project) -> Outcome {
    Outcome::of(&mut cargo_command(project, "app", "run"))
}

/// A program that stops has cargo rebuild every stale crate in its target folder, which the tests share.
fn turn_to_stop() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Changes a file as a package manager does, which leaves it an old time.
fn install(project: &Project, name: &str, text: &str) {
    project.put(name, text);
    project.shell(&format!("touch -d 2001-01-01 {name} $(dirname {name})"));
}

#[test]
fn each_change_to_what_is_bound_stops_the_build_and_names_its_declaration() {
    let project = Project::with(HEADER);
    project.append("demo/preset.toml", "[[rule]]\nmatch = 'demo::skipped'\nskip = 'It is not needed.'\n");
    user_of_demo(&project, "stale", "fn main() { print!(\"{} {}\", demo::half(9).unwrap(), demo::Heir::RANK) }");
    if has_libcxx() {
        // clang accepts what was written with g++, if it has the same standard library.
        Outcome::of(project.command("generate demo").env("CXX", "g++").env_remove("CXXFLAGS")).exits(0);
        Outcome::of(cargo_command(&project, "app", "build").env_remove("CXXFLAGS")).exits(0);
        assert_has(&run(&project).exits(101).stderr, &["the layout of demo::Label", "tenon generate", "give libc++"]);
    }
    project.tenon("generate demo").exits(0);
    assert_eq!(cargo(&project, "app", "run").stdout, "4 1");

    for (old, new, named) in [
        ("Green = 2", "Green = 5", "the value of demo::Colour::Green"),
        ("Width : int", "Width : char", "the type of demo::Width"),
        ("Loose = 3", "Loose = 4", "the value of demo::Loose"),
        ("RATE = 0.5", "RATE = 0.25", "the value of demo::RATE"),
        ("m/s", "m/h", "the value of demo::UNIT"),
        ("\"on\"", "\"onward\"", "the value of demo::MOTTO"),
        ("LIMIT 10", "LIMIT 11", "the value of LIMIT"),
        ("SCALE 2", "SCALE 2.75", "the type of SCALE"),
        ("\"first\"", "\"second\"", "the value of TITLE"),
        ("Id = int", "Id = long", "the type of demo::Id"),
        ("inline int half", "inline double half", "int demo::half(int n)"),
        ("(long wide)", "(short wide)", "demo::widen(long wide)"),
        ("sure() noexcept", "sure()", "demo::sure() noexcept"),
        ("int y;", "float y;", "the type of demo::Point::y"),
        ("std::string text", "std::string_view text", "the type of demo::Label::text"),
        ("int width; int height;", "int height; int width;", "the order of the fields of demo::Label"),
        ("low : 3; unsigned high : 5", "high : 5; unsigned low : 3", "the order of the fields of demo::Bits"),
        ("Heir : Base {", "Heir : Base { int kind() const { return 2; }", "what demo::Heir::kind names"),
        ("Heir : Base {", "Heir : Base { static constexpr int RANK = 2;", "what demo::Heir::RANK names"),
        ("Box(int count)", "Box(short count)", "demo::Box::Box(int count)"),
        ("int count() const", "double count() const", "demo::Box::count() const"),
        ("int more", "char more", "operator+"),
        ("std::string name_", "std::string_view name_", "the type of demo::Box::name_"),
        ("long count_;", "long count_; const char* kept_;", "the layout of demo::Box"),
    ] {
        assert!(HEADER.contains(old));
        project.put("demo/demo.h", &HEADER.replace(old, new));
        assert_has(&run(&project).exits(101).stderr, &["have changed", named, "tenon generate", "demo/preset.toml"]);
    }
    let header = HEADER.replace("Heir : Base {", "Heir : Base { static constexpr int RANK = 11;");
    project.put("demo/demo.h", &header);
    project.tenon("generate demo").exits(0);
    assert_eq!(cargo(&project, "app", "run").stdout, "4 11");

    let harmless = [
        ("n / 2", "n >> 2 /* A new body. */"),
        ("name_", "title_"),
        ("int skipped(int", "double skipped(char"),
        ("using Id", "inline int fresh() { return 0; }\nusing Id"),
        ("\n", "\r\n"),
    ];
    project.put("demo/demo.h", &harmless.iter().fold(header, |text, (old, new)| text.replace(old, new)));
    assert_eq!(cargo(&project, "app", "run").stdout, "2 11");
    project.put("demo/demo.h", &project.text("demo/demo.h").replace("m/s", "m/h"));
    assert_has(&run(&project).exits(101).stderr, &["the value of demo::UNIT"]);
}

#[test]
fn a_change_that_cargo_cannot_see_stops_the_program_once() {
    let project = Project::empty();
    project.put("demo/preset.toml", &format!("{PRESET}native.include = ['.', '../first', '../second']\n"));
    let header = "#include <value.h>\n#if __has_include(<extra.h>)\n#define MORE 100\n#endif
        namespace demo { inline int value() {\n#ifdef MORE\n return MORE; \n#endif\n return detail::value(); } }";
    let value = |number| format!("namespace detail {{ inline int value() {{ return {number}; }} }}\n");
    project.put("demo/demo.h", header);
    project.put("first/unused.h", "");
    project.put("second/value.h", &value(1));
    project.tenon("generate demo").exits(0);
    user_of_demo(&project, "unseen", "fn main() { print!(\"{}\", demo::value().unwrap()) }");
    assert_eq!(cargo(&project, "app", "run").stdout, "1");
    let binary = kept("cli-target/debug/unseen");
    std::fs::copy(&binary, project.path("deployed")).unwrap();

    let _turn = turn_to_stop();
    install(&project, "second/value.h", &value(1));
    assert_eq!(run(&project).exits(0).stdout, "1");
    for (name, text, printed) in
        [("second/value.h", value(2), "2"), ("first/value.h", value(3), "3"), ("demo/extra.h", String::new(), "100")]
    {
        install(&project, name, &text);
        let stopped = run(&project).exits(1);
        assert_has(&stopped.stderr, &[name, "has changed since demo was built", "run `cargo build` again"]);
        assert_eq!((&*stopped.stdout, &*run(&project).exits(0).stdout), ("", printed));
    }
    assert_eq!(Outcome::of(&mut Command::new(project.path("deployed"))).exits(0).stdout, "1");

    // Cargo does see a header that goes, and a new one in a folder of headers.
    project.shell("rm demo/extra.h first/value.h");
    assert_eq!(run(&project).exits(0).stdout, "2");
    project.put("first/value.h", &value(4));
    assert_eq!(run(&project).exits(0).stdout, "4");
    assert!(!run(&project).stderr.contains("Compiling"));
    project.put("first/value.h", &value(5));
    assert_eq!(Outcome::of(&mut Command::new(binary)).exits(0).stdout, "4");
}

#[test]
fn one_build_mends_every_crate_that_missed_a_change() {
    let project = Project::generated("#pragma once\nnamespace demo { inline int one() { return 1; } }");
    project.put("heir/preset.toml", "name = 'heir'\nheaders = ['heir.h']\ninherit = ['../demo']\n");
    project.put("heir/heir.h", "#include <demo.h>\ninline int twice() { return 2 * demo::one(); }\n");
    project.tenon("generate heir").exits(0);
    let main = "fn main() { print!(\"{} {}\", demo::one().unwrap(), heir::twice().unwrap()) }";
    program(&project, "both-stale", "[dependencies]\ndemo.path = '../demo/crate'\nheir.path = '../heir/crate'\n", main);
    assert_eq!(run(&project).exits(0).stdout, "1 2");
    let _turn = turn_to_stop();
    install(&project, "demo/demo.h", &project.text("demo/demo.h").replace("return 1", "return 3"));
    assert_has(&run(&project).exits(1).stderr, &["demo.h has changed"]);
    assert_eq!(run(&project).exits(0).stdout, "3 6");
}

#[test]
fn a_system_library_whose_class_has_grown_is_noticed() {
    let project = Project::empty();
    let trust = "rule = [{ match = '*', trust = 'It only counts.' }]";
    project.put("demo/preset.toml", &format!("{PRESET}native.libraries = ['grown']\n{trust}\n"));
    let release = |slots: usize| {
        let class = format!("class Bag {{ public: Bag(); ~Bag(); int size() const; private: int slots_[{slots}]; }};");
        install(&project, "system/demo.h", &format!("namespace demo {{ {class} }}\n"));
        let bodies =
            format!("Bag::Bag() : slots_{{}} {{}} Bag::~Bag() {{}} int Bag::size() const {{ return {slots}; }}");
        project.put("bag.cpp", &format!("#include <demo.h>\nnamespace demo {{ {bodies} }}\n"));
        project.shell("$CXX -shared -fPIC -Isystem bag.cpp -o system/libgrown.so; touch -d 2001-01-01 system/* system");
    };
    let on_system = |mut command: Command| {
        let variables = ["CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_LIBRARY_PATH"];
        Outcome::of(command.envs(variables.map(|name| (name, project.path("system")))))
    };
    let run = || on_system(cargo_command(&project, "app", "run"));
    release(1);
    on_system(project.command("generate demo")).exits(0);
    user_of_demo(&project, "grown", "fn main() { print!(\"{}\", demo::Bag::new().unwrap().size().unwrap()) }");
    assert_eq!(run().exits(0).stdout, "1");

    let _turn = turn_to_stop();
    release(900);
    assert_has(&run().exits(1).stderr, &["system/demo.h has changed", "cargo build"]);
    assert_has(&run().exits(101).stderr, &["the layout of demo::Bag", "tenon generate"]);
    on_system(project.command("generate demo")).exits(0);
    assert_eq!(run().exits(0).stdout, "900");
}

#[test]
fn a_c_apis_headers_are_checked_where_there_are_any() {
    let project = Project::with("enum Mode { FAST = 1 };\nextern \"C\" int speed(int);\n");
    project.put("demo/speed.c", "int speed(int mode) { return mode; }\n");
    project.shell("cd demo; cc -shared -fPIC speed.c -o libspeed.so");
    let native = "native = { link = 'symbols', libraries = ['speed'], library_dirs = ['.'] }";
    project.put("demo/preset.toml", &format!("name = 'demo'\nheaders = ['demo.h']\n{native}\n"));
    project.tenon("generate demo").exits(0);
    user_of_demo(
        &project,
        "c-stale",
        "fn main() { print!(\"{}\", unsafe { demo::speed(demo::FAST.0 as _) }.unwrap()) }",
    );
    assert_eq!(run(&project).exits(0).stdout, "1");
    project.put("demo/demo.h", "enum Mode { FAST = 2 };\nextern \"C\" int speed(int);\n");
    assert_has(&run(&project).exits(101).stderr, &["the value of Mode::FAST", "tenon generate"]);
    project.shell("rm demo/demo.h");
    assert_eq!(run(&project).exits(0).stdout, "1");
}

#[test]
fn shims_of_another_generation_do_not_load() {
    let project = Project::with("namespace demo { inline int answer() { return 42; } }");
    project.append("demo/preset.toml", "native.link = 'dynamic'\n");
    project.tenon("generate demo").exits(0);
    user_of_demo(&project, "mixed", "fn main() { print!(\"{:?}\", demo::answer().map_err(|it| it.to_string())) }");
    cargo(&project, "app", "build");
    let binary = kept("cli-target/debug/mixed");
    Outcome::of(project.command("bundle --out old").arg(&binary)).exits(0);
    assert_eq!(Outcome::of(&mut Command::new(project.path("old/mixed"))).stdout, "Ok(42)");

    project.put("demo/demo.h", "namespace demo { inline double answer() { return 2.75; } }");
    project.tenon("generate demo").exits(0);
    assert_eq!(cargo(&project, "app", "run").stdout, "Ok(2.75)");
    // A bundle that has libc++ has a launcher.
    let folder = if has_libcxx() { "old/lib" } else { "old" };
    std::fs::copy(binary, project.path(folder).join("mixed")).unwrap();
    let printed = Outcome::of(&mut Command::new(project.path("old/mixed"))).stdout;
    assert_has(&printed, &[&format!("{folder}/libdemo_shims.so is from another generation"), "tenon bundle"]);
}

#[test]
fn a_crate_asserts_nothing_of_the_platform_and_names_no_compilers_folder() {
    let header = "#include <cstdio>\n#include <stdexcept>
        namespace demo { struct Fault : std::runtime_error { using runtime_error::runtime_error; }; inline void log(FILE*) {} }";
    let project = Project::generated(header);
    let checks = project.text("demo/crate/cpp/checks.cpp");
    assert!(checks.contains("demo::log(") && !checks.contains("the layout of _IO_FILE"), "{checks}");
    assert!(project.snapshot("demo/crate/src").values().all(|text| !text.contains("c++/")));
}
