//! The lock by which calls take turns, in a library whose objects share state that it does not guard.
//!
//! Calls that only read run side by side, and one that writes runs alone. A call may be made inside another, from a
//! callback. A read costs two atomic instructions unless a thread is writing or waiting to.

#![allow(missing_docs, reason = "only generated code uses all but `concurrently`, through `abi`")]

use std::cell::Cell;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicIsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// The sign bit of `READS`, which is set while a thread writes, or waits for reads to end.
const WRITER: isize = isize::MIN;

/// How many reads are under way, on all threads.
static READS: AtomicIsize = AtomicIsize::new(0);
/// Writers, and the readers that they hold up, are served in the order in which they came.
static QUEUE: Mutex<Queue> = Mutex::new(Queue { next: 0, served: 0 });
static CHANGED: Condvar = Condvar::new();

thread_local! {
    static OWN_READS: Cell<isize> = const { Cell::new(0) };
    static IS_WRITING: Cell<bool> = const { Cell::new(false) };
    static IS_CONCURRENT: Cell<bool> = const { Cell::new(false) };
}

struct Queue {
    next: u64,
    served: u64,
}

/// The head of the queue.
struct Ticket;

fn queue() -> MutexGuard<'static, Queue> {
    QUEUE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn wait(queue: MutexGuard<Queue>, is_over: impl Fn(&Queue) -> bool) {
    drop(CHANGED.wait_while(queue, |queue| !is_over(queue)));
}

impl Ticket {
    fn take() -> Self {
        let mut queue = queue();
        let own = queue.next;
        queue.next += 1;
        wait(queue, |queue| queue.served == own);
        Self
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut queue = queue();
        queue.served += 1;
        if queue.served != queue.next {
            CHANGED.notify_all();
        }
    }
}

#[inline]
fn end_reads(count: isize) {
    // As an addition, this is one instruction.
    if READS.fetch_add(-count, Ordering::Release).wrapping_add(-count) < 0 {
        wake_writer();
    }
}

#[cold]
fn wake_writer() {
    if !IS_WRITING.get() {
        let _queue = queue();
        CHANGED.notify_all();
    }
}

#[cold]
fn wait_to_read() {
    // The writer is this thread, or is still waiting for this thread's outer read.
    if IS_WRITING.get() || OWN_READS.get() > 1 {
        return;
    }
    end_reads(1);
    let _ticket = Ticket::take();
    READS.fetch_add(1, Ordering::Acquire);
}

/// The turn of a call that changes nothing which objects share.
pub struct Reading(PhantomData<*mut ()>);

impl Reading {
    #[inline]
    pub fn begin() -> Self {
        OWN_READS.set(OWN_READS.get().wrapping_add(1));
        if READS.fetch_add(1, Ordering::Acquire).wrapping_add(1) < 0 {
            wait_to_read();
        }
        Self(PhantomData)
    }

    /// Ends once `result` has been computed.
    #[inline]
    pub fn until<R>(self, result: R) -> R {
        result
    }
}

impl Drop for Reading {
    #[inline]
    fn drop(&mut self) {
        OWN_READS.set(OWN_READS.get().wrapping_sub(1));
        end_reads(1);
    }
}

/// The turn of any other call.
pub struct Writing {
    /// With none, the thread was writing already, or counts as reading.
    ticket: Option<Ticket>,
    _reading: Option<Reading>,
}

impl Writing {
    pub fn begin() -> Self {
        if IS_WRITING.get() || IS_CONCURRENT.get() {
            return Self { ticket: None, _reading: Some(Reading::begin()) };
        }
        // The thread's outer reads are in a callback now, and must not hold up the writers before it.
        end_reads(OWN_READS.get());
        let ticket = Ticket::take();
        if READS.fetch_or(WRITER, Ordering::Acquire) != 0 {
            wait(queue(), |_| READS.load(Ordering::Acquire) == WRITER);
        }
        IS_WRITING.set(true);
        Self { ticket: Some(ticket), _reading: None }
    }

    /// Ends once `result` has been computed.
    #[inline]
    pub fn until<R>(self, result: R) -> R {
        result
    }
}

impl Drop for Writing {
    fn drop(&mut self) {
        if self.ticket.is_some() {
            IS_WRITING.set(false);
            // This clears the sign bit, and counts the outer reads again.
            READS.fetch_add(WRITER + OWN_READS.get(), Ordering::Release);
        }
    }
}

/// Runs `work`, whose calls then count as reads, and so run beside those of other threads.
///
/// It matters for a crate whose preset has `lock` rules, where a call that may change shared state otherwise runs
/// alone.
///
/// # Safety
/// No call that `work` makes on this thread may change what another thread's call is using.
pub unsafe fn concurrently<R>(work: impl FnOnce() -> R) -> R {
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            IS_CONCURRENT.set(self.0);
        }
    }
    let _restore = Restore(IS_CONCURRENT.replace(true));
    work()
}
