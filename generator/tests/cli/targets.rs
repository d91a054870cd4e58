//! Generating and building for another platform. `emulated` needs what `scripts/setup aarch64` installs.

use crate::project::{HEADER, Project, assert_has};

const AARCH64: &str = "aarch64-unknown-linux-gnu";

/// Nothing answers at its wheel's URL.
const SDK: &str = "[sdk]\nname = 'demo'\nversion = '1'\nmarker = 'demo.h'\n[[sdk.wheel]]\nsha256 = '0'\n\
                   url = 'http://wheels.invalid/demo-1-py3-none-manylinux_2_28_x86_64.whl'\n";

#[test]
fn a_target_that_is_not_supported_or_has_no_wheels_is_refused_before_any_download() {
    let project = Project::with(HEADER);
    project.append("demo/preset.toml", SDK);
    for command in ["generate demo", "check demo", "fetch demo", "pack demo --to shims"] {
        for target in [
            "riscv64gc-unknown-linux-gnu",
            "aarch64-apple-darwin",
            "x86_64-unknown-linux-gnux32",
            "x86_64-unknown-linux-musl",
            "arm",
        ] {
            let mut tenon = project.command(&format!("{command} --target {target}"));
            project.assert_refuses(&mut tenon, &["does not support", target, AARCH64]);
        }
    }
    let mut fetch = project.command(&format!("fetch demo --target {AARCH64}"));
    project.assert_refuses(&mut fetch, &["pins no wheels for", AARCH64, "TENON_DEMO_DIR"]);
}

#[test]
fn a_compiler_for_another_processor_is_refused() {
    let project = Project::with(HEADER);
    let other = if cfg!(target_arch = "aarch64") { "x86_64-unknown-linux-gnu" } else { AARCH64 };
    let mut generate = project.command(&format!("generate demo --target {other}"));
    project.assert_refuses(generate.env("CXX", "g++").env_remove("CXXFLAGS"), &["does not compile for", other, "g++-"]);
}

const INTEGERS: &str = "#include <cstdint>\n#include <vector>\nnamespace demo {
    using Count = std::uint64_t;
    template <class T> struct Base { void keep(const T*) {} };
    template <class T> struct Box : Base<T> { void put(T, long) {} std::vector<T> all; };
    struct Ticks { operator int64_t() const { return 1; } };
    template <class T> T twice(T one) { return one + one; }
    inline void plain(long, unsigned long, Box<short>&) {}
    inline void fixed(int64_t, Count, std::vector<std::int32_t>, Box<int64_t>&) {}
    inline void draw(int64_t) {}
    inline void draw(long, int = 0) {}
    inline void hidden(int64_t) {}
    inline void hidden(int) {}
}";

#[test]
fn int64_t_and_its_kin_stay_as_written_in_the_lock_and_in_the_shims() {
    let project = Project::with(INTEGERS);
    project.append("demo/preset.toml", "[[rule]]\nmatch = 'demo::twice'\ninstances = ['int64_t', 'int']\n");
    project.append("demo/preset.toml", "[[rule]]\nmatch = 'demo::hidden(std::int64_t)'\nskip = 'It is ruled.'\n");
    assert_eq!(project.tenon("generate demo").exits(0).stderr.matches("warning").count(), 0);
    let lock = project.text("demo/names.lock");
    let keys = [
        "demo::plain(long, unsigned long, demo::Box<short>&)",
        "demo::fixed(int64_t, uint64_t, std::vector<int32_t>, demo::Box<int64_t>&)",
        "demo::Box<int64_t>::put(int64_t, long)",
        "demo::Box<short>::put(short, long)",
        "demo::Base<int64_t>::keep(const int64_t*)",
        "demo::Ticks::operator int64_t() const",
        "demo::twice<int64_t>(int64_t)",
        "demo::draw(long, int)",
        "demo::hidden(int)",
    ];
    assert_has(&lock, &keys);
    // `draw(1L)` is ambiguous, however its two overloads are written.
    for absent in ["draw(int64_t)", "draw(long)", "hidden(int64_t)"] {
        assert!(!lock.contains(absent), "{lock}");
    }
    let shims = project.text("demo/crate/cpp/shims_0.cpp");
    assert_has(&shims, &["::demo::Box<std::int64_t>", "std::vector<std::int32_t>", "std::uint64_t"]);
    assert!(!shims.contains("Box<long>"), "{shims}");
}

