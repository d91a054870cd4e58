//! Calls from C++ into Rust, and C++ function objects that Rust calls later.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use super::{ALLOCATOR, Allocate, Failure, OwnedWire, Raw, Slot, Span, Status, address, address_mut};
use crate::{Error, ErrorKind};

/// Runs Rust code under a C++ caller, through which no panic may unwind.
pub(super) fn contain<T>(call: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
        Err(Error::of_kind(
            ErrorKind::Panic,
            format_args!("Rust code called from C++ panicked: {}", text.unwrap_or("(no message)")),
        ))
    })
}

/// Runs an override whose C++ caller may not be unwound. Only an exception of the library's own goes on.
pub fn or_abort<T>(call: impl FnOnce() -> T) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(call)).map_err(|panic| match panic.downcast::<PassedOn>() {
        Ok(passed) => passed.0,
        Err(_) => std::process::abort(),
    })
}

struct PassedOn(Error);

/// The value of a C++ body that Rust has not overridden. Its exception goes to [`or_abort`].
pub fn pass_on<T>(result: Result<T, Error>) -> T {
    result.unwrap_or_else(|error| resume_unwind(Box::new(PassedOn(error))))
}

/// How a callback hands C++ its result, while that result is still alive in Rust.
#[repr(C)]
pub struct Reply {
    deliver: unsafe extern "C" fn(*mut Reply, Raw),
    fail: unsafe extern "C" fn(*mut Reply, Span, bool, *const Failure),
}

impl Reply {
    pub unsafe fn send<W>(this: *mut Self, wire: W) {
        // SAFETY: C++ reads the wire before this returns.
        unsafe { ((*this).deliver)(this, address(&wire)) }
    }
}

/// A Rust closure that C++ may take over. It is given a method's index, the arguments and the reply.
#[repr(C)]
pub struct Closure {
    /// C++ sets it to null when it takes the closure.
    state: Raw,
    call: unsafe extern "C" fn(Raw, u32, Raw, *mut Reply),
    drop: unsafe extern "C" fn(Raw),
    allocate: Allocate,
}

impl Closure {
    pub fn new<F: Fn(u32, Raw, *mut Reply) -> Result<(), Error>>(closure: F) -> Self {
        unsafe extern "C" fn call<F: Fn(u32, Raw, *mut Reply) -> Result<(), Error>>(
            state: Raw,
            method: u32,
            arguments: Raw,
            reply: *mut Reply,
        ) {
            // SAFETY: `state` is the box made below, and `reply` lasts for the call.
            unsafe {
                if let Err(error) = contain(|| (*state.cast::<F>())(method, arguments, reply)) {
                    let original = error.failure().map_or(std::ptr::null(), std::ptr::from_ref);
                    ((*reply).fail)(reply, Span::non_null(error.message()), error.kind() == ErrorKind::Panic, original);
                }
            }
        }
        // A panic in the closure's `Drop` aborts here, as a throwing destructor does in C++.
        unsafe extern "C" fn release<F>(state: Raw) {
            // SAFETY: `state` is the box made below, and is released once.
            drop(unsafe { Box::from_raw(state.cast::<F>()) });
        }
        Self {
            state: Box::into_raw(Box::new(closure)).cast(),
            call: call::<F>,
            drop: release::<F>,
            allocate: ALLOCATOR,
        }
    }

    pub fn offer(&mut self) -> Raw {
        address_mut(self)
    }
}

impl Drop for Closure {
    fn drop(&mut self) {
        if !self.state.is_null() {
            // SAFETY: C++ did not take the closure.
            unsafe { (self.drop)(self.state) }
        }
    }
}

/// A C++ string or container that a callback may change: Rust edits a copy, and then stores it back.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Lent {
    target: Raw,
    store: unsafe extern "C" fn(Raw, Raw) -> Status,
}

impl Lent {
    pub unsafe fn store<W>(self, wire: W) -> Result<(), Error> {
        // SAFETY: the target lasts for the callback, and C++ reads the wire before this returns.
        unsafe { (self.store)(self.target, address(&wire)) }.check()
    }
}

/// A C++ object with one operation: a `std::function`, or the cursor of an iteration.
#[repr(C)]
pub struct Invocable {
    state: OwnedWire,
    invoke: unsafe extern "C" fn(Raw, Raw, Raw, Allocate) -> Status,
}

impl Invocable {
    pub unsafe fn invoke<Arguments, Out>(&self, arguments: Arguments) -> Result<Out, Error> {
        let mut out = Slot::empty();
        // SAFETY: `invoke` came with the state, and writes the slot when it succeeds.
        unsafe {
            (self.invoke)(self.state.object, address(&arguments), out.address(), ALLOCATOR).check()?;
            Ok(out.take())
        }
    }
}
