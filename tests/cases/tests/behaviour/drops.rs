//! Counts how often C++ drops Rust state that it owns.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

#[derive(Default)]
pub struct Drops(Arc<AtomicUsize>);

/// Adds one to its [`Drops`] when it is dropped.
pub struct Witness(Arc<AtomicUsize>);

impl Drops {
    pub fn witness(&self) -> Witness {
        Witness(self.0.clone())
    }

    pub fn count(&self) -> usize {
        self.0.load(SeqCst)
    }
}

impl Drop for Witness {
    fn drop(&mut self) {
        self.0.fetch_add(1, SeqCst);
    }
}
