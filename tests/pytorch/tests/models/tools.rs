//! Autocast, the profiler and custom operators.

use tenon_pytorch::adapters::{self, Autocast, Profiler, RecordFunction};
use tenon_pytorch::at;
use tenon_pytorch::c10::{DeviceType, IValue, ScalarType};
use tenon_pytorch::runtime::Error;
use tenon_pytorch::torch::{jit, nn};
use tenon_test_pytorch::file;
use tenon_test_support::{bytes, python};

#[test]
fn autocast_lasts_as_long_as_its_guard() -> Result<(), Error> {
    let (layer, input) = (nn::Linear::new_in_features(2, 2)?, at::ones(&[1, 2])?);
    let dtype = || layer.forward(&input).unwrap().scalar_type();
    let outer = Autocast::new(DeviceType::CPU, ScalarType::BFloat16)?;
    assert_eq!(dtype(), ScalarType::BFloat16);
    let inner = Autocast::new(DeviceType::CPU, ScalarType::Half)?;
    drop(outer);
    assert_eq!(dtype(), ScalarType::Half);
    layer.forward(&input)?.sum()?.backward()?;
    drop(inner);
    assert_eq!([dtype(), layer.weight().grad()?.scalar_type()], [ScalarType::Float; 2]);
    assert!(Autocast::new(DeviceType::CPU, ScalarType::Int).is_err());
    Ok(())
}

#[test]
fn a_trace_has_the_operators_and_the_named_ranges() -> Result<(), Error> {
    let folder = tempfile::tempdir()?;
    let (mut profiler, path) = (Profiler::new()?, folder.path().join("trace.json"));
    assert!(Profiler::new().unwrap_err().to_string().contains("already running"));
    let range = RecordFunction::new("my step")?;
    at::eye(2)?.mm(&at::eye(2)?)?;
    assert!(profiler.export_chrome_trace(&path).unwrap_err().to_string().contains("still open"));
    drop(range);
    assert!(profiler.export_chrome_trace(path.join("absent/trace.json")).is_err());
    profiler.export_chrome_trace(&path)?;

    let trace = tenon_test_support::json(&path);
    let has = |name: &str| trace["traceEvents"].as_array().unwrap().iter().any(|event| event["name"] == name);
    assert!(has("my step") && has("aten::mm"));
    assert!(profiler.export_chrome_trace(&path).is_err());

    // Ranges that outlive their profiler must not write to its trace, whose memory these bytes may have by then.
    let first = Profiler::new()?;
    let ranges = (0..2000).map(|_| RecordFunction::new("late")).collect::<Result<Vec<_>, _>>()?;
    drop(first);
    let bytes: Vec<_> = (0..300).map(|at| vec![0xAA_u8; [4096, 60_000][at % 2]]).collect();
    let _second = Profiler::new()?;
    drop(ranges);
    assert!(bytes.iter().flatten().all(|&byte| byte == 0xAA));
    Ok(())
}

fn number(_: Vec<IValue>) -> Vec<IValue> {
    vec![1.into()]
}

#[test]
fn torchscript_calls_a_rust_kernel_and_autograd_follows_it() -> Result<(), Error> {
    adapters::define_operator("mine::power(Tensor x, int n=2) -> Tensor", |arguments: Vec<IValue>| {
        Ok(vec![arguments[0].to_tensor()?.pow(arguments[1].to_int()?)?.into()])
    })?;
    adapters::define_operator("mine::wrong(Tensor x) -> Tensor", number)?;
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("caller.pt");
    assert!(python("pytorch").arg(file("python/custom_operators.py")).arg(&path).status()?.success());

    let (script, input) = (jit::load_filename(bytes(&path))?, at::tensor(&[3f32])?.set_requires_grad(true)?);
    let output = script.forward(&[(&input).into(), false.into()])?.to_tensor()?;
    output.backward()?;
    assert_eq!([output.item::<f32>()?, input.grad()?.item::<f32>()?], [36.0, 33.0]);
    assert!(script.forward(&[input.into(), true.into()]).unwrap_err().to_string().contains("gave a int"));
    Ok(())
}

#[test]
fn an_operator_needs_a_sound_schema_and_a_name_of_its_own() -> Result<(), Error> {
    adapters::define_operator("mine::taken() -> int", number)?;
    for schema in ["mine::taken() -> int", "aten::mine() -> int", "bare() -> int", "mine::any(...) -> int", "mine::("] {
        assert!(adapters::define_operator(schema, number).is_err(), "{schema}");
    }
    Ok(())
}
