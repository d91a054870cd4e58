use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use tenon_pytorch::at::{self, Tensor};
use tenon_pytorch::runtime::{Error, ErrorKind, Shared, Variant3};
use tenon_pytorch::torch::nn::{self, Module, module};
use tenon_pytorch::torch::{self, enumtype};
use tenon_test_support::bytes;

#[test]
fn a_sequential_runs_its_modules_in_order() -> Result<(), Error> {
    let linear = nn::Linear::new_in_features(2, 3)?;
    nn::init::constant_(linear.weight(), 2)?;
    nn::init::constant_(linear.bias(), -3)?;
    let net = nn::Sequential::new()?;
    net.push_back_name("dense", &linear.ptr()?)?;
    net.push_back(&nn::ReLUImpl::new()?)?;
    net.push_back(&nn::FunctionalImpl::new(|input: Tensor| input + 1)?)?;

    let output = net.forward(&Tensor::from_slice(&[1f32, 2.0, 0.0, 1.0], &[2, 2])?)?;
    assert_eq!(output.to_vec::<f32>()?, [4.0, 4.0, 4.0, 1.0, 1.0, 1.0]);
    let named = net.named_parameters()?;
    assert_eq!(named.keys()?, ["dense.weight", "dense.bias"]);
    assert!(named.find("dense.bias").unwrap().is_same(&linear.bias()));
    assert_eq!(linear.to_string(), "torch::nn::Linear(in_features=2, out_features=3, bias=true)");
    assert!(net.to_string().contains("(1): torch::nn::ReLU()"), "{net}");
    Ok(())
}

#[test]
fn a_module_list_gives_its_modules_back_with_their_types() -> Result<(), Error> {
    let list = nn::ModuleList::new()?;
    list.push_back(&nn::LinearImpl::new_in_features(4, 5)?.upcast())?;
    list.push_back(&nn::DropoutImpl::new()?.upcast())?;
    assert_eq!(list.named_parameters()?.keys()?, ["0.weight", "0.bias"]);
    assert_eq!(list.ptr()?.ptr(0)?.downcast::<nn::LinearImpl>().unwrap().forward(&at::ones(&[1, 4])?)?.sizes(), [1, 5]);
    assert!(list.ptr()?.ptr(1)?.downcast::<nn::LinearImpl>().is_err() && list.ptr()?.ptr(2).is_err());
    Ok(())
}

#[test]
fn options_chain_and_reach_the_module() -> Result<(), Error> {
    let mut options = nn::Conv2dOptions::new(4, 6, 3)?;
    options.set_padding(Variant3::V2(enumtype::kSame::new()?))?.set_groups(2)?.set_bias(false)?;
    assert_eq!((*options.groups(), *options.bias()), (2, false));
    let convolution = nn::Conv2d::new(options)?;
    assert_eq!(convolution.weight().sizes(), [6, 2, 3, 3]);
    assert!(!convolution.bias().defined());
    assert_eq!(convolution.forward(&at::ones(&[1, 4, 5, 5])?)?.sizes(), [1, 6, 5, 5]);
    Ok(())
}

#[test]
fn a_missing_or_cut_checkpoint_is_an_error_with_no_backtrace() -> Result<(), Error> {
    let (folder, module) = (tempfile::tempdir()?, nn::LinearImpl::new_in_features(4, 5)?.upcast());
    let path = folder.path().join("linear.pt");
    let missing = torch::load_module(&module, bytes(&path)).unwrap_err();
    torch::save_module(&module, bytes(&path))?;
    std::fs::write(&path, &std::fs::read(&path)?[..300])?;
    let cut = torch::load_module(&module, bytes(&path)).unwrap_err();
    for (error, wanted) in [(missing, "open file failed"), (cut, "failed finding central directory")] {
        assert!(error.to_string().contains(wanted) && !error.to_string().contains("frame #"), "{error}");
    }
    Ok(())
}

/// Stays in evaluation mode, and counts the attempts to change that.
struct Frozen(Arc<AtomicUsize>);

impl module::Overrides for Frozen {
    fn train(&self, base: &module::Base, _: bool) -> Result<(), Error> {
        self.0.fetch_add(1, Ordering::Relaxed);
        base.train(false)
    }

    fn zero_grad(&self, _: &module::Base, _: bool) -> Result<(), Error> {
        Err(Error::new("frozen gradients stay"))
    }

    fn is_serializable(&self, _: &module::Base) -> Result<bool, Error> {
        panic!("too cold to tell")
    }
}

fn with_frozen_child(calls: &Arc<AtomicUsize>) -> Result<Shared<Module>, Error> {
    let (parent, frozen) = (Module::new()?, Module::subclass_name(Frozen(calls.clone()), "Frozen")?);
    frozen.register_module("dense", &nn::LinearImpl::new_in_features(1, 1)?)?;
    parent.register_module("frozen", &frozen)?;
    Ok(parent)
}

