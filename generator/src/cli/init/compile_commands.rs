//! Takes a library's flags from the `compile_commands.json` that CMake, Meson and Bear write.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::draft::{Draft, locate};
use crate::error::{Error, Result};
use crate::preset::{Location, is_c_source, is_usable_standard, with_home};

const REMEDY: &str = "CMake writes compile_commands.json in its build folder, given -DCMAKE_EXPORT_COMPILE_COMMANDS=ON";

#[derive(Deserialize)]
struct Entry {
    directory: PathBuf,
    file: PathBuf,
    arguments: Option<Vec<String>>,
    command: Option<String>,
}

/// Those that change what a header means.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Flags {
    include: Vec<PathBuf>,
    defines: Vec<String>,
    standard: Option<String>,
}

impl Flags {
    fn parse(arguments: &[String], directory: &Path) -> Self {
        let (mut flags, mut rest) = (Self::default(), arguments.iter().map(String::as_str));
        while let Some(argument) = rest.next() {
            let options = ["-I", "-isystem", "-iquote", "-D", "-U", "-std="];
            let Some(option) = options.into_iter().find(|option| argument.starts_with(option)) else { continue };
            let joined = Some(&argument[option.len()..]).filter(|value| !value.is_empty());
            let Some(value) = joined.or_else(|| rest.next()) else { break };
            match option {
                "-D" => flags.defines.push(value.to_owned()),
                "-U" => flags.defines.retain(|define| define.split('=').next() != Some(value)),
                "-std=" => flags.standard = Some(value.to_owned()),
                _ => flags.include.push(Location::new(directory, Path::new(value)).path),
            }
        }
        flags
    }

    /// Whether a source with these flags can include a header, which is given by its name or by its path.
    fn reach(&self, source: &Path, header: &str) -> bool {
        let path = with_home(Path::new(header));
        let mut dirs = self.include.iter().map(PathBuf::as_path).chain(source.parent());
        dirs.any(|dir| match path.canonicalize() {
            Ok(file) => dir.canonicalize().is_ok_and(|dir| file.starts_with(dir)),
            Err(_) => dir.join(&path).is_file(),
        })
    }
}

/// Each source with its flags.
fn read(file: &Path) -> Result<Vec<(PathBuf, Flags)>> {
    let fault = |what: String| Error::new(format!("{}: {what}", file.display())).remedy(REMEDY);
    let text = fs::read_to_string(file).map_err(|error| Error::io("read", file, error).remedy(REMEDY))?;
    let entries: Vec<Entry> =
        serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| fault(error.to_string()))?;
    let with_flags = |entry: Entry| {
        let directory = file.with_file_name(&entry.directory);
        let arguments = entry.arguments.or_else(|| shlex::split(&entry.command?));
        let arguments = arguments.ok_or_else(|| fault(format!("cannot read the command for {:?}", entry.file)))?;
        Ok((Location::new(&directory, &entry.file).path, Flags::parse(&arguments, &directory)))
    };
    entries.into_iter().map(with_flags).collect()
}

/// Adds the flags that are most common among the sources which can include all of `headers`.
pub(super) fn add_flags(draft: &mut Draft, given: &Path, headers: &[String]) -> Result<()> {
    let given = locate(given)?;
    let file = if given.path.is_dir() { given.path.join("compile_commands.json") } else { given.path };
    let mut users = BTreeMap::<_, Vec<_>>::new();
    for (source, flags) in read(&file)? {
        if headers.iter().all(|header| flags.reach(&source, header)) {
            users.entry(flags).or_default().push(source);
        }
    }
    let is_cpp = |source: &&PathBuf| !is_c_source(source);
    let weight = |(_, sources): &(Flags, Vec<PathBuf>)| (sources.iter().filter(is_cpp).count(), sources.len());
    let (flags, sources) = users.into_iter().max_by_key(weight).ok_or_else(|| {
        Error::new(format!("no source in {} can include {}", file.display(), headers.join(" and ")))
            .remedy("name each header as the library's own sources include it, or give its path")
    })?;

    // What is in the project moves with it.
    let project = file.ancestors().find(|dir| sources[0].starts_with(dir) && dir.parent().is_some());
    let beside = sources[0].parent().filter(|dir| headers.iter().any(|header| dir.join(header).is_file()));
    for path in flags.include.into_iter().chain(beside.map(Path::to_owned)).filter(|dir| dir.is_dir()) {
        let relative = given.relative && project.is_some_and(|project| path.starts_with(project));
        if !draft.include.iter().any(|known| known.path == path) {
            draft.include.push(Location { path, relative });
        }
    }
    draft.defines = flags.defines;
    draft.standard = flags.standard.filter(|standard| is_usable_standard(standard));
    Ok(())
}
