//! What depends on the operating system and its toolchain: Linux, ELF, and g++ or clang++.

use std::ffi::OsString;
use std::fs::{File, Metadata};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};

use super::Processor;
use crate::error::{Error, Result};

/// Without this line, an assembled object makes the program's stack executable.
pub(crate) const NO_EXECUTABLE_STACK: &str = ".section .note.GNU-stack,\"\",%progbits\n";

/// The same for every Cargo profile and both kinds of linking, so that all share one object.
pub(crate) const COMPILE_FLAGS: &[&str] = &[
    "-fPIC",
    "-ffunction-sections",
    "-fdata-sections",
    "-fvisibility-inlines-hidden",
    // Each of these two saves a call a few instructions, at any level of optimisation.
    "-fno-plt",
    "-foptimize-sibling-calls",
    "-fdiagnostics-color=never",
    "-ftemplate-backtrace-limit=0",
];

/// `--no-as-needed` keeps libraries that only register things. The old dynamic tags give an RPATH,
/// which unlike a RUNPATH also serves the libraries' own dependencies.
pub(crate) const LINK_FLAGS: &[&str] =
    &["-Wl,-z,defs", "-Wl,--no-demangle", "-Wl,--no-as-needed", "-Wl,--disable-new-dtags"];

/// A library beside the shims, as in a bundle, wins over the one that they were linked with.
pub(crate) const SHARED_OBJECT_FLAGS: &[&str] = &["-shared", "-Wl,-rpath,$ORIGIN"];

/// Links a program that is never run, to learn which symbols are missing.
pub(crate) const TRIAL_PROGRAM_FLAGS: &[&str] = &["-pie", "-Wl,--defsym=main=_start", "-Wl,--allow-shlib-undefined"];

/// What changes the compiler's work, besides the variables that `cc` tells cargo of.
pub(crate) const COMPILER_VARIABLES: &[&str] = &["LIBRARY_PATH", "AR", "ARFLAGS"];

pub(crate) fn shared_library(name: &str) -> String {
    format!("lib{name}.so")
}

pub(crate) fn static_library(name: &str) -> String {
    format!("lib{name}.a")
}

pub(crate) fn is_static_library(file: &str) -> bool {
    file.ends_with(".a")
}

pub(crate) fn is_library_file(name: &str) -> bool {
    is_static_library(name) || name.ends_with(".so") || name.contains(".so.")
}

/// Whether a path is in `include/c++`, or in `include/TARGET/c++`.
pub fn is_standard_library(path: &Path) -> bool {
    let is_its_folder = |dir: &Path| dir.ancestors().skip(1).take(2).any(|outer| outer.ends_with("include"));
    path.ancestors().filter(|dir| dir.ends_with("c++")).any(is_its_folder)
}

/// Whether a path is among the headers that only one compiler can read, such as its `stddef.h`.
pub(crate) fn is_built_in(path: &Path) -> bool {
    const FOLDERS: [&str; 4] = ["lib/gcc", "lib64/gcc", "lib/gcc-cross", "lib/clang"];
    path.ancestors().any(|dir| FOLDERS.iter().any(|it| dir.ends_with(it)))
}

/// Whether a path is in a folder of the compiler's, the C library's or the kernel's. Their updates keep the ABI.
pub(crate) fn is_platform_header(path: &Path) -> bool {
    const FOLDERS: [&str; 6] = ["bits", "gnu", "sys", "linux", "asm", "asm-generic"];
    let inner = path.strip_prefix("/usr/include").into_iter().flatten();
    let first = inner.map(|part| part.to_string_lossy()).find(|part| !part.contains("-linux-"));
    // A cross-compiler has the C library's and the kernel's in a folder of its own.
    let is_of_other = |processor: &Processor| path.starts_with(format!("/usr/{}-linux-gnu/include", processor.name));
    let is_toolchains = is_standard_library(path) || is_built_in(path) || Processor::ALL.iter().any(is_of_other);
    is_toolchains || first.is_some_and(|folder| FOLDERS.contains(&&*folder))
}

/// The same, or one of glibc's other headers, each of which says so in its first lines.
pub fn belongs_to_platform(header: &Path) -> bool {
    let is_glibcs = || {
        let text = std::fs::read_to_string(header).unwrap_or_default();
        text.lines().take(12).any(|line| line.contains("GNU C Library"))
    };
    is_platform_header(header) || (header.starts_with("/usr/include") && is_glibcs())
}

pub(crate) fn is_platform_library(file: &str) -> bool {
    ["c", "m", "dl", "rt", "pthread", "gcc_s", "stdc++", "c++", "c++abi"]
        .iter()
        .any(|name| file.starts_with(&shared_library(name)))
}

