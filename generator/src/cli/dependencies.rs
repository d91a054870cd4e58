//! The shared libraries that a program needs: those that it is linked with, and those that Tenon's runtime opens.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use bstr::ByteSlice;
use tenon_build::Processor;

use crate::error::{Error, Result};

/// What the runtime's `Need` starts with.
const MARK: &[u8] = b"\0tenon needs\0";
/// Every glibc system has these, and they must stay its own.
const OF_THE_SYSTEM: [&str; 10] =
    ["libc", "libm", "libmvec", "libdl", "librt", "libpthread", "libutil", "libresolv", "libgcc_s", "libstdc++"];

#[derive(Default)]
pub(super) struct Dependencies {
    /// By their paths in the bundle. A library's is the name that the loader asks for.
    pub files: BTreeMap<String, PathBuf>,
    /// The system's own, and those that the build did not provide, such as a driver.
    pub from_machine: BTreeSet<String>,
}

pub(super) fn of(program: &Path, more: &[PathBuf]) -> Result<Dependencies> {
    let contents =
        std::fs::read(program).map_err(|error| Error::io("read", program, error).remedy("build it first"))?;
    if !contents.starts_with(b"\x7fELF") {
        return Err(Error::new(format!("{} is not a program", program.display())).remedy("name one that cargo built"));
    }
    // Only its own loader can say which libraries it takes.
    if let Some(processor) = Processor::of_binary(program).filter(|it| it.name != std::env::consts::ARCH) {
        return Err(Error::new(format!("{} is for {}, which this machine is not", program.display(), processor.name))
            .remedy("build and bundle it on such a machine, or in a container that emulates one"));
    }
    let (mut found, mut opened) = (Dependencies::default(), more.to_vec());
    for (file, folders) in needs(&contents) {
        let name = inside_bundle(file);
        match std::env::split_paths(folders).map(|folder| folder.join(file)).find(|path| path.is_file()) {
            _ if Path::new(file).is_absolute() => opened.push(file.into()),
            Some(path) if name.contains('/') => found.add(name, path)?,
            Some(path) => opened.extend(family(&path)),
            None => drop(found.from_machine.insert(name)),
        }
    }
    found.add_linked(program)?;
    for library in opened {
        if !library.is_file() {
            return Err(Error::new(format!("{} needs {}, which is gone", program.display(), library.display()))
                .remedy("run `cargo build` again"));
        }
        found.add(library.file_name().unwrap_or_default().to_string_lossy().into_owned(), library.clone())?;
        found.add_linked(&library)?;
    }
    let lacking = linked(program)?.into_iter().find(|(name, path)| path.is_none() && !found.files.contains_key(name));
    if let Some((name, _)) = lacking {
        return Err(Error::new(format!("{} is linked with {name}, which the loader cannot find", program.display()))
            .remedy("name its file with `--library`, or set LD_LIBRARY_PATH to its folder"));
    }
    found.from_machine.retain(|name| !found.files.contains_key(name));
    Ok(found)
}

impl Dependencies {
    fn add(&mut self, name: String, path: PathBuf) -> Result<()> {
        let known = self.files.entry(name).or_insert_with(|| path.clone());
        let size = |path: &Path| path.metadata().map(|file| file.len()).ok();
        if size(known) != size(&path) {
            let message = format!("the program needs both {} and {}", known.display(), path.display());
            return Err(Error::new(message).remedy("build its crates against one version of that library"));
        }
        Ok(())
    }

    fn add_linked(&mut self, file: &Path) -> Result<()> {
        for (name, path) in linked(file)? {
            match path.filter(|_| !OF_THE_SYSTEM.contains(&stem(&name))) {
                Some(path) => self.add(name, path)?,
                None => drop(self.from_machine.insert(name)),
            }
        }
        Ok(())
    }
}

fn stem(library: &str) -> &str {
    library.split(".so").next().unwrap_or(library)
}

/// A bundle's libraries are at its top, so `../share/table` goes to `share/table`.
fn inside_bundle(file: &str) -> String {
    file.split('/').filter(|part| !["", ".", ".."].contains(part)).collect::<Vec<_>>().join("/")
}

/// Each file that the runtime or its libraries may open, with its folders.
fn needs(program: &[u8]) -> impl Iterator<Item = (&str, &str)> {
    program.find_iter(MARK).filter_map(|at| {
        let mut texts = program[at + MARK.len()..].split_str("\0").map(str::from_utf8);
        texts.next()?.ok().zip(texts.next()?.ok())
    })
}

/// A library, and those beside it that are named as its parts, which it may open as it runs: `liba-extra.so`.
fn family(library: &Path) -> Vec<PathBuf> {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let own = name(library);
    let is_part = |other: &str| {
        other.contains(".so") && other.strip_prefix(stem(&own)).is_some_and(|rest| rest.starts_with(['-', '_']))
    };
    let neighbours = library.parent().and_then(|dir| dir.read_dir().ok()).into_iter().flatten().flatten();
    neighbours.map(|entry| entry.path()).filter(|path| is_part(&name(path))).chain([library.to_owned()]).collect()
}

/// What the loader takes along with a file: each name, and where it finds that.
pub(super) fn linked(file: &Path) -> Result<Vec<(String, Option<PathBuf>)>> {
    let path = std::path::absolute(file).map_err(|error| Error::io("resolve", file, error))?;
    let output =
        Command::new("ldd").arg(path).output().map_err(|error| Error::new(format!("cannot run `ldd`: {error}")))?;
    let entry = |line: &str| {
        let (name, place) = line.trim().split_once(" => ")?;
        Some((name.to_owned(), place.rsplit_once(" (0x").map(|(path, _)| path.into())))
    };
    Ok(output.stdout.to_str_lossy().lines().filter_map(entry).filter(|(name, _)| !name.contains('/')).collect())
}
