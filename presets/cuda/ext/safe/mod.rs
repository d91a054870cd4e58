//! Devices, their memory and their work. Each object keeps its device's context alive, and may be used on any thread.

mod arguments;
mod buffer;
mod device;
mod disposal;
mod image;
mod module;
mod pinned;
mod pointer;
mod stream;

pub use arguments::{Argument, Arguments, ByValue};
pub use buffer::{Buffer, Element, Slice, SliceMut};
pub use device::Device;
pub use module::{Dimensions, Kernel, Module};
pub use pinned::{Pinned, Transfer};
pub use pointer::CUdeviceptr;
pub use stream::{Event, Stream};
