//! Writes and builds the program that makes the audit's calls: a table of thunks, and an interpreter.

pub(super) mod wire;

// The harness compiles its own copy. This one is for clippy and rustfmt.
#[cfg(test)]
use tenon_runtime as runtime;
#[cfg(test)]
#[expect(dead_code, reason = "only the harness calls it")]
mod interpreter;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use tenon_build::Progress;
use toml::{Table, Value, toml};

use super::catalogue::{Catalogue, Function, Holder, Spelling};
use super::listing;
use crate::error::{Error, Result};
use crate::preset::{Link, Preset};
use crate::rust::{RustType, ident};
use crate::write::replace_file;
use wire::Receivers;

/// rustc compiles modules side by side.
const THUNKS_IN_A_MODULE: usize = 1000;

pub(super) struct Harness {
    pub program: PathBuf,
    /// Where each of the catalogue's functions is in its table.
    pub slots: HashMap<usize, usize>,
}

impl Harness {
    /// `folder` gets its source, and `target` what cargo builds.
    pub fn build(
        preset: &Preset,
        catalogue: &Catalogue,
        functions: &[usize],
        folder: &Path,
        target: &Path,
    ) -> Result<Self> {
        let _progress = Progress::start("Building the program that makes the calls");
        let name = format!("audit-{}", preset.name);
        replace_file(&folder.join("Cargo.toml"), manifest(preset, &name).as_bytes())?;
        replace_file(&folder.join("src/interpreter.rs"), include_bytes!("interpreter.rs"))?;
        replace_file(&folder.join("src/main.rs"), source(preset, catalogue, functions).as_bytes())?;
        // The crate is audited with the dependencies that its workspace has chosen.
        let lock = preset.output.ancestors().find_map(|dir| std::fs::read(dir.join("Cargo.lock")).ok());
        lock.map(|lock| replace_file(&folder.join("Cargo.lock"), &lock)).transpose()?;

        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args(["build", "--quiet", "--message-format=short", "--target-dir"]).arg(target).current_dir(folder);
        let output = cargo.output().map_err(|error| {
            Error::new(format!("cannot run cargo: {error}")).remedy("install Rust, from https://rustup.rs")
        })?;
        if !output.status.success() {
            let log = String::from_utf8_lossy(&output.stderr);
            let log: Vec<_> = log.lines().take(40).map(|line| format!("  {line}")).collect();
            return Err(Error::new(format!("cannot build the program in {}:\n{}", folder.display(), log.join("\n")))
                .remedy(
                    "check that the crate builds, and that each `audit.sample` is safe Rust of the type that it names",
                ));
        }
        let slots = functions.iter().enumerate().map(|(slot, function)| (*function, slot)).collect();
        Ok(Self { program: target.join("debug").join(name), slots })
    }
}

fn manifest(preset: &Preset, name: &str) -> String {
    let dependency = |preset: &Preset| {
        let package = preset.package.get("name").and_then(Value::as_str).unwrap_or(&preset.name);
        let (path, features) = (preset.output.to_string_lossy().into_owned(), preset.features.usual());
        let features = preset.features.names(features);
        (preset.name.clone(), Value::from(toml! { package = package path = path features = features }))
    };
    let dependencies: Table = preset.ancestors().into_iter().chain([preset]).map(dependency).collect();
    let manifest = toml! {
        dependencies = dependencies
        package = { name = name, edition = "2024" }
        profile.dev = { debug = false, incremental = false }
        workspace = {}
    };
    manifest.to_string()
}

fn source(preset: &Preset, catalogue: &Catalogue, functions: &[usize]) -> String {
    let (krate, mut receivers) = (ident(&preset.identifier()), Receivers::new(catalogue));
    let crates: Vec<_> = preset.ancestors().into_iter().chain([preset]).map(|it| ident(&it.identifier())).collect();
    // Each item has a line, so that an error of rustc's points to one.
    let mut lines = Vec::new();
    let mut tables = Vec::new();
    for (index, chunk) in functions.chunks(THUNKS_IN_A_MODULE).enumerate() {
        let functions = chunk.iter().map(|&function| &catalogue.functions[function]);
        lines.push(format!("mod thunks{index} {{ use super::*; pub static THUNKS: &[Thunk] = &["));
        lines.extend(functions.map(|function| format!("{},", thunk(function, &crates, &mut receivers))));
        lines.push("]; }".to_owned());
        tables.push(format_ident!("thunks{index}"));
    }
    lines.extend(receivers.items.iter().map(ToString::to_string));
    let load = (preset.native.link == Link::Dynamic).then(|| quote!(::#krate::load()?;));
    let (preparations, imports) =
        (catalogue.preparations.iter().map(|it| listing::tokens(it)), quote!(#(use ::#crates::*;)*));
    let head = quote! {
        #![allow(warnings)]
        mod interpreter;
        use ::#krate::runtime::{self, Error, abi};
        use interpreter::{Machine, Object, Thunk};

        fn main() -> Result<(), Box<dyn ::std::error::Error>> {
            #load
            interpreter::prepare(|| { #imports #(let _ = #preparations;)* Ok(()) })?;
            let tables: &[&[Thunk]] = &[#(#tables::THUNKS),*];
            interpreter::serve(&tables.concat())
        }
    };
    format!("{head}\n{}\n", lines.join("\n"))
}

fn thunk(function: &Function, crates: &[proc_macro2::Ident], receivers: &mut Receivers) -> TokenStream {
    let mut arguments: Vec<_> = function.parameters.iter().map(|ty| receivers.read(ty)).collect();
    // An assignment evaluates its right side first, and the arguments must be read in order.
    let object = matches!(function.spelling, Spelling::Assignment(_))
        .then(|| std::mem::replace(&mut arguments[0], quote!(object)));
    let object = object.map(|object| quote!(let object = #object;));
    let call = listing::call(function, &arguments);
    let value = match &function.spelling {
        Spelling::Expression(_) => {
            let result = Some(&function.result).filter(|result| **result != RustType::UNIT);
            let ty = result.map_or_else(|| quote!(_), |result| quote!(#result));
            quote!({ #(use ::#crates::*;)* #[forbid(unsafe_code)] let value: #ty = #call; value })
        }
        _ => call,
    };
    let arms = function.parts.iter().enumerate().map(|(index, part)| {
        let (index, object) = (index as i128, part.taken_from(quote!(result)));
        let hold = if part.holder == Holder::Inline { quote!(inline) } else { quote!(behind) };
        quote!(#index => Object::#hold(#object),)
    });
    let discard = listing::exhausted(function, quote!(result));
    quote!(|machine, part| {
        #object
        let result = #value;
        Ok(match part { #(#arms)* _ => { #discard; None } })
    })
}
