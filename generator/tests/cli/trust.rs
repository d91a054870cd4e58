//! What a library's hidden code gets, with a `trust` rule and without, and what reading its source adds.

use crate::project::{Project, assert_has};

const HEADER: &str = "\
#include <memory>
#include <ostream>
#include <string>
namespace demo {
struct Sink { std::string text; };
class Logger {
    struct Impl;
    std::unique_ptr<Impl> impl_;
public:
    Logger();
    ~Logger();
    void set_sink(Sink& sink);
    void set_output(std::ostream& out);
    void remember(Sink& sink);
    void log(const std::string& line);
};
class Statement {
    struct Impl;
    std::unique_ptr<Impl> impl_;
    friend class Database;
    Statement();
public:
    Statement(Statement&&);
    ~Statement();
};
class Database {
    std::string rows_;
public:
    Statement prepare();
    Database* clone() const;
};
const char* error_text(int code);
std::string repeat(const char* text, int count);
int twice(int number);
inline int four_times(int number) { return twice(twice(number)); }
}";

const SOURCE: &str = "\
#include \"demo.h\"
namespace demo {
struct Logger::Impl { Sink* sink = nullptr; std::ostream* out = nullptr; };
Logger::Logger() : impl_(new Impl) {}
Logger::~Logger() = default;
void Logger::set_sink(Sink& sink) { impl_->sink = &sink; }
void Logger::set_output(std::ostream& out) { impl_->out = &out; }
void Logger::remember(Sink& sink) { impl_->sink = &sink; }
void Logger::log(const std::string& line) { if (impl_->sink) impl_->sink->text += line; }
struct Statement::Impl { std::string* rows = nullptr; };
Statement::Statement() : impl_(new Impl) {}
Statement::Statement(Statement&&) = default;
Statement::~Statement() = default;
Statement Database::prepare() { Statement made; made.impl_->rows = &rows_; return made; }
Database* Database::clone() const { return new Database(*this); }
const char* error_text(int code) { static std::string text; text = std::to_string(code); return text.c_str(); }
std::string repeat(const char* text, int count) { std::string all; while (count-- > 0) all += text; return all; }
int twice(int number) { return 2 * number; }
}";

const TRUST: &str = "[[rule]]\nmatch = '*'\ntrust = 'It is ours.'\n";

/// A library that is compiled already. `more` goes on after its `[native]` table.
fn library(more: &str) -> Project {
    let project = Project::with(HEADER);
    project.put("demo/demo.cpp", SOURCE);
    project.shell(
        "cd demo && $CXX -std=c++17 -fPIC -c demo.cpp && mkdir lib && ar rc lib/libhidden.a demo.o && rm demo.o",
    );
    project.append("demo/preset.toml", &format!("[native]\nlibraries = ['hidden']\nlibrary_dirs = ['lib']\n{more}"));
    project
}

/// The signatures in a file of the crate, each on one line.
fn signatures(project: &Project, file: &str) -> String {
    project
        .text(&format!("demo/crate/src/{file}.rs"))
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .replace("( ", "(")
}

#[test]
fn hidden_code_is_unsafe_and_generate_counts_it() {
    let project = library("");
    assert_has(
        &project.tenon("generate demo").exits(0).stdout,
        &["of them are `unsafe` only for want of a `trust` rule"],
    );
    assert_eq!(project.reported("demo::four_times")["safety"], "unknown");
    let explained = project.tenon("explain demo four_times").exits(0).stdout;
    assert_has(
        &explained,
        &["unsafe, until a `trust` rule vouches for it", "`demo::twice` has no body that Tenon can read."],
    );
    assert_has(&signatures(&project, "logger"), &["pub unsafe fn log(", "# Safety"]);
}

#[test]
fn trust_gives_hidden_code_the_cautious_signature() {
    let project = library(TRUST);
    assert!(!project.tenon("generate demo").exits(0).stdout.contains("trust"));
    assert_eq!(project.reported("demo::four_times")["safety"], "trusted");
    assert_eq!(project.reported("demo::repeat")["safety"], "unsafe");
    let logger = ["pub fn log(", "pub fn set_sink(&mut self, sink: &'static mut", "pub unsafe fn set_output("];
    assert_has(&signatures(&project, "logger"), &logger);
    assert_has(
        &signatures(&project, "database"),
        &["Result<abi::Borrowing<'_, crate::Statement>", "Result<abi::Ptr<crate::Database>"],
    );
    assert_has(
        &signatures(&project, "demo_h"),
        &["pub fn error_text(code: i32) -> Result<Option<::std::ffi::CString>"],
    );
}

