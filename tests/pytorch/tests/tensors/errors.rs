use tenon_pytorch::adapters;
use tenon_pytorch::at::{self, Tensor};
use tenon_pytorch::c10::{Device, DeviceType, ScalarType};
use tenon_pytorch::runtime::Error;
use tenon_pytorch::torch;

#[track_caller]
fn says<T: std::fmt::Debug>(result: Result<T, Error>, wanted: &str) {
    let text = result.unwrap_err().to_string();
    assert!(text.contains(wanted) && !text.contains("frame #") && !text.contains("Exception raised"), "{text}");
}

#[test]
fn a_wrong_shape_dtype_device_or_index_gives_pytorchs_message_alone() -> Result<(), Error> {
    let a = at::ones(&[2, 3])?;
    says(a.matmul(&a), "mat1 and mat2 shapes cannot be multiplied (2x3 and 2x3)");
    says(a.matmul(&a.t()?.to_dtype(ScalarType::Long)?), "same dtype");
    says(a.add(&at::ones_with(&[2, 3], Device::from(DeviceType::Meta))?), "device");
    says(a.index(&[5.into()]), "index 5 is out of bounds for dimension 0 with size 2");
    says(a.index_select(0, &Tensor::from_slice(&[-9i64], &[1])?), "out of range");
    Ok(())
}

#[test]
fn a_cuda_device_asks_for_the_feature() -> Result<(), Error> {
    let (cuda, wanted) = (Device::from(DeviceType::CUDA), "the `cuda` feature");
    says(at::ones_with(&[1], cuda), wanted);
    says(torch::randn_with(&[1], cuda), wanted);
    says(at::ones(&[1])?.cuda(), wanted);
    says(at::ones(&[1])?.to_device(cuda, ScalarType::Float), wanted);
    assert!(!torch::cuda::is_available()?);
    Ok(())
}

#[test]
fn a_container_refuses_items_of_mixed_types() {
    says(adapters::list(&[1.into(), "two".into()]), "expected int like the first item, but got str");
    says(adapters::dict(&[(&1.into(), &1.5.into()), (&2.into(), &true.into())]), "expected float");
    says(adapters::entries(1), "GenericDict");
}
