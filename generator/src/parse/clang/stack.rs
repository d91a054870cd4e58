//! Lets libclang recover from overflowing its stack, as it does from its other crashes.
//!
//! Its handler needs a stack to run on. Rust gives each of its threads a spare one, so libclang works on ours.

use std::thread::{Builder, Scope};
use std::{mem, panic, ptr};

use crate::error::{Error, Result};

/// Types, and the Rust that is written for them, nest as deeply as a header likes.
const STACK_BYTES: usize = 256 << 20;

/// Call it before any thread is started.
pub(crate) fn keep_libclang_on_our_threads() {
    // SAFETY: there is no other thread to read the environment.
    unsafe { std::env::set_var("LIBCLANG_NOTHREADS", "1") };
}

/// Starts a thread on which headers may be parsed, and gives the function that waits for it.
pub(crate) fn spawn_deep<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Result<impl FnOnce() -> T> {
    let thread = Builder::new().name("tenon".into()).stack_size(STACK_BYTES).spawn_scoped(scope, work);
    let thread =
        thread.map_err(|error| Error::new(format!("cannot start a thread: {error}")).remedy("free some memory"))?;
    Ok(|| thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
}

/// Libclang sets its handler when it makes its first index.
pub(super) fn use_the_spare_stack() {
    // SAFETY: the handler stays as it is, but for one flag.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(libc::SIGSEGV, ptr::null(), &mut action);
        action.sa_flags |= libc::SA_ONSTACK;
        libc::sigaction(libc::SIGSEGV, &action, ptr::null_mut());
    }
}
