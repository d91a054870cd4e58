//! Keeps the process's temporary files in one folder, and deletes that even if a signal ends the process.

use std::ffi::c_int;
use std::sync::{Mutex, PoisonError};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use tempfile::TempDir;

static WRITING: Mutex<()> = Mutex::new(());

/// Call it before any thread starts. If there is no temporary folder, the step that needs one says so.
pub(super) fn begin() -> Option<TempDir> {
    let dir = TempDir::with_prefix("tenon-").ok()?;
    // SAFETY: there is no other thread. Libclang takes its folder from nowhere else.
    unsafe { std::env::set_var("TMPDIR", dir.path()) };
    let path = dir.path().to_owned();
    if let Ok(mut signals) = Signals::new([SIGHUP, SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal))) {
        std::thread::spawn(move || {
            let Some(signal) = signals.forever().next() else { return };
            let _writing = WRITING.lock();
            tenon_build::discard_drafts();
            // Another thread may add a file in the meantime.
            let _ = (0..10).find(|_| std::fs::remove_dir_all(&path).is_ok());
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        });
    }
    Some(dir)
}

/// As under `nohup`.
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: `sigaction` is plain data, and the call only reads the present one.
    unsafe {
        let mut action = std::mem::zeroed::<libc::sigaction>();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

/// A signal waits until `work` is done.
pub(super) fn undisturbed<T>(work: impl FnOnce() -> T) -> T {
    let _writing = WRITING.lock().unwrap_or_else(PoisonError::into_inner);
    work()
}
