//! The single calls of `programs/pytorch.rs`, through tch.

#[path = "../../../programs/count.rs"]
mod count;

use count::count;
use tch::Tensor;
use tch::kind::FLOAT_CPU;

fn main() {
    tch::set_num_threads(1);
    let (matrix, one) = (Tensor::ones([2, 3], FLOAT_CPU), Tensor::ones([1], FLOAT_CPU));
    let eight = [&one; 8];
    count("`dim()`", 1000, || matrix.dim());
    count("both `sizes()` of a matrix", 1000, || {
        let sizes = matrix.size();
        sizes[0] + sizes[1]
    });
    count("clone and drop a tensor", 1000, || matrix.shallow_clone());
    count("`item::<f64>()`", 1000, || one.double_value(&[]));
    count("`view`", 1000, || matrix.view([3, 2]));
    count("`add`, one element", 1000, || &one + &one);
    count("`cat` of 8", 1000, || Tensor::cat(&eight, 0));
}
