//! The last stage: puts generated files on disk, or says how the disk differs from them.

mod diff;
mod drift;
mod exchange;
mod file;
mod folder;
mod ownership;
mod survey;
#[cfg(test)]
mod tests;

pub(crate) use drift::{drift, file_drift};
pub(crate) use file::replace_file;
pub(crate) use folder::replace;
pub(crate) use ownership::ensure_replaceable;
