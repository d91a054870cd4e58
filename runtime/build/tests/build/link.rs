//! Finding libraries, and the check for undefined symbols.

use tenon_build::{Error, Link, Linked, Native};

use crate::compile::objects;
use crate::sandbox::{Sandbox, assert_mentions};

fn caller(sandbox: &Sandbox) -> Native {
    let source = sandbox.write("shims.cpp", "int answer(); int call() { return answer(); }");
    Native::new("demo").source(source).library_dir(sandbox.path("lib"))
}

fn link(native: &Native) -> Result<Linked, Error> {
    native.resolve()?.link(&objects(native))
}

#[test]
fn an_undefined_symbol_fails_under_its_mangled_name() {
    let sandbox = Sandbox::new();
    let Linked::Failed { diagnostics } = link(&caller(&sandbox)).unwrap() else {
        panic!("it linked");
    };
    assert_mentions(diagnostics, &["undefined", "_Z6answerv", "_Z4callv"]);
}

#[test]
fn a_missing_library_is_an_error_with_the_remedy() {
    let sandbox = Sandbox::new();
    let error = link(&caller(&sandbox).library("absent")).unwrap_err();
    assert_mentions(error, &["libabsent.so", "/lib or the system's", "-dev package"]);
}

#[test]
fn a_library_is_checked_again_once_it_changes() {
    let sandbox = Sandbox::new();
    let native = caller(&sandbox).library("answer").library("m").link(Link::Dynamic);
    let install = |code| {
        sandbox.write("lib/a.cpp", code);
        sandbox.shell("$CXX -shared -fPIC lib/a.cpp -o lib/libanswer.so.2");
    };
    install("int answer() { return 42; }");
    assert!(matches!(link(&native).unwrap(), Linked::Library(path) if path.is_file()));
    install("");
    assert!(matches!(link(&native).unwrap(), Linked::Failed { .. }));
}

#[test]
fn a_static_crate_may_use_an_archive_that_is_unfit_for_a_shared_object() {
    let sandbox = Sandbox::new();
    let native = caller(&sandbox).library("answer");
    let install = |code| {
        sandbox.write("lib/a.cpp", code);
        sandbox.shell("cd lib; $CXX -c -fPIE a.cpp; ar rcs libanswer.a a.o");
    };
    install("int global; int answer() { return global; }");
    assert!(matches!(link(&native).unwrap(), Linked::Library(_)));
    install("");
    assert!(matches!(link(&native).unwrap(), Linked::Failed { .. }));
}
