//! Which examples go into each batch of one epoch.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Batch, Collate, Dataset};
use crate::runtime::Error;

pub(super) struct Plan<D> {
    dataset: Arc<D>,
    shuffled: Option<Vec<i64>>,
    examples: usize,
    batch_size: usize,
    is_abandoned: AtomicBool,
}

impl<D: Dataset> Plan<D> {
    pub(super) fn new(dataset: Arc<D>, shuffled: Option<Vec<i64>>, examples: usize, batch_size: usize) -> Self {
        Self { dataset, shuffled, examples, batch_size, is_abandoned: AtomicBool::new(false) }
    }

    pub(super) fn batches(&self) -> usize {
        self.examples.div_ceil(self.batch_size)
    }

    pub(super) fn batch(&self, number: usize) -> Result<Batch<D>, Error> {
        let positions = (number * self.batch_size..self.examples).take(self.batch_size);
        Collate::collate(positions.map(|position| self.example(position)).collect::<Result<Vec<_>, _>>()?)
    }

    /// Makes the batches that are under way fail at their next example.
    pub(super) fn abandon(&self) {
        self.is_abandoned.store(true, Ordering::Relaxed);
    }

    fn example(&self, position: usize) -> Result<D::Example, Error> {
        if self.is_abandoned.load(Ordering::Relaxed) {
            return Err(Error::new("the epoch was dropped"));
        }
        self.dataset.get(self.shuffled.as_ref().map_or(position, |order| order[position] as usize))
    }
}
