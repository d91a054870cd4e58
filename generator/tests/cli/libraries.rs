//! Real libraries, from nothing but the preset that `init` writes.

use serde_json::Value;
use tenon_test_support::toolchain::has_libcxx;

use crate::cargo::cargo;
use crate::project::{Project, assert_has};

fn builds_silently_with_nearly_all_bound(name: &str, headers: &[&str]) {
    let project = Project::empty();
    let headers: String = headers.iter().map(|header| format!(" --header {header}")).collect();
    let init = format!("init {name}{headers} --library {name}");
    // Debian's libraries are built against libstdc++. TinyXML-2 alone uses none of its classes.
    if has_libcxx() && name != "tinyxml2" {
        let stderr = project.tenon(&init).stderr + &project.tenon(&format!("generate {name}")).exits(2).stderr;
        return assert_has(&stderr, &["another ABI", "take -stdlib=libc++ out of CXXFLAGS"]);
    }
    project.tenon(&init).exits(0);
    project.tenon(&format!("generate {name}")).exits(0);
    cargo(&project, &format!("{name}/crate"), "build");

    let report = project.text(&format!("{name}/crate/report.jsonl"));
    let entries = report.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let callables: Vec<_> = entries
        .filter(|entry| ["function", "method", "constructor"].contains(&entry["kind"].as_str().unwrap()))
        .collect();
    let skipped: Vec<_> = callables.iter().filter(|entry| entry["rust"].is_null()).collect();
    assert!(
        callables.len() > 50 && skipped.len() * 20 <= callables.len(),
        "of {}, these are skipped: {skipped:#?}",
        callables.len()
    );
}

#[test]
fn re2() {
    builds_silently_with_nearly_all_bound("re2", &["re2/re2.h"]);
}

#[test]
fn leveldb() {
    let headers = ["db", "write_batch", "comparator", "cache", "env", "filter_policy", "table", "table_builder"]
        .map(|name| format!("leveldb/{name}.h"));
    builds_silently_with_nearly_all_bound("leveldb", &headers.each_ref().map(String::as_str));
}

/// Its one header, in the system's folder, only includes those in `marisa/`.
#[test]
fn marisa() {
    builds_silently_with_nearly_all_bound("marisa", &["marisa.h"]);
}

#[test]
fn tinyxml2() {
    builds_silently_with_nearly_all_bound("tinyxml2", &["tinyxml2.h"]);
}

#[test]
fn comments_can_be_turned_on_for_the_pytorch_preset() {
    let mut preset: toml::Table = include_str!("../../../presets/pytorch/preset.toml").parse().unwrap();
    preset.extend(toml::toml! {
        headers = ["c10/util/StringUtil.h"]
        namespaces = ["c10::SourceLocation"]
        output = "crate"
    });
    // The adapters, the features and their wheels go with the other headers.
    for key in ["runtime", "feature", "rule"] {
        preset.remove(key);
    }
    preset["native"].as_table_mut().unwrap().remove("include");
    preset["sdk"]["wheel"].as_array_mut().unwrap().retain(|wheel| wheel.get("feature").is_none());
    let project = Project::empty();
    project.put("demo/preset.toml", &preset.to_string());
    let docs = |arguments| {
        // The SDK is in the usual cache.
        let mut command = project.command(arguments);
        match std::env::var_os("TENON_CACHE") {
            Some(cache) => command.env("TENON_CACHE", cache),
            None => command.env_remove("TENON_CACHE"),
        };
        crate::project::Outcome::of(&mut command).exits(0);
        project.text("demo/crate/src/c10/source_location.rs")
    };
    let comment = "location in source code";
    assert!(!docs("generate demo").contains(comment));
    assert_has(&docs("generate demo --comments"), &[comment]);
}
