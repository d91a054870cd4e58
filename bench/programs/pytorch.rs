//! The calls of `pytorch.cpp`, through Tenon.

mod count;

use count::count;
use tenon_pytorch::at;
use tenon_pytorch::runtime::Error;
use tenon_pytorch::torch::nn::LinearImpl;
use tenon_pytorch::torch::optim::{SGD, SGDOptions};

fn main() -> Result<(), Error> {
    at::set_num_threads(1)?;
    let (matrix, one) = (at::ones(&[2, 3])?, at::ones(&[1])?);
    let eight = vec![one.clone(); 8];
    count("`dim()`", 1000, || matrix.dim());
    count("both `sizes()` of a matrix", 1000, || {
        let sizes = matrix.sizes();
        sizes[0] + sizes[1]
    });
    count("clone and drop a tensor", 1000, || matrix.clone());
    count("`item::<f64>()`", 1000, || one.item::<f64>().unwrap());
    count("`view`", 1000, || matrix.view(&[3, 2]).unwrap());
    count("`add`, one element", 1000, || one.add(&one).unwrap());
    count("`cat` of 8", 1000, || at::cat(&eight).unwrap());

    at::manual_seed(0)?;
    let (hidden, output) = (LinearImpl::new_in_features(16, 32)?, LinearImpl::new_in_features(32, 4)?);
    let optimizer = SGD::new_params(&[hidden.parameters()?, output.parameters()?].concat(), SGDOptions::new(0.01)?)?;
    let (inputs, targets) = (at::randn(&[8, 16])?, at::randn(&[8, 4])?);
    let step = || {
        optimizer.zero_grad()?;
        at::mse_loss(&output.forward(&hidden.forward(&inputs)?.relu()?)?, &targets)?.backward()?;
        optimizer.step()
    };
    count("a training step of a small MLP", 50, || step().unwrap());
    Ok(())
}
