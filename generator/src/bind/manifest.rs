//! `types.json`: what a crate tells the presets that inherit from its own.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Binder;
use super::api::RustPath;
use super::shapes::Shape;
use crate::error::{Error, Result};
use crate::model::Type;
use crate::preset::Preset;

pub(crate) const FILE: &str = "types.json";
/// Change this with the meaning of any field, those of `Shape` and `RustPath` included.
const FORMAT: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub notice: String,
    format: u32,
    pub headers: BTreeSet<String>,
    /// By C++ name. An enum has no shape.
    pub(super) types: BTreeMap<String, (RustPath, Option<Shape>)>,
}

impl Manifest {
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

impl Binder<'_> {
    pub(super) fn inherited_type(&self, ty: &Type) -> Option<&(RustPath, Option<Shape>)> {
        self.input.inherited.iter().find_map(|manifest| manifest.types.get(&self.model.prose(ty)))
    }

    pub(super) fn manifest(&self) -> Manifest {
        let model = self.model;
        let classes = model.class_ids().map(|id| (Type::Class(id), &self.class_paths[id.0], Some(self.shapes[id.0])));
        let enums = model.enum_ids().map(|id| (Type::Enum(id), &self.enum_paths[id.0], None));
        let own = classes.chain(enums).filter_map(|(ty, path, shape)| {
            let path = path.as_ref().ok().filter(|path| path.other_crate.is_none())?;
            Some((model.prose(&ty), (RustPath { other_crate: Some(self.preset.identifier()), ..path.clone() }, shape)))
        });
        let classes =
            model.classes.iter().filter(|class| class.in_scope && class.traits.is_some()).map(|class| &class.decl);
        let others = model
            .enums
            .iter()
            .filter(|item| item.in_scope)
            .map(|item| &item.decl)
            .chain(model.functions.iter().map(|item| &item.decl));
        let decls = classes
            .chain(others)
            .chain(model.variables.iter().map(|item| &item.decl))
            .chain(model.macros.iter().map(|item| &item.decl));
        Manifest {
            notice: String::new(),
            format: FORMAT,
            headers: decls.map(|decl| decl.header.clone()).collect(),
            types: own.collect(),
        }
    }
}
