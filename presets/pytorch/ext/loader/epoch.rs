//! The iterator over one epoch's batches.

use std::iter::FusedIterator;
use std::ops::Range;
use std::sync::Arc;

use super::workers::Workers;
use super::{Batch, Dataset, Plan};
use crate::runtime::Error;

/// The batches of one pass over a dataset.
///
/// An error takes the place of its batch, and the rest follow. A worker's panic resumes in `next`, and ends the epoch.
/// Dropping it stops the workers, and waits for each to finish the example that it is on.
pub struct Epoch<D: Dataset> {
    plan: Arc<Plan<D>>,
    remaining: Range<usize>,
    workers: Option<Workers<D>>,
}

impl<D: Dataset> Epoch<D> {
    pub(super) fn start(plan: Plan<D>, workers: usize, prefetch: usize) -> Result<Self, Error> {
        let plan = Arc::new(plan);
        let count = workers.min(plan.batches());
        let workers = (count > 0).then(|| Workers::start(plan.clone(), count, prefetch)).transpose()?;
        Ok(Self { remaining: 0..plan.batches(), plan, workers })
    }
}

impl<D: Dataset> Iterator for Epoch<D> {
    type Item = Result<Batch<D>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        // It is put back only if nothing panics.
        let mut remaining = std::mem::take(&mut self.remaining);
        let number = remaining.next()?;
        let batch = match &mut self.workers {
            Some(workers) => workers.receive(number),
            None => self.plan.batch(number),
        };
        self.remaining = remaining;
        Some(batch)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.remaining.size_hint()
    }
}

impl<D: Dataset> ExactSizeIterator for Epoch<D> {}

impl<D: Dataset> FusedIterator for Epoch<D> {}
