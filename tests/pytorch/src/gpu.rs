//! Multiplies matrices on a GPU, on a stream of its own, and sums them over NCCL. With no GPU, it checks that each
//! step is an error. It needs the `cuda` and `distributed` features of `tenon-pytorch`.

use tenon_pytorch::at::Tensor;
use tenon_pytorch::c10::cuda::{self, CUDAEvent, CUDAGuard, CUDAStream, CUDAStreamGuard};
use tenon_pytorch::c10::{Device, Stream, stream};
use tenon_pytorch::c10d::nccl2::ProcessGroupNCCL;
use tenon_pytorch::c10d::{HashStore, Store};
use tenon_pytorch::runtime::{Error, Shared};

const SQUARE: [f32; 4] = [7.0, 10.0, 15.0, 22.0];

fn matrix() -> Result<Tensor, Error> {
    Tensor::from_slice(&[1f32, 2.0, 3.0, 4.0], &[2, 2])
}

fn multiplies() -> Result<(), Error> {
    let _device = CUDAGuard::new(0)?;
    let a = matrix()?.cuda()?;
    let square = a.matmul(&a)?;
    assert_eq!(square.device()?, Device::new_device_string("cuda:0")?);
    assert_eq!(square.to_vec::<f32>()?, SQUARE);
    Ok(())
}

fn multiplies_on_a_stream() -> Result<(), Error> {
    let (stream, mut event) = (cuda::get_stream_from_pool()?, CUDAEvent::new());
    let square = {
        let _stream = CUDAStreamGuard::new(stream.unwrap()?)?;
        assert_eq!(cuda::get_current_cuda_stream()?, stream);
        let a = matrix()?.cuda()?;
        a.matmul(&a)?
    };
    assert_eq!(cuda::get_current_cuda_stream()?, cuda::get_default_cuda_stream()?);
    event.record_stream(&stream)?;
    event.synchronize()?;
    assert_eq!(square.to_vec::<f32>()?, SQUARE);
    Ok(())
}

fn group(rank: i32) -> Result<Shared<ProcessGroupNCCL>, Error> {
    let store: Shared<Store> = HashStore::new()?.upcast();
    ProcessGroupNCCL::new(&store, rank, 1)
}

fn sums_over_one_process() -> Result<(), Error> {
    let (group, sum) = (group(0)?, matrix()?.cuda()?);
    group.allreduce(&mut vec![sum.clone()])?.wait()?;
    assert_eq!(sum.to_vec::<f32>()?, matrix()?.to_vec::<f32>()?);
    group.shutdown()
}

fn refuses_what_has_no_device() -> Result<(), Error> {
    let nowhere = Stream::new(stream::Default::DEFAULT, Device::new_device_string("cuda")?)?;
    assert!(CUDAStreamGuard::new(nowhere).is_err_and(|error| error.to_string().contains("device_index() >= 0")));
    let beyond = CUDAStream::new(Stream::new(stream::Default::DEFAULT, Device::new_device_string("cuda:100")?)?)?;
    assert!(cuda::set_current_cuda_stream(beyond).is_err_and(|error| error.to_string().contains("device_count()")));
    assert!(group(1).is_err_and(|error| error.to_string().contains("rank < size")));
    Ok(())
}

fn main() -> Result<(), Error> {
    refuses_what_has_no_device()?;
    let devices = cuda::device_count();
    for step in [multiplies, multiplies_on_a_stream, sums_over_one_process] {
        match devices {
            0 => println!("{}", step().expect_err("it needs a GPU").to_string().lines().next().unwrap_or_default()),
            _ => step()?,
        }
    }
    println!("devices: {devices}");
    Ok(())
}
