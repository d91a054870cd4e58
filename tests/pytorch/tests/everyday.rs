//! Each line of the manual's "Side by side" gives what its Python does.
//!
//! `python/everyday.py` runs the Python side of each row, and observes its result as `Observed` does here.

use tenon_pytorch::at::{self, Tensor};
use tenon_pytorch::c10::{self, Device, ScalarType};
use tenon_pytorch::runtime::{Error, Owned, named};
use tenon_pytorch::torch::nn::{self, functional as F};
use tenon_pytorch::torch::optim::{AdamW, AdamWOptions};
use tenon_pytorch::{adapters, checkpoint, step, torch};
use tenon_test_pytorch::{compare, expected, tensor};

const MANUAL: &str = include_str!("../../../docs/pytorch.md");

/// What a line may use, or change.
struct Inputs {
    x: Tensor,
    image: Tensor,
    net: Owned<nn::Linear>,
}

trait Observed {
    fn observed(self, inputs: &Inputs) -> Result<Vec<Tensor>, Error>;
}

impl Observed for Tensor {
    fn observed(self, _: &Inputs) -> Result<Vec<Tensor>, Error> {
        Ok(vec![Tensor::from_slice(&[self.requires_grad()?], &[1])?, self])
    }
}

impl Observed for (Tensor, Tensor) {
    fn observed(self, _: &Inputs) -> Result<Vec<Tensor>, Error> {
        Ok(vec![self.0, self.1])
    }
}

impl Observed for () {
    fn observed(self, inputs: &Inputs) -> Result<Vec<Tensor>, Error> {
        Ok([vec![inputs.x.clone()], inputs.net.parameters()?].concat())
    }
}

impl Observed for Owned<nn::Linear> {
    fn observed(self, _: &Inputs) -> Result<Vec<Tensor>, Error> {
        self.parameters()
    }
}

impl Observed for Owned<nn::Conv2d> {
    fn observed(self, inputs: &Inputs) -> Result<Vec<Tensor>, Error> {
        Ok(vec![self.forward(&inputs.image)?])
    }
}

impl Observed for Owned<AdamW> {
    fn observed(self, inputs: &Inputs) -> Result<Vec<Tensor>, Error> {
        inputs.net.forward(&inputs.x)?.sum()?.backward()?;
        self.step()?;
        inputs.net.parameters()
    }
}

#[test]
fn each_line_gives_pythons_value_and_is_in_the_manual() -> Result<(), Error> {
    let expected = expected("everyday");
    let input = |name: &str| tensor(&expected[name][0]).unwrap();
    let [y, m, t, image, weight, q, k, v] = ["y", "m", "t", "image", "weight", "q", "k", "v"].map(input);
    let (device, folder) = (Device::new("cpu")?, tempfile::tempdir()?);
    let path = folder.path().join("net.pt");
    at::manual_seed(1)?;
    checkpoint::save(nn::Linear::new_in_features(4, 2)?.state_dict()?, &path)?;

    let squeezed = |text: &str| text.replace(char::is_whitespace, "");
    macro_rules! rows {
        ($x:ident, $net:ident; $($python:literal => $rust:expr,)*) => {$({
            at::manual_seed(0)?;
            let inputs = Inputs { x: input("x"), image: image.clone(), net: nn::Linear::new_in_features(4, 2)? };
            #[allow(unused_variables)]
            let ($x, $net) = (inputs.x.clone(), &inputs.net);
            let (found, wanted) = ($rust.observed(&inputs)?, expected[$python].as_array().expect($python));
            assert_eq!(found.len(), wanted.len(), "{}", $python);
            for (found, wanted) in found.iter().zip(wanted) {
                compare(found, &tensor(wanted)?, 1e-5).unwrap_or_else(|fault| panic!("{}: {fault}", $python));
            }
            let row = format!("| `{}` | `{}` |", $python, stringify!($rust));
            assert!(squeezed(MANUAL).contains(&squeezed(&row)), "the manual lacks {row}");
        })*};
    }
    rows! {
        x, net;
        "torch.tensor([1.0, 2.0])" => at::tensor(&[1f32, 2.0])?,
        "torch.zeros(2, 3, dtype=torch.long)" => torch::zeros_with(&[2, 3], ScalarType::Long)?,
        "torch.zeros(2, 3, dtype=torch.long, device=device)" =>
            torch::zeros_with(&[2, 3], c10::dtype(ScalarType::Long)?.with_device(device))?,
        "torch.randn(2, 3, requires_grad=True)" => torch::randn_with(&[2, 3], c10::requires_grad()?)?,
        "torch.arange(0, 10, 2)" => torch::arange_step(0, 10, 2)?,
        "torch.randn(2, generator=torch.Generator().manual_seed(1))" =>
            torch::randn_generator(2, &adapters::generator(1)?)?,
        "x.to(device)" => x.to(device)?,
        "x.to(torch.float16)" => x.to(ScalarType::Half)?,
        "x[:, 1:3]" => x.i((.., 1..3))?,
        "x[:, ::2]" => x.i((.., step(.., 2)?))?,
        "x[x > 9]" => x.i(x.gt(9)?)?,
        "x[m] = 0" => x.set_i(&m, 0)?,
        "1.0 - x" => 1.0 - &x,
        "x.pow(2)" => x.pow(2)?,
        "x.eq(y)" => x.eq(&y)?,
        "x.sum(1, keepdim=True)" => x.sum_dim_named(1, named!(keepdim = true))?,
        "x.std(dim=1)" => x.std_named(named!(dim = 1))?,
        "x.max(dim=1)" => x.max_dim(1)?,
        "x.clamp(0, 1)" => x.clamp(0, 1)?,
        "x.clamp(max=1)" => x.clamp_max(1)?,
        "torch.cat([x, y], dim=1)" => at::cat_with(&[&x, &y], 1)?,
        "torch.where(m, x, 0.0)" => at::r#where(&m, &x, 0.0)?,
        r#"torch.einsum("ij,kj->ik", x, y)"# => at::einsum("ij,kj->ik", &[&x, &y])?,
        "F.conv2d(image, weight, padding=1)" => at::conv2d_named(&image, &weight, named!(padding = 1))?,
        r#"F.cross_entropy(x, t, ignore_index=0, reduction="sum")"# =>
            F::cross_entropy_with(&x, &t, F::CrossEntropyFuncOptions::new()?.set_ignore_index(0)?.set_reduction(torch::k_sum())?)?,
        "F.scaled_dot_product_attention(q, k, v, is_causal=True)" =>
            at::scaled_dot_product_attention_named(&q, &k, &v, named!(is_causal = true))?,
        "nn.Linear(2, 3, bias=False)" => nn::Linear::new(nn::LinearOptions::new(2, 3)?.set_bias(false)?)?,
        "nn.Conv2d(1, 2, 3, padding=1)" => nn::Conv2d::new(*nn::Conv2dOptions::new(1, 2, 3)?.set_padding(1)?)?,
        "torch.optim.AdamW(net.parameters(), lr=0.1, weight_decay=0.1)" =>
            AdamW::new_params_with(&net.parameters()?, AdamWOptions::new_with(0.1)?.set_weight_decay(0.1)?)?,
        "net.load_state_dict(torch.load(path))" => net.load_state_dict(checkpoint::load(&path)?)?,
    }
    Ok(())
}
