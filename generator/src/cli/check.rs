//! `tenon check`.

use std::process::ExitCode;

use super::selection::{Selection, shown};
use super::{DRIFT, complain, say};
use crate::emit::package::Packaging;
use crate::error::Result;
use crate::{pipeline, write};

pub(super) fn run(selection: &Selection) -> Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    for preset in &selection.load()? {
        let generated = pipeline::generate(preset, Packaging::Crate, pipeline::Proof::Compiled)?;
        generated.warnings.iter().for_each(|warning| complain("warning", warning));
        let drifts = [
            write::drift(&preset.output, &generated.files)?,
            write::file_drift(&preset.lock_path(), generated.lock.as_bytes())?,
        ];
        let drifts: Vec<_> = drifts.into_iter().flatten().collect();
        let output = shown(&preset.output);
        if drifts.is_empty() {
            say(format!("{output} is up to date"));
        } else {
            say(format!("{output} differs from what {} gives\n{}", shown(&preset.path), drifts.join("\n")));
            say(
                "help: run `tenon generate` with the same arguments; hand-written code belongs in the preset's ext/ folder",
            );
            status = DRIFT.into();
        }
    }
    Ok(status)
}
