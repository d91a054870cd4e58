//! Multiplies matrices on a GPU. It needs the `cuda` feature of `tenon-pytorch`.

use tenon_pytorch::at::Tensor;
use tenon_pytorch::c10::Device;
use tenon_pytorch::runtime::Error;

fn main() -> Result<(), Error> {
    tenon_pytorch::load()?;
    let has_libraries = std::fs::read_to_string("/proc/self/maps")?.contains("libtorch_cuda.so");
    println!("GPU libraries loaded: {has_libraries}");

    let a = Tensor::from_slice(&[1.0f32, 2.0, 3.0, 4.0], &[2, 2])?.cuda()?;
    let square = a.matmul(&a)?;
    assert_eq!(square.device()?, Device::new_device_string("cuda:0")?);
    assert_eq!(square.to_vec::<f32>()?, [7.0, 10.0, 15.0, 22.0]);
    Ok(())
}
