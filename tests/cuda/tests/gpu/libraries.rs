//! One small piece of work in each of NVIDIA's libraries, through the generated functions.

use std::ffi::c_void;
use std::ptr::null_mut;
use std::task::Poll;

use tenon_cuda::driver::CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT;
use tenon_cuda::runtime::{Error, Ptr};
use tenon_cuda::{cublas, cudart, cudnn, cufft, curand, cusolver, cusparse, nccl};

use crate::on_gpu;

#[test]
fn the_runtime_shares_the_drivers_memory_and_fills_a_large_struct() -> Result<(), Error> {
    on_gpu(|device| {
        let (buffer, mut copy) = (device.upload(&[7u32, 8])?, [0u32; 2]);
        let mut properties = cudart::cudaDeviceProp::new();
        // SAFETY: both sides of the copy have eight bytes.
        device.enter(|| unsafe {
            let source = buffer.pointer().as_mut_ptr::<c_void>();
            cudart::cudaMemcpy(copy.as_mut_ptr().cast(), source, 8, cudart::cudaMemcpyDeviceToHost)?;
            assert_eq!(cudart::cudaStreamQuery(Ptr::null())?, Poll::Ready(()));
            cudart::cudaGetDeviceProperties(&mut properties, 0)
        })?;
        assert_eq!(copy, [7, 8]);
        assert_eq!(properties.multiProcessorCount, device.attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)?);
        Ok(())
    })
}

#[test]
fn curand_gives_the_published_test_vector_of_philox() -> Result<(), Error> {
    on_gpu(|device| {
        let (mut generator, numbers) = (Ptr::null(), device.zeros::<u32>(4)?);
        // SAFETY: the generator is made and destroyed here, and the buffer has room.
        device.enter(|| unsafe {
            curand::curandCreateGenerator(&mut generator, curand::CURAND_RNG_PSEUDO_PHILOX4_32_10)?;
            curand::curandSetPseudoRandomGeneratorSeed(generator, 0)?;
            curand::curandGenerate(generator, numbers.pointer().as_mut_ptr(), 4)?;
            curand::curandDestroyGenerator(generator)
        })?;
        assert_eq!(numbers.to_vec()?, [0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8]);
        Ok(())
    })
}

#[test]
fn cufft_transforms_four_numbers() -> Result<(), Error> {
    on_gpu(|device| {
        let (mut plan, signal) = (0, device.upload(&[1f32, 0.0, 2.0, 0.0, 3.0, 0.0, 4.0, 0.0])?);
        // SAFETY: the buffer has the plan's four complex numbers.
        device.enter(|| unsafe {
            cufft::cufftPlan1d(&mut plan, 4, cufft::CUFFT_C2C, 1)?;
            cufft::cufftExecC2C(
                plan,
                signal.pointer().as_mut_ptr(),
                signal.pointer().as_mut_ptr(),
                cufft::CUFFT_FORWARD,
            )?;
            cufft::cufftDestroy(plan)
        })?;
        assert_eq!(signal.to_vec()?, [10.0, 0.0, -2.0, 2.0, -2.0, 0.0, -2.0, -2.0]);
        Ok(())
    })
}

#[test]
fn cusolver_finds_a_cholesky_factor() -> Result<(), Error> {
    on_gpu(|device| {
        let (matrix, outcome) = (device.upload(&[4f32, 2.0, 2.0, 10.0])?, device.upload(&[-1i32])?);
        let (a, lower) = (matrix.pointer().as_mut_ptr(), cublas::CUBLAS_FILL_MODE_LOWER);
        let (mut handle, mut size) = (Ptr::null(), 0);
        // SAFETY: the matrix is 2 by 2, and the workspace has the size that was asked for.
        device.enter(|| unsafe {
            cusolver::cusolverDnCreate(&mut handle)?;
            cusolver::cusolverDnSpotrf_bufferSize(handle, lower, 2, a, 2, &mut size)?;
            let workspace = device.zeros::<f32>(size as usize)?;
            let work = workspace.pointer().as_mut_ptr();
            cusolver::cusolverDnSpotrf(handle, lower, 2, a, 2, work, size, outcome.pointer().as_mut_ptr())?;
            cusolver::cusolverDnDestroy(handle)
        })?;
        assert_eq!((matrix.to_vec()?, outcome.to_vec()?), (vec![2.0, 1.0, 2.0, 3.0], vec![0]));
        Ok(())
    })
}

