//! Uses one thing of each kind that the `internals` feature of `tenon-pytorch` adds. It needs `jit` too.

use tenon_pytorch::at::{self, Tensor};
use tenon_pytorch::c10::SymInt;
use tenon_pytorch::runtime::Error;
use tenon_pytorch::torch::jit::Graph;

fn main() -> Result<(), Error> {
    let (big, mut fixed) = (at::ones(&[1 << 22])?, Tensor::from_vec(vec![1f32; 4], &[2, 2])?);
    assert!(at::add_outf(&big, &big, 1, &mut fixed).is_err());
    assert_eq!(fixed.sizes(), [2, 2]);
    assert_eq!(fixed.view_symint(&[SymInt::new_d(4)?])?.sizes(), [4]);
    // SAFETY: the gradient and the output have one shape and type.
    let gradient = unsafe { at::sigmoid_backward(&fixed, &(&fixed / 2)) }?;
    assert_eq!(gradient.to_vec::<f32>()?, [0.25; 4]);
    assert!(!fixed.key_set()?.empty()?);
    print!("{}", Graph::new()?.to_string_cpp()?);
    Ok(())
}
