//! What the object cache reuses, and what it must not.

use std::path::PathBuf;

use tenon_build::{Compiled, Link, Native};

use crate::sandbox::{Sandbox, assert_mentions};

pub fn objects(native: &Native) -> Vec<PathBuf> {
    let toolchain = native.resolve().unwrap();
    let compiled = toolchain.compile(toolchain.sources()).unwrap();
    let object = |compiled| match compiled {
        Compiled::Object { path, .. } => path,
        Compiled::Failed { diagnostics } => panic!("{diagnostics}"),
    };
    compiled.into_iter().map(object).collect()
}

fn checkout(sandbox: &Sandbox, name: &str) -> Native {
    let write = |file: &str, text| sandbox.write(&format!("{name}/{file}"), text);
    write("include/library.h", "#include <stddef.h>\n#define VALUE 1\n");
    write("cpp/tenon.h", "#include <library.h>\n");
    let source = write("cpp/shims.cpp", "#include \"tenon.h\"\nint value() { return VALUE; }");
    Native::new("demo").include(sandbox.path(name).join("include")).source(source)
}

#[test]
fn a_second_checkout_compiles_nothing_and_gets_its_own_headers() {
    let mut sandbox = Sandbox::new();
    sandbox.count_compilations();
    let first = objects(&checkout(&sandbox, "first"));
    let toolchain = checkout(&sandbox, "second").link(Link::Dynamic).resolve().unwrap();
    let compiled = toolchain.compile(toolchain.sources()).unwrap();
    let [Compiled::Object { path, headers, .. }] = &compiled[..] else {
        panic!("{compiled:?}");
    };
    assert_eq!(*path, first[0]);
    assert!(headers.contains(&sandbox.path("second/cpp/tenon.h")));
    assert!(headers.contains(&sandbox.path("second/include/library.h")));
    assert_eq!(sandbox.compilations(), 1);
}

#[test]
fn a_source_compiled_inside_an_include_folder_is_reused_outside_it() {
    let mut sandbox = Sandbox::new();
    sandbox.count_compilations();
    for place in ["project/draft", "crate"] {
        sandbox.write(&format!("{place}/tenon.h"), "int value;");
        let source = sandbox.write(&format!("{place}/shims.cpp"), "#include \"tenon.h\"");
        objects(&Native::new("demo").include(sandbox.path("project")).source(source));
        std::fs::remove_dir_all(sandbox.path(place)).unwrap();
    }
    assert_eq!(sandbox.compilations(), 1);
}

#[test]
fn a_changed_header_recompiles_and_changing_it_back_does_not() {
    let mut sandbox = Sandbox::new();
    sandbox.count_compilations();
    let native = checkout(&sandbox, "a");
    let before = objects(&native);
    sandbox.write("a/include/library.h", "#include <stddef.h>\n#define VALUE 2\n");
    assert_ne!(objects(&native), before);
    assert_eq!(objects(&checkout(&sandbox, "a")), before);
    assert_eq!(sandbox.compilations(), 2);
}

#[test]
fn an_edit_that_keeps_an_old_headers_size_and_time_recompiles() {
    let sandbox = Sandbox::new();
    let native = checkout(&sandbox, "a");
    // Only a header that has rested is trusted without being read.
    sandbox.shell("sleep 2.1; cp -p a/include/library.h before.h");
    let before = objects(&native);
    sandbox.shell("sed s/1/2/ before.h > a/include/library.h; touch -r before.h a/include/*");
    assert_ne!(objects(&native), before);
}

#[test]
fn a_header_that_now_hides_another_recompiles() {
    let sandbox = Sandbox::new();
    let native = checkout(&sandbox, "a");
    let before = objects(&native);
    sandbox.write("a/include/stddef.h", "int hidden;");
    assert_ne!(objects(&native), before);
}

