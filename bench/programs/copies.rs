//! Prints the seconds to copy 64 MB: by `from_slice`, by `to_vec`, and by allocating and `memcpy`.

use std::hint::black_box;
use std::time::Instant;

use tenon_pytorch::at::{self, Tensor};
use tenon_pytorch::runtime::Error;

const COUNT: usize = 16_000_000;

fn main() -> Result<(), Error> {
    at::set_num_threads(1)?;
    let data = vec![1f32; COUNT];
    let tensor = Tensor::from_slice(&data, &[COUNT as i64])?;
    let copies: [&dyn Fn(); 3] = [
        &|| drop(black_box(Tensor::from_slice(&data, &[COUNT as i64]).unwrap())),
        &|| drop(black_box(tensor.to_vec::<f32>().unwrap())),
        &|| drop(black_box(data.clone())),
    ];
    // They take turns, and each one's best time counts.
    let mut best = [f64::INFINITY; 3];
    for _ in 0..40 {
        for (copy, best) in copies.iter().zip(&mut best) {
            let start = Instant::now();
            copy();
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    best.iter().for_each(|seconds| println!("{seconds}"));
    Ok(())
}
