use std::fmt::Debug;

use tenon_pytorch::at::{self, Tensor};
use tenon_pytorch::c10::{self, DeviceType, ScalarType};
use tenon_pytorch::runtime::{Complex, Error};
use tenon_pytorch::{Element, bf16, f16};

/// PyTorch must read the elements as the same numbers that Rust meant.
#[track_caller]
fn crosses<T: Element + PartialEq + Debug>(data: [T; 2], dtype: ScalarType, meaning: [f64; 2]) -> Result<(), Error> {
    let tensor = Tensor::from_slice(&data, &[2])?;
    assert_eq!((tensor.scalar_type(), tensor.itemsize()?), (dtype, size_of::<T>()));
    assert_eq!(tensor.to_vec::<T>()?, data);
    let real = if tensor.is_complex()? { at::imag(&tensor)? } else { tensor };
    assert_eq!(real.to_dtype(ScalarType::Double)?.to_vec::<f64>()?, meaning);
    Ok(())
}

#[test]
fn every_numeric_dtype_crosses_both_ways() -> Result<(), Error> {
    crosses([true, false], ScalarType::Bool, [1.0, 0.0])?;
    crosses([1, u8::MAX], ScalarType::Byte, [1.0, 255.0])?;
    crosses([1, u16::MAX], ScalarType::UInt16, [1.0, 65535.0])?;
    crosses([1, u32::MAX], ScalarType::UInt32, [1.0, 4294967295.0])?;
    crosses([1, 1u64 << 63], ScalarType::UInt64, [1.0, 2f64.powi(63)])?;
    crosses([1, i8::MIN], ScalarType::Char, [1.0, -128.0])?;
    crosses([1, i16::MIN], ScalarType::Short, [1.0, -32768.0])?;
    crosses([1, i32::MIN], ScalarType::Int, [1.0, -2147483648.0])?;
    crosses([1, i64::MIN], ScalarType::Long, [1.0, -(2f64.powi(63))])?;
    crosses([1.5, -65504.0].map(f16::from_f32), ScalarType::Half, [1.5, -65504.0])?;
    crosses([1.5, -131072.0].map(bf16::from_f32), ScalarType::BFloat16, [1.5, -131072.0])?;
    crosses([1.5f32, -0.25], ScalarType::Float, [1.5, -0.25])?;
    crosses([0.1f64, -1e300], ScalarType::Double, [0.1, -1e300])?;
    crosses([2.0, -3.0].map(|im| Complex::new(f16::ONE, f16::from_f32(im))), ScalarType::ComplexHalf, [2.0, -3.0])?;
    crosses([2.0, -3.0].map(|im| Complex::new(bf16::ONE, bf16::from_f32(im))), ScalarType::BComplex32, [2.0, -3.0])?;
    crosses([2.0f32, -3.0].map(|im| Complex::new(1.0, im)), ScalarType::ComplexFloat, [2.0, -3.0])?;
    crosses([2.0f64, -3.0].map(|im| Complex::new(1.0, im)), ScalarType::ComplexDouble, [2.0, -3.0])
}

#[track_caller]
fn keeps_its_bits<T: Element>() -> Result<(), Error> {
    let bytes = [1u8, 2, 0x40, 0x3c];
    let items = Tensor::from_slice(&bytes, &[4])?.view_dtype(T::DTYPE)?.to_vec::<T>()?;
    assert_eq!(size_of_val(&items[..]), 4);
    let back = Tensor::from_slice(&items, &[items.len() as i64])?;
    assert_eq!(back.view_dtype(ScalarType::Byte)?.to_vec::<u8>()?, bytes);
    Ok(())
}

#[test]
fn dtypes_that_rust_lacks_cross_as_pytorchs_own_types() -> Result<(), Error> {
    keeps_its_bits::<c10::Half>()?;
    keeps_its_bits::<c10::BFloat16>()?;
    keeps_its_bits::<c10::Float8_e5m2>()?;
    keeps_its_bits::<c10::Float8_e4m3fn>()?;
    keeps_its_bits::<c10::Float8_e5m2fnuz>()?;
    keeps_its_bits::<c10::Float8_e4m3fnuz>()?;
    keeps_its_bits::<c10::Float8_e8m0fnu>()?;
    keeps_its_bits::<c10::Float8_e5m3fnu>()?;
    keeps_its_bits::<c10::Float4_e2m1fn_x2>()?;
    keeps_its_bits::<c10::bits1x8>()?;
    keeps_its_bits::<c10::bits2x4>()?;
    keeps_its_bits::<c10::bits4x2>()?;
    keeps_its_bits::<c10::bits8>()?;
    keeps_its_bits::<c10::bits16>()
}

