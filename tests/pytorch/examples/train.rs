//! Trains a small convolutional net, and shows that a run which is saved and resumed is the same as an unbroken one.
//!
//! It makes its own data. Given a folder, it reads MNIST from there.

use std::ops::Range;
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use tenon_pytorch::at::{self, Tensor};
use tenon_pytorch::c10::NoGradGuard;
use tenon_pytorch::runtime::{Error, Owned, Shared};
use tenon_pytorch::torch;
use tenon_pytorch::torch::data::datasets::{MNIST, mnist::Mode};
use tenon_pytorch::torch::nn::{Conv2dImpl, LinearImpl, Module, functional as F};
use tenon_pytorch::torch::optim::{Adam, AdamOptions, Optimizer, StepLR};
use tenon_test_pytorch::{compare, expected, tensor};
use tenon_test_support::bytes;

const EPOCHS: u64 = 4;
const BATCH: i64 = 32;

struct Data {
    images: Tensor,
    labels: Tensor,
}

/// Ten patterns under heavy noise, for training and for testing.
fn synthetic() -> Result<[Data; 2], Error> {
    at::manual_seed(0)?;
    let (patterns, labels) = (at::randn(&[10, 1, 28, 28])?, torch::randint(10, &[768])?);
    let images = patterns.index_select(0, &labels)? + at::randn(&[768, 1, 28, 28])?;
    let part = |start, len| {
        Ok::<_, Error>(Data { images: images.narrow(0, start, len)?, labels: labels.narrow(0, start, len)? })
    };
    Ok([part(0, 640)?, part(640, 128)?])
}

fn mnist(folder: &Path) -> Result<[Data; 2], Error> {
    let part = |mode| {
        let set = MNIST::new_with(bytes(folder), mode)?;
        Ok::<_, Error>(Data { images: set.images()?.clone(), labels: set.targets()?.clone() })
    };
    Ok([part(Mode::kTrain)?, part(Mode::kTest)?])
}

struct Net {
    module: Shared<Module>,
    convolutions: [Shared<Conv2dImpl>; 2],
    output: Shared<LinearImpl>,
}

impl Net {
    fn new() -> Result<Self, Error> {
        let module = Module::new_name("Net")?;
        let convolutions = [
            module.register_module("first", &Conv2dImpl::new_input_channels(1, 8, 3)?)?,
            module.register_module("second", &Conv2dImpl::new_input_channels(8, 16, 3)?)?,
        ];
        let output = module.register_module("output", &LinearImpl::new_in_features(400, 10)?)?;
        Ok(Self { module, convolutions, output })
    }

    fn forward(&self, images: &Tensor) -> Result<Tensor, Error> {
        let mut features = images.clone();
        for convolution in &self.convolutions {
            features = at::max_pool2d(&convolution.forward(&features)?.relu()?, &[2])?;
        }
        self.output.forward(&features.flatten_with(1, -1)?)
    }

    fn accuracy(&self, data: &Data) -> Result<f64, Error> {
        let _no_grad = NoGradGuard::new()?;
        self.module.eval()?;
        let guesses = self.forward(&data.images)?.argmax_with(Some(1), false)?;
        Ok(guesses.eq_tensor(&data.labels)?.sum()?.item::<f64>()? / data.labels.numel() as f64)
    }
}

struct Run {
    net: Net,
    optimizer: Shared<Optimizer>,
    scheduler: Owned<StepLR>,
}

impl Run {
    fn new(seed: u64) -> Result<Self, Error> {
        at::manual_seed(seed)?;
        let net = Net::new()?;
        let adam = Adam::new_params_with(&net.module.parameters()?, AdamOptions::new_with(0.004)?)?;
        let optimizer = Shared::from(adam).upcast();
        let scheduler = StepLR::new_with(&optimizer, 1, 0.5)?;
        Ok(Self { net, optimizer, scheduler })
    }