#[test]
fn a_source_that_is_only_read_needs_no_trust() {
    let project = library("read = ['demo.cpp']\n");
    project.tenon("generate demo").exits(0);
    for function in ["four_times", "repeat", "error_text", "Logger::log", "Database::prepare"] {
        assert_eq!(project.reported(&format!("demo::{function}"))["safety"], "safe", "{function}");
    }
    assert_has(
        &signatures(&project, "logger"),
        &["pub fn remember(&mut self, sink: &'static mut", "pub unsafe fn set_output("],
    );
    assert_has(
        &signatures(&project, "database"),
        &["Result<abi::Borrowing<'_, crate::Statement>", "abi::Owned<crate::Database>>"],
    );
    assert!(!project.text("demo/crate/build.rs").contains("demo.cpp"));
}

#[test]
fn only_a_rule_for_the_one_function_overrides_what_is_seen() {
    let project =
        Project::with("namespace demo { struct Door { int uses = 0; void close() { if (uses < 0) delete this; } }; }");
    project.append("demo/preset.toml", TRUST);
    project.tenon("generate demo").exits(0);
    assert_eq!(project.reported("demo::Door::close")["safety"], "unsafe");

    project.append(
        "demo/preset.toml",
        "[[rule]]\nmatch = 'demo::Door::close'\nsafe = 'No door is used less than never.'\n",
    );
    project.tenon("generate demo").exits(0);
    assert_eq!(project.reported("demo::Door::close")["grounds"][0], "No door is used less than never.");

    project.append("demo/preset.toml", "[[rule]]\nmatch = 'demo::Door::*'\nsafe = 'All are.'\n");
    project.assert_refuses(&mut project.command("generate demo"), &["`demo::Door::*` may match several functions"]);
}

#[test]
fn init_writes_a_trust_rule_and_points_to_its_terms() {
    let project = Project::empty();
    project.put("demo.h", "inline int one() { return 1; }");
    project.tenon("init demo --header demo.h --trust").exits(0);
    assert_has(&project.text("demo/preset.toml"), &["match = \"*\"\ntrust = ", "docs/safety.md"]);
    project.tenon("generate demo").exits(0);
}

#[test]
fn attributes_say_what_a_hidden_body_keeps_and_lends() {
    let project = Project::with(
        "#ifdef __clang__
        #define CLANG(...) __VA_ARGS__
        #else
        #define CLANG(...)
        #endif
        #define COUNTED_BY(n)
        extern \"C\" int rand();
        namespace demo {
        struct Font { int size; };
        class Handle { long bits_ = rand(); public: explicit Handle(const Font& font CLANG([[clang::lifetimebound]])) {} };
        class CLANG([[gsl::Pointer]]) Finger { long bits_ = 0; public: explicit Finger(const Font&) {} };
        class CLANG([[gsl::Owner]]) Copier { const Font* font_; public: explicit Copier(const Font&) { rand(); } };
        class Lender { const Font* font_; public: explicit Lender(const Font&) { rand(); } };
        class Label {
            const Font* font_ = nullptr;
            long bits_ = 0;
        public:
            void measure(CLANG([[clang::noescape]]) const Font& font) { rand(); }
            void mark(int& count CLANG([[clang::lifetime_capture_by(this)]])) { rand(); }
        };
        inline int mix(const int* COUNTED_BY(width) row, int width) { return rand(); }
        inline int greet(const char* CLANG(_Nullable) name) { return name != nullptr; }
        inline const char* CLANG(_Nonnull) title() { return rand() ? \"a\" : \"b\"; }
        }",
    );
    project.append("demo/preset.toml", TRUST);
    project.tenon("generate demo").exits(0);
    assert_has(&signatures(&project, "handle"), &["abi::Borrowing<'a, crate::Handle>"]);
    assert_has(&signatures(&project, "finger"), &["abi::Borrowing<'a, crate::Finger>"]);
    assert_has(&signatures(&project, "lender"), &["abi::Borrowing<'a, crate::Lender>"]);
    assert!(!signatures(&project, "copier").contains("Borrowing"));
    assert_has(&signatures(&project, "demo_h"), &["pub fn title() -> Result<&'static ::core::ffi::CStr"]);
    assert_has(&signatures(&project, "label"), &["font: &crate::Font", "count: &'static mut i32"]);
    assert_has(&signatures(&project, "demo_h"), &["pub fn mix(row: &[i32])", "name: Option<&::core::ffi::CStr>"]);
}
