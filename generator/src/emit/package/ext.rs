//! A preset's `ext` folder of hand-written Rust and C++, which the crate holds a copy of.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use walkdir::{DirEntry, WalkDir};

use super::paths::slashed;
use crate::api::Api;
use crate::error::{Error, Result};
use crate::files::Files;
use crate::preset::{Location, Native, Preset};

const FOLDER: &str = "ext";
pub(super) const RUST_ROOT: &str = "ext/mod.rs";

pub(crate) fn folder(preset: &Preset) -> PathBuf {
    preset.dir().join(FOLDER)
}

pub(super) fn files(preset: &Preset) -> Result<Files> {
    let dir = folder(preset);
    let mut files = Files::new();
    if !dir.is_dir() {
        return Ok(files);
    }
    if preset.output.starts_with(&dir) {
        return Err(Error::new(format!(
            "the output {} is inside {}, which is copied into it",
            preset.output.display(),
            dir.display()
        ))
        .remedy("choose another output folder"));
    }
    // Editors and file managers leave these, and they differ from machine to machine.
    let is_litter =
        |entry: &DirEntry| entry.file_name().to_str().is_some_and(|name| name.starts_with('.') || name.ends_with('~'));
    for entry in WalkDir::new(&dir).follow_links(true).into_iter().filter_entry(|entry| !is_litter(entry)) {
        let entry = entry.map_err(|error| Error::io("read", &dir, error.into()))?;
        if entry.file_type().is_file() {
            let path = entry.path();
            let contents = std::fs::read(path).map_err(|error| Error::io("read", path, error))?;
            files.insert(slashed(path.strip_prefix(preset.dir()).unwrap_or(path)), contents);
        }
    }
    Ok(files)
}

/// What a build script says to cargo, so that `#[cfg(has = "a::B")]` in the folder's Rust holds if the crate has that item.
pub(crate) fn conditions(files: &Files, api: &Api) -> Vec<String> {
    let sources = files.iter().filter(|(name, _)| name.starts_with(FOLDER) && name.ends_with(".rs"));
    let text: String = sources.flat_map(|(_, text)| text.chars()).filter(|c| !c.is_whitespace()).collect();
    let asked: BTreeSet<_> = text.split("has=\"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
    if asked.is_empty() {
        return Vec::new();
    }
    let enums = api.modules.values().flat_map(|module| &module.enums);
    let enumerators = enums.flat_map(|item| item.enumerators.iter().map(|one| item.path.join(&one.name).text()));
    let bound: BTreeSet<_> = api.report.iter().filter_map(|entry| entry.rust.clone()).chain(enumerators).collect();
    let held =
        asked.into_iter().filter(|path| bound.contains(*path)).map(|path| format!("cargo:rustc-cfg=has={path:?}"));
    ["cargo:rustc-check-cfg=cfg(has, values(any()))".into()].into_iter().chain(held).collect()
}

/// The licences beside the preset, which a package has at its root.
pub(super) fn licences(preset: &Preset) -> Result<Files> {
    let dir = preset.dir();
    let mut files = Files::new();
    for entry in dir.read_dir().map_err(|error| Error::io("read", dir, error))?.flatten() {
        let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
        if name.starts_with("LICENSE") && !name.ends_with('~') && path.is_file() {
            files.insert(name, std::fs::read(&path).map_err(|error| Error::io("read", &path, error))?);
        }
    }
    Ok(files)
}

/// A form of the preset's `[native]`, for a crate in `dir`: what lies in an `ext` folder is taken from its copy.
pub(crate) fn native(preset: &Preset, mut native: Native, dir: &Path) -> Native {
    let inherited = preset.ancestors().into_iter().map(|ancestor| (folder(ancestor), ancestor.output.join(FOLDER)));
    let copies: Vec<_> = [(folder(preset), dir.join(FOLDER))].into_iter().chain(inherited).collect();
    for location in native.include.iter_mut().chain(&mut native.sources) {
        let copied = |(original, copy): &(PathBuf, PathBuf)| {
            Some(Location::new(copy, location.path.strip_prefix(original).ok()?))
        };
        if let Some(copy) = copies.iter().find_map(copied) {
            *location = copy;
        }
    }
    native
}
