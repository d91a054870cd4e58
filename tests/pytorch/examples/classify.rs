//! Classifies an image file with ResNet-18, whose weights are `timm/resnet18.a1_in1k` from the Hugging Face hub.
//!
//! With no file, it takes a drawing of a tennis ball and checks the logits against Python's.

mod hub;

use std::path::Path;

use tenon_pytorch::at::{self, Tensor};
use tenon_pytorch::c10::InferenceMode;
use tenon_pytorch::checkpoint;
use tenon_pytorch::runtime::{Error, Shared};
use tenon_pytorch::torch::nn::{BatchNorm2dImpl, Conv2dImpl, Conv2dOptions, LinearImpl, Module};
use tenon_test_pytorch::{expected, file, tensor};

/// A convolution, and the batch norm after it.
struct Layer(Shared<Conv2dImpl>, Shared<BatchNorm2dImpl>);

impl Layer {
    fn new(
        parent: &Module,
        names: [&str; 2],
        [inputs, outputs]: [i64; 2],
        kernel: i64,
        stride: i64,
    ) -> Result<Self, Error> {
        let mut options = Conv2dOptions::new(inputs, outputs, kernel)?;
        options.set_stride(stride)?.set_padding(kernel / 2)?.set_bias(false)?;
        let convolution = parent.register_module(names[0], &Conv2dImpl::new(options)?)?;
        Ok(Self(convolution, parent.register_module(names[1], &BatchNorm2dImpl::new(outputs)?)?))
    }

    fn forward(&self, input: &Tensor) -> Result<Tensor, Error> {
        self.1.forward(&self.0.forward(input)?)
    }
}

fn child(parent: &Module, name: impl AsRef<[u8]>) -> Result<Shared<Module>, Error> {
    parent.register_module(name, &Module::new()?)
}

struct Block {
    first: Layer,
    second: Layer,
    shortcut: Option<Layer>,
}

impl Block {
    fn new(module: &Module, inputs: i64, outputs: i64) -> Result<Self, Error> {
        let stride = outputs / inputs;
        let shortcut = || {
            child(module, "downsample").and_then(|parent| Layer::new(&parent, ["0", "1"], [inputs, outputs], 1, stride))
        };
        Ok(Self {
            first: Layer::new(module, ["conv1", "bn1"], [inputs, outputs], 3, stride)?,
            second: Layer::new(module, ["conv2", "bn2"], [outputs, outputs], 3, 1)?,
            shortcut: (stride > 1).then(shortcut).transpose()?,
        })
    }

    fn forward(&self, input: Tensor) -> Result<Tensor, Error> {
        let residual = self.second.forward(&self.first.forward(&input)?.relu()?)?;
        let shortcut = self.shortcut.as_ref().map(|layer| layer.forward(&input)).transpose()?;
        residual.add(&shortcut.unwrap_or(input))?.relu()
    }
}

struct ResNet18 {
    module: Shared<Module>,
    stem: Layer,
    blocks: Vec<Block>,
    head: Shared<LinearImpl>,
}

impl ResNet18 {
    fn new() -> Result<Self, Error> {
        let module = Module::new_name("ResNet18")?;
        let (stem, mut blocks) = (Layer::new(&module, ["conv1", "bn1"], [3, 64], 7, 2)?, Vec::new());
        for (number, inputs, outputs) in [(1, 64, 64), (2, 64, 128), (3, 128, 256), (4, 256, 512)] {
            let stage = child(&module, format!("layer{number}"))?;
            for (name, inputs) in [("0", inputs), ("1", outputs)] {
                let block = child(&stage, name)?;
                blocks.push(Block::new(&block, inputs, outputs)?);
            }
        }
        let head = module.register_module("fc", &LinearImpl::new_in_features(512, 1000)?)?;
        module.eval()?;
        Ok(Self { module, stem, blocks, head })
    }

    fn forward(&self, image: &Tensor) -> Result<Tensor, Error> {
        let stem = at::max_pool2d_with(&self.stem.forward(image)?.relu()?, &[3], &[2], &[1], &[1], false)?;
        let features = self.blocks.iter().try_fold(stem, |input, block| block.forward(input))?;
        self.head.forward(&features.mean_dim([2, 3])?)
    }
}

/// The middle square at 224 by 224, scaled by ImageNet's mean and deviation.
fn read_image(path: &Path) -> Result<Tensor, Error> {
    let image = image::open(path).map_err(|error| Error::new(format_args!("{}: {error}", path.display())))?.into_rgb8();
    let (height, width) = (i64::from(image.height()), i64::from(image.width()));
    let pixels = Tensor::from_vec(image.into_raw(), &[1, height, width, 3])?.permute(&[0, 3, 1, 2])?;
    let side = height.min(width);
    let square = pixels.narrow(2, (height - side) / 2, side)?.narrow(3, (width - side) / 2, side)? / 255;
    let resized = at::upsample_bicubic2d(&square, &[224, 224], false)?;
    let per_channel = |values: [f32; 3]| Tensor::from_slice(&values, &[3, 1, 1]);
    Ok((resized - per_channel([0.485, 0.456, 0.406])?) / per_channel([0.229, 0.224, 0.225])?)
}

fn classify(image: &Path) -> Result<Tensor, Error> {
    let net = ResNet18::new()?;
    net.module
        .load_state_dict(checkpoint::load_safetensors(hub::download("timm/resnet18.a1_in1k", "model.safetensors")?)?)?;

    let _inference = InferenceMode::new()?;
    let logits = net.forward(&read_image(image)?)?;
    let (chances, classes) = logits.softmax(1)?.topk(5)?;
    for (chance, class) in chances.to_vec::<f32>()?.into_iter().zip(classes.to_vec::<i64>()?) {
        println!("ImageNet class {class:3}: {:.1}%", 100.0 * chance);
    }
    Ok(logits)
}

fn against_python() -> Result<(), Error> {
    let logits = classify(&file("examples/ball.png"))?;
    let furthest = (logits - tensor(&expected("classify")["logits"][0])?).abs()?.max()?.item::<f32>()?;
    println!("The logits are within {furthest:.1e} of Python's.");
    assert!(furthest <= 1e-4);
    Ok(())
}

fn main() -> Result<(), Error> {
    match std::env::args_os().nth(1) {
        Some(image) => classify(image.as_ref()).map(drop),
        None => against_python(),
    }
}

#[test]
fn gives_pythons_logits() -> Result<(), Error> {
    against_python()
}
