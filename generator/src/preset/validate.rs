//! Refuses a preset whose values cannot work, alone or together.

use super::crate_name::{NAME_REMEDY, is_crate_name};
use super::format::Link;
use super::native::Native;
use super::resolved::Preset;
use super::rule::Rule;
use crate::error::{Error, Result};

/// What is wrong, and what to do about it.
type Fault = (String, &'static str);

pub(super) fn validate(preset: &Preset) -> Result<()> {
    let first = names(preset)
        .and_then(|()| features(preset))
        .and_then(|()| native(&preset.native))
        .and_then(|()| rules(preset));
    first.map_err(|(what, remedy)| Error::new(format!("{}: {what}", preset.path.display())).remedy(remedy))
}

fn names(preset: &Preset) -> Result<(), Fault> {
    if !is_crate_name(&preset.name) {
        return Err((format!("`{}` cannot be a crate's name", preset.name), NAME_REMEDY));
    }
    if preset.all_headers().next().is_none() {
        return Err(("`headers` is empty".into(), "list the headers as an #include would name them"));
    }
    let is_unwritable = |header: &&String| header.is_empty() || header.contains(['"', '>', '\n', '\r', '\0']);
    if let Some(header) = preset.all_headers().find(is_unwritable) {
        let remedy = "give the header's path alone, such as \"lib/lib.h\"";
        return Err((format!("{header:?} cannot be named by an #include"), remedy));
    }
    Ok(())
}

fn rules(preset: &Preset) -> Result<(), Fault> {
    for rule in preset.rules.own() {
        if let Some(pattern) = rule.too_wide() {
            let remedy = "name the one function, with no wildcard; `trust` vouches for code that Tenon cannot read";
            return Err((format!("the `safe` rule for `{pattern}` may match several functions"), remedy));
        }
        if [&rule.trust, &rule.safe].into_iter().flatten().any(|reason| reason.trim().is_empty()) {
            return Err(("a `trust` or `safe` rule gives no reason".into(), "say in it why the code can be trusted"));
        }
    }
    if preset.audit.exclude.iter().any(|exclusion| exclusion.why.trim().is_empty()) {
        return Err(("an `audit.exclude` gives no reason".into(), "say in `why` what keeps the audit from calling it"));
    }
    Ok(())
}

fn features(preset: &Preset) -> Result<(), Fault> {
    let wheels = preset.native.sdk.iter().flat_map(|sdk| &sdk.wheel);
    let unknown = wheels.flat_map(|wheel| &wheel.feature).find(|name| preset.features.named(name).is_none());
    if let Some(name) = unknown {
        let what = format!("a wheel is for the feature `{name}`, and there is none");
        return Err((what, "add a [[feature]] of that name"));
    }
    if preset.native.sdk.is_none() && preset.features.iter().any(|feature| !feature.markers.is_empty()) {
        return Err(("a feature has `markers`, which are files of an SDK".into(), "add an [sdk], or take them out"));
    }
    let has_unchecked = preset.features.iter().any(|feature| !feature.unchecked_libraries.is_empty());
    let is_around = |rule: &Rule| {
        rule.lock.is_some() || rule.call.is_some() || !rule.requires_each.is_empty() || !rule.around_each.is_empty()
    };
    if preset.native.link == Link::Symbols && preset.rules.own().iter().any(is_around) {
        let what = "`lock`, `call`, `requires_each` and `around_each` are for crates with shims";
        return Err((what.into(), "set another `link` under [native]"));
    }
    let has_code = preset.rules.has_any(|rule| rule.code.is_some());
    if preset.native.link != Link::Symbols && (has_unchecked || has_code) {
        let what = "`unchecked_libraries` and `code` are for crates with no shims";
        return Err((what.into(), "set `link = \"symbols\"` under [native]"));
    }
    for feature in preset.features.iter().filter(|feature| !feature.companions.is_empty()) {
        if preset.native.link != Link::Symbols || feature.libraries.is_empty() {
            let what = format!("the feature `{}` has `companions`, and no library of a C API", feature.name);
            return Err((what, "list them in a feature that has `libraries`, with `link = \"symbols\"`"));
        }
    }
    Ok(())
}

pub(crate) fn is_usable_standard(standard: &str) -> bool {
    matches!(standard.split_once("++"), Some(("c" | "gnu", "17" | "20" | "23" | "26" | "2a" | "2b" | "2c")))
}

fn native(native: &Native) -> Result<(), Fault> {
    if native.link == Link::Symbols && !native.sources.is_empty() {
        return Err(("a crate with `link = \"symbols\"` compiles no `sources`".into(), "remove one of the two"));
    }
    if native.link == Link::Symbols && !native.pkg_config.is_empty() {
        let what = "a crate with `link = \"symbols\"` builds without its library, so it cannot ask `pkg_config`";
        return Err((what.into(), "list the package's `include` and `libraries`, or remove `link`"));
    }
    if let Some(package) = native.pkg_config.iter().find(|name| !name.starts_with(char::is_alphanumeric)) {
        return Err((format!("{package:?} is no package's name"), "`pkg-config --list-all` shows the names"));
    }
    if native.soname.is_some() && native.link != Link::Dynamic {
        return Err(("only a shared object has a `soname`".into(), "set `link = \"dynamic\"` under [native]"));
    }
    if let Some(level @ 4..) = native.opt_level {
        return Err((format!("there is no optimisation level {level}"), "set `opt_level` to 0, 1, 2 or 3"));
    }
    let standard = &native.standard;
    if !is_usable_standard(standard) {
        return Err((format!("shims cannot be compiled as `{standard}`"), "set `standard` to c++17 or later"));
    }
    if let Some(source) = native.sources.iter().chain(&native.read).find(|source| !source.path.is_file()) {
        let what = format!("the source {} does not exist", source.path.display());
        return Err((what, "paths in `sources` and `read` are relative to the preset"));
    }
    Ok(())
}
