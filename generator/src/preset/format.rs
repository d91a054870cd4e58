//! A preset file, key for key.

use std::path::PathBuf;

use serde::Deserialize;

use super::audit::Audit;
use super::features::Feature;
use super::rule::Rule;

/// The version of the preset format that this release writes. It reads every earlier one.
pub(crate) const FORMAT: u32 = 1;

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    #[serde(rename = "format")]
    pub _format: Option<u32>,
    pub name: String,
    pub headers: Vec<String>,
    #[serde(default)]
    pub namespaces: Vec<String>,
    pub root: Option<String>,
    #[serde(default)]
    pub inherit: Vec<PathBuf>,
    pub comments: Option<bool>,
    pub case: Option<Case>,
    pub errors: Option<Errors>,
    pub output: Option<PathBuf>,
    pub runtime: Option<PathBuf>,
    #[serde(default)]
    pub package: toml::Table,
    #[serde(default)]
    pub dependencies: toml::Table,
    #[serde(default)]
    pub native: Native,
    pub sdk: Option<Sdk>,
    #[serde(default)]
    pub feature: Vec<Feature>,
    #[serde(default)]
    pub rule: Vec<Rule>,
    #[serde(default)]
    pub audit: Audit,
}

#[derive(Deserialize, Clone, Copy, Default, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Case {
    #[default]
    Rust,
    Keep,
}

#[derive(Deserialize, Clone, Copy, Default, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Errors {
    #[default]
    Result,
    Panic,
}

#[derive(Deserialize, Clone, Copy, Default, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Link {
    #[default]
    Static,
    Dynamic,
    /// No shims: each C function is found by its name when it is first called.
    Symbols,
}

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default)]
pub(super) struct Native {
    pub pkg_config: Vec<String>,
    pub include: Vec<PathBuf>,
    pub defines: Vec<String>,
    pub standard: Option<String>,
    pub opt_level: Option<u8>,
    pub libraries: Vec<String>,
    pub library_dirs: Vec<PathBuf>,
    pub sources: Vec<PathBuf>,
    pub read: Vec<PathBuf>,
    pub link: Option<Link>,
    pub soname: Option<String>,
}

#[derive(Deserialize, Clone)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sdk {
    pub name: String,
    pub version: String,
    pub root: Option<String>,
    pub marker: String,
    #[serde(default)]
    pub include: Vec<String>,
    #[serde(default)]
    pub library_dirs: Vec<String>,
    #[serde(default)]
    pub wheel: Vec<Wheel>,
}

#[derive(Deserialize, Clone)]
#[serde(deny_unknown_fields)]
pub(crate) struct Wheel {
    pub url: String,
    pub sha256: String,
    #[serde(default)]
    pub unpack: Vec<String>,
    /// It is fetched only for this feature.
    pub feature: Option<String>,
}
