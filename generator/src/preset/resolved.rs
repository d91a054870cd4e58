//! A preset as the later stages read it.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::audit::Audit;
use super::features::{Features, Gate};
use super::format::{Case, Errors};
use super::native::Native;
use super::rule::Rule;
use super::rules::Rules;
use crate::error::{Error, Result};

pub(crate) struct Preset {
    /// The preset file itself, absolute.
    pub path: PathBuf,
    pub name: String,
    pub headers: Vec<String>,
    /// Those that turn out to be C's and do not say so, once they have been read.
    pub c_headers: RefCell<BTreeSet<String>>,
    pub namespaces: Vec<Vec<String>>,
    pub root: Vec<String>,
    pub parents: Vec<Preset>,
    pub comments: bool,
    pub case: Case,
    pub errors: Errors,
    pub output: PathBuf,
    /// A checkout's `runtime` folder, to depend on instead of a copy.
    pub runtime: Option<PathBuf>,
    pub package: toml::Table,
    pub dependencies: toml::Table,
    pub native: Native,
    pub features: Features,
    /// What was left out, for want of a part of the SDK.
    pub omissions: Vec<String>,
    pub rules: Rules,
    pub audit: Audit,
}

impl Preset {
    pub fn all_headers(&self) -> impl Iterator<Item = &String> {
        self.headers.iter().chain(self.features.iter().flat_map(|feature| &feature.headers))
    }

    /// The `#include` lines for the preset's own headers, for those of some features, and for the inherited ones that
    /// the C++ in its parents' rules may need.
    pub fn includes(&self, gate: Gate) -> String {
        let with_code = self.ancestors().into_iter().filter(|it| it.rules.own().iter().any(Rule::has_cpp));
        let headers = self.headers.iter().chain(self.features.within(gate).flat_map(|feature| &feature.headers));
        let headers = headers.chain(with_code.flat_map(|ancestor| &ancestor.headers));
        let include = |header| match self.c_headers.borrow().contains(header) {
            true => format!("extern \"C\" {{\n#include <{header}>\n}}\n"),
            false => format!("#include <{header}>\n"),
        };
        headers.map(include).collect()
    }

    /// `[native]` as the generator uses it: with every feature that has headers.
    pub fn bound_native(&self) -> Native {
        self.native.with(&self.features, self.features.bound())
    }

    /// The same without the extras, for all that only uses the crate.
    pub fn usual_native(&self) -> Native {
        self.native.with(&self.features, self.features.usual())
    }

    /// For features that a user has asked for.
    pub fn gate_of<'a>(&self, names: impl Iterator<Item = &'a String>) -> Result<Gate> {
        let unknown = |name: &str| {
            let known = Vec::from_iter(self.features.iter().map(|feature| &*feature.name)).join(", ");
            Error::new(format!("{} has no feature `{name}`", self.name)).remedy(format!("its features are [{known}]"))
        };
        names.map(|name| self.features.named(name).ok_or_else(|| unknown(name))).collect()
    }

    pub fn dir(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// The name as Rust code writes it.
    pub fn identifier(&self) -> String {
        self.name.replace('-', "_")
    }

    pub fn lock_path(&self) -> PathBuf {
        // Presets that share a folder cannot share a lock.
        match self.path.file_name() {
            Some(name) if name == "preset.toml" => self.dir().join("names.lock"),
            _ => self.path.with_extension("names.lock"),
        }
    }

    /// Parents, and theirs.
    pub fn ancestors(&self) -> Vec<&Self> {
        self.parents.iter().flat_map(|parent| parent.ancestors().into_iter().chain([parent])).collect()
    }
}
