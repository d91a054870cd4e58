//! The crate's `Cargo.toml`.

use std::collections::BTreeSet;
use std::path::Path;

use toml::{Table, Value, toml};

use super::paths::path_dependency;
use super::runtime::Needs;
use crate::preset::{Location, Preset};

const VERSION: &str = "0.1.0";

pub(super) fn text(preset: &Preset, runtime: Needs, inherited_features: &[Option<BTreeSet<String>>]) -> String {
    sections(&[
        ("package", &package(preset)),
        ("features", &features(preset)),
        ("dependencies", &dependencies(preset, runtime.dependencies, inherited_features)),
        ("build-dependencies", &runtime.build_dependencies),
        ("target.'cfg(any())'.build-dependencies", &runtime.unbuilt_dependencies),
    ])
}

fn package(preset: &Preset) -> Table {
    let name = preset.name.as_str();
    let description = format!("Rust bindings for {}", preset.headers.join(", "));
    let mut package = toml! {
        name = name
        version = VERSION
        edition = "2024"
        description = description
    };
    // On docs.rs nothing is downloaded or compiled, so every feature is free.
    if preset.features.iter().next().is_some() {
        package.extend(toml!(metadata.docs.rs."all-features" = true));
    }
    package.extend(preset.package.clone());
    package
}

fn features(preset: &Preset) -> Table {
    let mut features = Table::new();
    let mut defaults = Vec::new();
    for feature in preset.features.iter() {
        features.insert(feature.name.clone(), feature.requires.clone().into());
        defaults.extend(feature.default.then_some(feature.name.as_str()));
    }
    if !defaults.is_empty() {
        features.insert("default".into(), defaults.into());
    }
    features
}

fn dependencies(preset: &Preset, mut dependencies: Table, inherited_features: &[Option<BTreeSet<String>>]) -> Table {
    dependencies.extend(preset.dependencies.clone());
    for path in dependencies.iter_mut().filter_map(|(_, dependency)| dependency.get_mut("path")) {
        if let Value::String(written) = path {
            *written = Location::new(preset.dir(), Path::new(written)).seen_from(&preset.output);
        }
    }
    for (index, ancestor) in preset.ancestors().into_iter().enumerate() {
        let package = ancestor.package.get("name").and_then(Value::as_str);
        let mut dependency = path_dependency(preset, &ancestor.output, package);
        dependency.insert("version".into(), ancestor.package.get("version").cloned().unwrap_or(VERSION.into()));
        let gate_of =
            |names: &BTreeSet<String>| names.iter().filter_map(|name| ancestor.features.named(name)).collect();
        let needed = inherited_features.get(index).and_then(Option::as_ref).map(gate_of);
        // Its hand-written Rust may use any of them.
        let needed = needed.filter(|_| !super::ext::folder(preset).join("mod.rs").exists());
        let features = ancestor.features.names(needed.unwrap_or(ancestor.features.usual()));
        dependency.extend((!features.is_empty()).then(|| ("features".to_owned(), features.into())));
        dependencies.insert(ancestor.name.clone(), dependency.into());
    }
    dependencies
}

/// Tables in the order given, with one line for each key.
fn sections(tables: &[(&str, &Table)]) -> String {
    let line = |(key, value): (&String, &Value)| {
        let is_bare = !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_');
        format!("{} = {value}\n", if is_bare { key.clone() } else { Value::from(key.as_str()).to_string() })
    };
    let section = |(name, table): &(&str, &Table)| {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|&(key, _)| (key != "name", key != "version", key));
        format!("[{name}]\n{}", entries.into_iter().map(line).collect::<String>())
    };
    tables.iter().filter(|(_, table)| !table.is_empty()).map(section).collect::<Vec<_>>().join("\n")
}
