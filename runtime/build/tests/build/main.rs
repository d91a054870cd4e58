//! Uses the crate as a build script and the generator do: with a real compiler, cache and server.

mod build_script;
mod compile;
mod download;
mod link;
mod sandbox;
mod sdk;
mod server;
