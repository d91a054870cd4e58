//! What rustc and rustdoc make of the bindings.

mod bodies;
mod documentation;
mod editions;
mod everyday;
mod hazards;
mod misuse;
mod program;
mod tool;
