//! Finds SDKs and compiles the C++ shims of crates that Tenon generates.
//!
//! A generated `build.rs` is one expression:
//!
//! ```no_run
//! tenon_build::Native::new("re2")
//!     .library("re2")
//!     .source("cpp/shims_0.cpp")
//!     .build();
//! ```

mod cache;
mod cargo;
mod digest;
mod environment;
mod error;
mod native;
mod progress;
mod sdk;
mod target;
mod toolchain;

#[doc(hidden)]
pub use error::Error;
pub use native::{Link, Native};
#[doc(hidden)]
pub use progress::Progress;
pub use sdk::Sdk;
#[doc(hidden)]
pub use toolchain::{Compiled, Linked, Toolchain};

/// This crate's `src` folder, which the generator copies into the crates that it writes.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static SOURCES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/src");

/// The `Cargo.toml` that goes with [`SOURCES`].
#[cfg(feature = "sources")]
#[doc(hidden)]
pub const MANIFEST: &str = include_str!("../Cargo.toml");
