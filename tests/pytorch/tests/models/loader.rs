//! Batches from a dataset that is written in Rust.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use tenon_pytorch::at::{self, Tensor};
use tenon_pytorch::runtime::Error;
use tenon_pytorch::torch::nn;
use tenon_pytorch::{Collate, DataLoader, Dataset};

/// So many examples, from a function of the index.
struct Computed<F>(usize, F);

impl<T: Collate, F: Fn(usize) -> Result<T, Error> + Send + Sync + 'static> Dataset for Computed<F> {
    type Example = T;

    fn len(&self) -> usize {
        self.0
    }

    fn get(&self, index: usize) -> Result<T, Error> {
        self.1(index)
    }
}

fn indexes(len: usize) -> impl Dataset<Example = i64> {
    Computed(len, |index| Ok(index as i64))
}

fn batches(loader: &DataLoader<impl Dataset<Example = i64>>) -> Result<Vec<Vec<i64>>, Error> {
    loader.epoch()?.map(|batch| batch?.to_vec()).collect()
}

#[test]
fn the_last_batch_is_short_or_dropped() -> Result<(), Error> {
    for workers in [0, 2, 9] {
        let loader = DataLoader::new(indexes(5), 2)?.workers(workers);
        assert_eq!((batches(&loader)?, loader.epoch()?.len()), (vec![vec![0, 1], vec![2, 3], vec![4]], 3));
        assert_eq!(batches(&loader.drop_last(true))?, [[0, 1], [2, 3]]);
        assert_eq!(DataLoader::new(indexes(0), 2)?.shuffle(true).workers(workers).epoch()?.count(), 0);
    }
    assert!(DataLoader::new(indexes(5), 0).is_err());
    Ok(())
}

#[test]
fn tuples_are_collated_field_by_field() -> Result<(), Error> {
    let dataset = Computed(3, |index| Ok((at::ones(&[2])? * index as i64, (index == 1, 0.5f32))));
    let (inputs, (flags, weights)) = DataLoader::new(dataset, 3)?.workers(1).epoch()?.next().unwrap()?;
    assert_eq!(inputs.sizes(), [3, 2]);
    assert_eq!(inputs.to_vec::<f32>()?, [0.0, 0.0, 1.0, 1.0, 2.0, 2.0]);
    assert_eq!((flags.to_vec::<bool>()?, weights.to_vec::<f32>()?), (vec![false, true, false], vec![0.5; 3]));

    let ragged = DataLoader::new(Computed(2, |index| at::ones(&[index as i64])), 2)?;
    assert!(ragged.epoch()?.next().unwrap().unwrap_err().to_string().contains("equal size"));
    Ok(())
}

#[test]
fn a_seed_repeats_the_orders_of_the_epochs() -> Result<(), Error> {
    let loader = DataLoader::new(indexes(50), 8)?.shuffle(true);
    let check = move |input: Tensor| -> Result<Tensor, Error> {
        at::manual_seed(7)?;
        let orders = [batches(&loader)?.concat(), batches(&loader)?.concat()];
        at::manual_seed(7)?;
        assert_eq!(orders, [at::randperm(50)?.to_vec::<i64>()?, at::randperm(50)?.to_vec()?]);
        assert_ne!(orders[0], orders[1]);
        Ok(input)
    };
    // A module's `forward` runs alone, so no other test draws from the generator meanwhile.
    nn::FunctionalImpl::new(check)?.forward(Tensor::new()).map(drop)
}

#[test]
fn workers_give_every_shuffled_example_once() -> Result<(), Error> {
    let mut order = batches(&DataLoader::new(indexes(100), 7)?.shuffle(true).workers(3))?.concat();
    assert!(!order.is_sorted());
    order.sort();
    assert_eq!(order, Vec::from_iter(0..100));
    Ok(())
}

#[test]
fn batches_keep_their_order_when_a_later_one_is_ready_first() -> Result<(), Error> {
    let (last, first) = mpsc::sync_channel(1);
    let first = std::sync::Mutex::new(first);
    let dataset = Computed(4, move |index| {
        match index {
            0 => first.lock().unwrap().recv_timeout(Duration::from_secs(60)).unwrap(),
            3 => last.send(()).unwrap(),
            _ => {}
        }
        Ok(index as i64)
    });
    assert_eq!(batches(&DataLoader::new(dataset, 1)?.workers(2))?, [[0], [1], [2], [3]]);
    Ok(())
}

#[test]
fn an_error_takes_the_place_of_its_batch() -> Result<(), Error> {
    for workers in [0, 2] {
        let dataset = Computed(6, |index| if index == 3 { Err(Error::new("unreadable")) } else { Ok(1i64) });
        let epoch = DataLoader::new(dataset, 2)?.workers(workers).epoch()?;
        let errors: Vec<_> = epoch.map(|batch| batch.err().map(|error| error.to_string())).collect();
        assert_eq!(errors, [None, Some("unreadable".into()), None]);
    }
    Ok(())
}

#[test]
fn a_panic_reaches_the_consumer_and_ends_the_epoch() -> Result<(), Error> {
    for workers in [0, 2] {
        let dataset = Computed(6, |index| if index == 2 { panic!("corrupt") } else { Ok(1i64) });
        let mut epoch = DataLoader::new(dataset, 1)?.workers(workers).epoch()?;
        assert!(epoch.by_ref().take(2).all(|batch| batch.is_ok()));
        let panic = catch_unwind(AssertUnwindSafe(|| epoch.next())).unwrap_err();
        assert_eq!(panic.downcast_ref(), Some(&"corrupt"));
        assert!(epoch.next().is_none());
    }
    Ok(())
}

#[test]
fn workers_stay_only_so_far_ahead_and_end_with_their_epoch() -> Result<(), Error> {
    let fetched = Arc::new(AtomicUsize::new(0));
    let counter = fetched.clone();
    let dataset = Computed(1000, move |_| Ok(counter.fetch_add(1, Ordering::Relaxed) as i64));
    let epoch = DataLoader::new(dataset, 5)?.workers(2).prefetch(3).epoch()?;
    while fetched.load(Ordering::Relaxed) < 30 {
        thread::yield_now();
    }
    thread::sleep(Duration::from_millis(50));
    drop(epoch);
    // The threads held the dataset, and that the other handle to the count.
    assert_eq!((fetched.load(Ordering::Relaxed), Arc::strong_count(&fetched)), (30, 1));
    Ok(())
}

#[test]
fn dropping_an_epoch_does_not_wait_for_a_whole_batch() -> Result<(), Error> {
    let (started, start) = mpsc::channel();
    let dataset = Computed(10_000, move |index| {
        started.send(index).unwrap();
        thread::sleep(Duration::from_millis(5));
        Ok(1i64)
    });
    let epoch = DataLoader::new(dataset, 10_000)?.workers(1).epoch()?;
    start.recv().unwrap();
    drop(epoch);
    assert!(start.iter().count() < 9_999);
    Ok(())
}
