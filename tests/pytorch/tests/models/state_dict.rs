//! A module's tensors by name.

use tenon_pytorch::StateDict;
use tenon_pytorch::at::{self, Tensor};
use tenon_pytorch::c10::ScalarType;
use tenon_pytorch::runtime::Error;
use tenon_pytorch::torch::nn::{self, Module};

fn keys(state: &StateDict) -> Vec<&str> {
    state.keys().collect()
}

#[test]
fn parameters_come_before_buffers_and_those_before_children() -> Result<(), Error> {
    let (module, norm) = (Module::new()?, nn::BatchNorm1dImpl::new(2)?);
    module.register_module("norm", &norm)?;
    module.register_module("again", &norm)?;
    module.register_buffer("count", at::zeros(&[])?)?;
    module.register_buffer("absent", Tensor::new())?;
    module.register_parameter("scale", at::ones(&[1])?)?;

    let state = module.state_dict()?;
    let of_norm = ["weight", "bias", "running_mean", "running_var", "num_batches_tracked"];
    assert_eq!(keys(&state)[..2], ["scale", "count"]);
    assert_eq!(keys(&state)[2..7], of_norm.map(|name| format!("norm.{name}")));
    assert_eq!(keys(&state)[7..], of_norm.map(|name| format!("again.{name}")));
    assert!(!state["norm.weight"].requires_grad()? && state["norm.weight"].is_alias_of(&norm.weight())?);
    Ok(())
}

#[test]
fn loading_converts_into_the_tensors_that_the_module_has() -> Result<(), Error> {
    let linear = nn::Linear::new_in_features(2, 1)?;
    let weight = linear.weight();
    let doubles = Tensor::from_slice(&[1f64, 2.0], &[1, 2])?.set_requires_grad(true)?;
    linear
        .load_state_dict(StateDict::from_iter([("bias", Tensor::from_slice(&[3i64], &[1])?), ("weight", doubles)]))?;
    assert_eq!(linear.forward(&at::ones(&[2])?)?.to_vec::<f32>()?, [6.0]);
    assert_eq!((weight.scalar_type(), weight.to_vec::<f32>()?), (ScalarType::Float, vec![1.0, 2.0]));
    assert!(weight.requires_grad()? && weight.is_leaf()?);
    Ok(())
}

#[test]
fn one_error_lists_every_name_that_does_not_fit() -> Result<(), Error> {
    let norm = nn::BatchNorm1d::new(2)?;
    let state = StateDict::from_iter([
        ("weight", at::zeros(&[2])?),
        ("bias", at::zeros(&[1])?),
        ("running_var", Tensor::new()),
        ("gamma", at::zeros(&[2])?),
    ]);
    assert_eq!(
        norm.load_state_dict(&state).unwrap_err().to_string(),
        "the state dict does not fit the module:
  missing: `running_mean`, `num_batches_tracked`
  unexpected: `gamma`
  `bias` is [2] in the module, but [1] in the state dict
  `running_var` is [2] in the module, but undefined in the state dict"
    );
    assert_eq!(norm.state_dict()?["weight"].to_vec::<f32>()?, [1.0; 2]);
    Ok(())
}

#[test]
fn a_copy_that_fails_undoes_those_before_it() -> Result<(), Error> {
    let (module, tied) = (Module::new()?, at::ones(&[2])?);
    module.register_buffer("first", tied.clone())?;
    module.register_buffer("second", tied.clone())?;
    module.register_buffer("third", at::ones(&[2])?)?;
    let zeros = at::zeros(&[2])?;
    let state = StateDict::from_iter([("third", zeros.to_sparse()?), ("first", zeros.clone()), ("second", zeros)]);
    let error = module.load_state_dict(state).unwrap_err();
    assert!(error.to_string().starts_with("cannot load `third`: "), "{error}");
    assert_eq!(tied.to_vec::<f32>()?, [1.0; 2]);
    Ok(())
}

#[test]
fn a_state_dict_keeps_its_order_through_changes() -> Result<(), Error> {
    let mut state = StateDict::from_iter([("c", at::ones(&[1])?), ("a", at::ones(&[2])?), ("b", at::ones(&[3])?)]);
    assert_eq!(state.insert("a", at::ones(&[4])?).unwrap().sizes(), [2]);
    assert_eq!(state.remove("c").unwrap().sizes(), [1]);
    assert!(state.remove("c").is_none() && state.get("c").is_none());
    assert!(state.insert("c", at::ones(&[5])?).is_none());
    assert_eq!(keys(&state), ["a", "b", "c"]);
    assert_eq!(["a", "b", "c"].map(|name| state[name].numel()), [4, 3, 5]);

    let renamed: StateDict = state.into_iter().skip(1).map(|(name, tensor)| (format!("net.{name}"), tensor)).collect();
    assert_eq!(keys(&renamed), ["net.b", "net.c"]);
    Ok(())
}
