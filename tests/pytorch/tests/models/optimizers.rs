use tenon_pytorch::adapters;
use tenon_pytorch::at::{self, Tensor};
use tenon_pytorch::runtime::{Error, Shared};
use tenon_pytorch::torch::optim::{Optimizer, SGD, SGDOptions, StepLR};

/// A weight of 1 whose gradient is 1, and its optimiser.
fn descent(rate: f64) -> Result<(Tensor, Shared<Optimizer>), Error> {
    let weight = at::ones(&[1])?.requires_grad_()?;
    weight.sum()?.backward()?;
    let optimizer = SGD::new_params(std::slice::from_ref(&weight), SGDOptions::new(rate)?)?;
    Ok((weight, Shared::from(optimizer).upcast()))
}

#[test]
fn the_learning_rate_can_be_set() -> Result<(), Error> {
    let (weight, optimizer) = descent(0.5)?;
    adapters::set_learning_rate(&optimizer, 0, 0.25)?;
    optimizer.step()?;
    assert_eq!((weight.item::<f32>()?, optimizer.param_groups()[0].options()?.get_lr()?), (0.75, 0.25));
    assert!(adapters::set_learning_rate(&optimizer, 1, 0.25).is_err());
    Ok(())
}

#[test]
fn a_scheduler_keeps_its_optimiser_alive() -> Result<(), Error> {
    let (weight, optimizer) = descent(0.5)?;
    let mut scheduler = StepLR::new(&optimizer, 1)?;
    drop(optimizer);
    scheduler.step()?;
    assert_eq!(weight.use_count(), 2);
    drop(scheduler);
    assert_eq!(weight.use_count(), 1);
    Ok(())
}

#[test]
fn a_step_of_no_length_is_refused() -> Result<(), Error> {
    assert!(StepLR::new(&descent(0.5)?.1, 0).is_err());
    Ok(())
}
