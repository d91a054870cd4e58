//! Computes `y += a * x` with a kernel that is compiled as the program runs, and checks it against the CPU.

use tenon_cuda::compile;
use tenon_cuda::runtime::Error;

const COUNT: u32 = 100_000;
const BLOCK: u32 = 256;

fn main() -> Result<(), Error> {
    let device = tenon_test_cuda::gpu_or_exit();
    let saxpy = device.load(&compile(include_str!("../src/kernels.cu"), &device.architecture()?)?)?.kernel("saxpy")?;

    // These are whole numbers, so no rounding can differ.
    let (x, y): (Vec<f32>, Vec<f32>) = (0..COUNT).map(|index| (index as f32, (index % 7) as f32)).unzip();
    let (x_on_device, mut y_on_device) = (device.upload(&x)?, device.upload(&y)?);
    // SAFETY: the arguments have the kernel's types, and both buffers have `COUNT` elements.
    unsafe { saxpy.launch(COUNT.div_ceil(BLOCK), BLOCK, (COUNT, 3f32, &x_on_device, &mut y_on_device))? };

    assert!(y_on_device.to_vec()?.into_iter().eq(x.iter().zip(&y).map(|(x, y)| 3.0 * x + y)));
    println!("{} agrees with the CPU on {COUNT} elements.", device.name()?);
    Ok(())
}
