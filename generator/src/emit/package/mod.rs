//! Gathers the emitted Rust and C++, with all that they need, into a crate or a module of the user's.

mod build_script;
mod cargo_toml;
mod checksums;
pub(crate) mod cpp;
mod embedded;
pub(crate) mod ext;
mod packaging;
mod paths;
mod runtime;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

pub(crate) use checksums::checksums;
pub(crate) use packaging::Packaging;

use super::notice::{NOTICE, stamped};
use super::{Shims, rust};
use crate::api::Api;
use crate::api::manifest;
use crate::error::{Error, Result};
use crate::files::Files;
use crate::preset::Preset;
use embedded::embedded;
use runtime::Runtime;

pub(crate) const REPORT: &str = "report.jsonl";

/// The files that owe nothing to the headers. What is wrong with them is known before any slow work.
pub(crate) fn skeleton(preset: &Preset, packaging: Packaging) -> Result<Files> {
    let mut files = ext::files(preset)?;
    files.extend(embedded(&tenon_runtime::sources::CPP, "cpp"));
    match packaging {
        Packaging::Crate => {
            let runtime = Runtime::of(preset)?;
            files.insert("Cargo.toml".into(), cargo_toml::text(preset, &runtime).into());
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

/// Adds the bindings to the skeleton, and puts the report in order.
pub(crate) fn complete(
    files: &mut Files,
    preset: &Preset,
    packaging: Packaging,
    api: &mut Api,
    shims: &Shims,
    conditions: &[String],
) -> Result<()> {
    let setting = rust::Setting { root: packaging.root(preset), ext: files.contains_key(ext::RUST_ROOT) };
    for (name, contents) in rust::sources(preset, api, &setting)? {
        files.insert(format!("src/{name}"), stamped(&name, &contents));
    }
    for shard in &shims.shards {
        files.insert(shard.path.clone(), cpp::listing(preset, shard, &shard.pieces).text.into());
    }
    let unwritable = |error| Error::new(format!("cannot write JSON: {error}"));
    api.report.sort();
    api.report.dedup();
    let lines = api.report.iter().map(|entry| serde_json::to_string(entry).map(|line| line + "\n"));
    files.insert(REPORT.into(), lines.collect::<Result<String, _>>().map_err(unwritable)?.into());
    if let Packaging::Crate = packaging {
        let script = formatted(build_script::tokens(preset, &shims.shards, conditions))?;
        files.insert("build.rs".into(), stamped("build.rs", script.as_bytes()));
        api.manifest.notice = NOTICE.into();
        let types = serde_json::to_string_pretty(&api.manifest).map_err(unwritable)?;
        // This brings the notice up to the first line.
        files.insert(manifest::FILE.into(), (types.replacen("\n ", "", 1) + "\n").into());
    }
    Ok(())
}

fn formatted(tokens: TokenStream) -> Result<String> {
    let file =
        syn::parse2(tokens).map_err(|error| Error::new(format!("Tenon wrote Rust that does not parse: {error}")))?;
    Ok(prettyplease::unparse(&file))
}
