//! The runtime's pointers, on Rust's own types. `tests/language` uses them on C++ classes.

mod adoption;
mod array;
mod ptr;
