//! `tenon fetch`.

use std::path::PathBuf;

use super::say;
use crate::error::Result;
use crate::preset::Preset;

pub(super) fn run(paths: &[PathBuf], features: &[String], target: Option<&str>) -> Result<()> {
    for preset in paths.iter().map(|path| Preset::load_for(path, target)).collect::<Result<Vec<_>>>()? {
        let gate = if features.is_empty() { preset.features.usual() } else { preset.gate_of(features.iter())? };
        match preset.native.with(&preset.features, gate).sdk() {
            Some(sdk) => say(format!("The SDK of {} is in {}", preset.name, sdk.locate()?.display())),
            None => say(format!("{} has no SDK to fetch", preset.name)),
        }
    }
    Ok(())
}
