//! What PyTorch's headers cannot say: how Rust's own values become tensors and back, and what only its Python has.

#[cfg(feature = "checkpoints")]
pub mod checkpoint;
mod conversions;
mod data;
mod dlpack;
mod element;
mod indexing;
#[cfg(feature = "nn")]
mod layer;
mod loader;
#[cfg(feature = "nn")]
mod module_state;
#[cfg(feature = "ndarray")]
mod ndarray;
mod state_dict;

pub use ::half::{bf16, f16};
pub use dlpack::DlPack;
pub use element::Element;
pub use indexing::{Indices, step};
pub use loader::{Collate, DataLoader, Dataset, Epoch};
pub use state_dict::StateDict;
