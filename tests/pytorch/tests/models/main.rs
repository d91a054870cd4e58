//! Autograd, `torch::nn` and the optimisers, as a program uses them.

mod autograd;
mod modules;
mod optimizers;
mod threads;
