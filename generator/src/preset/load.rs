//! Reads a preset and its parents, and resolves what it leaves to them or gives as a relative path.

use std::path::{Path, PathBuf};

use tenon_build::Target;

use super::document;
use super::features::Features;
use super::format::{FORMAT, File};
use super::native::{Location, Native, with_home};
use super::resolved::Preset;
use super::rules::Rules;
use super::validate::validate;
use crate::error::{Error, Result};

const MOST_MEGABYTES: u64 = 4;
/// Each is tried on every declaration.
const MOST_PATTERNS: usize = 10_000;
const FEWER_RULES: &str = "let wildcards stand for many names, or split the library among presets that inherit";

impl Preset {
    /// Reads a preset file, or the `preset.toml` in a folder.
    pub fn load(path: &Path) -> Result<Self> {
        Self::load_for(path, None)
    }

    /// The same for the target of this triple, if there is one, and not for the current one.
    pub fn load_for(path: &Path, triple: Option<&str>) -> Result<Self> {
        load_below(&with_home(path), &triple.map_or_else(Target::current, Target::named)?, &[])
    }
}

/// `heirs` are the presets that are waiting for this one, the furthest first.
fn load_below(path: &Path, target: &Target, heirs: &[&Path]) -> Result<Preset> {
    let given = if path.is_dir() { path.join("preset.toml") } else { path.to_owned() };
    let path = given.canonicalize().map_err(|error| {
        Error::io("read the preset", &given, error)
            .remedy("name a preset file, or a folder that holds preset.toml; `tenon init` writes one")
    })?;
    let chain = [heirs, &[&path]].concat();
    if heirs.contains(&&*path) {
        let cycle: Vec<_> = chain.iter().map(|path| path.display().to_string()).collect();
        return Err(
            Error::new(format!("presets inherit in a cycle: {}", cycle.join(" -> "))).remedy("remove one `inherit`")
        );
    }
    if path.metadata().is_ok_and(|file| file.len() > MOST_MEGABYTES << 20) {
        return Err(Error::new(format!("{} is larger than {MOST_MEGABYTES} MB", given.display())).remedy(FEWER_RULES));
    }
    let file: File = document::read(&given, FORMAT)?;
    let count: usize = file.rule.iter().map(|rule| rule.patterns.len()).sum();
    if count > MOST_PATTERNS {
        let what = format!("{}: its rules have {count} patterns, and the limit is {MOST_PATTERNS}", given.display());
        return Err(Error::new(what).remedy(FEWER_RULES));
    }
    let dir = path.parent().unwrap_or(&path);
    let parents = file.inherit.iter().map(|parent| load_below(&dir.join(with_home(parent)), target, &chain));
    let parents = parents.collect::<Result<_>>()?;
    let preset = resolve(&path, target, file, parents)?;
    validate(&preset)?;
    Ok(preset)
}

fn resolve(path: &Path, target: &Target, mut file: File, parents: Vec<Preset>) -> Result<Preset> {
    let dir = path.parent().unwrap_or(path);
    let mut features = Features::new(file.feature, &file.rule)
        .map_err(|(what, remedy)| Error::new(format!("{}: {what}", path.display())).remedy(remedy))?;

    // A header beside the preset needs no `include`.
    let is_beside = |header: &String| Path::new(header).is_relative() && dir.join(header).is_file();
    let feature_headers = features.iter().flat_map(|feature| &feature.headers);
    if file.headers.iter().chain(feature_headers).any(is_beside) {
        file.native.include.insert(0, ".".into());
    }

    let locate = |written: PathBuf| Location::new(dir, &written).path;
    let parent = parents.first();
    let inherited_natives: Vec<_> = parents.iter().map(Preset::usual_native).collect();
    let native = Native::new(dir, target.clone(), file.native, file.sdk, &inherited_natives);
    // An SDK that cannot be found is reported by whatever needs it.
    let installed = native.sdk().and_then(|sdk| sdk.installed().ok().flatten());
    let omissions = installed.map(|root| features.leave_out_missing(&root)).unwrap_or_default();
    Ok(Preset {
        path: path.to_owned(),
        name: file.name,
        headers: file.headers,
        c_headers: Default::default(),
        namespaces: file.namespaces.iter().map(|name| segments(name)).collect(),
        root: file.root.as_deref().map(segments).unwrap_or_default(),
        comments: file.comments.or(parent.map(|parent| parent.comments)).unwrap_or(true),
        case: file.case.or(parent.map(|parent| parent.case)).unwrap_or_default(),
        errors: file.errors.or(parent.map(|parent| parent.errors)).unwrap_or_default(),
        output: locate(file.output.unwrap_or_else(|| "crate".into())),
        runtime: file.runtime.map(locate).or(parent.and_then(|parent| parent.runtime.clone())),
        package: file.package,
        dependencies: file.dependencies,
        native,
        rules: Rules::new(parents.iter().map(|parent| &parent.rules), file.rule),
        audit: file.audit,
        features,
        omissions,
        parents,
    })
}

fn segments(name: &str) -> Vec<String> {
    name.split("::").map(str::trim).filter(|segment| !segment.is_empty()).map(str::to_owned).collect()
}
