//! What TensorFlow's libraries do not export, or do not check.

mod data;
mod element;
#[cfg(feature = "ops")]
mod graph;

pub use ::half::{bf16, f16};
pub use element::Element;
