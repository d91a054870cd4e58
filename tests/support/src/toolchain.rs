//! The C++ compiler that the tests were started with, which `CXX` and `CXXFLAGS` choose.

use std::env;
use std::sync::LazyLock;

/// Read once, since some tests then set these variables.
static SETTINGS: LazyLock<[String; 2]> =
    LazyLock::new(|| [env::var("CXX").unwrap_or("c++".into()), env::var("CXXFLAGS").unwrap_or_default()]);

pub fn compiler() -> &'static str {
    &SETTINGS[0]
}

/// A value for `CXXFLAGS` that has these too.
pub fn flags_and(more: &str) -> String {
    format!("{} {more}", SETTINGS[1])
}

/// The compiler and its flags, for a shell's `$CXX`.
pub fn command() -> String {
    SETTINGS.join(" ")
}

pub fn is_clang() -> bool {
    compiler().contains("clang")
}

pub fn has_libcxx() -> bool {
    command().contains("-stdlib=libc++")
}
