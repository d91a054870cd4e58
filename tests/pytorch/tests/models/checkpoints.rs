//! Files that Python wrote, and Python's verdict on those that Rust wrote.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use tenon_pytorch::StateDict;
use tenon_pytorch::at::{self, Tensor};
use tenon_pytorch::c10::ScalarType;
use tenon_pytorch::checkpoint::{self, Value};
use tenon_pytorch::runtime::{Complex, Error, Owned};
use tenon_pytorch::torch::nn;
use tenon_test_pytorch::{compare, file};
use tenon_test_support::{printed, python};

fn run_python(command: &str, folder: &Path) {
    printed(&python("pytorch").arg(file("python/checkpoints.py")).arg(command).arg(folder).output().unwrap());
}

/// Python writes all its files at once, since it takes seconds to start.
fn from_python(name: &str) -> PathBuf {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("pytorch-checkpoints");
        fs::create_dir_all(&folder).unwrap();
        run_python("write", &folder);
        folder
    });
    FOLDER.join(name)
}

fn network() -> Result<Owned<nn::Sequential>, Error> {
    let (net, mut convolution) = (nn::Sequential::new()?, nn::Conv2dOptions::new(1, 2, 3)?);
    convolution.set_bias(false)?;
    net.push_back(&nn::Conv2dImpl::new(convolution)?)?;
    net.push_back(&nn::BatchNorm2dImpl::new(2)?)?;
    net.push_back(&nn::FunctionalImpl::new(|input: Tensor| input.view(&[-1, 8]))?)?;
    net.push_back(&nn::LinearImpl::new_in_features(8, 3)?)?;
    net.eval()?;
    Ok(net)
}

fn image() -> Result<Tensor, Error> {
    Tensor::from_vec((0..16u8).map(f32::from).collect(), &[1, 1, 4, 4])
}

fn expect_numbers_and_shapes(state: &StateDict) -> Result<(), Error> {
    let (shapes, numbers): (Vec<_>, Vec<_>) =
        state.keys().partition(|name| ["bool", "empty", "packed", "scalar", "transposed"].contains(name));
    assert_eq!((shapes.len(), numbers.len()), (5, 18));
    for name in numbers {
        let found = state[name].to_dtype(ScalarType::ComplexDouble)?;
        assert_eq!(found.sizes(), [2, 3], "{name}");
        assert_eq!(at::real(&found)?.to_vec::<f64>()?, [1.0, 2.0, 4.0, 8.0, 16.0, 32.0], "{name}");
    }
    assert_eq!(state["bool"].to_vec::<bool>()?, [true, false]);
    assert_eq!(state["empty"].sizes(), [2, 0, 3]);
    assert_eq!(state["packed"].sizes(), [2, 3]);
    assert_eq!((state["scalar"].sizes().len(), state["scalar"].item::<f32>()?), (0, 2.5));
    assert_eq!(state["transposed"].to_vec::<i64>()?, [0, 3, 1, 4, 2, 5]);
    Ok(())
}

fn numbers_and_shapes(assorted: &Value) -> Result<StateDict, Error> {
    let mut state = StateDict::try_from(assorted.get("numbers")?)?;
    state.extend(StateDict::try_from(assorted.get("shapes")?)?);
    Ok(state)
}

#[test]
fn pythons_weights_give_pythons_output() -> Result<(), Error> {
    let (net, training) = (network()?, checkpoint::load(from_python("training.pt"))?);
    net.load_state_dict(checkpoint::load(from_python("weights.pt"))?)?;
    compare(&net.forward(&image()?)?, &training.get("output")?.to_tensor()?, 1e-5)
}

