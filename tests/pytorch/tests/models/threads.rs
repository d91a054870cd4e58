//! Tensors and models on several threads.

#![forbid(unsafe_code)]

use std::sync::mpsc;
use std::thread;

use tenon_pytorch::adapters;
use tenon_pytorch::at::{self, Tensor};
use tenon_pytorch::c10::IValue;
use tenon_pytorch::runtime::Error;
use tenon_pytorch::torch::nn;
use tenon_pytorch::torch::optim::{SGD, SGDOptions};

fn on_two_threads(work: impl Fn(i64) -> Result<(), Error> + Sync) -> Result<(), Error> {
    thread::scope(|scope| {
        let other = scope.spawn(|| work(1));
        work(0).and(other.join().unwrap())
    })
}

#[test]
fn no_write_to_a_tensor_or_a_list_is_lost() -> Result<(), Error> {
    let (sum, one, list) = (at::zeros(&[2000])?, at::ones(&[2000])?, adapters::list(&[1.into()])?);
    on_two_threads(|_| {
        let items = list.to_list()?;
        (0..10_000).try_for_each(|_| sum.add_(&one).and_then(|_| items.push_back(IValue::from(1))))
    })?;
    assert_eq!((sum.min()?.item::<f32>()?, list.to_list()?.size()?), (20_000.0, 20_001));
    Ok(())
}

#[test]
fn a_read_sees_a_whole_tensor_while_another_thread_grows_it() -> Result<(), Error> {
    let tensor = at::ones(&[1_000_000])?;
    on_two_threads(|thread| {
        for step in 0..40 {
            match thread {
                0 => drop(tensor.resize_(&[1_000_000 + step * 100_000])?),
                _ => assert_eq!(tensor.sum()?.item::<f32>()?, 1e6),
            }
        }
        Ok(())
    })
}

#[test]
fn a_model_moves_to_a_worker_with_its_optimiser_and_a_hook() -> Result<(), Error> {
    let linear = nn::Linear::new_in_features(2, 1)?;
    let optimiser = SGD::new_params(&linear.parameters()?, SGDOptions::new(1.0)?)?;
    let (before, mask) = (linear.weight().to_vec::<f32>()?, Tensor::from_slice(&[1f32, 0.0], &[1, 2])?);
    linear.weight().register_hook(move |gradient: Tensor| gradient.mul(&mask))?;

    let (batches, inbox) = mpsc::channel::<Tensor>();
    let worker = thread::spawn(move || -> Result<Tensor, Error> {
        for batch in inbox {
            linear.forward(&batch)?.sum()?.backward()?;
            optimiser.step()?;
        }
        Ok(linear.weight())
    });
    batches.send(Tensor::from_vec(vec![2f32, 3.0], &[1, 2])?).unwrap();
    drop(batches);
    assert_eq!(worker.join().unwrap()?.to_vec::<f32>()?, [before[0] - 2.0, before[1]]);
    Ok(())
}
