//! The threads that make batches ahead of time.
//!
//! Of `n` workers, each makes every `n`th batch and has its own queue, so the batches need no sorting.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread::{self, JoinHandle};

use super::{Batch, Dataset, Plan};
use crate::runtime::Error;

pub(super) struct Workers<D: Dataset> {
    plan: Arc<Plan<D>>,
    queues: Vec<Receiver<Result<Batch<D>, Error>>>,
    threads: Vec<JoinHandle<()>>,
}

impl<D: Dataset> Workers<D> {
    pub(super) fn start(plan: Arc<Plan<D>>, count: usize, prefetch: usize) -> Result<Self, Error> {
        // A worker holds one more batch while it waits for room.
        let room = prefetch.min(plan.batches()).saturating_sub(1);
        let mut workers = Self { plan, queues: Vec::new(), threads: Vec::new() };
        for first in 0..count {
            let (plan, (sender, queue)) = (workers.plan.clone(), sync_channel(room));
            let work = move || {
                for number in (first..plan.batches()).step_by(count) {
                    if sender.send(plan.batch(number)).is_err() {
                        break;
                    }
                }
            };
            let thread = thread::Builder::new().name(format!("data loader {first}")).spawn(work);
            workers.threads.push(thread.map_err(|cause| Error::new(format_args!("cannot start a worker: {cause}")))?);
            workers.queues.push(queue);
        }
        Ok(workers)
    }

    /// Waits for the batch, or panics as its worker did. Batches must be asked for in order, and none after a panic.
    pub(super) fn receive(&mut self, number: usize) -> Result<Batch<D>, Error> {
        let worker = number % self.queues.len();
        self.queues[worker].recv().unwrap_or_else(|_| {
            resume_unwind(self.threads.remove(worker).join().expect_err("only a panic ends a worker early"))
        })
    }
}

impl<D: Dataset> Drop for Workers<D> {
    fn drop(&mut self) {
        self.plan.abandon();
        self.queues.clear();
        for thread in self.threads.drain(..) {
            // A panic here was over a batch that nobody asked for.
            thread.join().ok();
        }
    }
}
