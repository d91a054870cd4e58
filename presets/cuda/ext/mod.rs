//! A safe layer over the driver and NVRTC.

#[cfg(feature = "nvrtc")]
mod compile;
#[cfg(feature = "driver")]
mod safe;

#[cfg(feature = "nvrtc")]
pub use compile::{compile, compile_with};
#[cfg(feature = "driver")]
pub use safe::*;