#[test]
fn a_training_checkpoint_gives_up_its_parts() -> Result<(), Error> {
    let (net, training) = (network()?, checkpoint::load(from_python("training.pt"))?);
    let error = net.load_state_dict(&training).unwrap_err();
    assert_eq!(error.to_string(), "`model` is a dict, not a tensor: pick the weights with `get(\"model\")`");
    net.load_state_dict(training.get("model")?)?;
    assert_eq!(net.state_dict()?["1.num_batches_tracked"].item::<i64>()?, 1);

    let optimizer = training.get("optimizer")?;
    assert_eq!(training.get("epoch")?.to_int()?, 3);
    assert_eq!(optimizer.get("param_groups")?.get(0)?.get("lr")?.to_float()?, 0.01);
    assert_eq!(optimizer.get("state")?.get(3)?.get("exp_avg")?.to_tensor()?.sizes(), [3, 8]);
    assert_eq!(training.get("step").unwrap_err().to_string(), "a dict has no entry `step`");
    assert_eq!(training.get("epoch")?.to_str().unwrap_err().to_string(), "expected a str, but found an int");
    Ok(())
}

#[test]
fn layers_have_pythons_keys_in_pythons_order() -> Result<(), Error> {
    let (mut encoder, mut lstm) = (nn::TransformerEncoderLayerOptions::new(4, 2)?, nn::LSTMOptions::new(2, 3)?);
    encoder.set_dim_feedforward(8)?;
    lstm.set_num_layers(2)?.set_bidirectional(true)?;
    let layers = nn::ModuleList::new()?;
    layers.push_back(&nn::TransformerEncoderLayerImpl::new(encoder)?.upcast())?;
    layers.push_back(&nn::LSTMImpl::new(&lstm)?.upcast())?;
    layers.push_back(&nn::BatchNorm1dImpl::new(2)?.upcast())?;

    let pythons = StateDict::try_from(checkpoint::load(from_python("layers.pt"))?)?;
    assert_eq!(layers.state_dict()?.keys().collect::<Vec<_>>(), pythons.keys().collect::<Vec<_>>());
    layers.load_state_dict(pythons)
}

#[test]
fn every_protocol_gives_the_same_values() -> Result<(), Error> {
    for protocol in 2..=5 {
        let assorted = checkpoint::load(from_python(&format!("assorted-{protocol}.pt")))?;
        let text = |key| assorted.get(key).map(|value| format!("{value:?}"));
        assert_eq!(
            text("plain")?,
            "List([None, Bool(true), Bool(false), Float(1.5), Float(inf), Str(\"naïve ✓\"), Bytes([0, 255]), \
             Bytes([]), Bytes([97, 98]), Tuple([]), Tuple([Int(1), Tuple([Int(2)])])])"
        );
        let ints = [0, 255, 256, 65536, -1, 1 << 31, -(1 << 31) - 1, i64::MAX, i64::MIN];
        assert_eq!(text("ints")?, format!("List({:?})", ints.map(Value::Int)));
        let (dtype, counter) = (ScalarType::BFloat16, "Dict([(Int(30), Int(2))])");
        assert_eq!(text("torch")?, format!("List([Size([2, 3]), Dtype({dtype:?}), Device(\"cuda:1\"), {counter}])"));
        assert_eq!(assorted.get("long")?.get(2499)?.to_int()?, 2499);
        expect_numbers_and_shapes(&numbers_and_shapes(&assorted)?)?;
    }
    Ok(())
}

#[test]
fn views_keep_their_strides_flags_and_shared_storage() -> Result<(), Error> {
    let assorted = checkpoint::load(from_python("assorted-2.pt"))?;
    let tensor = |key| assorted.get(key)?.to_tensor();
    assert_eq!(tensor("view")?.strides()?, [4, 2]);
    assert_eq!(tensor("view")?.to_vec::<f32>()?, [5.0, 7.0, 9.0, 11.0]);
    assert_eq!(tensor("beyond")?.sizes(), [0]);
    assert_eq!(tensor("conjugate")?.to_vec::<Complex<f32>>()?, [Complex::new(1.0, -2.0), Complex::new(3.0, 4.0)]);
    assert_eq!(tensor("negative")?.to_vec::<f32>()?, [-2.0, 4.0]);

    tensor("base")?.add_(&at::ones(&[12])?)?;
    assert_eq!(tensor("expanded")?.to_vec::<f32>()?, [6.0; 4]);
    tensor("parameter")?.sum()?.backward()?;
    assert_eq!(tensor("parameter")?.grad()?.to_vec::<f32>()?, [1.0; 2]);
    Ok(())
}

