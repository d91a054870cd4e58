//! Golden output, so that a reviewer sees what a change does to generated code.
//!
//! Each folder holds a preset, its `input.h`, and what they generate. To accept a change, run
//! `TENON_BLESS=1 cargo test -p tenon-generator --test golden`.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use similar::TextDiff;
use walkdir::WalkDir;

/// Each stored file, and how the names of the generated files in it start. Its extension keeps
/// formatters away, and the runtime's headers in `cpp/` are left out.
const GOLDEN: [(&str, &str); 3] =
    [("rust.golden", "src/"), ("shims.golden", "cpp/shims"), ("report.golden", "report.jsonl")];

/// The files whose names start with `prefix`, in order, each under its name.
fn joined(generated: &Path, prefix: &str) -> String {
    let mut text = String::new();
    for file in WalkDir::new(generated).sort_by_file_name().into_iter().map(Result::unwrap) {
        let name = file.path().strip_prefix(generated).unwrap().to_str().unwrap();
        if file.file_type().is_file() && name.starts_with(prefix) {
            text += &format!("==> {name} <==\n{}", fs::read_to_string(file.path()).unwrap());
        }
    }
    assert!(!text.is_empty(), "nothing was generated under {prefix}");
    text
}

fn assert_unchanged(case: &str) {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden").join(case);
    // In a copy, no `names.lock` from an earlier run can hide a change of names.
    let copy = tempfile::tempdir().unwrap();
    for input in ["preset.toml", "input.h"] {
        fs::copy(stored.join(input), copy.path().join(input)).unwrap();
    }
    let output = Command::new(env!("CARGO_BIN_EXE_tenon"))
        .args(["generate", "preset.toml"])
        .current_dir(copy.path())
        .env("TENON_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("golden-cache"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let mut changes = String::new();
    for (name, prefix) in GOLDEN {
        let generated = joined(&copy.path().join("crate"), prefix);
        if env::var_os("TENON_BLESS").is_some_and(|value| value == "1") {
            fs::write(stored.join(name), &generated).unwrap();
        }
        let expected = fs::read_to_string(stored.join(name)).unwrap_or_default();
        let diff = TextDiff::from_lines(&expected, &generated);
        changes += &diff.unified_diff().header(&format!("{case}/{name}"), "generated").to_string();
    }
    assert!(changes.is_empty(), "{changes}\nTo accept this: TENON_BLESS=1 cargo test -p tenon-generator --test golden");
}

#[test]
fn functions_enums_and_constants_generate_what_is_stored() {
    assert_unchanged("functions");
}

#[test]
fn classes_generate_what_is_stored() {
    assert_unchanged("classes");
}

#[test]
fn templates_generate_what_is_stored() {
    assert_unchanged("templates");
}

#[test]
fn subclasses_and_callbacks_generate_what_is_stored() {
    assert_unchanged("subclass");
}
