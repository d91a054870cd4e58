//! What rustc and rustdoc make of the bindings.

mod documentation;
mod editions;
mod misuse;
mod program;
mod tool;