/// What a program of binutils prints about a file.
///
/// The compiler brings those along, where a crate that reads objects would add to every user's first build.
pub(crate) fn inspect(program: &str, options: &[&str], file: &Path) -> Result<String> {
    let output = Command::new(program).args(options).arg(file).env("LC_ALL", "C").output();
    let output = output.map_err(|error| Error::new(format!("cannot run `{program}`: {error}"), "install binutils"))?;
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The number of the processor in the first ELF header that a file has.
pub(super) fn elf_machine(file: &Path) -> Option<u16> {
    let mut pieces = BufReader::new(File::open(file).ok()?).split(0x7f).map_while(|piece| piece.ok());
    let header = pieces.find(|piece| piece.starts_with(b"ELF"))?;
    Some(u16::from_le_bytes(header.get(17..19)?.try_into().ok()?))
}

/// A version of the C or C++ library that a shared object needs, and this machine lacks.
pub(crate) fn missing_version(file: &Path) -> Option<String> {
    let output = Command::new("ldd").arg(file).env("LC_ALL", "C").output().ok()?;
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    printed.lines().find_map(|line| Some(line.split_once("version `")?.1.split_once("' not found")?.0.to_owned()))
}

/// Defines the symbol that the runtime looks for when it opens the shims.
pub(crate) fn fingerprint_flag(fingerprint: &str) -> String {
    format!("-Wl,--defsym=tenon_fingerprint_{fingerprint}=1")
}

/// Makes the linker search `dir`, also for what the libraries themselves need.
pub(crate) fn search_flags(dir: &Path) -> [OsString; 6] {
    ["-L".into(), dir.into(), "-Xlinker".into(), "-rpath-link".into(), "-Xlinker".into(), dir.into()]
}

pub(crate) fn library_flag(file: &str) -> String {
    format!("-l:{file}")
}

pub(crate) fn soname_flag(file: &str) -> String {
    format!("-Wl,-soname,{file}")
}

/// Makes the loader search `dir`. Unlike `-Wl,`, `-Xlinker` allows commas.
pub(crate) fn rpath_flags(dir: &Path) -> Result<[OsString; 4]> {
    if dir.to_string_lossy().contains(':') {
        return Err(Error::new(
            format!("the loader cannot search {}", dir.display()),
            "move the libraries to a folder with no `:` in its path",
        ));
    }
    Ok(["-Xlinker".into(), "-rpath".into(), "-Xlinker".into(), dir.into()])
}

/// The folders of a Python prefix or virtual environment that may hold packages.
pub(crate) fn site_packages(prefix: &Path) -> Vec<PathBuf> {
    let mut pythons: Vec<PathBuf> = ["lib", "lib64", "local/lib"]
        .iter()
        .filter_map(|lib| prefix.join(lib).read_dir().ok())
        .flatten()
        .flatten()
        .filter(|entry| entry.file_name().to_string_lossy().starts_with("python"))
        .map(|entry| entry.path())
        .collect();
    pythons.sort();
    pythons.iter().flat_map(|python| [python.join("site-packages"), python.join("dist-packages")]).collect()
}

/// When a file last changed. Unlike its modification time, no tool can set this back.
pub(crate) fn changed_at(file: &Metadata) -> SystemTime {
    let seconds = u64::try_from(file.ctime()).unwrap_or(0);
    let nanoseconds = u32::try_from(file.ctime_nsec()).unwrap_or(0);
    SystemTime::UNIX_EPOCH + Duration::new(seconds, nanoseconds)
}

/// Text that differs once a file is written to or replaced. The runtime's `start.rs` has its twin.
pub(crate) fn stamp(file: &Metadata) -> String {
    format!("{}:{}:{}.{}", file.ino(), file.size(), file.ctime(), file.ctime_nsec())
}

/// The user's terminal, even when stderr goes elsewhere.
pub(crate) fn controlling_terminal() -> Option<console::Term> {
    let tty = File::options().read(true).write(true).open("/dev/tty").ok()?;
    Some(console::Term::read_write_pair(tty.try_clone().ok()?, tty))
}

/// What an alias of `<cstdint>` stands for, as C++ spells it.
pub fn fundamental_type(alias: &str) -> Option<&'static str> {
    let [signed, unsigned] = match alias.strip_prefix('u').unwrap_or(alias) {
        "int8_t" | "int_least8_t" | "int_fast8_t" => ["signed char", "unsigned char"],
        "int16_t" | "int_least16_t" => ["short", "unsigned short"],
        "int32_t" | "int_least32_t" => ["int", "unsigned"],
        "int64_t" | "int_least64_t" | "intmax_t" => ["long", "unsigned long"],
        "int_fast16_t" | "int_fast32_t" | "int_fast64_t" => ["long", "unsigned long"],
        _ => return None,
    };
    Some(if alias.starts_with('u') { unsigned } else { signed })
}
