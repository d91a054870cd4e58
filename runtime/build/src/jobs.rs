//! Runs work on several threads, and compilers only as many at once as `cargo -j` allows.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, mpsc};
use std::thread;

use jobserver::{Acquired, Client};

use crate::environment;
use crate::error::{Error, Result};

/// Cargo's, in a build script.
static JOBSERVER: LazyLock<Option<Client>> = LazyLock::new(|| {
    // SAFETY: cargo leaves the descriptors open for a build script, and nothing else here closes them.
    environment::in_build_script().then(|| unsafe { Client::from_env() }).flatten()
});

fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Maps `items` in parallel, keeping their order. An error stops further items from starting.
pub(crate) fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> Result<R> + Sync) -> Result<Vec<R>> {
    let (next, (results, finished)) = (AtomicUsize::new(0), mpsc::channel());
    let drain = || {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { break };
            let result = work(item).inspect_err(|_| next.store(items.len(), Ordering::Relaxed));
            let _ = results.send((index, result));
        }
    };
    with_helpers(items.len().saturating_sub(1), &drain)?;
    let mut results: Vec<_> = finished.try_iter().collect();
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Runs `drain` on the job that this process already has, and on up to `most` others as they come free.
fn with_helpers(most: usize, drain: &(impl Fn() + Sync)) -> Result<()> {
    let (grant, grants) = mpsc::channel::<Option<Acquired>>();
    let requests = match JOBSERVER.clone() {
        Some(server) => {
            let requests = server.into_helper_thread(move |token| _ = token.map(|token| grant.send(Some(token))));
            let requests =
                requests.map_err(|error| Error::new(format!("cannot start a thread: {error}"), "try again"))?;
            (0..most).for_each(|_| requests.request_token());
            Some(requests)
        }
        None => {
            (0..most.min(cores() - 1)).for_each(|_| _ = grant.send(None));
            drop(grant);
            None
        }
    };
    thread::scope(|scope| {
        scope.spawn(move || {
            drain();
            // No work is left to start, so this ends the wait for jobs.
            drop(requests);
        });
        for token in grants {
            scope.spawn(move || (drain(), drop(token)));
        }
    });
    Ok(())
}
