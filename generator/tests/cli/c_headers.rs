//! A C library's header need not say `extern "C"`.

use crate::cargo::{cargo, user_of_demo};
use crate::project::Project;

const HEADER: &str = "#include <math.h>
    typedef struct range { int low, high; } range;
    int clamp(int value, int low, int high);
    int width(range of);
    int absent(void);
    static inline int digit(int value) { return clamp(value, 0, 9); }\n";

const SOURCE: &str = "#include \"inner.h\"
    int clamp(int value, int low, int high) { return value < low ? low : value > high ? high : value; }
    int width(range of) { return of.high - of.low; }\n";

fn project(headers: &str, native: &str) -> Project {
    let project = Project::empty();
    project.put("demo/inner.h", HEADER);
    project.put("demo/outer.h", "#include \"inner.h\"\n");
    project.put("demo/inner.c", SOURCE);
    project.shell("cd demo; cc -c -fPIC inner.c; ar rcs libstatic.a inner.o; cc -shared inner.o -o libshared.so");
    let trust = "rule = [{ match = '*', trust = 'It only computes.' }]";
    project.put("demo/preset.toml", &format!("name = 'demo'\nheaders = [{headers}]\nnative = {{ {native} }}\n{trust}"));
    project
}

#[test]
fn its_functions_are_found_in_a_source_an_archive_or_a_shared_library() {
    let main = "fn main() {
        let width = demo::width(demo::range { low: 2, high: 9 }).unwrap();
        print!(\"{} {width}\", demo::clamp(15, 0, 10).unwrap());
    }";
    for (header, native) in [
        ("'inner.h'", "sources = ['inner.c']"),
        ("'outer.h'", "libraries = ['static'], library_dirs = ['.']"),
        ("'inner.h'", "libraries = ['shared'], library_dirs = ['.'], link = 'symbols'"),
    ] {
        let project = project(header, native);
        project.tenon("generate demo").exits(0);
        assert_eq!(project.reported("absent")["code"], "not-exported");
        assert_eq!(project.reported("digit")["rust"].is_string(), !native.contains("symbols"));
        user_of_demo(&project, "c-header", main);
        assert_eq!(cargo(&project, "app", "run").stdout, "10 7");
    }
}

#[test]
fn a_cpp_header_beside_it_keeps_its_own_linkage() {
    let project = project("'inner.h', 'other.h'", "sources = ['inner.c', 'other.cpp']");
    project.put("demo/other.h", "int twice(int value);\nnamespace more { int thrice(int value); }\n");
    project.put(
        "demo/other.cpp",
        "int twice(int n) { return 2 * n; }\nnamespace more { int thrice(int n) { return n; } }",
    );
    project.tenon("generate demo").exits(0);
    for name in ["clamp", "twice", "more::thrice"] {
        assert!(project.reported(name)["rust"].is_string(), "{name}");
    }
}
