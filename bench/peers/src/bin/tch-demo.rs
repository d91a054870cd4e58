//! The tensor code of `tests/pytorch/src/demo.rs`, through tch.

use tch::kind::FLOAT_CPU;
use tch::{Kind, Tensor};

fn main() {
    let a = Tensor::from_slice(&[1.0f32, 2.0, 3.0, 4.0]).view([2, 2]);
    let b = a.matmul(&Tensor::ones([2, 2], FLOAT_CPU)) + 1.0;
    assert_eq!(Vec::<f32>::try_from(b.view([4])).unwrap(), [4.0, 4.0, 8.0, 8.0]);
    assert_eq!(b.sum(Kind::Float).double_value(&[]), 24.0);
    assert_eq!(Tensor::cat(&[&a, &b], 0).size(), [4, 2]);
    let error = a.f_matmul(&Tensor::ones([3, 3], FLOAT_CPU)).unwrap_err();
    assert!(error.to_string().contains("cannot be multiplied"));
    println!("{b}");
}
