//! Gathers the emitted Rust and C++, with all that they need, into a crate or a module of the user's.

mod build_script;
mod cargo_toml;
pub(crate) mod cpp;
pub(crate) mod ext;
mod runtime;

use std::path::Path;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use tenon_build::Toolchain;

use super::notice::{NOTICE, stamped};
use super::{Shims, rust};
use crate::bind::api::Api;
use crate::bind::manifest;
use crate::error::{Error, Result};
use crate::files::Files;
use crate::model::Model;
use crate::preset::{Link, Preset};
use runtime::Runtime;

pub(crate) const REPORT: &str = "report.jsonl";
const CHECKSUMS: &str = "sdk.sum";

/// What the output is to cargo.
#[derive(Clone, Copy)]
pub(crate) enum Form {
    Crate,
    /// A module of the crate whose build script is running.
    Module,
}

impl Form {
    /// The path by which generated code finds its own root.
    pub fn root(self, preset: &Preset) -> TokenStream {
        let name = format_ident!("{}", preset.identifier());
        match self {
            Self::Crate => quote!(crate),
            Self::Module => quote!(crate::#name),
        }
    }
}

/// The files that owe nothing to the headers. What is wrong with them is known before any slow work.
pub(crate) fn skeleton(preset: &Preset, form: Form) -> Result<Files> {
    let mut files = ext::files(preset)?;
    files.extend(embedded(&tenon_runtime::sources::CPP, "cpp"));
    match form {
        Form::Crate => {
            let runtime = Runtime::of(preset)?;
            files.insert("Cargo.toml".into(), cargo_toml::text(preset, &runtime).into());
            files.insert("rustfmt.toml".into(), "disable_all_formatting = true\n".into());
            files.extend(runtime.copy(preset)?);
            files.extend(ext::licences(preset)?);
        }
        Form::Module => {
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
    form: Form,
    api: &mut Api,
    shims: &Shims,
    conditions: &[String],
) -> Result<()> {
    let setting = rust::Setting { root: form.root(preset), ext: files.contains_key(ext::RUST_ROOT) };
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
    if let Form::Crate = form {
        let script = formatted(build_script::tokens(preset, &shims.shards, conditions))?;
        files.insert("build.rs".into(), stamped("build.rs", script.as_bytes()));
        api.manifest.notice = NOTICE.into();
        let types = serde_json::to_string_pretty(&api.manifest).map_err(unwritable)?;
        // This brings the notice up to the first line.
        files.insert(manifest::FILE.into(), (types.replacen("\n ", "", 1) + "\n").into());
    }
    Ok(())
}

/// With no shims, a library's file name is all that says which version it is.
fn checks_sdk(preset: &Preset) -> bool {
    preset.native.sdk.is_some() && preset.native.link != Link::Symbols
}

/// What the build script knows the SDK by. Its other headers differ between builds of one version.
pub(crate) fn checksums(preset: &Preset, model: &Model, api: &Api, toolchain: &Toolchain) -> Option<(String, Vec<u8>)> {
    let tells_version =
        |name: &str| name.rsplit('/').next().is_some_and(|file| file.to_lowercase().contains("version"));
    let headers = model.headers.iter().filter(|name| api.manifest.headers.contains(*name) || tells_version(name));
    checks_sdk(preset).then(|| (CHECKSUMS.into(), format!("# {NOTICE}\n{}", toolchain.checksums(headers)).into()))
}

fn formatted(tokens: TokenStream) -> Result<String> {
    let file =
        syn::parse2(tokens).map_err(|error| Error::new(format!("Tenon wrote Rust that does not parse: {error}")))?;
    Ok(prettyplease::unparse(&file))
}

/// The files of a folder that is compiled into the generator, placed under `prefix`.
fn embedded(dir: &include_dir::Dir, prefix: &str) -> Files {
    let own = dir.files().map(|file| (format!("{prefix}/{}", slashed(file.path())), file.contents().to_vec()));
    own.chain(dir.dirs().flat_map(|dir| embedded(dir, prefix))).collect()
}

fn slashed(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}
