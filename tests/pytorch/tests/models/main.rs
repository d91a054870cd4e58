//! Autograd, `torch::nn`, the optimisers, checkpoints and data loading, as a program uses them.

mod autograd;
mod bad_checkpoints;
mod checkpoints;
mod layers;
mod loader;
mod modules;
mod optimizers;
mod saving;
mod state_dict;
mod threads;
mod tools;
