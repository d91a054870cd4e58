//! One running harness, and how a case ends in it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::case::Case;
use super::catalogue::Catalogue;
use super::harness::{Harness, wire};
use super::program::Program;
use super::{Limits, sandbox};
use crate::error::{Error, Result};

/// The exit status by which valgrind reports an error.
const MEMORY_ERROR: i32 = 97;
const VALGRIND_SLOWDOWN: u32 = 30;
/// Loading a large library is slow.
const PATIENCE: Duration = Duration::from_secs(600);
/// glibc then overwrites what is freed, and so makes a later use of it show.
const TUNABLES: &str = "glibc.malloc.tcache_count=0:glibc.malloc.mxfast=0:glibc.malloc.perturb=165";
/// What Rust and C++ print when they end a process for want of memory.
const OUT_OF_MEMORY: [&str; 3] = ["memory allocation of", "std::bad_alloc", "Cannot allocate memory"];

#[derive(Clone, PartialEq)]
pub(super) enum Ending {
    /// These three are about the last call.
    Returned,
    Failed,
    Panicked,
    /// An object that a call needs could not be made.
    Unmade,
    /// It ran out of time, memory or disk.
    Limit,
    Crash(Crash),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Crash {
    pub cause: String,
    /// The first lines that the process printed.
    pub printed: Vec<String>,
}

pub(super) struct Worker<'a> {
    pub catalogue: &'a Catalogue,
    harness: &'a Harness,
    limits: Limits,
    folder: PathBuf,
    server: Option<Server>,
}

/// The harness forks a child for each session, so that it loads the library only once.
struct Server {
    process: Child,
    socket: BufReader<UnixStream>,
    log: File,
    in_session: bool,
}

impl Server {
    fn start(program: &Path, limits: Limits, folder: &Path) -> Result<Self> {
        let (scratch, log_path) = (folder.join("scratch"), folder.join("log"));
        let prepare = || -> std::io::Result<_> {
            fs::create_dir_all(&scratch)?;
            let log = File::options().create(true).append(true).open(&log_path)?;
            log.set_len(0)?;
            let (ours, theirs) = UnixStream::pair()?;
            ours.set_read_timeout(Some(PATIENCE))?;
            let mut command = Command::new(if limits.valgrind { Path::new("valgrind") } else { program });
            if limits.valgrind {
                command.args(["--quiet", "--vgdb=no", "--exit-on-first-error=yes"]);
                command.arg(format!("--error-exitcode={MEMORY_ERROR}")).arg(program);
            }
            command.arg(seconds(limits).to_string()).env("GLIBC_TUNABLES", TUNABLES);
            command.stdin(OwnedFd::from(theirs)).stdout(log.try_clone()?).stderr(log.try_clone()?);
            Ok((command, ours, log))
        };
        let (command, socket, log) = prepare().map_err(|error| Error::io("prepare", folder, error))?;
        let process = sandbox::spawn(command, &scratch, limits.megabytes << 20)?;
        let mut server = Self { process, socket: BufReader::new(socket), log, in_session: false };
        if server.reply().as_deref() != Some("ready") {
            let printed = fs::read_to_string(log_path).unwrap_or_default();
            return Err(Error::new(format!("{} ended before it made any call\n{printed}", program.display()))
                .remedy("check that the library loads, that `audit.prepare` works, and that `--memory` leaves room"));
        }
        // A child ends itself at the time limit, unless the library has taken that signal for its own use.
        let _ = server.socket.get_ref().set_read_timeout(Some(Duration::from_secs(u64::from(seconds(limits)) + 10)));
        Ok(server)
    }

    fn reply(&mut self) -> Option<String> {
        let mut line = String::new();
        self.socket.read_line(&mut line).ok()?;
        line.strip_suffix('\n').map(str::to_owned)
    }

    fn ask(&mut self, lines: &str) -> Option<String> {
        self.socket.get_ref().write_all(format!("{lines}\n").as_bytes()).ok()?;
        self.reply()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        sandbox::kill(&mut self.process);
    }
}

fn seconds(limits: Limits) -> u32 {
    limits.seconds * if limits.valgrind { VALGRIND_SLOWDOWN } else { 1 }
}

impl<'a> Worker<'a> {
    pub fn new(catalogue: &'a Catalogue, harness: &'a Harness, limits: Limits, folder: PathBuf) -> Self {
        Self { catalogue, harness, limits, folder, server: None }
    }

    /// The next case runs in a new process, with an empty scratch folder.
    pub fn refresh(&mut self) {
        self.server.take_if(|server| std::mem::take(&mut server.in_session) && server.ask("").is_none());
        for entry in fs::read_dir(self.folder.join("scratch")).into_iter().flatten().flatten() {
            let _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()));
        }
    }

    pub fn run(&mut self, case: &Case) -> Result<Ending> {
        let line = wire::line(self.catalogue, &self.harness.slots, &Program::of(self.catalogue, case));
        let server = match &mut self.server {
            Some(server) => server,
            absent => absent.insert(Server::start(&self.harness.program, self.limits, &self.folder)?),
        };
        let _ = server.log.set_len(0);
        let start = if std::mem::replace(&mut server.in_session, true) { "" } else { "start\n" };
        let reply = server.ask(&format!("{start}{line}")).unwrap_or_default();
        Ok(match (&*reply, reply.parse()) {
            ("returned", _) => Ending::Returned,
            ("failed", _) => Ending::Failed,
            ("panicked", _) => Ending::Panicked,
            ("unmade", _) => Ending::Unmade,
            (_, Ok(status)) => {
                server.in_session = false;
                death(ExitStatus::from_raw(status), &self.printed())
            }
            (_, Err(_)) => {
                self.server = None;
                Ending::Limit
            }
        })
    }

    fn printed(&self) -> String {
        let mut bytes = Vec::new();
        let _ = File::open(self.folder.join("log")).and_then(|log| log.take(1 << 16).read_to_end(&mut bytes));
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

fn death(status: ExitStatus, printed: &str) -> Ending {
    let cause = match (status.signal(), status.code()) {
        (Some(libc::SIGALRM | libc::SIGKILL | libc::SIGXFSZ), _) => return Ending::Limit,
        (Some(libc::SIGABRT), _) if OUT_OF_MEMORY.iter().any(|sign| printed.contains(sign)) => return Ending::Limit,
        (Some(libc::SIGABRT), _) => "an abort".to_owned(),
        (Some(libc::SIGSEGV | libc::SIGBUS), _) => "a segmentation fault".to_owned(),
        (Some(libc::SIGFPE), _) => "an arithmetic fault".to_owned(),
        (Some(signal), _) => format!("signal {signal}"),
        (None, Some(MEMORY_ERROR)) => "a memory error".to_owned(),
        (None, code) => format!("an exit with status {}", code.unwrap_or_default()),
    };
    let legible = |line: &str| line.trim().chars().filter(|c| !c.is_control()).take(300).collect::<String>();
    let printed = printed.lines().map(legible).filter(|line| !line.is_empty()).take(4).collect();
    Ending::Crash(Crash { cause, printed })
}
