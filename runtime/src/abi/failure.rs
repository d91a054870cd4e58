//! How a shim reports that it failed.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::ptr::NonNull;
use std::task::Poll;

use super::{Slot, Span};
use crate::{Error, ErrorKind};

/// The part of `tenon::Failure` that Rust reads.
#[repr(C)]
pub struct Failure {
    pub(crate) release: unsafe extern "C" fn(*mut Failure),
    pub(crate) type_name: Span,
    pub(crate) message: Span,
    pub(crate) code: i64,
    pub(crate) has_code: bool,
    kind: u8,
}

impl Failure {
    /// In the order of `tenon::Failure::Kind`.
    pub(crate) fn kind(&self) -> ErrorKind {
        match self.kind {
            0 => ErrorKind::Exception,
            1 => ErrorKind::Status,
            2 => ErrorKind::Panic,
            _ => ErrorKind::Rust,
        }
    }
}

/// What a shim that may fail returns: null, or a record that the caller owns.
#[repr(transparent)]
#[must_use]
pub struct Status(Option<NonNull<Failure>>);

/// A shim that cannot fail returns nothing.
impl From<()> for Status {
    #[inline]
    fn from((): ()) -> Self {
        Self(None)
    }
}

impl Status {
    #[inline]
    pub fn check(self) -> Result<(), Error> {
        match self.0 {
            None => Ok(()),
            // SAFETY: only shims make a `Status`, and this one is consumed.
            Some(failure) => Err(unsafe { Error::from_failure(failure) }),
        }
    }

    #[inline]
    pub(super) fn check_sent(sent: Result<Self, Error>) -> Result<(), Error> {
        sent?.check()
    }

    #[inline]
    pub unsafe fn then_take<W>(self, slot: Slot<W>) -> Result<W, Error> {
        // SAFETY: the shim that gave this status was given the slot.
        self.check().map(|()| unsafe { slot.take() })
    }
}

/// The result of a call whose Rust signature has no room for an error.
#[inline]
#[track_caller]
pub fn raise<T>(result: Result<T, Error>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic_with(error),
    }
}

#[cold]
#[track_caller]
fn panic_with(error: Error) -> ! {
    if cfg!(panic = "unwind") && IS_CONVERTING.get() {
        // Unlike a panic, this prints nothing.
        resume_unwind(Box::new(error));
    }
    panic!("{error:?}")
}

thread_local! {
    static IS_CONVERTING: Cell<bool> = const { Cell::new(false) };
}

/// Makes an argument for a call that can give an error. `From` has no room for one, and [raises](raise) it.
#[inline]
pub fn convert<T>(value: impl Into<T>) -> Result<T, Error> {
    let was_converting = IS_CONVERTING.replace(true);
    let outcome = catch_unwind(AssertUnwindSafe(|| value.into()));
    IS_CONVERTING.set(was_converting);
    outcome.map_err(|payload| *payload.downcast().unwrap_or_else(|panic| resume_unwind(panic)))
}

/// An enum by which C functions say whether they failed.
pub trait Code: Copy + std::fmt::Debug {
    const NAME: &'static str;
    const SUCCESS: i64;

    fn number(self) -> i64;

    /// What the library says that it means.
    fn text(self) -> Option<&'static std::ffi::CStr>;

    #[inline]
    fn check(self) -> Result<(), Error> {
        if self.number() == Self::SUCCESS { Ok(()) } else { Err(Error::from_code(self)) }
    }

    #[inline]
    fn poll(self, pending: i64) -> Result<Poll<()>, Error> {
        if self.number() == pending { Ok(Poll::Pending) } else { self.check().map(Poll::Ready) }
    }
}
