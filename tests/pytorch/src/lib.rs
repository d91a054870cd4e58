//! What the tests and examples share: the values that Python gave.

use std::path::{Path, PathBuf};

use serde_json::Value;
use tenon_pytorch::at::{self, Tensor};
use tenon_pytorch::c10::ScalarType;
use tenon_pytorch::runtime::Error;
use tenon_test_support::json;

/// A path inside this package.
pub fn file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// One of the files that `python/expected.py` wrote.
pub fn expected(name: &str) -> Value {
    json(&file(&format!("expected/{name}.json")))
}

/// Reads what `python/encoding.py` wrote.
pub fn tensor(encoded: &Value) -> Result<Tensor, Error> {
    let (dtype, shape, values): (String, Vec<i64>, Vec<f64>) =
        serde_json::from_value(encoded.clone()).map_err(Error::new)?;
    let values = Tensor::from_vec(values, &shape)?;
    match &*dtype {
        "bool" => values.to_dtype(ScalarType::Bool),
        "int64" => values.to_dtype(ScalarType::Long),
        "float16" => values.to_dtype(ScalarType::Half),
        "float32" => values.to_dtype(ScalarType::Float),
        "float64" => Ok(values),
        "complex64" => at::view_as_complex(&values.to_dtype(ScalarType::Float)?),
        other => Err(Error::new(format_args!("unknown dtype {other}"))),
    }
}

/// Fails unless the dtypes and shapes are equal, and no element is further off than `tolerance`.
pub fn compare(found: &Tensor, wanted: &Tensor, tolerance: f64) -> Result<(), Error> {
    let same_kind = found.scalar_type() == wanted.scalar_type() && found.sizes() == wanted.sizes();
    // The relative part is a few roundings of `f32`, which large values need.
    match same_kind && at::allclose_with(found, wanted, 1e-6, tolerance, false)? {
        true => Ok(()),
        false => Err(Error::new(format_args!("expected\n{wanted}\nbut got\n{found}"))),
    }
}
