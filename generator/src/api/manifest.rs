//! `types.json`: what a crate tells the presets that inherit from its own.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::shape::Shape;
use crate::error::{Error, Result};
use crate::preset::Preset;
use crate::rust::{Path, Root};

pub(crate) const FILE: &str = "types.json";
/// Change this with the meaning of any field, those of `Shape` and `StoredPath` included.
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub notice: String,
    format: u32,
    pub headers: BTreeSet<String>,
    /// By C++ name. An enum has no shape.
    types: BTreeMap<String, (StoredPath, Option<Shape>)>,
    /// The features of each type that needs any. An older file does not say.
    #[serde(default)]
    pub features: Option<BTreeMap<String, Vec<String>>>,
}

#[derive(Serialize, Deserialize)]
struct StoredPath {
    #[serde(rename = "crate")]
    crate_name: String,
    module: Vec<String>,
    name: String,
}

impl Manifest {
    /// `types` has the C++ name, the path and the shape of each type of the crate.
    pub fn new<'p>(
        crate_name: &str,
        headers: BTreeSet<String>,
        types: impl Iterator<Item = (String, &'p Path, Option<Shape>)>,
    ) -> Self {
        let stored = |path: &Path| StoredPath {
            crate_name: crate_name.to_owned(),
            module: path.module().to_vec(),
            name: path.name().to_owned(),
        };
        let types = types.map(|(cpp, path, shape)| (cpp, (stored(path), shape))).collect();
        Self { notice: String::new(), format: FORMAT, headers, types, features: None }
    }

    /// Where another crate finds the type of this C++ name, and how it is held.
    pub fn find(&self, cpp: &str) -> Option<(Path, Option<Shape>)> {
        let (StoredPath { crate_name, module, name }, shape) = self.types.get(cpp)?;
        Some((Path::new(Root::Dependency(crate_name.clone()), module).join(name), *shape))
    }

    /// What another crate must turn on to have these types, if that is known.
    pub fn features_for(&self, types: impl Iterator<Item = String>) -> Option<BTreeSet<String>> {
        let features = self.features.as_ref()?;
        Some(types.filter_map(|cpp| features.get(&cpp)).flatten().cloned().collect())
    }

    /// Reads it from the crate that was last generated for a preset.
    pub fn read(parent: &Preset) -> Result<Self> {
        let path = parent.output.join(FILE);
        let remedy = format!("run `tenon generate {}` first", parent.path.display());
        let text = std::fs::read(&path)
            .map_err(|error| Error::io("read the inherited preset's", &path, error).remedy(&remedy))?;
        let unusable = |why: String| Error::new(format!("{}: {why}", path.display())).remedy(&remedy);
        match serde_json::from_slice::<Self>(&text).map_err(|error| unusable(error.to_string()))? {
            manifest if manifest.format == FORMAT => Ok(manifest),
            manifest => Err(unusable(format!("it has format {}, and this Tenon reads {FORMAT}", manifest.format))),
        }
    }
}
