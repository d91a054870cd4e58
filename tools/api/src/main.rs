//! Usage: tenon-api COMMIT
//!
//! Lists what the public API had at COMMIT and lacks in the working tree, and exits 1 if there is any.

mod items;
mod modules;
mod surface;

use std::error::Error;
use std::path::Path;
use std::process::{Command, ExitCode};

use surface::Surface;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SHOWN: usize = 100;

fn git(arguments: &[&str], index: &Path) -> Result<String> {
    let output = Command::new("git").args(arguments).env("GIT_INDEX_FILE", index).output()?;
    match output.status.success() {
        true => Ok(String::from_utf8(output.stdout)?),
        false => Err(String::from_utf8_lossy(&output.stderr).trim().into()),
    }
}

/// The folders of the crates that users depend on.
fn crates(root: &Path) -> Vec<String> {
    let generated = root.join("generated").read_dir().into_iter().flatten().flatten();
    let generated = generated.map(|entry| format!("generated/{}", entry.file_name().display()));
    let all = ["runtime", "generator"].map(String::from).into_iter().chain(generated);
    all.filter(|folder| root.join(folder).join("src/lib.rs").exists()).collect()
}

fn is_compatible(commit: &str) -> Result<bool> {
    let scratch = tempfile::tempdir()?;
    let (index, earlier) = (scratch.path().join("index"), scratch.path().join("tree"));
    let root = git(&["rev-parse", "--show-toplevel"], &index)?.trim_end().to_owned();
    git(&["read-tree", "--end-of-options", commit], &index)?;
    git(&["-C", &root, "checkout-index", "--all", &format!("--prefix={}/", earlier.display())], &index)?;

    let mut is_compatible = true;
    for folder in crates(&earlier) {
        let (before, now) = (Surface::of(&earlier.join(&folder))?, Path::new(&root).join(&folder));
        let now = if now.exists() { Surface::of(&now)? } else { Surface::default() };
        let breaks = before.lost_in(&now);
        println!("{folder}: {} of {} are broken", breaks.len(), before.len());
        breaks.iter().take(SHOWN).for_each(|line| println!("  {line}"));
        is_compatible &= breaks.is_empty();
    }
    Ok(is_compatible)
}

fn main() -> ExitCode {
    let outcome = match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [commit] => is_compatible(commit),
        _ => Err("usage: tenon-api COMMIT".into()),
    };
    outcome.map(|is_compatible| u8::from(!is_compatible).into()).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        2.into()
    })
}
