//! Generates Rust crates, and the C++ shims behind them, from C++ headers.
//!
//! The `tenon` command writes a crate. [`Bindings`] does the same work from a build script.
//!
//! Data flows one way: `preset`, `parse`, `evidence`, `bind`, `emit`, `verify`, `write`. `pipeline` runs them.

mod api;
mod audit;
mod bind;
mod bindings;
mod cli;
mod emit;
mod error;
mod evidence;
mod files;
mod model;
mod parse;
mod passing;
mod pipeline;
mod preset;
mod protobuf;
mod rust;
mod verify;
mod warnings;
mod write;

pub use bindings::Bindings;
#[doc(hidden)]
pub use cli::main;
