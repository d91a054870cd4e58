//! Multiplies two matrices with cuBLAS, and checks the product against the CPU.

use tenon_cuda::cublas::{CUBLAS_OP_N, cublasCreate, cublasDestroy, cublasHandle_t, cublasSgemm};
use tenon_cuda::runtime::Error;

const M: usize = 48;
const K: usize = 64;
const N: usize = 32;

fn main() -> Result<(), Error> {
    let device = tenon_test_cuda::gpu_or_exit();
    // cuBLAS stores columns first. These are whole numbers, so no rounding can differ.
    let matrix = |len: usize, period: usize| (0..len).map(|index| (index % period) as f32 - 3.0).collect::<Vec<_>>();
    let (a, b) = (matrix(M * K, 7), matrix(K * N, 5));
    let buffers = [device.upload(&a)?, device.upload(&b)?, device.zeros::<f32>(M * N)?];

    let [pa, pb, pc] = buffers.each_ref().map(|buffer| buffer.pointer().as_mut_ptr::<f32>());
    let [m, k, n] = [M, K, N].map(|size| size as i32);
    // SAFETY: the buffers have these sizes, and the handle lives for the call.
    device.enter(|| unsafe {
        let mut handle = cublasHandle_t::null();
        cublasCreate(&mut handle)?;
        let outcome = cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &1.0, pa, m, pb, k, &0.0, pc, m);
        cublasDestroy(handle).and(outcome)
    })?;

    let on_cpu =
        (0..M * N).map(|index| (0..K).map(|inner| a[inner * M + index % M] * b[index / M * K + inner]).sum::<f32>());
    assert!(buffers[2].to_vec()?.into_iter().eq(on_cpu));
    println!("{} agrees with the CPU on a {M}×{K} by {K}×{N} product.", device.name()?);
    Ok(())
}