#[test]
fn cusparse_gathers_from_a_dense_vector() -> Result<(), Error> {
    on_gpu(|device| {
        let (dense, indices) = (device.upload(&[5f32, 6.0, 7.0, 8.0])?, device.upload(&[1i32, 3])?);
        let (gathered, float) = (device.zeros::<f32>(2)?, cudart::CUDA_R_32F);
        let [y, at, x] = [dense.pointer(), indices.pointer(), gathered.pointer()].map(|it| it.as_mut_ptr());
        let (mut handle, mut from, mut to) = (Ptr::null(), Ptr::null(), Ptr::null());
        let (index, base) = (cusparse::CUSPARSE_INDEX_32I, cusparse::CUSPARSE_INDEX_BASE_ZERO);
        // SAFETY: the descriptors have the buffers' sizes and types.
        device.enter(|| unsafe {
            cusparse::cusparseCreate(&mut handle)?;
            cusparse::cusparseCreateDnVec(&mut from, 4, y, float)?;
            cusparse::cusparseCreateSpVec(&mut to, 4, 2, at, x, index, base, float)?;
            cusparse::cusparseGather(handle, from, to)?;
            cusparse::cusparseDestroySpVec(to)?;
            cusparse::cusparseDestroyDnVec(from)?;
            cusparse::cusparseDestroy(handle)
        })?;
        assert_eq!(gathered.to_vec()?, [6.0, 8.0]);
        Ok(())
    })
}

#[test]
fn cudnn_scales_a_tensor() -> Result<(), Error> {
    on_gpu(|device| {
        let (tensor, factor) = (device.upload(&[1f32, 2.0, 3.0])?, 3f32);
        let (mut handle, mut shape) = (Ptr::null(), Ptr::null());
        // SAFETY: the descriptor has the buffer's size and type.
        device.enter(|| unsafe {
            cudnn::cudnnCreate(&mut handle)?;
            cudnn::cudnnCreateTensorDescriptor(&mut shape)?;
            cudnn::cudnnSetTensor4dDescriptor(shape, cudnn::CUDNN_TENSOR_NCHW, cudnn::CUDNN_DATA_FLOAT, 1, 1, 1, 3)?;
            cudnn::cudnnScaleTensor(handle, shape, tensor.pointer().as_mut_ptr(), (&raw const factor).cast())?;
            cudnn::cudnnDestroyTensorDescriptor(shape)?;
            cudnn::cudnnDestroy(handle)
        })?;
        assert_eq!(tensor.to_vec()?, [3.0, 6.0, 9.0]);
        Ok(())
    })
}

#[test]
fn nccl_sums_over_one_rank() -> Result<(), Error> {
    on_gpu(|device| {
        let (stream, part, sum) = (device.stream()?, device.upload(&[1f32, 2.0])?, device.zeros::<f32>(2)?);
        let (from, to) = (part.pointer().as_mut_ptr(), sum.pointer().as_mut_ptr());
        let mut communicator = Ptr::null();
        // SAFETY: both buffers have two floats, and the communicator is made and destroyed here.
        device.enter(|| unsafe {
            nccl::ncclCommInitAll(&mut communicator, 1, null_mut())?;
            let progress =
                nccl::ncclAllReduce(from, to, 2, nccl::ncclFloat32, nccl::ncclSum, communicator, stream.handle())?;
            assert_eq!(progress, Poll::Ready(()));
            stream.synchronize()?;
            nccl::ncclCommDestroy(communicator)
        })?;
        assert_eq!(sum.to_vec()?, [1.0, 2.0]);
        Ok(())
    })
}
