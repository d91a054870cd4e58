//! Finds the C++ compiler, learns what it is and where it searches, and runs it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use crate::digest::Key;
use crate::error::{Error, Result};
use crate::{Target, environment, platform};

/// How compilers and linkers say that the machine is at fault, and not the code.
const EXHAUSTION: &[&str] = &[
    "No space left on device",
    "Disk quota exceeded",
    "File size limit exceeded",
    "signal terminated program",
    "terminated with signal",
    "unable to execute command",
    "memory exhausted",
    ": out of memory",
];

#[derive(Clone, Debug)]
pub(super) struct Compiler {
    pub(super) target: Target,
    program: OsString,
    /// From `CXX` and `CXXFLAGS`.
    arguments: Vec<OsString>,
    pub(super) is_clang: bool,
    pub(super) version: String,
    /// Differs between compilers that could give different objects.
    pub(super) identity: Key,
    pub(super) include_dirs: Vec<PathBuf>,
}

pub(super) enum Verdict {
    Accepted,
    Rejected { diagnostics: String },
}

impl Compiler {
    pub(super) fn find(target: Target, standard: &str) -> Result<Self> {
        // This has `cc` tell cargo of each variable that it reads.
        let tool = settings(&target)
            .cargo_metadata(environment::in_build_script())
            .try_get_compiler()
            .map_err(|error| Error::new(format!("cannot find a C++ compiler: {error}"), target.compiler_advice()))?;
        let command = tool.to_command();
        // One clang serves every target, where each has a g++ of its own.
        let aim = (tool.is_like_clang() && target.is_foreign()).then(|| format!("--target={target}").into());
        // Nothing undoes the `-w` that `cc` adds, and a crate's checks need one of clang's warnings.
        let arguments = command.get_args().filter(|&argument| !(tool.is_like_clang() && argument == "-w"));
        let mut compiler = Self {
            target,
            program: command.get_program().to_owned(),
            arguments: arguments.map(ToOwned::to_owned).chain(aim).collect(),
            is_clang: tool.is_like_clang(),
            version: String::new(),
            identity: Key::default(),
            include_dirs: Vec::new(),
        };
        compiler.identify(standard)?;
        Ok(compiler)
    }

    fn identify(&mut self, standard: &str) -> Result<()> {
        let mut probe = self.command();
        probe.arg(format!("-std={standard}"));
        let output = self.output(probe.args(["-x", "c++", "-E", "-dM", "-v", "-"]))?;
        let report = String::from_utf8_lossy(&output.stderr);
        if !output.status.success() {
            let complaint = report.lines().find(|line| line.contains("error"));
            return Err(Error::new(
                format!(
                    "the C++ compiler `{}` does not work with -std={standard}: {}",
                    self.program.display(),
                    complaint.map_or_else(|| output.status.to_string(), str::to_owned)
                ),
                format!(
                    "check the preset's standard; if the compiler is too old or broken, {}",
                    self.target.compiler_advice()
                ),
            ));
        }
        if !String::from_utf8_lossy(&output.stdout).contains(&format!("#define {} ", self.target.processor_macro())) {
            let what = format!("the C++ compiler `{}` does not compile for {}", self.program.display(), self.target);
            return Err(Error::new(what, self.target.compiler_advice()));
        }
        let searched: Vec<&str> = report
            .lines()
            .skip_while(|line| !line.starts_with("#include <...>"))
            .skip(1)
            .map_while(|line| line.strip_prefix(' '))
            .collect();
        // g++ lists its macros in no fixed order.
        let mut macros: Vec<&[u8]> = output.stdout.split(|&byte| byte == b'\n').collect();
        macros.sort_unstable();
        let version = report.lines().find(|line| line.contains(" version ")).unwrap_or("");
        self.version = format!("{} ({})", version.trim(), self.program.display());
        self.identity = Key::default()
            .with(self.program.as_encoded_bytes())
            .with_all(self.arguments.iter().map(|a| a.as_encoded_bytes()))
            .with(version)
            .with_all(macros)
            .with_all(&searched);
        self.include_dirs = searched.into_iter().map(PathBuf::from).collect();
        Ok(())
    }

    /// The `#define`s that a header leaves behind.
    pub(super) fn macros(&self, flags: &[String], header: &str) -> Result<String> {
        let output =
            self.output(self.command().args(flags).args(["-include", header, "-x", "c++", "-E", "-dM", "-"]))?;
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    /// The folders in which the linker finds libraries unasked.
    pub(super) fn library_dirs(&self) -> Result<Vec<PathBuf>> {
        let output = self.output(self.command().arg("-print-search-dirs"))?;
        let report = String::from_utf8_lossy(&output.stdout);
        let listed = report.lines().find_map(|line| line.strip_prefix("libraries: ="));
        // clang searches these too, and does not list them.
        let named = std::env::var_os("LIBRARY_PATH").filter(|_| self.is_clang && !self.target.is_foreign());
        Ok(std::env::split_paths(listed.unwrap_or(""))
            .chain(named.iter().flat_map(std::env::split_paths))
            .chain(self.target.linker_dirs().iter().map(PathBuf::from))
            .filter_map(|dir| dir.canonicalize().ok())
            .collect())
    }

    /// Whether its own arguments may give the linker a file.
    pub(super) fn has_link_inputs(&self) -> bool {
        let is_input =
            |word: &str| word.starts_with("-l") || word.starts_with("-Wl,") || platform::is_library_file(word);
        self.arguments.iter().any(|argument| is_input(&argument.to_string_lossy()))
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).env("LC_ALL", "C").stdin(Stdio::null());
        command
    }

    /// Runs a compilation or a link. It is an error if that ends with no verdict on the code.
    pub(super) fn run(&self, command: &mut Command, scratch: &Path) -> Result<Verdict> {
        // What a killed compiler leaves is then cleared with the rest of the scratch folder.
        let output = self.output(command.env("TMPDIR", scratch))?;
        if output.status.success() {
            return Ok(Verdict::Accepted);
        }
        let diagnostics = String::from_utf8_lossy(&output.stderr).into_owned();
        let is_exhaustion = |line: &&str| {
            // Indented lines quote the source.
            !line.starts_with(' ') && EXHAUSTION.iter().any(|sign| line.contains(sign))
        };
        let why = match diagnostics.lines().find(is_exhaustion) {
            Some(line) => line.to_owned(),
            None if output.status.code().is_none() => output.status.to_string(),
            None => return Ok(Verdict::Rejected { diagnostics }),
        };
        Err(Error::new(
            format!("the C++ compiler `{}` was stopped: {why}", self.program.display()),
            "free some memory, or some space on the cache's disk, and build again",
        ))
    }

    pub(super) fn output(&self, command: &mut Command) -> Result<Output> {
        command.output().map_err(|error| {
            Error::new(
                format!("cannot run the C++ compiler `{}`: {error}", self.program.display()),
                self.target.compiler_advice(),
            )
        })
    }
}

/// Keeps `cc` quiet, and from adding flags that depend on the Cargo profile.
pub(super) fn settings(target: &Target) -> cc::Build {
    let mut settings = cc::Build::new();
    settings
        .cpp(true)
        .host(&Target::host_triple())
        .target(&target.to_string())
        .opt_level(2)
        .debug(false)
        .no_default_flags(true)
        .inherit_rustflags(false)
        .warnings(false)
        .cargo_metadata(false)
        .cargo_warnings(false);
    settings
}
