//! Runs the `tenon` binary on small headers, as a user would.

mod cargo;
mod check;
mod errors;
mod explain;
mod generate;
mod init;
mod libraries;
mod project;
mod tools;
mod verify;
