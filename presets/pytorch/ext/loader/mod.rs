//! Batches of examples from a dataset that is written in Rust.

mod collate;
mod epoch;
mod plan;
mod workers;

use std::sync::Arc;

pub use collate::Collate;
pub use epoch::Epoch;
use plan::Plan;

use crate::at;
use crate::runtime::Error;

/// Examples that can be fetched by number, from any thread.
pub trait Dataset: Send + Sync + 'static {
    /// A tensor, a number, or a tuple of those.
    type Example: Collate;

    /// How many examples there are.
    fn len(&self) -> usize;

    /// The example at `index`, which is below [`len`](Self::len).
    fn get(&self, index: usize) -> Result<Self::Example, Error>;

    /// Whether there are no examples.
    fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

type Batch<D> = <<D as Dataset>::Example as Collate>::Batch;

/// Goes through a [`Dataset`] in batches, once for each call of [`epoch`](Self::epoch).
pub struct DataLoader<D> {
    dataset: Arc<D>,
    batch_size: usize,
    shuffles: bool,
    drops_last: bool,
    workers: usize,
    prefetch: usize,
}

impl<D: Dataset> DataLoader<D> {
    /// A loader that gives every example, in order, on the calling thread. It fails if `batch_size` is 0.
    pub fn new(dataset: D, batch_size: usize) -> Result<Self, Error> {
        if batch_size == 0 {
            return Err(Error::new("the batch size must be at least 1"));
        }
        Ok(Self { dataset: Arc::new(dataset), batch_size, shuffles: false, drops_last: false, workers: 0, prefetch: 2 })
    }

    /// Gives each epoch a new order from `at::randperm`, which `at::manual_seed` makes repeatable.
    pub fn shuffle(self, shuffles: bool) -> Self {
        Self { shuffles, ..self }
    }

    /// Leaves out a last batch that is not full.
    pub fn drop_last(self, drops_last: bool) -> Self {
        Self { drops_last, ..self }
    }

    /// Makes batches ahead of time on this many threads. They arrive in the same order as with none.
    pub fn workers(self, workers: usize) -> Self {
        Self { workers, ..self }
    }

    /// How many batches each worker makes ahead: 2 by default, and never fewer than 1.
    pub fn prefetch(self, prefetch: usize) -> Self {
        Self { prefetch, ..self }
    }

    /// The dataset that it was made with.
    pub fn dataset(&self) -> &D {
        &self.dataset
    }

    /// Starts a pass over the dataset. The iterator's `len` is the number of batches.
    pub fn epoch(&self) -> Result<Epoch<D>, Error> {
        let len = self.dataset.len();
        let shuffled = self.shuffles.then(|| permutation(len)).transpose()?;
        let used = if self.drops_last { len - len % self.batch_size } else { len };
        let plan = Plan::new(self.dataset.clone(), shuffled, used, self.batch_size);
        Epoch::start(plan, self.workers, self.prefetch)
    }
}

fn permutation(len: usize) -> Result<Vec<i64>, Error> {
    let len = len.try_into().map_err(|_| Error::new(format_args!("{len} examples are too many to shuffle")))?;
    at::randperm(len)?.to_vec()
}