#[test]
fn a_quantised_tensor_crosses_as_its_integers() -> Result<(), Error> {
    let quantised = at::quantize_per_tensor(&Tensor::from_slice(&[1f32, -2.0], &[2])?, 0.5, 10, ScalarType::QInt8)?;
    let items = quantised.to_vec::<c10::qint8>()?;
    assert_eq!(items.iter().map(|item| item.val_).collect::<Vec<_>>(), [12, 6]);
    assert_eq!(Tensor::from_slice(&items, &[2])?.dequantize()?.to_vec::<f32>()?, [12.0, 6.0]);
    Ok(())
}

#[test]
fn the_shape_must_fit_the_data() {
    for shape in [&[3][..], &[5], &[], &[-4], &[-2, -2], &[1 << 62, 4, 1 << 62], &[0, 4]] {
        let error = Tensor::from_slice(&[1, 2, 3, 4], shape).unwrap_err();
        assert!(error.to_string().contains("do not fill the shape"), "{error}");
    }
}

#[test]
fn scalars_and_empty_tensors_cross() -> Result<(), Error> {
    assert_eq!(Tensor::from_slice(&[7i64], &[])?.to_vec::<i64>()?, [7]);
    let empty = Tensor::from_slice::<f32>(&[], &[3, 0])?;
    assert_eq!(empty.sizes(), [3, 0]);
    assert!(empty.to_vec::<f32>()?.is_empty());
    Ok(())
}

#[test]
fn another_dtype_is_refused_not_converted() -> Result<(), Error> {
    let error = at::ones(&[2])?.to_vec::<i32>().unwrap_err();
    assert!(error.to_string().contains("Float, not Int"), "{error}");
    assert!(Tensor::new().to_vec::<f32>().is_err());
    Ok(())
}

#[test]
fn elements_come_in_row_major_order_whatever_the_strides() -> Result<(), Error> {
    let grid = Tensor::from_slice(&[1, 2, 3, 4, 5, 6], &[2, 3])?;
    assert_eq!(grid.t()?.to_vec::<i32>()?, [1, 4, 2, 5, 3, 6]);
    assert_eq!(grid.select(1, 2)?.to_vec::<i32>()?, [3, 6]);
    assert_eq!(grid.select(0, 1)?.expand(&[2, 3])?.to_vec::<i32>()?, [4, 5, 6, 4, 5, 6]);
    Ok(())
}

#[test]
fn lazy_views_are_resolved() -> Result<(), Error> {
    let conjugate = Tensor::from_slice(&[Complex::new(1.0f32, 2.0)], &[1])?.conj()?;
    assert_eq!(conjugate.to_vec::<Complex<f32>>()?, [Complex::new(1.0, -2.0)]);
    assert_eq!(at::imag(&conjugate)?.to_vec::<f32>()?, [-2.0]);
    Ok(())
}

#[test]
fn any_byte_viewed_as_bool_becomes_a_valid_one() -> Result<(), Error> {
    let flags = Tensor::from_slice(&[0u8, 2, 255], &[3])?.view_dtype(ScalarType::Bool)?.to_vec::<bool>()?;
    assert_eq!(flags.into_iter().map(u8::from).collect::<Vec<_>>(), [0, 1, 1]);
    Ok(())
}

#[test]
fn a_tensor_with_no_dense_data_is_an_error() -> Result<(), Error> {
    assert!(at::ones(&[2])?.to_sparse()?.to_vec::<f32>().is_err());
    assert!(at::ones_with(&[2], c10::Device::from(DeviceType::Meta))?.to_vec::<f32>().is_err());
    assert!(at::ones(&[1])?.expand(&[1 << 60])?.to_vec::<f32>().is_err());
    Ok(())
}
