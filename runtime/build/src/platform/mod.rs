//! Everything that depends on the platform that a crate is built for.
//!
//! [`Target`] has what differs between processors. `linux` has file names, flags and the tools that read them, and
//! another system would be a module beside it. `standard_library` has what differs between libstdc++ and libc++.

mod linux;
mod standard_library;

use std::fmt;
use std::path::{Path, PathBuf};

pub(crate) use linux::*;
pub use linux::{belongs_to_platform, fundamental_type, is_standard_library};
pub(crate) use standard_library::StandardLibrary;

use crate::environment;
use crate::error::{Error, Result};

const OWN_C_LIBRARY: &str = if cfg!(target_env = "musl") { "musl" } else { "gnu" };

/// A platform that Tenon supports.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    triple: String,
    pub processor: Processor,
}

/// A processor, and what its ABI says of C's types.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Processor {
    /// As a triple, a wheel's name and Rust's `target_arch` have it.
    pub name: &'static str,
    /// As the header of a program has it.
    elf_machine: u16,
    pub char_is_signed: bool,
    pub wchar_is_signed: bool,
    /// A larger struct is passed in memory, unless it has only floating-point numbers.
    pub largest_in_registers: u64,
    /// The same for one that has.
    pub largest_floats_in_registers: u64,
}

impl Processor {
    pub const X86_64: Self = Self {
        name: "x86_64",
        elf_machine: 62,
        char_is_signed: true,
        wchar_is_signed: true,
        largest_in_registers: 16,
        largest_floats_in_registers: 16,
    };
    pub const AARCH64: Self = Self {
        name: "aarch64",
        elf_machine: 183,
        char_is_signed: false,
        wchar_is_signed: false,
        largest_in_registers: 16,
        largest_floats_in_registers: 32,
    };
    pub const ALL: [Self; 2] = [Self::X86_64, Self::AARCH64];

    /// The one that a program, a shared library or the first object of an archive is for.
    pub fn of_binary(file: &Path) -> Option<Self> {
        let machine = elf_machine(file)?;
        Self::ALL.into_iter().find(|processor| processor.elf_machine == machine)
    }

    /// The one that a wheel is for, by the tag that ends its name. A wheel of headers alone is for any.
    pub(crate) fn of_wheel(url: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|processor| url.ends_with(&format!("_{}.whl", processor.name)))
    }
}

impl Target {
    // Every supported target agrees on these. Windows would not.
    pub const LONG_BITS: u32 = 64;
    pub const POINTER_BITS: u32 = 64;
    pub const WCHAR_BITS: u32 = 32;

    /// By its Rust triple, such as `aarch64-unknown-linux-gnu`.
    pub fn named(triple: &str) -> Result<Self> {
        let processor = match Vec::from_iter(triple.split('-'))[..] {
            [name, _, "linux", library] if ["gnu", OWN_C_LIBRARY].contains(&library) => {
                Processor::ALL.into_iter().find(|processor| processor.name == name)
            }
            _ => None,
        };
        let known = Processor::ALL.map(|processor| format!("{}-unknown-linux-gnu", processor.name)).join(" or ");
        let unsupported = || Error::new(format!("Tenon does not support the target {triple}"), format!("use {known}"));
        Ok(Self { triple: triple.to_owned(), processor: processor.ok_or_else(unsupported)? })
    }

    /// What cargo is building for, in a build script, and otherwise this machine.
    pub fn current() -> Result<Self> {
        Self::named(&triple_in("TARGET"))
    }

    /// The triple of the machine that builds, which need not be one that Tenon can build for.
    pub(crate) fn host_triple() -> String {
        triple_in("HOST")
    }

    /// Whether its programs cannot run on the machine that builds them.
    pub fn is_foreign(&self) -> bool {
        self.processor.name != std::env::consts::ARCH
    }

    /// As GNU's tools and Debian's folders call it.
    fn gnu_name(&self) -> String {
        format!("{}-linux-gnu", self.processor.name)
    }

    /// The folders that hold the headers of many libraries.
    pub fn system_include_dirs(&self) -> [PathBuf; 4] {
        let name = self.gnu_name();
        [
            "/usr/local/include".into(),
            format!("/usr/include/{name}"),
            format!("/usr/{name}/include"),
            "/usr/include".into(),
        ]
        .map(PathBuf::from)
    }

    /// The linker searches these although the compiler does not list them.
    pub(crate) fn linker_dirs(&self) -> &'static [&'static str] {
        if self.is_foreign() { &[] } else { &["/usr/local/lib64", "/usr/local/lib"] }
    }

    /// What a compiler for it defines.
    pub(crate) fn processor_macro(&self) -> String {
        format!("__{}__", self.processor.name)
    }

    pub(crate) fn compiler_advice(&self) -> String {
        let (package, variable) = match self.is_foreign() {
            true => {
                (format!("g++-{}", self.gnu_name().replace('_', "-")), format!("CXX_{}", self.triple.replace('-', "_")))
            }
            false => ("g++".to_owned(), "CXX".to_owned()),
        };
        format!("install one (`sudo apt-get install {package}` on Debian or Ubuntu), or set {variable} to its path")
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.triple)
    }
}

fn triple_in(variable: &str) -> String {
    let own = || format!("{}-unknown-{}-{OWN_C_LIBRARY}", std::env::consts::ARCH, std::env::consts::OS);
    environment::text(variable).filter(|_| environment::in_build_script()).unwrap_or_else(own)
}
