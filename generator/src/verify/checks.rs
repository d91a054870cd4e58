//! Has the real compiler confirm the crate's expectations.
//!
//! It may give a constant another value than libclang did, as under `#ifdef __clang__`. Any other failure is about how
//! the check is spelt, so that check is left out.

use tenon_build::Compiled;

use super::ledger::{Entry, Ledger};
use super::{Trial, diagnostics, rejected_headers};
use crate::api::{Api, Rejections, SkipReason};
use crate::emit::checks::{Check, CheckFile, DIFFERS};
use crate::error::Result;

const HOLDS: &str = "holds";
const UNFIT: &str = "unfit";

/// The files that belong in the crate, and the constants that differ. If any does, the files are of no use.
pub(super) fn confirm(trial: &Trial, api: &Api) -> Result<(Vec<CheckFile>, Rejections)> {
    let mut files = CheckFile::all(trial.preset, &api.expectations);
    let mut ledger = Ledger::open(trial, files.iter().map(|file| (file.path.clone(), file.head.clone())).collect())?;
    loop {
        for CheckFile { path, checks, .. } in &mut files {
            checks.retain(|check| !ledger.has(&entry(UNFIT, path, check)));
        }
        files.retain(|file| !file.checks.is_empty());
        let unjudged = |file: &CheckFile| {
            let is_new = |check: &&Check| !ledger.has(&entry(HOLDS, &file.path, check));
            let checks: Vec<_> = file.checks.iter().filter(is_new).cloned().collect();
            (!checks.is_empty()).then(|| CheckFile {
                path: file.path.clone(),
                head: file.head.clone(),
                checks,
                ..*file
            })
        };
        let tried: Vec<_> = files.iter().filter_map(unjudged).collect();
        if tried.is_empty() {
            let files = files.into_iter().flat_map(|file| file.by_features(trial.preset)).collect();
            return Ok((files, Rejections::new()));
        }
        let (verdicts, differing) = judge(trial, &tried)?;
        ledger.add(verdicts)?;
        if !differing.is_empty() {
            return Ok((files, differing));
        }
    }
}

fn entry(verdict: &str, path: &str, check: &Check) -> Entry {
    Entry::of(&[verdict, path, &check.line])
}

/// One error may keep the compiler from reaching the optimiser's checks, so only a whole file holds.
fn judge(trial: &Trial, files: &[CheckFile]) -> Result<(Vec<Entry>, Rejections)> {
    let paths = files.iter().map(|file| trial.put(&file.path, &file.text())).collect::<Result<Vec<_>>>()?;
    let (mut verdicts, mut differing) = (Vec::new(), Rejections::new());
    for ((file, path), outcome) in files.iter().zip(&paths).zip(trial.toolchain.check(&paths, &[])?) {
        let Compiled::Failed { diagnostics: output } = outcome else {
            verdicts.extend(file.checks.iter().map(|check| entry(HOLDS, &file.path, check)));
            continue;
        };
        let errors = diagnostics::errors(&output, &path.to_string_lossy());
        let blamed: Vec<_> = errors.iter().filter_map(|it| Some((file.check_at(it.line?)?, it.message))).collect();
        if blamed.is_empty() {
            return Err(rejected_headers(trial, &output));
        }
        for (check, message) in blamed {
            match check.key.clone().filter(|_| message.contains(DIFFERS)) {
                Some(key) => drop(differing.insert(key, SkipReason::DependsOnCompiler)),
                None => verdicts.push(entry(UNFIT, &file.path, check)),
            }
        }
    }
    Ok((verdicts, differing))
}
