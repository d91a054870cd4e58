use std::collections::HashSet;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use tenon_tensorflow::runtime::{Error, ErrorKind};
use tenon_tensorflow::tsl::Env;
use tenon_tensorflow::*;
use tenon_test_support::bytes;
use tenon_test_tensorflow::fixture;

const INVALID_ARGUMENT: Option<i64> = Some(3);
const NOT_FOUND: Option<i64> = Some(5);
const OUT_OF_RANGE: Option<i64> = Some(11);
const DATA_LOSS: Option<i64> = Some(15);

#[track_caller]
pub fn panics<T>(call: impl FnOnce() -> T) {
    assert!(catch_unwind(AssertUnwindSafe(call)).is_err());
}

#[test]
fn a_wrong_dtype_shape_or_index_never_aborts() -> Result<(), Error> {
    let tensor = Tensor::from_slice(&[1f32, 2.0], &[2])?;
    assert_eq!(tensor.to_vec::<i32>().unwrap_err().to_string(), "the tensor's dtype is DT_FLOAT, not DT_INT32");
    assert!(tensor.to_strings().is_err());
    for shape in [&[3][..], &[], &[-2], &[-1, -2], &[1 << 62, 2, 1 << 62]] {
        assert!(Tensor::from_slice(&[1, 2], shape).is_err() && Tensor::from_strings(&["a", "b"], shape).is_err());
    }
    assert!(Tensor::from_slice(&[1], &[1; 300]).is_err());
    panics(|| tensor.dim_size(1));
    panics(|| tensor.slice(1, 3));
    panics(|| tensor.sub_slice(-1));
    Ok(())
}

#[test]
fn an_operation_that_fails_leaves_its_error_in_the_scope() -> Result<(), Error> {
    let (scope, row) = (Scope::new_root_scope(), Tensor::from_slice(&[1f32, 2.0], &[1, 2])?);
    let product = ops::MatMul::new(&scope, &row, &row);
    let after = ops::Neg::new(&scope, &product);
    let error = scope.run(&[after.y()]).unwrap_err();
    assert_eq!((error.kind(), error.code()), (ErrorKind::Status, INVALID_ARGUMENT));
    assert!(error.to_string().starts_with("Dimensions must be equal, but are 2 and 1"), "{error}");
    assert!(add_symbolic_gradients(&scope, &[after.y()], &[product.product()]).is_err());
    panics(|| after.y().name());
    panics(|| scope.colocate_with(after.operation()));
    Ok(())
}

#[test]
fn a_missing_or_corrupt_model_is_an_error() -> Result<(), Error> {
    let (folder, tags) = (tempfile::tempdir()?, HashSet::from(["serve".into()]));
    let load = |path: &Path| {
        load_saved_model(&SessionOptions::new(), &RunOptions::new(), bytes(path), &tags, &mut SavedModelBundle::new())
    };
    assert_eq!(load(folder.path()).unwrap_err().code(), NOT_FOUND);
    fs::write(folder.path().join("saved_model.pb"), &fs::read(fixture("saved_model/saved_model.pb"))?[..500])?;
    assert_eq!(load(folder.path()).unwrap_err().code(), OUT_OF_RANGE);
    fs::write(folder.path().join("saved_model.pb"), [0xff; 500])?;
    assert_eq!(load(folder.path()).unwrap_err().kind(), ErrorKind::Status);
    Ok(())
}

#[test]
fn a_written_checkpoint_reads_back_unless_it_is_missing_or_corrupt() -> Result<(), Error> {
    let (folder, env) = (tempfile::tempdir()?, Env::get_default());
    let prefix = folder.path().join("step");
    let read = || {
        let mut tensor = Tensor::from_slice(&[0; 2], &[2])?;
        BundleReader::new(env, bytes(&prefix)).lookup("weights", &mut tensor)?;
        tensor.to_vec::<i32>()
    };
    assert_eq!(BundleReader::new(env, bytes(&prefix)).status().unwrap_err().code(), NOT_FOUND);
    assert!(read().is_err());

    let mut writer = BundleWriter::new(env, bytes(&prefix));
    writer.add("weights", &Tensor::from_slice(&[5, 6], &[2])?)?;
    writer.finish()?;
    assert_eq!(read()?, [5, 6]);
    fs::write(folder.path().join("step.data-00000-of-00001"), [0; 8])?;
    assert_eq!(read().unwrap_err().code(), DATA_LOSS);
    fs::write(folder.path().join("step.index"), [0; 100])?;
    assert!(read().is_err());
    Ok(())
}
