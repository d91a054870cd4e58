//! A temporary folder in which `tenon` and `cargo` run.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use walkdir::WalkDir;

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub struct Sandbox(TempDir);

pub struct Printed {
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A copy of one of the repository's folders, less what a build may have left in it.
    pub fn copy_of(folder: &str) -> Self {
        let (sandbox, source) = (Self::empty(), repository().join(folder));
        let is_source = |entry: &walkdir::DirEntry| entry.file_name() != "target" && entry.file_name() != "crate";
        let entries = WalkDir::new(&source).into_iter().filter_entry(is_source).map(Result::unwrap);
        for file in entries.filter(|entry| entry.file_type().is_file()) {
            sandbox.write(file.path().strip_prefix(&source).unwrap(), &fs::read_to_string(file.path()).unwrap());
        }
        sandbox
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: impl AsRef<Path>, text: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    #[track_caller]
    pub fn replace(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} has no {old:?}");
        self.write(name, &text.replace(old, new));
    }

    /// Runs a `tenon` or `cargo` command, which must succeed with no warning.
    #[track_caller]
    pub fn run(&self, line: &str) -> Printed {
        let (program, arguments) = match line.split_once(' ') {
            Some(("tenon", arguments)) => (env!("CARGO_BIN_EXE_tenon"), arguments),
            Some(("cargo", arguments)) => (env!("CARGO"), arguments),
            _ => panic!("`{line}` is not a tenon or cargo command"),
        };
        // These are the `cli` tests' folders and profile, so that the dependencies are built once for both.
        let kept = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let output = Command::new(program)
            .args(arguments.split(' '))
            .current_dir(self.0.path())
            .env("CARGO_TARGET_DIR", kept.join("cli-target"))
            .env("CARGO_PROFILE_DEV_DEBUG", "false")
            .env("CARGO_TERM_COLOR", "never")
            .env("TENON_CACHE", kept.join("cli-cache"))
            .output()
            .unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(output.status.success() && !stderr.contains("warning"), "{line}\n{stdout}\n{stderr}");
        Printed { stdout, stderr }
    }
}
