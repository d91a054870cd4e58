//! What it costs to generate a crate, but for compiling and linking its shims.

use std::fs;
use std::path::Path;
use std::process::Command;

use tenon_test_support::repository;

use crate::process::{Usage, peer, sdk, sibling, usage};
use crate::table::{gibibytes, head, ratio, row, seconds};

fn draft(folder: &Path, preset: &str) -> Usage {
    fs::write(folder.join("preset.toml"), preset).unwrap();
    usage(Command::new(sibling("tenon")).args(["generate", "--preview"]).arg(folder))
}

/// PyTorch's preset, cut down to one header.
fn aten() -> Usage {
    let mut preset: toml::Table =
        fs::read_to_string(repository("presets/pytorch/preset.toml")).unwrap().parse().unwrap();
    preset.extend(toml::toml!(headers = ["ATen/ATen.h"]));
    preset.retain(|key, _| !["runtime", "output", "feature"].contains(&key));
    preset["native"].as_table_mut().unwrap().remove("include");
    preset["sdk"]["wheel"].as_array_mut().unwrap().retain(|wheel| wheel.get("feature").is_none());
    draft(tempfile::tempdir().unwrap().path(), &preset.to_string())
}

/// Classes in one namespace, each of which mentions an earlier one.
fn synthetic(count: usize) -> Usage {
    let class = |index: usize| {
        let other = index / 2;
        format!(
            "class C{index} {{ public: explicit C{index}(int id); const std::string& name() const; \
             void set(double value, bool exact = true); void set(const C{other}& other); private: std::string name_; }};\n"
        )
    };
    let (folder, classes) = (tempfile::tempdir().unwrap(), String::from_iter((0..count).map(class)));
    fs::write(folder.path().join("many.h"), format!("#include <string>\nnamespace many {{\n{classes}}}\n")).unwrap();
    draft(folder.path(), "name = \"many\"\nheaders = [\"many.h\"]\n")
}

pub fn measure() {
    let bindgen = usage(Command::new(peer("bindgen-aten")).arg(sdk("pytorch").join("include")));
    let (own, few, many) = (aten(), synthetic(1000), synthetic(10_000));
    head(&["generating `ATen/ATen.h`, before the compile check", "Tenon", "bindgen", "ratio"]);
    ratio("CPU time", [own.cpu_seconds, bindgen.cpu_seconds], seconds, 1.0);
    let figures =
        [gibibytes(own.gibibytes), gibibytes(bindgen.gibibytes), format!("{:.2}×", own.gibibytes / bindgen.gibibytes)];
    row("memory", &figures, "2 GiB", own.gibibytes < 2.0);
    head(&["generating synthetic classes", "10,000", "1,000", "ratio"]);
    ratio("CPU time", [many.cpu_seconds, few.cpu_seconds], seconds, 12.0);
    ratio("memory", [many.gibibytes, few.gibibytes], gibibytes, 12.0);
}
