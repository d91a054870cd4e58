//! Pointers, allocation, errors and library loading for the crates that Tenon generates.
//!
//! Each generated crate re-exports this one as `runtime`.

#![warn(missing_docs)]

#[doc(hidden)]
pub mod abi;
mod argument;
mod array;
mod borrowing;
mod class;
mod convert;
mod edit;
mod error;
mod library;
mod lists;
pub mod memory;
mod named;
mod one_of;
mod or_none;
mod owned;
mod ptr;
mod shared;
mod short_vec;
mod signed_duration;
mod start;
mod tied;
mod turns;
mod var_arg;
mod variant;
pub mod wide;

pub use argument::{Argument, Outcome};
pub use array::{Array, View};
pub use borrowing::Borrowing;
pub use bstr::{BStr, BString};
pub use class::{Downcast, Element, Exception, Inherits, Native, Share};
pub use convert::Convert;
pub use edit::{Edit, Snapshot};
pub use error::{Error, ErrorKind};
pub use lists::{Numbers, Objects, OptionalNumbers};
pub use named::{Named, named};
pub use num_complex::Complex;
pub use one_of::{Alternatives, OneOf};
pub use or_none::OrNone;
pub use owned::Owned;
pub use ptr::Ptr;
pub use shared::Shared;
pub use short_vec::ShortVec;
pub use signed_duration::SignedDuration;
pub use tied::{InContext, Tied, Within};
pub use turns::concurrently;
pub use var_arg::VarArg;
pub use variant::*;

// A generated crate's copy ends here.

/// Declares, as a public module, the bindings that `tenon_generator::Bindings` wrote in this
/// crate's build script.
///
/// Use it at the crate's root, with the preset's name (`-` becomes `_`).
#[macro_export]
macro_rules! include_bindings {
    ($name:ident) => {
        include!(concat!(env!("OUT_DIR"), "/", stringify!($name), "/mount.rs"));
    };
}

/// This crate's own files, which the generator copies into the crates that it writes.
#[cfg(feature = "__sources")]
#[doc(hidden)]
pub mod sources {
    use include_dir::{Dir, include_dir};

    pub const MANIFEST: &str = include_str!("../Cargo.toml");
    pub static RUST: Dir = include_dir!("$CARGO_MANIFEST_DIR/src");
    pub static CPP: Dir = include_dir!("$CARGO_MANIFEST_DIR/include");
}
