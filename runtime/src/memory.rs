//! Counts of the native objects that Rust owns through [`Owned`](crate::Owned) and
//! [`Array`](crate::Array), and an optional limit on their size.
//!
//! Each counts as its `sizeof`. What an object allocates for itself is not seen.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::{Error, ErrorKind};

static OBJECTS: AtomicUsize = AtomicUsize::new(0);
static BYTES: AtomicUsize = AtomicUsize::new(0);
static LIMIT: AtomicUsize = AtomicUsize::new(usize::MAX);

/// How many allocations are alive. An array is one.
pub fn live_objects() -> usize {
    OBJECTS.load(Relaxed)
}

/// Their total size.
pub fn live_bytes() -> usize {
    BYTES.load(Relaxed)
}

/// Sets or lifts the limit on [`live_bytes`], for every crate that uses this copy of the runtime.
///
/// A call whose result would pass the limit frees that result and fails with [`ErrorKind::Limit`].
pub fn set_limit(bytes: Option<usize>) {
    LIMIT.store(bytes.unwrap_or(usize::MAX), Relaxed);
}

#[inline]
pub(crate) fn add(bytes: usize) {
    OBJECTS.fetch_add(1, Relaxed);
    BYTES.fetch_add(bytes, Relaxed);
}

#[inline]
pub(crate) fn remove(bytes: usize) {
    OBJECTS.fetch_sub(1, Relaxed);
    BYTES.fetch_sub(bytes, Relaxed);
}

/// Fails if `more` bytes, beyond those alive, would pass the limit.
#[inline]
pub(crate) fn admit(more: usize) -> Result<(), Error> {
    let (total, limit) = (live_bytes().saturating_add(more), LIMIT.load(Relaxed));
    if total <= limit { Ok(()) } else { Err(over_limit(total, limit)) }
}

#[cold]
fn over_limit(total: usize, limit: usize) -> Error {
    Error::of_kind(ErrorKind::Limit, format_args!("{total} bytes of native objects would pass the limit of {limit}"))
}
