//! Reads what libraries export. In a crate that has no shims to link, that decides which C functions are bound.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use object::read::archive::ArchiveFile;
use object::{Object, ObjectKind, ObjectSymbol, ReadCache};

use super::Trial;
use crate::api::Rejections;
use crate::api::SkipReason;
use crate::api::{Api, Route};
use crate::error::{Error, Result};

/// The global symbols of a shared library, an archive or an object.
pub(super) fn defined(path: &Path) -> Option<HashSet<String>> {
    let cache = ReadCache::new(std::fs::File::open(path).ok()?);
    if let Ok(archive) = ArchiveFile::parse(&cache) {
        let names =
            archive.symbols().ok()??.flatten().map(|symbol| String::from_utf8_lossy(symbol.name()).into_owned());
        return Some(names.collect());
    }
    let file = object::File::parse(&cache).ok()?;
    let symbols = if file.kind() == ObjectKind::Dynamic { file.dynamic_symbols() } else { file.symbols() };
    let defined = symbols.filter(|symbol| symbol.is_global() && !symbol.is_undefined());
    Some(defined.filter_map(|symbol| Some(symbol.name().ok()?.to_owned())).collect())
}

fn exports(path: &Path) -> Result<HashSet<String>> {
    defined(path).filter(|_| path.extension().is_none_or(|extension| extension != "a")).ok_or_else(|| {
        Error::new(format!("{} is no shared library", path.display()))
            .remedy("list only shared libraries with `link = \"symbols\"`")
    })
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
