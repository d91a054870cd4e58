//! Counts of the native objects that Rust owns through [`Owned`](crate::Owned) and
//! [`Array`](crate::Array), and an optional limit on their size.
//!
//! Each counts as its `sizeof`. What an object allocates for itself is not seen.
//!
//! With no limit, each thread counts for itself, so a count that is read while others are at work is approximate.

use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicIsize, AtomicUsize};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{Error, ErrorKind};

const NO_LIMIT: usize = usize::MAX;

/// A thread may free what another made, so its own may be negative.
struct Counts {
    objects: AtomicIsize,
    bytes: AtomicIsize,
}

/// What threads count under a limit, and when they are not listed.
static COMMON: Counts = Counts::new();
static LIMIT: AtomicUsize = AtomicUsize::new(NO_LIMIT);
static THREADS: Mutex<Vec<Listed>> = Mutex::new(Vec::new());

thread_local! {
    static OWN: Counts = const { Counts::new() };
    static IS_LISTED: Cell<bool> = const { Cell::new(false) };
    static LISTING: Listing = Listing::new();
}

/// The [`OWN`] of a thread that has not ended.
#[derive(PartialEq)]
struct Listed(*const Counts);

// SAFETY: counts are atomic, and a thread takes its own off the list before they die.
unsafe impl Send for Listed {}

/// Keeps this thread in [`THREADS`].
struct Listing;

impl Counts {
    const fn new() -> Self {
        Self { objects: AtomicIsize::new(0), bytes: AtomicIsize::new(0) }
    }
}

fn threads() -> MutexGuard<'static, Vec<Listed>> {
    THREADS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Listing {
    fn new() -> Self {
        OWN.with(|own| threads().push(Listed(own)));
        IS_LISTED.set(true);
        Self
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        IS_LISTED.set(false);
        let mut threads = threads();
        OWN.with(|own| {
            threads.retain(|listed| *listed != Listed(own));
            count_in_common(own.objects.load(Relaxed), own.bytes.load(Relaxed));
        });
    }
}

fn total(count: fn(&Counts) -> &AtomicIsize) -> usize {
    let threads = threads();
    // SAFETY: the list is locked, so none of its threads has ended.
    let all = threads.iter().map(|listed| unsafe { &*listed.0 }).chain([&COMMON]);
    all.fold(0isize, |sum, counts| sum.wrapping_add(count(counts).load(Relaxed))).max(0) as usize
}

/// How many allocations are alive. An array is one.
pub fn live_objects() -> usize {
    total(|counts| &counts.objects)
}

/// Their total size.
pub fn live_bytes() -> usize {
    total(|counts| &counts.bytes)
}

/// Sets or lifts the limit on [`live_bytes`], for every crate that uses this copy of the runtime.
///
/// A call whose result would pass the limit frees that result and fails with [`ErrorKind::Limit`].
pub fn set_limit(bytes: Option<usize>) {
    LIMIT.store(bytes.unwrap_or(NO_LIMIT), Relaxed);
}

#[inline]
fn count(objects: isize, bytes: isize) {
    if LIMIT.load(Relaxed) != NO_LIMIT || !IS_LISTED.get() {
        return list_and_count(objects, bytes);
    }
    // No other thread writes these, so they need no atomic addition.
    OWN.with(|own| {
        own.objects.store(own.objects.load(Relaxed).wrapping_add(objects), Relaxed);
        own.bytes.store(own.bytes.load(Relaxed).wrapping_add(bytes), Relaxed);
    });
}

#[cold]
fn list_and_count(objects: isize, bytes: isize) {
    // This fails only while the thread ends.
    let _ = LISTING.try_with(|_| ());
    count_in_common(objects, bytes);
}

fn count_in_common(objects: isize, bytes: isize) {
    COMMON.objects.fetch_add(objects, Relaxed);
    COMMON.bytes.fetch_add(bytes, Relaxed);
}

#[inline]
pub(crate) fn add(bytes: usize) {
    count(1, bytes as isize);
}

#[inline]
pub(crate) fn remove(bytes: usize) {
    count(-1, (bytes as isize).wrapping_neg());
}

/// Fails if `more` bytes, beyond those alive, would pass the limit.
#[inline]
pub(crate) fn admit(more: usize) -> Result<(), Error> {
    match LIMIT.load(Relaxed) {
        NO_LIMIT => Ok(()),
        limit => admit_within(limit, more),
    }
}

#[cold]
fn admit_within(limit: usize, more: usize) -> Result<(), Error> {
    let total = live_bytes().saturating_add(more);
    if total <= limit {
        return Ok(());
    }
    Err(Error::of_kind(
        ErrorKind::Limit,
        format_args!("{total} bytes of native objects would pass the limit of {limit}"),
    ))
}
