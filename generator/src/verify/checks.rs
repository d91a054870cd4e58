//! Has the real compiler confirm the crate's expectations.
//!
//! It may give a constant another value than libclang did, as under `#ifdef __clang__`. Any other failure is about how
//! the check is spelt, so that check is left out.

use std::collections::HashSet;

use tenon_build::Compiled;

use super::{Trial, diagnostics, excerpt};
use crate::api::{Api, Rejections, SkipReason};
use crate::emit::checks::{CheckFile, DIFFERS};
use crate::error::{Error, Result};

/// The files that belong in the crate, or else the constants that differ. `unfit` gathers the checks that are left out.
pub(super) fn confirm(
    trial: &Trial,
    api: &Api,
    unfit: &mut HashSet<String>,
) -> Result<Result<Vec<CheckFile>, Rejections>> {
    loop {
        let mut files = CheckFile::all(trial.preset, &api.expectations, unfit);
        let paths = files.iter().map(|file| trial.put(&file.path, &file.text())).collect::<Result<Vec<_>>>()?;
        let (mut differing, known) = (Rejections::new(), unfit.len());
        for ((file, path), outcome) in files.iter().zip(&paths).zip(trial.toolchain.check(&paths, &[])?) {
            let Compiled::Failed { diagnostics: output } = outcome else { continue };
            let errors = diagnostics::errors(&output, &path.to_string_lossy());
            let blamed: Vec<_> = errors.iter().filter_map(|it| Some((file.check_at(it.line?)?, it.message))).collect();
            if blamed.is_empty() {
                let what = format!("the C++ compiler rejects the headers of {}", trial.preset.name);
                return Err(Error::new(format!("{what}\n{}", excerpt(&output)))
                    .remedy("fix the header, or set CXX to a compiler that accepts it"));
            }
            for (check, message) in blamed {
                match check.key.clone().filter(|_| message.contains(DIFFERS)) {
                    Some(key) => drop(differing.insert(key, SkipReason::DependsOnCompiler)),
                    None => drop(unfit.insert(check.line.clone())),
                }
            }
        }
        if !differing.is_empty() {
            return Ok(Err(differing));
        }
        if unfit.len() == known {
            files.retain(|file| !file.is_pinned);
            return Ok(Ok(files));
        }
    }
}
