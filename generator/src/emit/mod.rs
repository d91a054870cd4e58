//! The fourth stage: writes down what `bind` decided, as Rust, C++ and the files that make them a crate.

mod comment;
mod forwarder;
mod listing;
mod notice;
pub(crate) mod package;
pub(crate) mod rust;
mod shim;
mod shims;

pub(crate) use listing::Listing;
pub(crate) use shims::{Piece, Shard, Shims};
