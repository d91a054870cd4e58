//! What PyTorch's headers cannot say: how Rust's own values become tensors, and back.

mod conversions;
mod data;
mod element;
#[cfg(feature = "ndarray")]
mod ndarray;

pub use ::half::{bf16, f16};
pub use element::Element;