#[test]
fn other_flags_recompile() {
    let mut sandbox = Sandbox::new();
    let native = checkout(&sandbox, "a");
    let before = objects(&native);
    assert_ne!(objects(&native.clone().define("A=1")), before);
    assert_ne!(objects(&native.clone().standard("c++20")), before);
    sandbox.set("CXXFLAGS", "-fno-inline");
    assert_ne!(objects(&native), before);
}

#[test]
fn an_object_whose_header_changed_while_it_compiled_is_not_reused() {
    let mut sandbox = Sandbox::new();
    sandbox.hook_compiler("sleep 0.1; echo '#error edited' > a/include/library.h");
    let native = checkout(&sandbox, "a");
    objects(&native);
    let toolchain = native.resolve().unwrap();
    let compiled = toolchain.compile(toolchain.sources()).unwrap();
    assert!(matches!(compiled[0], Compiled::Failed { .. }));
}

#[test]
fn racing_builds_compile_once() {
    let mut sandbox = Sandbox::new();
    sandbox.count_compilations();
    let native = checkout(&sandbox, "a");
    let results = std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(|| objects(&native))).map(|build| build.join().unwrap())
    });
    assert!(results.iter().all(|result| *result == results[0]));
    assert_eq!(sandbox.compilations(), 1);
}

#[test]
fn a_killed_compiler_is_an_error_and_leaves_nothing_to_reuse() {
    let mut sandbox = Sandbox::new();
    sandbox.hook_compiler("kill -KILL $$");
    let native = checkout(&sandbox, "a");
    let toolchain = native.resolve().unwrap();
    assert_mentions(toolchain.compile(toolchain.sources()).unwrap_err(), &["was stopped"]);
    sandbox.count_compilations();
    objects(&native);
    assert_eq!(sandbox.compilations(), 1);
}

#[test]
fn outcomes_keep_their_order_and_failures_list_every_error() {
    let sandbox = Sandbox::new();
    let errors: String = (0..40).map(|n| format!("int a{n} = missing{n};\n")).collect();
    let sources = [sandbox.write("bad.cpp", &errors), sandbox.write("only.c", "int class = 1;")];
    let compiled = Native::new("demo").resolve().unwrap().compile(&sources).unwrap();
    let [Compiled::Failed { diagnostics }, Compiled::Object { .. }] = &compiled[..] else {
        panic!("{compiled:?}");
    };
    assert_mentions(diagnostics, &["bad.cpp:40:", "error", "'missing39'"]);
}

#[test]
fn language_flags_hold_only_what_a_parser_needs() {
    let sandbox = Sandbox::new();
    let toolchain = checkout(&sandbox, "a").define("A=1").resolve().unwrap();
    let include = format!("-I{}", sandbox.path("a/include").display());
    assert_eq!(toolchain.language_flags(), ["-std=c++17", "-DA=1", &include]);
}

#[test]
fn what_is_missing_is_named_with_a_remedy() {
    let mut sandbox = Sandbox::new();
    let native = || Native::new("demo");
    let error = |native: Native| native.resolve().unwrap_err();
    assert_mentions(error(native().include("absent")), &["include folder absent", "help:"]);
    assert_mentions(error(native().standard("c++99")), &["-std=c++99", "help:"]);
    assert_mentions(error(native().sdk_include("include")), &["has none", "help:"]);
    let unread = native().resolve().unwrap().compile(&["absent.cpp".into()]);
    assert_mentions(unread.unwrap_err(), &["cannot read", "absent.cpp"]);
    sandbox.set("CXX", "absent++");
    assert_mentions(error(native()), &["absent++", "apt-get install g++"]);
}

#[test]
fn a_cache_that_cannot_be_written_is_named() {
    let mut sandbox = Sandbox::new();
    sandbox.set("TENON_CACHE", sandbox.write("a file", ""));
    let toolchain = checkout(&sandbox, "a").resolve().unwrap();
    let error = toolchain.compile(toolchain.sources()).unwrap_err();
    assert_mentions(error, &["a file", "TENON_CACHE"]);
}
