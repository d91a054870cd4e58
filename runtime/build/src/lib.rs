//! Finds SDKs and compiles the C++ shims of crates that Tenon generates.
//!
//! Only the generator and the build scripts that it writes call this crate, each at one exact version. It has no
//! stable API.

mod cache;
mod cargo;
mod digest;
mod download;
mod environment;
mod error;
mod folders;
mod jobs;
mod native;
mod packages;
mod platform;
mod prebuilt;
mod progress;
mod sdk;
mod toolchain;

#[doc(hidden)]
pub use cache::discard_drafts;
#[doc(hidden)]
pub use error::Error;
#[doc(hidden)]
pub use folders::Folders;
#[doc(hidden)]
pub use native::{Link, Native, own_path};
#[doc(hidden)]
pub use platform::{Processor, Target, belongs_to_platform, fundamental_type, is_standard_library};
#[doc(hidden)]
pub use progress::Progress;
#[doc(hidden)]
pub use sdk::Sdk;
#[doc(hidden)]
pub use toolchain::{Compiled, Linked, Survey, Toolchain, excerpt};

// A generated crate's copy ends here.

/// This crate's `src` folder, which the generator copies into the crates that it writes.
#[cfg(feature = "__sources")]
#[doc(hidden)]
pub static SOURCES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/src");

/// The `Cargo.toml` of the downloader, as a program of its own.
#[cfg(feature = "__sources")]
#[doc(hidden)]
pub const DOWNLOADER_MANIFEST: &str = include_str!("download/program/manifest.toml");

/// The `Cargo.toml` that goes with [`SOURCES`].
#[cfg(feature = "__sources")]
#[doc(hidden)]
pub const MANIFEST: &str = include_str!("../Cargo.toml");