#[test]
fn a_file_from_a_gpu_or_with_no_checksums_loads() -> Result<(), Error> {
    assert!(fs::read(from_python("cuda.pt"))?.windows(6).any(|bytes| bytes == b"cuda:0"));
    for name in ["cuda.pt", "unchecked.pt"] {
        let tensor = checkpoint::load(from_python(name))?.to_tensor()?;
        assert_eq!((tensor.is_cpu()?, tensor.to_vec::<i64>()?), (true, vec![0, 1, 2]));
    }
    Ok(())
}

#[test]
fn pythons_safetensors_load_in_every_dtype() -> Result<(), Error> {
    let state = checkpoint::load_safetensors(from_python("tensors.safetensors"))?;
    assert!(state.keys().is_sorted());
    for (name, tensor) in numbers_and_shapes(&checkpoint::load(from_python("assorted-2.pt"))?)? {
        assert_eq!(state[&name].scalar_type(), tensor.scalar_type(), "{name}");
    }
    expect_numbers_and_shapes(&state)
}

#[test]
fn python_loads_what_rust_saves() -> Result<(), Error> {
    let (scratch, net) = (tempfile::tempdir()?, network()?);
    let (folder, assorted) = (scratch.path(), checkpoint::load(from_python("assorted-5.pt"))?);
    checkpoint::save(net.state_dict()?, folder.join("weights.pt"))?;
    checkpoint::save(net.forward(&image()?)?, folder.join("output.pt"))?;
    checkpoint::save(checkpoint::load(from_python("training.pt"))?, folder.join("training.pt"))?;
    checkpoint::save(&assorted, folder.join("assorted.pt"))?;
    checkpoint::save_safetensors(numbers_and_shapes(&assorted)?, folder.join("tensors.safetensors"))?;
    run_python("check", folder);
    Ok(())
}

#[test]
fn a_foreign_file_is_an_error_that_says_what_it_is() {
    for (name, wanted) in [
        ("module.pt", "it needs `torch.nn.modules.container.Sequential`, which is not allowed"),
        ("namespace.pt", "it needs `argparse.Namespace`, which is not allowed"),
        ("sparse.pt", "it needs `torch._utils._rebuild_sparse_tensor`, which is not allowed"),
        ("legacy.pt", "it is in the legacy format"),
        ("script.pt", "it is a TorchScript archive"),
        ("tensors.safetensors", "it is a safetensors file: use `checkpoint::load_safetensors`"),
    ] {
        let path = from_python(name);
        let error = checkpoint::load(&path).unwrap_err().to_string();
        assert!(error.starts_with(&format!("cannot load {}: {wanted}", path.display())), "{error}");
    }
    let error = checkpoint::load_safetensors(from_python("weights.pt")).unwrap_err();
    assert!(error.to_string().ends_with("use `checkpoint::load`"), "{error}");
}

#[test]
fn a_file_that_is_cut_anywhere_is_an_error() -> Result<(), Error> {
    let scratch = tempfile::tempdir()?;
    let path = scratch.path().join("cut");
    for name in ["weights.pt", "tensors.safetensors"] {
        let whole = fs::read(from_python(name))?;
        for len in 9..whole.len() {
            fs::write(&path, &whole[..len])?;
            let error = match name {
                "weights.pt" => checkpoint::load(&path).unwrap_err(),
                _ => checkpoint::load_safetensors(&path).unwrap_err(),
            };
            assert!(error.to_string().contains("truncated or damaged"), "{name} cut to {len}: {error}");
        }
    }
    Ok(())
}
