//! Gathers the emitted Rust and C++, with all that they need, into a crate or a module of the user's.

mod build_script;
mod cargo_toml;
mod checksums;
pub(crate) mod cpp;
mod embedded;
pub(crate) mod ext;
mod fingerprint;
mod links;
mod packaging;
mod paths;
mod runtime;

use std::collections::BTreeSet;
use std::path::PathBuf;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use tenon_build::Toolchain;

pub(crate) use checksums::CHECKSUMS;
pub(crate) use fingerprint::FINGERPRINT;
pub(crate) use packaging::Packaging;

use super::checks::CheckFile;
use super::notice::{NOTICE, stamped};
use super::{Shims, rust};
use crate::api::{Api, Rejections, manifest, rejected};
use crate::error::{Error, Result};
use crate::files::Files;
use crate::model::Model;
use crate::preset::Preset;
use embedded::embedded;
use links::Links;
use runtime::Runtime;

pub(crate) const REPORT: &str = "report.jsonl";

/// The C++ side of a crate, as `verify` leaves it.
pub(crate) struct CppSide {
    pub shims: Shims,
    /// Those that the crate holds.
    pub checks: Vec<CheckFile>,
    pub rejections: Rejections,
    /// The headers, sources and libraries that a build reads.
    pub inputs: BTreeSet<PathBuf>,
}

/// What the files are for.
pub(crate) struct Setting<'a> {
    pub preset: &'a Preset,
    pub packaging: Packaging,
    pub model: &'a Model,
    pub toolchain: &'a Toolchain,
    /// What a build script must say to cargo for the preset's `ext`.
    pub conditions: &'a [String],
}

/// The files that owe nothing to the headers. What is wrong with them is known before any slow work.
pub(crate) fn skeleton(preset: &Preset, packaging: Packaging) -> Result<Files> {
    let mut files = ext::files(preset)?;
    files.extend(embedded(&tenon_runtime::sources::CPP, "cpp"));
    match packaging {
        Packaging::Crate => {
            let runtime = Runtime::of(preset)?;
            files.insert("Cargo.toml".into(), cargo_toml::text(preset, runtime.needs(preset)?, &[]).into());
            files.insert("rustfmt.toml".into(), "disable_all_formatting = true\n".into());
            files.extend(runtime.copy(preset)?);
            files.extend(ext::licences(preset)?);
        }
        Packaging::Module => {
            let (name, path) = (format_ident!("{}", preset.identifier()), preset.output.join("src/lib.rs"));
            let path = path.to_string_lossy();
            files.insert("mount.rs".into(), formatted(quote!(#[path = #path] pub mod #name;))?.into());
        }
    }
    Ok(files.iter().map(|(name, contents)| (name.clone(), stamped(name, contents))).collect())
}

/// Adds the bindings to the skeleton, puts the report in order, and gives the shims' fingerprint.
pub(crate) fn complete(files: &mut Files, setting: &Setting, api: &mut Api, cpp: &CppSide) -> Result<String> {
    let Setting { preset, packaging, model, toolchain, conditions } = *setting;
    for shard in &cpp.shims.shards {
        files.insert(shard.path.clone(), cpp::listing(preset, shard, &shard.pieces).text.into());
    }
    files.extend(cpp.checks.iter().map(|file| (file.path.clone(), file.text().into())));
    let runtime = match packaging {
        Packaging::Crate => Some(Runtime::of(preset)?),
        Packaging::Module => None,
    };
    files.extend(runtime.as_ref().and_then(|_| checksums::checksums(preset, model, api, toolchain)));
    let fingerprint = fingerprint::of(files);
    let of_rust = rust::Setting {
        root: packaging.root(preset),
        runtime: runtime.as_ref().map_or(rust::RuntimeSource::Dependency, |runtime| runtime.source(preset)),
        shims: &cpp.shims,
        fingerprint: &fingerprint,
        ext: files.contains_key(ext::RUST_ROOT),
    };
    for (name, contents) in rust::sources(preset, api, &of_rust)? {
        files.insert(format!("src/{name}"), stamped(&name, &contents));
    }
    let unwritable = |error| Error::new(format!("cannot write JSON: {error}"));
    api.report.sort();
    api.report.dedup();
    let lines = api.report.iter().map(|entry| serde_json::to_string(entry).map(|line| line + "\n"));
    files.insert(REPORT.into(), lines.collect::<Result<String, _>>().map_err(unwritable)?.into());
    if !cpp.rejections.is_empty() {
        files.insert(rejected::FILE.into(), format!("{NOTICE:?}\n{}", rejected::text(&cpp.rejections)).into());
    }
    if let Some(runtime) = runtime {
        let cargo_toml = cargo_toml::text(preset, runtime.needs(preset)?, &api.inherited_features);
        files.insert("Cargo.toml".into(), stamped("Cargo.toml", cargo_toml.as_bytes()));
        files.insert(FINGERPRINT.into(), format!("# {NOTICE}\n{fingerprint}\n").into());
        files.extend(Links::new(preset).files(&cpp.inputs));
        let script = formatted(build_script::tokens(preset, &runtime, cpp, &fingerprint, conditions))?;
        files.insert("build.rs".into(), stamped("build.rs", script.as_bytes()));
        api.manifest.notice = NOTICE.into();
        let types = serde_json::to_string_pretty(&api.manifest).map_err(unwritable)?;
        // This brings the notice up to the first line.
        files.insert(manifest::FILE.into(), (types.replacen("\n ", "", 1) + "\n").into());
    }
    Ok(fingerprint)
}

fn formatted(tokens: TokenStream) -> Result<String> {
    let file =
        syn::parse2(tokens).map_err(|error| Error::new(format!("Tenon wrote Rust that does not parse: {error}")))?;
    Ok(prettyplease::unparse(&file))
}
