//! A closure that borrows its caller's variables, and so may run only during one call.

use std::cell::Cell;
use std::marker::PhantomData;
use std::ptr::NonNull;
use std::sync::Arc;
use std::thread::{self, ThreadId};

use super::{Closure, Raw, Reply};
use crate::Error;

type Body<'a> = dyn FnMut(Raw, *mut Reply) -> Result<(), Error> + 'a;

/// What C++ holds in place of the closure. It may be kept, and called from anywhere.
struct Permit {
    thread: ThreadId,
    /// `None` while it runs, and once the call has ended.
    body: Cell<Option<NonNull<Body<'static>>>>,
}

// SAFETY: only the thread that made it touches `body`.
unsafe impl Send for Permit {}
// SAFETY: as above.
unsafe impl Sync for Permit {}

impl Permit {
    fn run(&self, arguments: Raw, reply: *mut Reply) -> Result<(), Error> {
        let body = (thread::current().id() == self.thread).then(|| self.body.take()).flatten();
        let Some(mut body) = body else {
            return Err(Error::new(format_args!(
                "C++ called a closure from another thread, from inside itself, or after the call that it was lent to. \
                 Give the function a rule with `same_thread = false`"
            )));
        };
        // SAFETY: it is still lent, and taking it out has made this the only use.
        let outcome = unsafe { body.as_mut() }(arguments, reply);
        self.body.set(Some(body));
        outcome
    }
}

pub struct Scoped<'a> {
    closure: Closure,
    permit: Arc<Permit>,
    lent: PhantomData<&'a mut Body<'a>>,
}

impl<'a> Scoped<'a> {
    /// The result must be dropped.
    pub unsafe fn new(body: &'a mut Body<'a>) -> Self {
        // SAFETY: `drop` takes the pointer back before `'a` ends.
        let body = unsafe { std::mem::transmute::<NonNull<Body<'a>>, NonNull<Body<'static>>>(NonNull::from(body)) };
        let permit = Arc::new(Permit { thread: thread::current().id(), body: Cell::new(Some(body)) });
        let held = Arc::clone(&permit);
        Self { closure: Closure::new(move |_, arguments, reply| held.run(arguments, reply)), permit, lent: PhantomData }
    }

    pub fn offer(&mut self) -> Raw {
        self.closure.offer()
    }
}

impl Drop for Scoped<'_> {
    fn drop(&mut self) {
        self.permit.body.set(None);
    }
}
