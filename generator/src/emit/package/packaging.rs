//! The two ways in which bindings reach cargo.

use crate::preset::Preset;
use crate::rust::Root;

/// What the output is to cargo.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Packaging {
    Crate,
    /// A module of the crate whose build script is running.
    Module,
}

impl Packaging {
    /// The path by which generated code finds its own root.
    pub fn root(self, preset: &Preset) -> Root {
        match self {
            Self::Crate => Root::Crate,
            Self::Module => Root::Module(preset.identifier()),
        }
    }
}
