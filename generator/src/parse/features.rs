//! Which feature brings in each header.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::preset::Preset;

/// The `#include`s of a translation unit.
#[derive(Default)]
pub(super) struct Inclusions {
    /// The file for each of the preset's headers.
    pub listed: HashMap<String, PathBuf>,
    pub by_file: HashMap<PathBuf, Vec<PathBuf>>,
}

impl Inclusions {
    /// For each file, the first feature whose headers lead to it, or `None` if the preset's own do.
    pub fn features(&self, preset: &Preset) -> HashMap<PathBuf, Option<usize>> {
        let features = preset.features.iter().enumerate().map(|(index, feature)| (Some(index), &feature.headers));
        let mut found = HashMap::new();
        for (feature, headers) in [(None, &preset.headers)].into_iter().chain(features) {
            let mut pending: Vec<&Path> =
                headers.iter().filter_map(|header| Some(&**self.listed.get(header)?)).collect();
            while let Some(file) = pending.pop() {
                if !found.contains_key(file) {
                    found.insert(file.to_owned(), feature);
                    pending.extend(self.by_file.get(file).into_iter().flatten().map(PathBuf::as_path));
                }
            }
        }
        found
    }
}
