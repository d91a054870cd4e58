//! The first stage: a preset file, checked, with its paths resolved and its parents merged in.

pub(crate) mod document;
mod features;
mod format;
mod native;
mod pattern;
mod rules;
mod subjects;

use std::path::{Path, PathBuf};

pub(crate) use features::{Features, Gate};
pub(crate) use format::{Case, Errors, FORMAT, Link, Sdk};
pub(crate) use native::{Location, Native};
pub(crate) use pattern::squeezed;
pub(crate) use rules::{Matched, Rules, Status, Target};

use crate::error::{Error, Result};

pub(crate) struct Preset {
    /// The preset file itself, absolute.
    pub path: PathBuf,
    pub name: String,
    pub headers: Vec<String>,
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
    pub rules: Rules,
}

impl Preset {
    /// Reads a preset file, or the `preset.toml` in a folder.
    pub fn load(path: &Path) -> Result<Self> {
        Self::load_below(path, &[])
    }

    fn load_below(path: &Path, heirs: &[&Path]) -> Result<Self> {
        let given = if path.is_dir() { path.join("preset.toml") } else { path.to_owned() };
        let path = given.canonicalize().map_err(|error| {
            Error::io("read the preset", &given, error)
                .remedy("name a preset file, or a folder that holds preset.toml; `tenon init` writes one")
        })?;
        let chain = [heirs, &[&path]].concat();
        if heirs.contains(&&*path) {
            let cycle: Vec<_> = chain.iter().map(|path| path.display().to_string()).collect();
            return Err(Error::new(format!("presets inherit in a cycle: {}", cycle.join(" -> ")))
                .remedy("remove one `inherit`"));
        }
        let mut file: format::File = document::read(&given, FORMAT)?;
        let dir = path.parent().unwrap_or(&path);
        let parents = file
            .inherit
            .iter()
            .map(|parent| Self::load_below(&dir.join(parent), &chain))
            .collect::<Result<Vec<_>>>()?;
        let parent = parents.first();
        let features = Features::new(file.feature)
            .map_err(|(what, remedy)| Error::new(format!("{}: {what}", path.display())).remedy(remedy))?;
        // A header beside the preset needs no `include`.
        if file
            .headers
            .iter()
            .chain(features.iter().flat_map(|feature| &feature.headers))
            .any(|header| Path::new(header).is_relative() && dir.join(header).is_file())
        {
            file.native.include.insert(0, ".".into());
        }
        let preset = Self {
            name: file.name,
            headers: file.headers,
            namespaces: file.namespaces.iter().map(|name| segments(name)).collect(),
            root: file.root.as_deref().map(segments).unwrap_or_default(),
            comments: file.comments.or(parent.map(|parent| parent.comments)).unwrap_or(true),
            case: file.case.or(parent.map(|parent| parent.case)).unwrap_or_default(),
            errors: file.errors.or(parent.map(|parent| parent.errors)).unwrap_or_default(),
            output: Location::new(dir, file.output.as_deref().unwrap_or(Path::new("crate"))).path,
            runtime: file
                .runtime
                .map(|runtime| Location::new(dir, &runtime).path)
                .or(parent.and_then(|parent| parent.runtime.clone())),
            package: file.package,
            dependencies: file.dependencies,
            native: Native::new(
                dir,
                file.native,
                file.sdk,
                parents.iter().map(Self::bound_native).collect::<Vec<_>>().iter(),
            ),
            rules: Rules::new(parents.iter().map(|parent| &parent.rules), file.rule),
            features,
            parents,
            path: path.clone(),
        };
        preset.validate().map(|()| preset)
    }

    fn validate(&self) -> Result<()> {
        let fault =
            |what: String, remedy: &str| Err(Error::new(format!("{}: {what}", self.path.display())).remedy(remedy));
        if !is_crate_name(&self.name) {
            return fault(format!("`{}` cannot be a crate's name", self.name), NAME_REMEDY);
        }
        if self.all_headers().next().is_none() {
            return fault("`headers` is empty".into(), "list the headers as an #include would name them");
        }
        if let Some(header) =
            self.all_headers().find(|header| header.is_empty() || header.contains(['"', '>', '\n', '\r', '\0']))
        {
            return fault(
                format!("{header:?} cannot be named by an #include"),
                "give the header's path alone, such as \"lib/lib.h\"",
            );
        }
        let mut wheel_features = self.native.sdk.iter().flat_map(|sdk| &sdk.wheel).flat_map(|wheel| &wheel.feature);
        if let Some(name) = wheel_features.find(|name| self.features.named(name).is_none()) {
            return fault(
                format!("a wheel is for the feature `{name}`, and there is none"),
                "add a [[feature]] of that name",
            );
        }
        let has_unchecked = self.features.iter().any(|feature| !feature.unchecked_libraries.is_empty());
        if self.native.link != Link::Symbols && (has_unchecked || self.rules.has_any(|rule| rule.code.is_some())) {
            return fault(
                "`unchecked_libraries` and `code` are for crates with no shims".into(),
                "set `link = \"symbols\"` under [native]",
            );
        }
        if self.native.link == Link::Symbols && !self.native.sources.is_empty() {
            return fault("a crate with `link = \"symbols\"` compiles no `sources`".into(), "remove one of the two");
        }
        if self.native.soname.is_some() && self.native.link != Link::Dynamic {
            return fault("only a shared object has a `soname`".into(), "set `link = \"dynamic\"` under [native]");
        }
        if let Some(level @ 4..) = self.native.opt_level {
            return fault(format!("there is no optimisation level {level}"), "set `opt_level` to 0, 1, 2 or 3");
        }
        let standard = &self.native.standard;
        if !matches!(standard.split_once("++"), Some(("c" | "gnu", "17" | "20" | "23" | "26" | "2a" | "2b" | "2c"))) {
            return fault(format!("shims cannot be compiled as `{standard}`"), "set `standard` to c++17 or later");
        }
        if let Some(source) = self.native.sources.iter().find(|source| !source.path.is_file()) {
            return fault(
                format!("the source {} does not exist", source.path.display()),
                "paths in `sources` are relative to the preset",
            );
        }
        Ok(())
    }

    pub fn all_headers(&self) -> impl Iterator<Item = &String> {
        self.headers.iter().chain(self.features.iter().flat_map(|feature| &feature.headers))
    }

    /// The `#include` lines for the preset's own headers, and for those of some features.
    pub fn includes(&self, gate: Gate) -> String {
        let headers = self.headers.iter().chain(self.features.within(gate).flat_map(|feature| &feature.headers));
        headers.map(|header| format!("#include <{header}>\n")).collect()
    }

    /// `[native]` as the generator uses it: with every feature that has headers.
    pub fn bound_native(&self) -> Native {
        self.native.with(&self.features, self.features.bound())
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

pub(crate) const NAME_REMEDY: &str =
    "use ASCII letters, digits, `-` and `_`, start with a letter, and avoid Rust's keywords";

pub(crate) fn is_crate_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_')
        && syn::parse_str::<syn::Ident>(&name.replace('-', "_")).is_ok()
}

fn segments(name: &str) -> Vec<String> {
    name.split("::").map(str::trim).filter(|segment| !segment.is_empty()).map(str::to_owned).collect()
}
