//! Follows whole workflows, from headers to a running program, in temporary folders.

mod features;
mod inheritance;
mod own_code;
mod sandbox;
mod tutorial;
