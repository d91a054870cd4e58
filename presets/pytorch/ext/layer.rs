//! A module that a Rust closure builds.

use std::sync::{Arc, OnceLock};

use crate::adapters::{Layer, layer};
use crate::at::Tensor;
use crate::runtime::{Error, Shared};
use crate::torch::nn::Module;

type Forward = Box<dyn Fn(&Module, &Tensor) -> Result<Tensor, Error> + Send + Sync>;
type Build = Arc<dyn Fn(&Module) -> Result<Forward, Error> + Send + Sync>;

struct Built {
    build: Build,
    /// It is made after the module, on which it registers its parts.
    forward: Arc<OnceLock<Forward>>,
}

impl layer::Overrides for Built {
    fn forward(&self, base: &layer::Base, input: &Tensor) -> Result<Tensor, Error> {
        self.forward.get().ok_or_else(|| Error::new("the layer is still being built"))?(base, input)
    }

    fn rebuild(&self, _: &layer::Base) -> Result<Option<Shared<Layer>>, Error> {
        built(self.build.clone()).map(Some)
    }
}

fn built(build: Build) -> Result<Shared<Layer>, Error> {
    let forward = Arc::new(OnceLock::new());
    let layer = Layer::subclass(Built { build: build.clone(), forward: forward.clone() })?;
    let made = build(&layer)?;
    forward.get_or_init(|| made);
    Ok(layer)
}

impl Layer {
    /// A module for `Sequential` and `ModuleList`. `build` registers its parts, and gives its `forward`.
    ///
    /// That takes the module too, to ask whether it is training. A deep copy calls `build` again, and copies the values.
    pub fn define<F>(build: impl Fn(&Module) -> Result<F, Error> + Send + Sync + 'static) -> Result<Shared<Self>, Error>
    where
        F: Fn(&Module, &Tensor) -> Result<Tensor, Error> + Send + Sync + 'static,
    {
        built(Arc::new(move |module| Ok(Box::new(build(module)?))))
    }
}
