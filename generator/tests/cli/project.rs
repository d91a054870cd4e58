//! A temporary folder with a preset and its header, and the commands that run in it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;
use tenon_test_support::toolchain;
use walkdir::WalkDir;

pub const PRESET: &str = "name = \"demo\"\nheaders = [\"demo.h\"]\nroot = \"demo\"\n";

pub const HEADER: &str = "\
#pragma once
#include <string>
namespace demo {
/// Adds two numbers.
inline int add(int a, int b) { return a + b; }
class Greeter {
public:
    explicit Greeter(std::string name) : name_(name) {}
    std::string greet() const { return \"hello \" + name_; }
private:
    std::string name_;
};
}
";

pub struct Project(TempDir);

pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}\n{}", self.stdout, self.stderr);
        self
    }
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

/// A folder under the workspace's `target` that outlives the test.
pub fn kept(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

impl Project {
    pub fn empty() -> Self {
        // Every command is then tried in an awkward path.
        Self(TempDir::with_prefix("ténon test ").unwrap())
    }

    /// Holds `demo/preset.toml` and `demo/demo.h`.
    pub fn with(header: &str) -> Self {
        let project = Self::empty();
        project.put("demo/preset.toml", PRESET);
        project.put("demo/demo.h", header);
        project
    }

    /// The same, with the crate in `demo/crate`.
    pub fn generated(header: &str) -> Self {
        let project = Self::with(header);
        project.tenon("generate demo").exits(0);
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn put(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn append(&self, name: &str, text: &str) {
        self.put(name, &(self.text(name) + text));
    }

    /// Writes a compiler that runs some shell commands, and then the real one. They may change its arguments.
    pub fn wrap_compiler(&self, name: &str, commands: &str) -> PathBuf {
        self.put(name, &format!("#!/bin/sh\n{commands}\nexec {} \"$@\"\n", toolchain::compiler()));
        self.shell(&format!("chmod +x {name}"));
        self.path(name)
    }

    /// Runs a shell command in the folder, with the C++ compiler in `$CXX`.
    #[track_caller]
    pub fn shell(&self, script: &str) {
        let mut shell = Command::new("sh");
        Outcome::of(shell.args(["-ec", script]).env("CXX", toolchain::command()).current_dir(self.0.path())).exits(0);
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tenon"));
        command.args(arguments.split(' ')).current_dir(self.0.path()).env("TENON_CACHE", kept("cli-cache"));
        command
    }

    pub fn tenon(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    /// The text of every file under a folder.
    pub fn snapshot(&self, dir: &str) -> BTreeMap<PathBuf, String> {
        let dir = self.path(dir);
        let files = WalkDir::new(&dir).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file());
        files
            .map(|file| (file.path().strip_prefix(&dir).unwrap().to_owned(), fs::read_to_string(file.path()).unwrap()))
            .collect()
    }

    /// The line of `demo`'s report for a C++ name.
    #[track_caller]
    pub fn reported(&self, cpp: &str) -> Value {
        let report = self.text("demo/crate/report.jsonl");
        let entry =
            report.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).find(|entry| entry["cpp"] == cpp);
        entry.unwrap_or_else(|| panic!("no {cpp} in:\n{report}"))
    }

    /// Runs a command that must fail with one message and a remedy, and change nothing.
    #[track_caller]
    pub fn assert_refuses(&self, command: &mut Command, parts: &[&str]) {
        let before = self.snapshot("demo");
        let stderr = Outcome::of(command).exits(2).stderr;
        assert_has(&stderr, parts);
        for start in ["error: ", "help: "] {
            assert_eq!(stderr.lines().filter(|line| line.starts_with(start)).count(), 1, "{stderr}");
        }
        assert!(self.snapshot("demo") == before, "the failed run changed a file");
    }
}
