//! Reads and writes the files of Python's `torch.save`, and safetensors files.
//!
//! Loading runs no code from the file, and puts every tensor on the CPU. Saving writes beside the path and then
//! renames, so a failure leaves an earlier file as it was.

mod archive;
mod conversions;
mod draft;
mod dtypes;
mod elements;
mod format;
mod globals;
mod graph;
mod opcodes;
mod pickle;
mod rebuild;
mod safetensors;
mod storages;
mod unpickle;
mod value;
mod view;

use std::fmt::Display;
use std::path::Path;

use format::Format;
pub use value::Value;

use super::StateDict;
use crate::runtime::Error;

/// How deeply values may nest, which bounds the recursion over them.
const MAX_DEPTH: usize = 100;

/// Reads what Python's `torch.save` wrote. A class or function that is not part of a [`Value`] is an error.
pub fn load(path: impl AsRef<Path>) -> Result<Value, Error> {
    attempt("load", path.as_ref(), |path| {
        let mut archive = archive::Reader::new(Format::Zip.open(path)?)?;
        let graph = unpickle::parse(&archive.record("data.pkl")?)?;
        rebuild::value(&graph, archive)
    })
}

/// Writes a [`Value`], a [`StateDict`] or a tensor, for Python's `torch.load` with its default `weights_only=True`.
pub fn save(value: impl Into<Value>, path: impl AsRef<Path>) -> Result<(), Error> {
    let value = value.into();
    attempt("save", path.as_ref(), |path| {
        let pickle = pickle::Pickle::of(&value)?;
        draft::replace(path, |draft| archive::write(&pickle, draft))
    })
}

/// Reads a safetensors file. The format keeps no order, so the names come sorted.
pub fn load_safetensors(path: impl AsRef<Path>) -> Result<StateDict, Error> {
    attempt("load", path.as_ref(), |path| safetensors::read(Format::Safetensors.open(path)?))
}

/// Writes a [`StateDict`], or a [`Value`] that is a dict of tensors, as a safetensors file.
pub fn save_safetensors(state: impl TryInto<StateDict, Error: Display>, path: impl AsRef<Path>) -> Result<(), Error> {
    attempt("save", path.as_ref(), |path| {
        let state = state.try_into().map_err(Error::new)?;
        draft::replace(path, |draft| safetensors::write(&state, draft))
    })
}

fn attempt<T>(verb: &str, path: &Path, work: impl FnOnce(&Path) -> Result<T, Error>) -> Result<T, Error> {
    work(path).map_err(|cause| Error::new(format_args!("cannot {verb} {}: {cause}", path.display())))
}

/// Says which entry of a dict an error is about.
fn in_entry(name: &str, cause: Error) -> Error {
    Error::new(format_args!("`{name}`: {cause}"))
}
