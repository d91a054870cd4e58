//! Commits a small crate, edits it, and compares the two.

use std::fs;
use std::process::Command;

const MANIFEST: &str = "[features]\nextra = []\n_own = []\n[dependencies]\nlent = '0.4.1'\nused = '7'\n";
const ROOT: &str = "#[path = \"inner.rs\"] mod __inner; pub use self::__inner::{Point, area, Wrap, Shape, Either}; pub use lent::Lent;";
const INNER: &str = "
#[derive(Clone)] pub struct Point { pub x: i32 }
impl crate::Point { pub fn shift(&mut self, by: i32) {} fn private(&self) {} }
impl Default for crate::Point { fn default() -> Self { Self { x: 0 } } }
pub struct Wrap<T>(T);
impl<T: Copy> Wrap<T> { pub fn get(&self) {} }
unsafe impl<T: Send> Send for Wrap<T> {}
pub trait Shape { fn sides(&self); }
pub enum Either<A> { Left(A) }
#[macro_export] macro_rules! mount { ($name:ident) => { mod $name; }; }
pub fn area(side: f64) -> f64 { side }
pub fn unreached(side: f64) {}";

/// The exit status and the output, after replacing `old` in whichever file has it.
fn compare(old: &str, new: &str) -> (Option<i32>, String) {
    let repository = tempfile::tempdir().unwrap();
    let files = [("Cargo.toml", MANIFEST), ("src/lib.rs", ROOT), ("src/inner.rs", INNER)];
    let write = |old, new| {
        for (name, text) in files {
            fs::write(repository.path().join("generated/demo").join(name), text.replace(old, new)).unwrap();
        }
    };
    assert!(files.iter().any(|(_, text)| text.contains(old)), "{old}");
    fs::create_dir_all(repository.path().join("generated/demo/src")).unwrap();
    write(old, old);
    let script = "git init -q && git add . && git -c user.name=test -c user.email=test@example.com commit -qm first";
    assert!(Command::new("sh").args(["-c", script]).current_dir(&repository).status().unwrap().success());
    write(old, new);
    let output = Command::new(env!("CARGO_BIN_EXE_tenon-api")).arg("HEAD").current_dir(&repository).output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn a_break_fails_and_is_named() {
    for (old, new, named) in [
        ("Point, area", "Point", "crate::area"),
        ("-> f64", "-> f32", "crate::area"),
        ("pub fn area", "pub unsafe fn area", "is safe"),
        ("by: i32", "by: i64", "shift"),
        ("pub fn shift", "#[cfg(feature = \"extra\")] pub fn shift", "now needs"),
        ("pub x: i32", "pub x: i32, pub y: i32", "literal"),
        ("#[derive(Clone)]", "", "Clone"),
        ("impl Default for", "impl", "Default"),
        ("extra = []", "", "extra"),
        ("pub fn get", "fn get", "get"),
        ("T: Send>", "T: Send + Sync>", "Send"),
        ("pub trait", "pub unsafe trait", "safe to implement"),
        ("fn sides(&self);", "fn sides(&self); type Unit;", "requires only"),
        ("Either<A>", "Either<A: Copy>", "Either"),
        ("$name:ident", "$name:ident, $more:expr", "mount!"),
        ("0.4.1", "0.5.0", "lent 0.4"),
    ] {
        let (status, output) = compare(old, new);
        assert!(status == Some(1) && output.contains(named), "{old} to {new}: {output}");
    }
}

#[test]
fn additions_and_private_changes_pass() {
    for (old, new) in [
        ("Point, area", "Point, area, unreached"),
        ("unreached(side: f64)", "unreached()"),
        ("private(&self)", "private(self)"),
        ("by: i32", "mut distance: i32"),
        ("__inner", "moved"),
        ("_own = []", ""),
        ("0.4.1", "0.4.2"),
        ("used = '7'", "used = '8'"),
        ("mod $name;", "pub mod $name;"),
        ("{ side }", "{ side * side }"),
    ] {
        let (status, output) = compare(old, new);
        assert_eq!(status, Some(0), "{old} to {new}: {output}");
    }
}
