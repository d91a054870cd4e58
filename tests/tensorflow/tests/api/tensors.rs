use std::fmt::Debug;

use tenon_tensorflow::runtime::{Complex, Error};
use tenon_tensorflow::{DT_DOUBLE, Element, Scope, Tensor, bf16, f16, ops};

/// TensorFlow must read the elements as the same numbers that Rust meant. It casts a complex one to its real part.
#[track_caller]
fn crosses<T: Element + PartialEq + Debug>(data: [T; 2], meaning: [f64; 2]) -> Result<(), Error> {
    let (scope, tensor) = (Scope::new_root_scope(), Tensor::from_slice(&data, &[2])?);
    assert_eq!(tensor.to_vec::<T>()?, data);
    assert_eq!(scope.run(&[ops::Cast::new(&scope, &tensor, DT_DOUBLE).y()])?[0].to_vec::<f64>()?, meaning);
    Ok(())
}

#[test]
fn every_numeric_dtype_crosses_both_ways() -> Result<(), Error> {
    crosses([true, false], [1.0, 0.0])?;
    crosses([1, u8::MAX], [1.0, 255.0])?;
    crosses([1, u16::MAX], [1.0, 65535.0])?;
    crosses([1, u32::MAX], [1.0, 4294967295.0])?;
    crosses([1, 1u64 << 63], [1.0, 2f64.powi(63)])?;
    crosses([1, i8::MIN], [1.0, -128.0])?;
    crosses([1, i16::MIN], [1.0, -32768.0])?;
    crosses([1, i32::MIN], [1.0, -2147483648.0])?;
    crosses([1, i64::MIN], [1.0, -(2f64.powi(63))])?;
    crosses([1.5, -65504.0].map(f16::from_f32), [1.5, -65504.0])?;
    crosses([1.5, -131072.0].map(bf16::from_f32), [1.5, -131072.0])?;
    crosses([1.5f32, -0.25], [1.5, -0.25])?;
    crosses([0.1, -1e300], [0.1, -1e300])?;
    crosses([2.0f32, -3.0].map(|re| Complex::new(re, 1.0)), [2.0, -3.0])?;
    crosses([2.0f64, -3.0].map(|re| Complex::new(re, 1.0)), [2.0, -3.0])
}

#[test]
fn strings_scalars_and_empty_tensors_cross() -> Result<(), Error> {
    let strings = [&b"a\0b"[..], &[0xff; 100]];
    assert_eq!(Tensor::from_strings(&strings, &[2, 1])?.to_strings()?, strings);
    assert_eq!(Tensor::from_slice(&[7i64], &[])?.to_vec::<i64>()?, [7]);
    assert_eq!(Tensor::from_slice::<f32>(&[], &[3, 0])?.to_vec::<f32>()?.len(), 0);
    assert_eq!(Tensor::new().to_vec::<f32>()?.len(), 0);
    Ok(())
}

#[test]
fn a_slice_that_is_not_aligned_can_be_read() -> Result<(), Error> {
    assert_eq!(Tensor::from_slice(&[1u8, 2, 3, 4], &[4])?.slice(1, 3).to_vec::<u8>()?, [2, 3]);
    Ok(())
}

#[test]
fn an_output_outlives_its_scope_and_attributes_reach_the_kernel() -> Result<(), Error> {
    let (scope, row) = (Scope::new_root_scope(), Tensor::from_slice(&[1f32, 2.0], &[1, 2])?);
    let product = ops::MatMul::new_attrs(&scope.with_op_name("outer"), &row, &row, &ops::MatMul::transpose_a(true));
    assert_eq!(scope.run(&[product.product()])?[0].to_vec::<f32>()?, [1.0, 2.0, 2.0, 4.0]);
    drop(scope);
    assert_eq!(product.product().name(), "outer:0");
    Ok(())
}

#[test]
fn a_target_needs_no_output() -> Result<(), Error> {
    let scope = Scope::new_root_scope();
    let nothing = ops::NoOp::new(&scope);
    assert!(scope.session()?.run_outputs(&[], &[], &[nothing.operation()])?.is_empty());
    Ok(())
}
