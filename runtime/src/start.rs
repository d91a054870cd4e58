//! What a crate does when its program starts.
//!
//! Cargo knows a change only by a newer modification time, so it misses a file that a package manager or `cp -p` has
//! replaced. A program that is still in its build folder therefore looks for itself.

use std::fs::{self, File, Metadata};
use std::hash::{DefaultHasher, Hasher};
use std::io::Write;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::library::{Need, load_linked};

/// Ends the process if it is stale, or lacks a library. `tenon-build` wrote the file `inputs` and the text `libraries`.
pub fn start(name: &str, inputs: &str, libraries: &'static str) {
    let inputs = Path::new(inputs);
    let record = is_in_build_folder(inputs).then(|| fs::read_to_string(inputs).ok()).flatten();
    if let Some(path) = record.as_deref().and_then(missed_change) {
        let command = match touch(inputs) {
            Ok(()) => "run `cargo build` again",
            Err(_) => "run `cargo clean`, and build again",
        };
        // One build must mend all the crates that have read the same file.
        let is_stale = |other: &PathBuf| fs::read_to_string(other).is_ok_and(|record| missed_change(&record).is_some());
        records_beside(inputs).filter(is_stale).for_each(|other| drop(touch(&other)));
        stop(&format!("{path} has changed since {name} was built\nhelp: {command}"));
    }
    for library in libraries.lines() {
        load_linked(Path::new(Need(library).file())).unwrap_or_else(|error| stop(&error.to_string()));
    }
}

/// Cargo watches each record, and so builds its crate again.
fn touch(inputs: &Path) -> std::io::Result<()> {
    File::open(inputs)?.set_modified(SystemTime::now())
}

/// Those of every crate in the same build folder.
fn records_beside(inputs: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = |dir: &Path| dir.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let packages = entries(inputs.ancestors().nth(3).unwrap_or(inputs));
    let files = packages.flat_map(move |package| entries(&package.join("out")));
    files.filter(|file| file.extension() == inputs.extension())
}

fn stop(message: &str) -> ! {
    let _ = writeln!(std::io::stderr(), "error: {message}");
    std::process::exit(1)
}

/// `inputs` is in `PROFILE/build/PACKAGE/out`. With `build.build-dir`, programs are elsewhere, and cargo runs them.
fn is_in_build_folder(inputs: &Path) -> bool {
    let profile = inputs.ancestors().nth(4).and_then(|dir| dir.canonicalize().ok());
    let Some((profile, program)) = profile.zip(std::env::current_exe().ok()) else { return false };
    let is_cargos = |dir: &Path| dir.join(".cargo-lock").exists() || dir.join(".cargo-artifact-lock").exists();
    program.starts_with(profile) || program.ancestors().skip(1).take(2).any(is_cargos)
}

/// A path whose change cargo cannot see, or that no longer fits the library that the program will load.
fn missed_change(record: &str) -> Option<&str> {
    let mut lines = record.lines();
    let built = SystemTime::UNIX_EPOCH + Duration::from_nanos(lines.next()?.parse().ok()?);
    let (mut edited, mut has_new_library) = (None, false);
    for line in lines {
        let [kind, stamp, digest, path] = Vec::from_iter(line.splitn(4, ' '))[..] else { continue };
        let Ok(file) = fs::metadata(path) else { continue };
        let is_same = || stamp_of(&file) == stamp || digest_of(path, &file).is_none_or(|it| it.to_string() == digest);
        match kind {
            "absent" => return Some(path),
            _ if is_same() => {}
            "loaded" => has_new_library = true,
            // Cargo will see this one. Until then the program is whole, as any is after its source is edited.
            _ if file.modified().is_ok_and(|time| time > built) => edited = Some(path),
            _ => return Some(path),
        }
    }
    edited.filter(|_| has_new_library)
}

fn stamp_of(file: &Metadata) -> String {
    format!("{}:{}:{}.{}", file.ino(), file.size(), file.ctime(), file.ctime_nsec())
}

fn digest_of(path: &str, file: &Metadata) -> Option<u64> {
    const LARGE: u64 = 4 << 20;
    let mut hasher = DefaultHasher::new();
    match file.len() {
        ..LARGE => hasher.write(&fs::read(path).ok()?),
        size => hasher.write(&[size, file.mtime() as u64].map(u64::to_le_bytes).concat()),
    }
    Some(hasher.finish())
}
