//! Finds the headers of a C library that lack `extern "C"`, for whose functions C++ would ask by mangled names.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use tenon_build::Compiled;

use super::{Trial, exports};
use crate::error::Result;
use crate::model::{Function, Linkage, Model};
use crate::preset::is_c_source;

/// Those among the preset's headers.
pub(crate) fn c_headers(trial: &Trial, model: &Model) -> Result<BTreeSet<String>> {
    let mut by_header = BTreeMap::<_, Vec<_>>::new();
    for function in model.functions.iter().filter(|function| function.linkage == Linkage::Cpp) {
        by_header.entry(&function.decl.header).or_default().push(function);
    }
    by_header.retain(|_, functions| could_be_c(model, functions));
    if by_header.is_empty() {
        return Ok(BTreeSet::new());
    }
    let defined = defined(trial)?;
    // A library need not have every function that its header declares.
    by_header.retain(|_, all| 2 * all.iter().filter(|it| defined.contains(&it.decl.name)).count() >= all.len());

    // A header that only includes the others is C's too, unless something is C++.
    let has_methods = model.classes.iter().any(|class| class.in_scope && !class.methods.is_empty());
    let is_all_c = !by_header.is_empty() && !has_methods && model.templates.is_empty() && model.namespaces().is_empty();
    Ok(trial.preset.all_headers().filter(|header| is_all_c || by_header.contains_key(header)).cloned().collect())
}

fn could_be_c(model: &Model, functions: &[&Function]) -> bool {
    let mut names = HashSet::new();
    functions
        .iter()
        .all(|function| model.namespace(&function.decl.scope).is_empty() && names.insert(&function.decl.name))
}

/// The symbols of the preset's libraries and C sources. What cannot be read or found is reported later.
fn defined(trial: &Trial) -> Result<HashSet<String>> {
    let sources = Vec::from_iter(trial.toolchain.sources().iter().filter(|source| is_c_source(source)).cloned());
    let mut files = trial.toolchain.library_paths().unwrap_or_default();
    for outcome in trial.toolchain.compile(&sources)? {
        if let Compiled::Object { path, .. } = outcome {
            files.push(path);
        }
    }
    Ok(files.iter().flat_map(|file| exports::defined(file).unwrap_or_default()).collect())
}
