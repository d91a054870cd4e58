//! Finds the C functions that their libraries do not export, for a crate that has no shims to link.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use object::{Object, ObjectSymbol, ReadCache};

use super::Trial;
use crate::api::Rejections;
use crate::api::SkipReason;
use crate::api::{Api, Route};
use crate::error::{Error, Result};

fn exports(path: &Path) -> Result<HashSet<String>> {
    let cache = ReadCache::new(std::fs::File::open(path).map_err(|error| Error::io("read", path, error))?);
    let file = object::File::parse(&cache).map_err(|error| {
        Error::new(format!("{} is no shared library: {error}", path.display()))
            .remedy("list only shared libraries with `link = \"symbols\"`")
    })?;
    let defined = file.dynamic_symbols().filter(|symbol| !symbol.is_undefined());
    Ok(defined.filter_map(|symbol| Some(symbol.name().ok()?.to_owned())).collect())
}

pub(super) fn rejections(trial: &Trial, api: &Api) -> Result<Rejections> {
    let preset = trial.preset;
    let files = preset.bound_native().libraries.into_iter().zip(trial.toolchain.library_paths()?);
    let exported = files.map(|(name, path)| Ok((name, exports(&path)?))).collect::<Result<HashMap<_, _>>>()?;
    let mut found = Rejections::new();
    for callable in api.modules.values().flat_map(|module| &module.members.callables) {
        let Route::Symbol { symbol, .. } = &callable.route else { continue };
        let feature = symbol.feature.map(|index| preset.features.get(index));
        let libraries = feature.map_or(&preset.native.libraries, |feature| &feature.libraries);
        let is_unchecked = feature.is_some_and(|feature| !feature.unchecked_libraries.is_empty());
        if !is_unchecked && !libraries.iter().any(|library| exported[library].contains(&symbol.name)) {
            found.insert(callable.key.clone(), SkipReason::NotExported(symbol.name.clone()));
        }
    }
    Ok(found)
}
