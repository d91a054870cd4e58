//! Runs the programs that are measured, and finds what they need.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;
use tenon_test_support::{printed, python, repository};

pub const RELEASE: &str = "59c6a4a";

/// What a program and all its children used.
#[derive(Clone, Copy)]
pub struct Usage {
    pub cpu_seconds: f64,
    /// Of the largest process.
    pub gibibytes: f64,
}

#[expect(clippy::zombie_processes, reason = "`wait4` reaps it")]
pub fn usage(command: &mut Command) -> Usage {
    eprintln!("Running {} {:?}", command.get_program().display(), Vec::from_iter(command.get_args()));
    let child = command.stdout(Stdio::null()).spawn().unwrap();
    // SAFETY: `rusage` is plain numbers, and both pointers last for the call.
    let (status, used) = unsafe {
        let (mut status, mut used) = (0, std::mem::zeroed::<libc::rusage>());
        assert!(libc::wait4(child.id() as i32, &mut status, 0, &mut used) > 0);
        (status, used)
    };
    assert_eq!(status, 0, "{command:?} failed");
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    Usage {
        cpu_seconds: seconds(used.ru_utime) + seconds(used.ru_stime),
        gibibytes: used.ru_maxrss as f64 / f64::from(1 << 20),
    }
}

pub fn output(command: &mut Command) -> String {
    printed(&command.output().unwrap_or_else(|error| panic!("{command:?}: {error}")))
}

/// A program that `make bench` built along with this one.
pub fn sibling(name: &str) -> PathBuf {
    std::env::current_exe().unwrap().with_file_name(name)
}

pub fn sdk(preset: &str) -> PathBuf {
    let found = output(Command::new(sibling("tenon")).arg("fetch").arg(repository("presets").join(preset)));
    found.trim_end().split_once(" is in ").unwrap().1.into()
}

/// A cache that has PyTorch's SDK, and nothing that was compiled.
pub fn cache_with_sdks() -> TempDir {
    let cache = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(sdk("pytorch").ancestors().nth(2).unwrap(), cache.path().join("sdks")).unwrap();
    cache
}

/// The same wheel as the SDK, but whole: tch links a library that the SDK leaves out.
pub fn whole_libtorch() -> PathBuf {
    let script = "import sysconfig; print(sysconfig.get_path('purelib'))";
    PathBuf::from(output(python("pytorch").args(["-c", script])).trim_end()).join("torch")
}

pub fn export(commit: &str, folder: &Path) {
    let archive = tempfile::NamedTempFile::new().unwrap();
    output(Command::new("git").args(["archive", commit, "--output"]).arg(archive.path()).current_dir(repository("")));
    std::fs::create_dir_all(folder).unwrap();
    output(Command::new("tar").arg("--extract").arg("--file").arg(archive.path()).current_dir(folder));
}

pub fn cargo(arguments: &[&str]) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(arguments).arg("--quiet");
    cargo
}

pub fn peers_target() -> PathBuf {
    repository("target/peers")
}

/// The command that builds one of the peers' programs, which is named for its crate.
pub fn peer_build(program: &str) -> Command {
    let feature = program.split('-').next().unwrap();
    let mut cargo = cargo(&["build", "--release", "--locked", "--bin", program, "--features", feature]);
    cargo.current_dir(repository("bench/peers")).env("CARGO_TARGET_DIR", peers_target());
    if feature == "tch" {
        cargo.env("LIBTORCH", whole_libtorch()).env("LIBTORCH_BYPASS_VERSION_CHECK", "1");
    }
    cargo
}

pub fn peer(program: &str) -> PathBuf {
    usage(&mut peer_build(program));
    peers_target().join("release").join(program)
}
