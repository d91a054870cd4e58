//! The fourth stage: writes down what `bind` decided, as Rust, C++ and the files that make them a crate.

mod call;
pub(crate) mod checks;
mod comment;
mod forwarder;
mod listing;
mod notice;
pub(crate) mod package;
mod prelude;
pub(crate) mod rust;
mod shim;
mod shims;

pub(crate) use listing::Listing;
pub(crate) use shims::{Piece, PieceKind, Shard, Shims};
