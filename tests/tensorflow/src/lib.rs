//! What the tests and examples share: the files and values that `python/fixtures.py` wrote.

use std::path::PathBuf;

use serde_json::Value;
use tenon_test_support::{json, repository};

pub fn fixture(name: &str) -> PathBuf {
    repository("tests/tensorflow/fixtures").join(name)
}

pub fn expected(name: &str) -> Value {
    json(&fixture("expected.json"))[name].take()
}

pub fn floats(list: &Value) -> Vec<f32> {
    serde_json::from_value(list.clone()).unwrap()
}

#[track_caller]
pub fn assert_close(found: &[f32], wanted: &[f32], tolerance: f32) {
    let is_close = found.len() == wanted.len() && found.iter().zip(wanted).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_close, "expected {wanted:?}, but got {found:?}");
}
