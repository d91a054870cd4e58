use tenon_pytorch::at::{self, Tensor};
use tenon_pytorch::c10::{self, Device, DeviceType, Scalar, ScalarType, TensorOptions};
use tenon_pytorch::runtime::{Error, ErrorKind};

fn grid() -> Result<Tensor, Error> {
    Tensor::from_slice(&[1.0f32, 2.0, 3.0, 4.0, 5.0, 6.0], &[2, 3])
}

#[test]
fn each_overload_reaches_its_own_function() -> Result<(), Error> {
    let a = grid()?;
    assert_eq!(a.sum()?.item::<f32>()?, 21.0);
    assert_eq!(a.sum_dim(Some(&[0]))?.to_vec::<f32>()?, [5.0, 7.0, 9.0]);
    assert_eq!(a.add(&a)?.sum()?.item::<f64>()?, 42.0);
    assert_eq!(a.add_scalar(1)?.sum()?.item::<i64>()?, 27);
    let (values, indices) = a.max_dim(1)?;
    assert_eq!((values.to_vec::<f32>()?, indices.to_vec::<i64>()?), (vec![3.0, 6.0], vec![2, 2]));
    assert_eq!(a.unbind()?.iter().map(|row| row.sizes()[0]).collect::<Vec<_>>(), [3, 3]);
    Ok(())
}

#[test]
fn defaults_are_filled_in_or_given() -> Result<(), Error> {
    let a = grid()?;
    assert_eq!(a.add_with(&a, 10)?.sum()?.item::<f32>()?, 231.0);
    assert_eq!(at::cat(&[a.clone(), a.clone()])?.sizes(), [4, 3]);
    assert_eq!(at::cat_with(&[a.clone(), a.clone()], 1)?.sizes(), [2, 6]);
    let kept = a.sum_dim_with(None, true, Some(ScalarType::Double))?;
    assert_eq!((kept.sizes().to_vec(), kept.scalar_type()), (vec![1, 1], ScalarType::Double));
    Ok(())
}

#[test]
fn an_in_place_operator_changes_every_handle() -> Result<(), Error> {
    let (a, mut out) = (grid()?, at::empty(&[0])?);
    let (same, sizes) = (a.clone(), a.sizes());
    a.mul_scalar_(2)?.resize_(&[2])?;
    assert_eq!(same.to_vec::<f32>()?, [2.0, 4.0]);
    assert_eq!(sizes, [2, 3]);
    assert!(!a.clone_cpp()?.is_same(&a));
    assert_eq!(at::neg_out(&mut out, &a)?.to_vec::<f32>()?, [-2.0, -4.0]);
    Ok(())
}

#[test]
fn arithmetic_reads_as_in_cpp() -> Result<(), Error> {
    let a = Tensor::from_slice(&[1.0f32, 2.0], &[2])?;
    let mut b = 10.0 - &a * &a / 2;
    b += &a;
    assert_eq!((-b).to_vec::<f32>()?, [-10.5, -10.0]);
    assert!(a.to_string().contains("CPUFloatType{2}"));
    Ok(())
}

#[test]
fn an_exception_has_its_type_and_its_message_alone() -> Result<(), Error> {
    let error = grid()?.size(5).unwrap_err();
    assert_eq!((error.kind(), error.type_name()), (ErrorKind::Exception, Some("c10::IndexError")));
    assert_eq!(error.to_string(), "Dimension out of range (expected to be in range of [-2, 1], but got 5)");
    assert!(error.downcast_ref::<c10::Error>().is_some());
    assert!(Tensor::new().relu().is_err());
    Ok(())
}

#[test]
fn value_types_convert_and_describe_tensors() -> Result<(), Error> {
    assert!(Scalar::from(true).is_boolean()? && Scalar::from(2.5).is_floating_point()?);
    assert_eq!(Scalar::from(i64::MAX).to_long()?, i64::MAX);
    assert!(Scalar::from(300).to_byte().is_err());

    let options = TensorOptions::new().with_dtype(ScalarType::Long);
    let zeros = at::zeros_with(&[2, 2], options)?;
    assert_eq!((zeros.scalar_type(), zeros.storage()?.nbytes()?), (c10::K_LONG, 32));
    assert_eq!(zeros.device()?, Device::from(DeviceType::CPU));
    assert_eq!(zeros.device()?.to_string(), "cpu");
    assert!(Device::new_device_string("nowhere").is_err());
    Ok(())
}

#[test]
fn a_generator_repeats_itself_from_its_seed() -> Result<(), Error> {
    let cpu = Device::from(DeviceType::CPU);
    let mut generator = at::global_context()?.default_generator(cpu)?.clone_cpp()?;
    let mut draw = |seed| {
        generator.set_current_seed(seed)?;
        at::rand_generator(&[4], Some(&generator))?.to_vec::<f32>()
    };
    assert_eq!(draw(7)?, draw(7)?);
    assert_ne!(draw(7)?, draw(8)?);
    Ok(())
}

#[test]
fn gradients_flow_back() -> Result<(), Error> {
    let x = Tensor::from_slice(&[1.0f32, 3.0], &[2])?.requires_grad_()?;
    (&x * &x).sum()?.backward()?;
    assert_eq!(x.grad()?.to_vec::<f32>()?, [2.0, 6.0]);
    assert_eq!(x.to_vec::<f32>()?, [1.0, 3.0]);
    Ok(())
}