#[test]
fn pytorch_calls_a_rust_subclass_and_drops_it() -> Result<(), Error> {
    let calls = Arc::default();
    let parent = with_frozen_child(&calls)?;
    parent.train()?;
    let modes: Vec<_> = parent.modules()?.iter().flatten().map(|module| module.is_training()).collect();
    assert_eq!((modes, calls.load(Ordering::Relaxed)), (vec![true, false, false], 1));
    assert_eq!(parent.named_parameters()?.keys()?, ["frozen.dense.weight", "frozen.dense.bias"]);
    drop(parent);
    assert_eq!(Arc::strong_count(&calls), 1);
    Ok(())
}

#[test]
fn an_error_or_a_panic_in_a_subclass_comes_back() -> Result<(), Error> {
    let parent = with_frozen_child(&Arc::default())?;
    assert_eq!(parent.zero_grad().unwrap_err().to_string(), "frozen gradients stay");
    let mut archive = torch::serialize::OutputArchive::new()?;
    let error = parent.save(&mut archive).unwrap_err();
    assert!(error.kind() == ErrorKind::Panic && error.to_string().ends_with("too cold to tell"), "{error:?}");
    Ok(())
}

#[test]
fn a_checkpoint_of_other_shapes_is_refused_and_changes_nothing() -> Result<(), Error> {
    let (folder, wide) = (tempfile::tempdir()?, nn::LinearImpl::new_in_features(5, 7)?);
    let (path, before) = (folder.path().join("narrow.pt"), wide.weight().to_vec::<f32>()?);
    torch::save_module(&nn::LinearImpl::new_in_features(2, 2)?.upcast(), bytes(&path))?;
    let error = torch::load_module(&wide.clone().upcast(), bytes(&path)).unwrap_err();
    assert_eq!(error.to_string(), "`weight` has the shape [7, 5], but [2, 2] in the archive");
    assert_eq!(wide.weight().to_vec::<f32>()?, before);
    Ok(())
}

#[test]
fn a_field_that_is_set_is_registered_too() -> Result<(), Error> {
    let (linear, weight) = (nn::LinearImpl::new_in_features(2, 2)?, at::eye(2)?);
    linear.set_weight(&weight);
    assert!(linear.parameters()?[0].is_same(&weight));

    let (layer, other) = (nn::TransformerEncoderLayerImpl::new_d_model(2, 1)?, nn::Linear::new_in_features(2, 9)?);
    layer.set_linear1(&other);
    assert!(layer.parameters()?.iter().any(|parameter| parameter.is_same(&other.weight())));
    Ok(())
}

#[test]
fn a_module_cannot_contain_itself() -> Result<(), Error> {
    let (outer, inner) = (Module::new()?, Module::new()?);
    outer.register_module("inner", &inner)?;
    assert!(outer.register_module("itself", &outer).is_err());
    assert!(inner.register_module("outer", &outer).is_err());
    assert_eq!(outer.children()?.len(), 1);
    Ok(())
}

#[test]
fn a_packed_sequences_batches_must_add_up_to_its_rows() -> Result<(), Error> {
    let padded = |batches: &[i64]| {
        let sequence = nn::utils::rnn::PackedSequence::new(at::ones(&[3, 2])?, Tensor::from_slice(batches, &[2])?)?;
        nn::utils::rnn::pad_packed_sequence(&sequence)
    };
    assert_eq!(padded(&[2, 1])?.0.sizes(), [2, 2, 2]);
    assert!(padded(&[2, 2]).is_err() && padded(&[1, 2]).is_err());
    Ok(())
}

#[test]
fn attention_refuses_a_weight_that_it_cannot_split_in_three() -> Result<(), Error> {
    let input = at::ones(&[3, 1, 2])?;
    let attend = |heads, weight: &[i64]| {
        let (weight, output, none) = (at::ones(weight)?, at::ones(&[2, 2])?, Tensor::new());
        let options = nn::functional::MultiheadAttentionForwardFuncOptions::new(
            2,
            heads,
            weight,
            none.clone(),
            none.clone(),
            none.clone(),
            false,
            0.0,
            output,
            none,
        )?;
        nn::functional::multi_head_attention_forward(&input, &input, &input, &options)
    };
    assert_eq!(attend(1, &[6, 2])?.0.to_vec::<f32>()?, [4.0; 6]);
    assert!(attend(1, &[2]).is_err() && attend(0, &[6, 2]).is_err());
    Ok(())
}

#[test]
#[should_panic = "_ivalue_"]
fn a_script_module_with_no_object_cannot_be_compared() {
    let empty = torch::jit::Module::new().unwrap();
    empty.op_eq(&empty);
}
