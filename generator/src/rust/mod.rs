//! Rust's identifiers, paths and types as plain data. It is to Rust what `model` is to C++.

mod distinct;
mod identifier;
mod path;
mod tokens;
mod types;

pub(crate) use distinct::Distinct;
pub(crate) use identifier::{camel, ident, legal, shortened, snake, snake_text, suffixed, upper};
pub(crate) use path::{Path, Root};
pub(crate) use types::{FunctionPointer, Known, Life, RustType, Threads, Trait, primitive_name};
