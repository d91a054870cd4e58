//! The PyTorch crate, as a program uses it.

mod borrows;
mod data;
mod deployment;
mod errors;
mod exchange;
mod hazards;
mod indexing;
mod operators;
mod report;
mod source_location;
