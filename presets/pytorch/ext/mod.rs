//! What PyTorch's headers cannot say: how Rust's slices and vectors become tensors.

mod data;
mod element;

pub use ::half::{bf16, f16};
pub use element::Element;
