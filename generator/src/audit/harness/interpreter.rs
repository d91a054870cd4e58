//! The fixed half of the harness: runs the programs that `tenon audit` sends, in a child for each session.
//!
//! A program is a line of numbers. It says nothing that the borrow checker would refuse, which is why every borrow
//! here can be `'static`.

use std::any::Any;
use std::io::{BufRead, BufReader, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::net::UnixStream;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::runtime::{Error, Native};

unsafe extern "C" {
    safe fn alarm(seconds: u32) -> u32;
    safe fn _exit(status: i32) -> !;
    fn dup2(from: i32, to: i32) -> i32;
    fn fork() -> i32;
    fn madvise(start: usize, length: usize, advice: i32) -> i32;
    fn waitpid(child: i32, status: &mut i32, options: i32) -> i32;
}

/// Reads a function's arguments, calls it, and gives the part of its result that has this index.
pub type Thunk = fn(&mut Machine, i128) -> Result<Option<Object>, Error>;

pub struct Object {
    address: *mut std::ffi::c_void,
    holder: Box<dyn Any>,
}

pub struct Machine {
    words: std::vec::IntoIter<i128>,
    variables: Vec<Option<Object>>,
    temporaries: Vec<Box<dyn Any>>,
}

impl Object {
    pub fn inline<T: 'static>(value: T) -> Option<Self> {
        let mut holder = Box::new(value);
        Some(Self { address: (&raw mut *holder).cast(), holder })
    }

    pub fn behind<T: std::ops::Deref + 'static>(holder: T) -> Option<Self> {
        Some(Self { address: (&raw const *holder).cast_mut().cast(), holder: Box::new(holder) })
    }
}

impl Machine {
    pub fn number(&mut self) -> i128 {
        self.words.next().expect("a program is whole")
    }

    pub fn bytes(&mut self) -> Vec<u8> {
        (0..self.number()).map(|_| self.number() as u8).collect()
    }

    pub fn text(&mut self) -> String {
        String::from_utf8(self.bytes()).expect("only bytes are drawn that are not UTF-8")
    }

    fn variable(&mut self) -> &mut Option<Object> {
        let index = self.number() as usize;
        &mut self.variables[index]
    }

    pub fn borrow<T: Native + ?Sized>(&mut self) -> *mut T {
        T::from_address(self.variable().as_ref().expect("it is live").address)
    }

    pub fn leak<T: Native + ?Sized>(&mut self) -> *mut T {
        let object = std::mem::ManuallyDrop::new(self.variable().take().expect("it is live"));
        T::from_address(object.address)
    }

    pub fn holder<T: 'static>(&mut self) -> *mut T {
        self.variable().as_mut().and_then(|object| object.holder.downcast_mut()).expect("it is live, and a `T`")
    }

    pub fn take<T: 'static>(&mut self) -> T {
        *self.variable().take().and_then(|object| object.holder.downcast().ok()).expect("it is live, and a `T`")
    }

    /// The next number says whether it outlasts the call.
    pub fn temporary<T: 'static>(&mut self, value: T) -> *mut T {
        let mut boxed = Box::new(value);
        let address = &raw mut *boxed;
        if self.number() == 0 {
            self.temporaries.push(boxed)
        } else {
            std::mem::forget(boxed)
        }
        address
    }

    /// Says how the last call ended, or that an object could not be made.
    fn run(&mut self, thunks: &[Thunk]) -> &'static str {
        let mut ending = "unmade";
        while let Some(function) = self.words.next() {
            let Ok(function) = usize::try_from(function) else {
                free(self.variable().take());
                continue;
            };
            let part = self.number();
            let outcome = catch_unwind(AssertUnwindSafe(|| thunks[function](self, part)));
            free(std::mem::take(&mut self.temporaries));
            ending = match outcome {
                Ok(Ok(object)) => {
                    self.variables.extend(object.map(Some));
                    "returned"
                }
                _ if part >= 0 => return "unmade",
                Ok(Err(_)) => "failed",
                Err(_) => "panicked",
            };
        }
        ending
    }
}

/// A destructor that throws is a panic, and no fault.
fn free<T>(value: T) {
    let _ = catch_unwind(AssertUnwindSafe(|| drop(value)));
}

fn session(lines: &mut dyn Iterator<Item = String>, mut socket: &UnixStream, thunks: &[Thunk], seconds: u32) -> ! {
    for line in lines.take_while(|line| !line.is_empty()) {
        alarm(seconds);
        let words: Vec<_> = line.split(' ').map(|word| word.parse().expect("a program is numbers")).collect();
        let mut machine = Machine { words: words.into_iter(), variables: Vec::new(), temporaries: Vec::new() };
        let ending = machine.run(thunks);
        machine.variables.into_iter().rev().for_each(free);
        alarm(0);
        let _ = socket.write_all(format!("{ending}\n").as_bytes());
    }
    _exit(0)
}

/// Runs the preset's `audit.prepare`.
pub fn prepare(work: fn() -> Result<(), Error>) -> Result<(), Box<dyn std::error::Error>> {
    let threads = || std::fs::read_dir("/proc/self/task").map(Iterator::count);
    let before = threads()?;
    work()?;
    if threads()? > before {
        Err("`audit.prepare` starts a thread, which a forked process would lack".into())
    } else {
        Ok(())
    }
}

/// A large library's heap takes most of the time of a fork, unless it is in huge pages.
fn collapse_heap() -> Option<()> {
    const MADV_COLLAPSE: i32 = 25;
    let maps = std::fs::read_to_string("/proc/self/maps").ok()?;
    let range = maps.lines().find(|line| line.ends_with("[heap]"))?.split(' ').next()?.split_once('-')?;
    let [start, end] = [range.0, range.1].map(|address| usize::from_str_radix(address, 16).ok());
    // SAFETY: this advice changes no byte.
    (unsafe { madvise(start?, end? - start?, MADV_COLLAPSE) } == 0).then_some(())
}

/// Standard input is a socket to `tenon audit`, and the one argument is the time limit in seconds.
pub fn serve(thunks: &[Thunk]) -> Result<(), Box<dyn std::error::Error>> {
    let seconds = std::env::args().nth(1).ok_or("`tenon audit` runs this program")?.parse()?;
    let socket = UnixStream::from(std::io::stdin().as_fd().try_clone_to_owned()?);
    let nothing = std::fs::File::open("/dev/null")?;
    // SAFETY: nothing reads standard input yet. The library must not be able to read the socket through it.
    unsafe { dup2(nothing.as_raw_fd(), 0) };
    std::panic::set_hook(Box::new(|_| {}));
    collapse_heap();
    (&socket).write_all(b"ready\n")?;

    let mut lines = BufReader::new(&socket).lines().map_while(Result::ok);
    // Any other line was meant for a child that has died since.
    while lines.any(|line| line == "start") {
        let mut status = 0;
        // SAFETY: this process has started no thread, and `child` is its own.
        match unsafe { fork() } {
            0 => session(&mut lines, &socket, thunks, seconds),
            -1 => return Err(std::io::Error::last_os_error().into()),
            child => unsafe { waitpid(child, &mut status, 0) },
        };
        (&socket).write_all(format!("{status}\n").as_bytes())?;
    }
    Ok(())
}
