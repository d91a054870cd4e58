//! Starts a process that has no network, can change files only inside one folder, and has limited memory.

use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};

use landlock::{ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::error::{Error, Result};

const LARGEST_FILE: u64 = 64 << 20;

/// Landlock leaves these alone: sockets other than TCP's, and what a file has besides its contents.
const DENIED_CALLS: &[libc::c_long] = &[
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
];
#[cfg(target_arch = "x86_64")]
const DENIED_OLD_CALLS: &[libc::c_long] =
    &[libc::SYS_chmod, libc::SYS_fchmodat2, libc::SYS_chown, libc::SYS_lchown, libc::SYS_utime, libc::SYS_utimes];
#[cfg(not(target_arch = "x86_64"))]
const DENIED_OLD_CALLS: &[libc::c_long] = &[];

type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Both kinds of restriction bind the calling thread for good, and all that it starts.
fn confine_thread(scratch: &Path) -> Result<(), Failure> {
    // The third version is the first that stops `truncate`.
    let writing = AccessFs::from_write(ABI::V3);
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(writing)?
        .set_compatibility(CompatLevel::BestEffort)
        .scope(Scope::from_all(ABI::V6))?
        .create()?
        .add_rules(landlock::path_beneath_rules([scratch, Path::new("/dev/null")], writing))?
        .restrict_self()?;
    let denied = DENIED_CALLS.iter().chain(DENIED_OLD_CALLS).map(|&call| (call, Vec::new())).collect();
    let refusal = SeccompAction::Errno(libc::EACCES as u32);
    let filter = SeccompFilter::new(denied, SeccompAction::Allow, refusal, std::env::consts::ARCH.try_into()?)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}

/// Does `work` on a thread that is confined first.
fn confined<T: Send>(scratch: &Path, work: impl FnOnce() -> T + Send) -> Result<T> {
    let outcome = std::thread::scope(|scope| scope.spawn(|| confine_thread(scratch).map(|()| work())).join());
    outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map_err(|error| {
        Error::new(format!("an audit runs only in a sandbox, and this system gives none: {error}"))
            .remedy("use Linux 6.2 or later, with Landlock and seccomp turned on")
    })
}

/// Fails if [`spawn`] would, for want of a sandbox.
pub(super) fn check(scratch: &Path) -> Result<()> {
    confined(scratch, || ())
}

/// The process leads a group of its own.
pub(super) fn spawn(mut command: Command, scratch: &Path, memory: u64) -> Result<Child> {
    let limits = [(libc::RLIMIT_DATA, memory), (libc::RLIMIT_FSIZE, LARGEST_FILE), (libc::RLIMIT_CORE, 0)];
    let set_limits = move || {
        limits.iter().try_for_each(|&(resource, most)| {
            // SAFETY: the pointer is to a whole `rlimit`.
            let status = unsafe { libc::setrlimit(resource, &libc::rlimit { rlim_cur: most, rlim_max: most }) };
            if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
        })
    };
    // SAFETY: `setrlimit` takes no lock and allocates nothing.
    unsafe { command.pre_exec(set_limits) };
    command.process_group(0).current_dir(scratch).env("HOME", scratch).env("TMPDIR", scratch);
    let program = command.get_program().to_owned();
    confined(scratch, move || command.spawn())?
        .map_err(|error| Error::io("start", Path::new(&program), error).remedy("check that it is installed"))
}

/// Ends a process from [`spawn`], with all that it has started.
pub(super) fn kill(process: &mut Child) {
    // SAFETY: the process has not been waited for, so its number still names its group.
    unsafe { libc::kill(-(process.id() as i32), libc::SIGKILL) };
    let _ = process.wait();
}