    /// Gives each batch's loss.
    fn train(&mut self, data: &Data, epochs: Range<u64>) -> Result<Vec<f32>, Error> {
        let batches = (data.labels.numel() as u64).div_ceil(BATCH as u64) * (epochs.end - epochs.start);
        let style = ProgressStyle::with_template("{bar:40} {pos}/{len} {msg}").map_err(Error::new)?;
        let (bar, mut losses) = (ProgressBar::new(batches).with_style(style), Vec::new());
        self.net.module.train()?;
        for epoch in epochs {
            // Each epoch has a seed of its own, so a checkpoint needs no generator.
            at::manual_seed(epoch)?;
            for batch in torch::randperm(data.labels.numel())?.split(BATCH)? {
                self.optimizer.zero_grad()?;
                let scores = self.net.forward(&data.images.index_select(0, &batch)?)?;
                let loss = F::cross_entropy(&scores, &data.labels.index_select(0, &batch)?)?;
                loss.backward()?;
                self.optimizer.step()?;
                let loss = loss.item::<f32>()?;
                bar.set_message(format!("epoch {epoch}, loss {loss:.4}"));
                bar.inc(1);
                losses.push(loss);
            }
            self.scheduler.step()?;
        }
        bar.finish();
        Ok(losses)
    }

    fn save(&self, folder: &Path) -> Result<(), Error> {
        torch::save_module(&self.net.module, bytes(&folder.join("net.pt")))?;
        torch::save_optimizer(&self.optimizer, bytes(&folder.join("adam.pt")))
    }

    fn resume(folder: &Path, epochs_done: u64) -> Result<Self, Error> {
        let mut run = Self::new(99)?;
        // PyTorch cannot save a scheduler, so it is wound forward. Loading the optimiser then sets the rate.
        (0..epochs_done).try_for_each(|_| run.scheduler.step())?;
        torch::load_module(&run.net.module, bytes(&folder.join("net.pt")))?;
        torch::load_optimizer(&run.optimizer, bytes(&folder.join("adam.pt")))?;
        Ok(run)
    }
}

/// Gives the losses of the unbroken run.
fn experiment([training, testing]: [Data; 2]) -> Result<Vec<f32>, Error> {
    let mut unbroken = Run::new(1)?;
    let losses = unbroken.train(&training, 0..EPOCHS)?;
    let (first, last) = (losses[0], losses[losses.len() - 10..].iter().sum::<f32>() / 10.0);
    let accuracy = unbroken.net.accuracy(&testing)?;
    println!("The loss fell from {first:.3} to {last:.3}, and {:.1}% of the test images are right.", 100.0 * accuracy);
    assert!(last < first / 4.0 && accuracy > 0.9);

    let (folder, mut stopped) = (tempfile::tempdir()?, Run::new(1)?);
    let before = stopped.train(&training, 0..2)?;
    stopped.save(folder.path())?;
    let after = Run::resume(folder.path(), 2)?.train(&training, 2..EPOCHS)?;
    assert_eq!([before, after].concat(), losses);
    println!("A resumed run has the same losses.");
    Ok(losses)
}

fn against_python() -> Result<(), Error> {
    let losses = experiment(synthetic()?)?;
    // Rounding differs from one CPU to another, and training magnifies that.
    compare(&Tensor::from_vec(losses, &[80])?, &tensor(&expected("train")["losses"][0])?, 0.02)
}

fn main() -> Result<(), Error> {
    match std::env::args_os().nth(1) {
        Some(folder) => experiment(mnist(folder.as_ref())?).map(drop),
        None => against_python(),
    }
}

#[test]
fn learns_as_python_does_and_resumes_exactly() -> Result<(), Error> {
    against_python()
}

#[test]
fn reads_a_folder_in_mnists_format() -> Result<(), Error> {
    let folder = tempfile::tempdir()?;
    assert!(mnist(folder.path()).is_err());
    for (name, count) in [("train", 60_000u32), ("t10k", 10_000)] {
        let write = |kind: &str, header: &[u32], data: Vec<u8>| {
            let header = header.iter().flat_map(|word| word.to_be_bytes()).collect();
            std::fs::write(folder.path().join(format!("{name}-{kind}-ubyte")), [header, data].concat())
        };
        write("images-idx3", &[2051, count, 28, 28], vec![255; count as usize * 784])?;
        write("labels-idx1", &[2049, count], vec![7; count as usize])?;
    }
    let [training, testing] = mnist(folder.path())?;
    assert_eq!(
        (training.images.sizes().to_vec(), training.images.min()?.item::<f32>()?),
        (vec![60_000, 1, 28, 28], 1.0)
    );
    assert_eq!(testing.labels.to_vec::<i64>()?, [7; 10_000]);
    Ok(())
}
