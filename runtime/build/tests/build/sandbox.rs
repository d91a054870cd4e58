//! Gives a test a folder, a cache and the process's environment to itself.

use std::ffi::{OsStr, OsString};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{env, fs};

use tempfile::TempDir;
use tenon_test_support::toolchain;

static ENVIRONMENT: Mutex<()> = Mutex::new(());

pub struct Sandbox {
    dir: TempDir,
    saved: Vec<(&'static str, Option<OsString>)>,
    _environment: MutexGuard<'static, ()>,
}

impl Sandbox {
    pub fn new() -> Self {
        let environment = ENVIRONMENT.lock().unwrap_or_else(PoisonError::into_inner);
        let mut sandbox =
            Self { dir: TempDir::with_prefix("ténon #$, ").unwrap(), saved: Vec::new(), _environment: environment };
        // This reads the compiler's variables before any test has changed them.
        sandbox.set("CXX", toolchain::compiler());
        sandbox.set("TENON_CACHE", sandbox.path("cache"));
        sandbox.set("TENON_OFFLINE", "");
        sandbox.set("NO_PROXY", "127.0.0.1");
        sandbox
    }

    pub fn set(&mut self, name: &'static str, value: impl AsRef<OsStr>) {
        self.saved.push((name, env::var_os(name)));
        // SAFETY: every test holds ENVIRONMENT, so no other is running.
        unsafe { env::set_var(name, value) }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.dir.path().canonicalize().unwrap().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    /// Makes the compiler a script that runs `hook`, a shell command, after each compilation.
    pub fn hook_compiler(&mut self, hook: &str) {
        let script = format!(
            "#!/bin/sh\n{} \"$@\" || exit\ncd \"$(dirname \"$0\")\"\n\
             case \"$*\" in *' -MD '*) {hook};; esac\n",
            toolchain::compiler()
        );
        let path = self.write("hooked-c++", &script);
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        self.set("CXX", path);
    }

    pub fn count_compilations(&mut self) {
        self.hook_compiler("echo >> compilations");
    }

    pub fn compilations(&self) -> usize {
        fs::read(self.path("compilations")).map_or(0, |log| log.len())
    }

    /// Runs a shell command in the folder, with the C++ compiler in `$CXX`.
    pub fn shell(&self, command: &str) {
        let mut shell = Command::new("sh");
        let status = shell.args(["-ec", command]).env("CXX", toolchain::command()).current_dir(self.path("")).status();
        assert!(status.unwrap().success(), "{command}");
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        for (name, value) in self.saved.drain(..).rev() {
            // SAFETY: as in `set`.
            unsafe {
                match value {
                    Some(value) => env::set_var(name, value),
                    None => env::remove_var(name),
                }
            }
        }
    }
}

#[track_caller]
pub fn assert_mentions(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}
