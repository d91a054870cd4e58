//! Modules and schedulers that are written in Rust.

use tenon_pytorch::adapters::Layer;
use tenon_pytorch::at::{self, Tensor};
use tenon_pytorch::c10::ScalarType;
use tenon_pytorch::runtime::{Error, Shared};
use tenon_pytorch::torch::nn::{self, Module};
use tenon_pytorch::torch::optim::{LRScheduler, Optimizer, SGD, SGDOptions, lr_scheduler};

fn residual() -> Result<Shared<Layer>, Error> {
    Layer::define(|module| {
        let linear = module.register_module("fc", &nn::LinearImpl::new_in_features(2, 2)?)?;
        let scale = module.register_parameter("scale", at::ones(1)?)?;
        Ok(move |module: &Module, input: &Tensor| {
            at::dropout(&(linear.forward(input)? * &scale + input), 1.0, module.is_training())
        })
    })
}

#[test]
fn a_rust_module_runs_and_learns_inside_a_sequential() -> Result<(), Error> {
    let (net, block, input) = (nn::Sequential::new()?, residual()?, at::ones(&[1, 2])?);
    net.push_back(&block)?;
    net.push_back(&nn::TanhImpl::new()?)?;
    assert_eq!(net.forward(&input)?.to_vec::<f32>()?, [0.0, 0.0]);

    net.eval()?;
    let state = net.state_dict()?;
    let output = net.forward(&input)?;
    assert!(
        output
            .allclose(&(at::linear_with(&input, &state["0.fc.weight"], Some(&state["0.fc.bias"]))? + &input).tanh()?)?
    );
    output.sum()?.backward()?;
    assert!(net.parameters()?.iter().all(|parameter| parameter.grad().unwrap().defined()));
    Ok(())
}

#[test]
fn a_deep_copy_has_the_same_values_and_shares_none() -> Result<(), Error> {
    let (net, list, input) = (nn::Sequential::new()?, nn::ModuleList::new()?, at::ones(&[1, 2])?);
    net.push_back(&residual()?)?;
    net.eval()?;
    let copy = net.ptr()?.clone_cpp()?.unwrap();
    let copy = copy.downcast_ref::<nn::SequentialImpl>().unwrap();
    let before = net.forward(&input)?;
    net.state_dict()?["0.scale"].zero_()?;
    assert!(copy.forward(&input)?.equal(&before)? && net.forward(&input)?.equal(&input)?);

    list.push_back(&residual()?.upcast())?;
    let copy = list.ptr()?.clone_cpp()?.unwrap();
    let [own, copied] = [list.state_dict()?, copy.state_dict()?].map(|state| state["0.fc.weight"].clone());
    assert!(own.equal(&copied)? && !own.is_alias_of(&copied)?);
    Ok(())
}

#[test]
fn a_part_that_is_added_later_stops_a_deep_copy() -> Result<(), Error> {
    let block = residual()?;
    block.register_buffer("late", at::ones(1)?)?;
    assert!(block.clone_cpp().unwrap_err().to_string().contains("register them all as it is built"));
    Ok(())
}

#[test]
fn a_convolutions_options_are_read() -> Result<(), Error> {
    let layer = nn::Conv2d::new(*nn::Conv2dOptions::new(4, 6, 3)?.set_groups(2)?)?;
    assert_eq!((*layer.options().groups(), *layer.options().out_channels()), (2, 6));
    Ok(())
}

struct Warmup;

impl lr_scheduler::Overrides for Warmup {
    fn get_lrs(&self, base: &mut lr_scheduler::Base) -> Result<Vec<f64>, Error> {
        Ok(vec![f64::from(base.step_count_() + 1) / 8.0])
    }
}

#[test]
fn a_rust_scheduler_knows_its_step() -> Result<(), Error> {
    let optimizer: Shared<Optimizer> = Shared::from(SGD::new_params(&[at::ones(1)?], SGDOptions::new(1.0)?)?).upcast();
    let mut scheduler = LRScheduler::subclass(Warmup, &optimizer)?;
    (0..3).try_for_each(|_| scheduler.step())?;
    assert_eq!(optimizer.param_groups()[0].options()?.get_lr()?, 0.375);
    Ok(())
}

#[test]
fn a_cast_leaves_integers_alone() -> Result<(), Error> {
    let net = nn::LinearImpl::new_in_features(1, 1)?;
    let ids = net.register_buffer("ids", at::tensor(&[257_i64, 1001])?)?;
    net.to(ScalarType::BFloat16)?;
    assert_eq!((ids.to_vec::<i64>()?, net.weight().scalar_type()), (vec![257, 1001], ScalarType::BFloat16));
    Ok(())
}

#[test]
fn a_copy_of_a_frozen_net_is_frozen() -> Result<(), Error> {
    let (net, linear) = (nn::Sequential::new()?, nn::LinearImpl::new_in_features(1, 1)?);
    net.push_back(&linear)?;
    net.eval()?;
    linear.weight().requires_grad_with_(false)?;
    let copy = net.clone_cpp()?.expect("a copy");
    let learns = copy.parameters()?.iter().map(|parameter| parameter.requires_grad()).collect::<Result<Vec<_>, _>>()?;
    assert_eq!((copy.is_training(), learns), (false, vec![false, true]));
    Ok(())
}
