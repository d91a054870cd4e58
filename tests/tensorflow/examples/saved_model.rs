//! Loads the SavedModel of a Keras model, lists its signatures, and checks its outputs against Python's.

use std::collections::HashSet;

use tenon_tensorflow::runtime::Error;
use tenon_tensorflow::{RunOptions, SavedModelBundle, SessionOptions, Tensor, load_saved_model};
use tenon_test_support::bytes;
use tenon_test_tensorflow::{assert_close, expected, fixture, floats};

fn main() -> Result<(), Error> {
    let (mut bundle, tags) = (SavedModelBundle::new(), HashSet::from(["serve".into()]));
    load_saved_model(&SessionOptions::new(), &RunOptions::new(), bytes(&fixture("saved_model")), &tags, &mut bundle)?;
    for (name, signature) in bundle.get_signatures().iter() {
        println!("{name}");
        for (direction, tensors) in [("in", signature.inputs()), ("out", signature.outputs())] {
            for (key, tensor) in tensors.iter() {
                let sizes: Vec<_> = tensor.tensor_shape().dim().iter().map(|dimension| dimension.size()).collect();
                println!("  {direction} {key}: {:?} {sizes:?}", tensor.dtype());
            }
        }
    }

    let (signature, python) = (&bundle.get_signatures()["serving_default"], expected("saved_model"));
    let (input, output) = (signature.inputs()["features"].name(), signature.outputs()["output_0"].name());
    let session = bundle.get_session().expect("a loaded bundle has a session");
    let results = session.run(&[(input, &Tensor::from_slice(&floats(&python["inputs"]), &[2, 4])?)], &[output], &[])?;
    assert_eq!(results[0].sizes(), [2, 3]);
    assert_close(&results[0].to_vec()?, &floats(&python["outputs"]), 1e-5);
    println!("The outputs are within 1e-5 of Python's.");
    Ok(())
}

#[test]
fn gives_pythons_outputs() -> Result<(), Error> {
    main()
}
