//! Serves a model that Python exported, as TorchScript and as an AOTInductor package, from several threads at once.
//!
//! A package holds code for one kind of CPU, so Python exports it here, on each run.

use std::path::Path;
use std::thread;

use serde_json::Value;
use tenon_pytorch::adapters;
use tenon_pytorch::at::Tensor;
use tenon_pytorch::c10::{IValue, InferenceMode};
use tenon_pytorch::runtime::{Error, concurrently};
use tenon_pytorch::torch::inductor::AOTIModelPackageLoader;
use tenon_pytorch::torch::jit;
use tenon_test_pytorch::{compare, file, tensor};
use tenon_test_support::{bytes, json, python};

const THREADS: usize = 4;

/// Checks both models' answers to one of the requests that `python/export.py` wrote.
fn answer(script: &jit::Module, package: &AOTIModelPackageLoader, request: &Value) -> Result<(), Error> {
    let [features, first, second, bias, scores, best, biased, plain] =
        std::array::from_fn(|index| tensor(&request[index]));
    let features = features?;
    // A mode is for one thread, so each makes its own.
    let _inference = InferenceMode::new()?;

    let query = adapters::tuple(&[IValue::from(&features), 0.5.into()])?;
    let history = adapters::list(&[first?.into(), second?.into()])?;
    let biases = adapters::dict(&[(&"fresh".into(), &bias?.into())])?;
    let results = script.forward(&[query, history, biases])?.to_tuple()?.elements()?.vec()?;
    compare(&results[0].to_tensor()?, &scores?, 1e-5)?;
    assert_eq!(results[1].to_int_vector()?, best?.to_vec::<i64>()?);
    let [(name, value)] = &adapters::entries(&results[2])?[..] else { panic!("expected one entry") };
    assert_eq!(name.to_string_ref()?, "fresh");
    compare(&value.to_tensor()?, &biased?, 1e-5)?;

    compare(&package.run(&[features])?[0], &plain?, 1e-5)
}

/// Each of these is an error with PyTorch's message alone.
fn refuses_bad_input(folder: &Path, script: &jit::Module) -> Result<(), Error> {
    let cut = |name: &str| {
        let (whole, path) = (std::fs::read(folder.join(name))?, folder.join(format!("cut-{name}")));
        std::fs::write(&path, &whole[..whole.len() / 2]).map(|()| path)
    };
    let wide = IValue::from(Tensor::from_slice(&[0f32; 10], &[2, 5])?);
    let too_wide = [adapters::tuple(&[wide.clone(), 0.5.into()])?, adapters::list(&[wide])?, adapters::dict(&[])?];
    let errors = [
        (jit::load_filename(bytes(&folder.join("absent.pt"))).err(), "open file failed"),
        (jit::load_filename(bytes(&cut("ranker.pt")?)).err(), "failed finding central directory"),
        (AOTIModelPackageLoader::new(bytes(&folder.join("absent.pt2"))).err(), "zip archive"),
        (AOTIModelPackageLoader::new(bytes(&cut("scorer.pt2")?)).err(), "zip archive"),
        (script.forward(&[1.into()]).err(), "for argument 'query'"),
        (script.forward(&too_wide).err(), "cannot be multiplied"),
    ];
    for (error, wanted) in errors {
        let text = error.map(|error| error.to_string()).unwrap_or_default();
        assert!(text.contains(wanted) && !text.contains("frame #"), "expected `{wanted}`, but got `{text}`");
    }
    Ok(())
}

fn main() -> Result<(), Error> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    println!("Exporting the models from Python");
    assert!(python("pytorch").arg(file("python/export.py")).arg(folder).status()?.success(), "the export failed");

    let script = jit::load_filename(bytes(&folder.join("ranker.pt")))?;
    let package =
        AOTIModelPackageLoader::new_with(bytes(&folder.join("scorer.pt2")), "model", false, THREADS, -1, false)?;
    let requests = json(&folder.join("requests.json"));
    thread::scope(|scope| {
        let serve = |number: usize| {
            let (script, package, request) = (&script, &package, &requests[number.to_string()]);
            // SAFETY: neither model changes anything as it runs, and the package has a runner for each thread.
            scope.spawn(move || unsafe { concurrently(|| (0..50).try_for_each(|_| answer(script, package, request))) })
        };
        let threads: Vec<_> = (0..THREADS).map(serve).collect();
        threads.into_iter().try_for_each(|thread| thread.join().expect("an answer was wrong"))
    })?;
    println!("{THREADS} threads got Python's answers from both models.");
    refuses_bad_input(folder, &script)
}

#[test]
fn gives_pythons_answers_from_several_threads() -> Result<(), Error> {
    main()
}
