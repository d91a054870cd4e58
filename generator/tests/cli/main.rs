//! Runs the `tenon` binary on small headers, as a user would.

mod audit;
mod bundle;
mod cargo;
mod check;
mod errors;
mod explain;
mod faults;
mod formats;
mod generate;
mod help;
mod init;
mod libraries;
mod limits;
mod linking;
mod prebuilt;
mod project;
mod properties;
mod regenerate;
mod safety;
mod stale;
mod text;
mod tools;
mod trust;
mod upgrade;
mod verify;