mod emulated {
    use std::process::Command;

    use super::AARCH64;
    use crate::cargo::{cargo, cargo_command, user_of_demo};
    use crate::project::{Outcome, Project, assert_has, kept};

    const SIGNS: &str = "namespace demo {
        enum class Code : char { Stop = '.', Proto = '\\x80' };
        constexpr char HIGH = '\\xff';
        inline int widen(char value) { return value; }
        inline int number(Code code) { return static_cast<unsigned char>(code); }
        inline bool is_negative(wchar_t value) { return value < 0; }
        inline wchar_t ones() { return ~L'\\0'; }
    }";
    const OF_SIGNS: &str = r#"fn main() -> Result<(), demo::runtime::Error> {
        print!("{} {} {} ", demo::number(demo::Code::Proto)?, demo::HIGH, demo::widen(demo::HIGH)?);
        Ok(print!("{} {}", demo::ones()?, demo::is_negative(demo::ones()?)?))
    }"#;

    /// Each character is the same type to Rust as another, on one processor or the other.
    const OVERLOADS: &str = "#include <variant>\n#include <vector>\nnamespace demo {
        inline int put(char) { return 1; }
        inline int put(unsigned char) { return 2; }
        inline int put(wchar_t) { return 3; }
        inline int put(unsigned) { return 4; }
        inline int put(const std::vector<char>&) { return 5; }
        inline int put(double) { return 6; }
        struct Value {
            Value(char) : kind(1) {}
            Value(unsigned char) : kind(2) {}
            int operator+(unsigned char) const { return 1; }
            int operator+(char) const { return 2; }
            int operator+(signed char) const { return 3; }
            int kind;
        };
        inline int kind(Value value) { return value.kind; }
        inline int kind(double) { return 0; }
        inline int index(std::variant<char, double> it) { return it.index(); }
        inline int either(std::variant<char, unsigned char> it) { return it.index(); }
        template <class T> int sign() { return T(-1) < 0; }
    }";
    const OF_OVERLOADS: &str = r#"fn main() -> Result<(), demo::runtime::Error> {
        let letter = b'a' as std::ffi::c_char;
        let puts = [demo::put(letter)?, demo::put_u8(1)?, demo::put(1u32)?, demo::put(&[letter][..])?, demo::put(0.5)?];
        let value = demo::Value::from(letter);
        print!("{puts:?} {} {} {} {}", value + 1u8, value + 1i8, demo::kind(letter)?, demo::index(letter)?);
        Ok(())
    }"#;

    /// A `va_list` is an array on x86-64, and a struct on aarch64.
    const LISTS: &str = r#"#include <cstdarg>
        namespace demo {
        inline int sum(int count, va_list list) { int all = 0; while (count--) all += va_arg(list, int); return all; }
        inline int first(va_list* list) { return va_arg(*list, int); }
        struct Sink { virtual ~Sink() = default; virtual int take(int count, va_list list) = 0; };
        namespace {
        template <class F> int listed(F take, ...) { va_list list; va_start(list, take); int all = take(2, list); va_end(list); return all; }
        }
        inline int by_pointer(int (*take)(int, va_list)) { return listed(take, 1, 2); }
        inline int by_sink(Sink& sink) { return listed([&](int count, va_list list) { return sink.take(count, list); }, 10, 20); }
    }"#;
    const OF_LISTS: &str = r#"use std::ffi::c_void;
        unsafe extern "C" fn add(count: i32, list: *mut c_void) -> i32 { unsafe { demo::sum(count, list).unwrap() } }
        struct Adder;
        impl demo::sink::Overrides for Adder {
            fn take(&self, _: &mut demo::sink::Base, count: i32, list: *mut c_void) -> i32 { unsafe { add(count, list) } }
        }
        #[allow(unused_unsafe)]
        fn main() -> Result<(), demo::runtime::Error> {
            unsafe { Ok(print!("{} {}", demo::by_pointer(Some(add))?, demo::by_sink(&mut *demo::Sink::subclass(Adder)?)?)) }
        }"#;

    /// aarch64 passes the first and the last of these in floating-point registers.
    const FLOATS: &str = r#"extern "C" {
        struct Open { double parts[3]; };
        struct Mixed { double x, y; long count; };
        struct Hidden { union { double x; double r; }; double y, z; };
        double sum_open(Open it);
        double sum_mixed(Mixed it);
        double sum_hidden(Hidden it);
    }"#;
    const SUMS: &str = r#"#include "demo.h"
        double sum_open(Open it) { return it.parts[0] + it.parts[1] + it.parts[2]; }
        double sum_mixed(Mixed it) { return it.x + it.y + it.count; }
        double sum_hidden(Hidden it) { return it.x + it.y + it.z; }"#;
    const OF_FLOATS: &str = r#"fn main() -> Result<(), demo::runtime::Error> {
        let (open, mixed) = (demo::Open { parts: [1.0, 2.0, 4.0] }, demo::Mixed { x: 8.0, y: 16.0, count: 32 });
        Ok(print!("{} {}", demo::sum_open(open)?, demo::sum_mixed(mixed)?))
    }"#;

    const TUNED: &str = "#ifdef __aarch64__\nconstexpr int LINE = 128;\nusing Tick = long;
        #else\nconstexpr int LINE = 64;\nusing Tick = int;\n#endif\nconstexpr int SAME = 1;\n";

    fn emulate(project: &Project) -> Outcome {
        let mut cargo = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/cargo-aarch64"));
        cargo.arg("run").current_dir(project.path("app")).env("CARGO_PROFILE_DEV_DEBUG", "false");
        cargo.env("CARGO_TARGET_DIR", kept("cli-target")).env("TENON_CACHE", kept("cli-cache"));
        Outcome::of(cargo.env("TENON_DEMO_DIR", project.path("sdk")))
    }

    fn run_emulated(project: &Project) -> String {
        emulate(project).exits(0).stdout
    }

    #[test]
    fn an_sdk_whose_constants_depend_on_the_processor_stops_a_build_for_the_other_one() {
        for link in ["static", "symbols"] {
            let project = Project::empty();
            project.put("sdk/include/tuned.h", TUNED);
            let sdk = "sdk = { name = 'demo', version = '1', marker = 'include/tuned.h', include = ['include'] }";
            let native = format!("native = {{ link = '{link}', libraries = ['libm.so.6'] }}");
            project.put("demo/preset.toml", &format!("name = 'demo'\nheaders = ['tuned.h']\n{native}\n{sdk}\n"));
            user_of_demo(&project, &format!("tuned-{link}"), r#"fn main() { print!("{}", demo::LINE) }"#);
            let generate = |arguments| Outcome::of(project.command(arguments).env("TENON_DEMO_DIR", "sdk")).exits(0);

            generate("generate demo");
            let stderr = emulate(&project).exits(101).stderr;
            let advice = format!("tenon generate --target {AARCH64}");
            assert_has(&stderr, &["headers for aarch64 differ", "the value of LINE", "the type of Tick", &advice]);
            assert!(!stderr.contains("SAME"), "{stderr}");
            generate("generate demo --target aarch64-unknown-linux-gnu");
            assert_eq!(run_emulated(&project), "128");
        }
    }

    /// Also checks that generating for aarch64 gives the same names.
    fn assert_both_print(project: &Project, expected: &str) {
        project.tenon(&format!("generate demo --target {AARCH64}")).exits(0);
        let lock = project.text("demo/names.lock");
        project.shell("rm demo/names.lock");
        project.tenon("generate demo").exits(0);
        assert_eq!(project.text("demo/names.lock"), lock);
        assert_eq!(cargo(project, "app", "run").stdout, expected);
        assert_eq!(run_emulated(project), expected);
    }

    #[test]
    fn overloads_on_characters_build_and_choose_alike_on_both_processors() {
        let project = Project::with(OVERLOADS);
        project
            .append("demo/preset.toml", "rule = [{ match = 'demo::sign', instances = ['unsigned char', 'char'] }]\n");
        user_of_demo(&project, "characters", OF_OVERLOADS);
        assert_both_print(&project, "[1, 2, 4, 5, 6] 1 3 1 0");
    }

    #[test]
    fn a_va_list_goes_to_rust_and_back_on_both_processors() {
        let project = Project::with(LISTS);
        project.append("demo/preset.toml", "rule = [{ match = 'demo::Sink', subclass = true }]\n");
        user_of_demo(&project, "lists", OF_LISTS);
        assert_both_print(&project, "3 30");
    }

    #[test]
    fn a_class_with_a_mutex_has_another_size_on_each_processor_and_serves_both() {
        let header = "#include <mutex>\n#include <pthread.h>\nnamespace demo {
            class Guard { std::mutex mutex_; public: int pass(int n) { std::lock_guard<std::mutex> lock(mutex_); return n; } };
            struct Counter { Guard guard; std::recursive_mutex spare[2]; int count = 7; int next() { return guard.pass(++count); } };
            class Gate { pthread_mutex_t mutex_ = PTHREAD_MUTEX_INITIALIZER; public: Gate() {} Gate(const Gate&) = delete; int open = 3; };
        }";
        let project = Project::with(header);
        let main = r#"fn main() -> Result<(), demo::runtime::Error> {
            let mut counter = demo::Counter::new()?;
            Ok(print!("{} {} {}", counter.next()?, counter.count(), demo::Gate::new()?.open()))
        }"#;
        user_of_demo(&project, "mutexes", main);
        assert_both_print(&project, "8 8 3");
        project.put("demo/demo.h", &header.replace("std::mutex mutex_;", "std::mutex mutex_; const char* kept_;"));
        assert_has(
            &Outcome::of(&mut cargo_command(&project, "app", "build")).exits(101).stderr,
            &["layout of demo::Guard"],
        );
    }

    #[test]
    fn a_library_for_another_processor_is_refused_before_anything_is_compiled() {
        for make in ["cc -shared own.o -o libown.so", "ar rcs libown.a own.o"] {
            let project = Project::with("extern \"C\" int own();\n");
            project.append("demo/preset.toml", "native = { libraries = ['own'], library_dirs = ['../lib'] }\n");
            project.put("lib/own.c", "int own() { return 1; }\n");
            project.shell(&format!("cd lib; cc -fPIC -c own.c; {make}"));
            project.tenon("generate demo").exits(0);
            let parts = ["libown.", "is for x86_64", AARCH64, "library_dirs"];
            project.assert_refuses(&mut project.command(&format!("generate demo --target {AARCH64}")), &parts);
            user_of_demo(&project, "foreign-library", "fn main() {}");
            assert_has(&emulate(&project).exits(101).stderr, &parts);
        }
    }

    #[test]
    fn a_library_that_is_the_same_on_both_processors_gives_the_same_crate() {
        let project = Project::generated("#include <cstdio>\nnamespace demo { inline void close(FILE*) {} }\n");
        project.tenon(&format!("check demo --target {AARCH64}")).exits(0);
    }

    #[test]
    fn one_crate_gives_char_and_wchar_t_the_sign_that_each_processor_does() {
        let project = Project::with(SIGNS);
        project.append("demo/preset.toml", "native.link = 'dynamic'\n");
        user_of_demo(&project, "signs", OF_SIGNS);
        let lock = |flags: &str| {
            project.shell("rm -f demo/names.lock");
            project.tenon(&format!("generate demo{flags}")).exits(0);
            assert_eq!(cargo(&project, "app", "run").stdout, "128 -1 -1 -1 true");
            assert_eq!(run_emulated(&project), "128 255 255 4294967295 false");
            project.text("demo/names.lock")
        };
        assert_eq!(lock(""), lock(&format!(" --target {AARCH64}")));
    }

    #[test]
    fn a_c_function_takes_a_struct_of_floats_only_if_rust_sees_them_all() {
        let project = Project::with(FLOATS);
        project.put("demo/sums.cpp", SUMS);
        project.shell("cd demo; mkdir lib; aarch64-linux-gnu-g++ -shared -fPIC sums.cpp -o lib/libsums.so");
        let native = "native = { link = 'symbols', libraries = ['sums'], library_dirs = ['lib'] }";
        let rule = "rule = [{ match = '*', trust = 'They add.' }]";
        project.put("demo/preset.toml", &format!("name = 'demo'\nheaders = ['demo.h']\n{native}\n{rule}\n"));
        project.tenon(&format!("generate demo --target {AARCH64}")).exits(0);
        assert!(project.reported("sum_hidden")["skipped"].as_str().unwrap().contains("Hidden"));
        user_of_demo(&project, "floats", OF_FLOATS);
        assert_eq!(run_emulated(&project), "7 56");
        let program = kept("cli-target").join(AARCH64).join("debug/floats");
        assert_has(
            &Outcome::of(project.command("bundle --out made").arg(program)).exits(2).stderr,
            &["is for aarch64"],
        );
    }
}
