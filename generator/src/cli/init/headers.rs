//! Finds the headers of a package, of which pkg-config knows only the folders.

use std::path::{Path, PathBuf};

use super::draft::{Draft, SYSTEM_DIRS};
use crate::error::{Error, Result};

/// The endings of a main header, those of C++ first: a library may have `z3++.h` beside `z3.h`.
const ENDINGS: [&str; 6] = [".hpp", ".h++", "++.h", ".hh", ".hxx", ".h"];

pub(super) fn add_packages(draft: &mut Draft, packages: Vec<String>, needs_headers: bool) -> Result<()> {
    for package in &packages {
        let toolchain = tenon_build::Native::new(&draft.name).pkg_config(package).resolve()?;
        draft.package_dirs.extend_from_slice(toolchain.include_dirs());
        if needs_headers {
            let dirs = [toolchain.include_dirs(), &SYSTEM_DIRS.map(PathBuf::from)].concat();
            let own_name = (packages.len() == 1).then_some(&*draft.name);
            draft.headers.extend(guess(&dirs, &stems(package, own_name)).ok_or_else(|| {
                Error::new(format!("cannot tell which headers belong to the package `{package}`"))
                    .remedy("name them with --header, as an #include would")
            })?);
        }
    }
    draft.packages = packages;
    Ok(())
}

/// `libfoo-2.0` may have `libfoo-2.0.h`, `foo-2.0.h` or `foo.h`, and `foo++` may have `foo.h++`.
fn stems<'a>(package: &'a str, own_name: Option<&'a str>) -> Vec<&'a str> {
    let whole = package.split_whitespace().next().unwrap_or(package);
    let names = [whole, whole.trim_start_matches("lib")];
    let unversioned = names.map(|name| name.trim_end_matches(|c: char| c.is_ascii_digit() || ".-_+".contains(c)));
    let prefix = whole.split('-').next();
    names.into_iter().chain(unversioned).chain(own_name).chain(prefix).filter(|stem| stem.len() > 1).collect()
}

/// The header that is named for the library, or else all those in the folder that is.
fn guess(dirs: &[PathBuf], stems: &[&str]) -> Option<Vec<String>> {
    let places = || dirs.iter().flat_map(|dir| stems.iter().map(move |stem| (dir, *stem)));
    let main = |(dir, stem): (&PathBuf, &str)| {
        let folders = folders_named(dir, stem).into_iter().map(|folder| folder + "/");
        let named = |folder: String| stems.iter().flat_map(move |stem| ENDINGS.map(|it| format!("{folder}{stem}{it}")));
        let beside = ENDINGS.map(|ending| format!("{stem}{ending}"));
        beside.into_iter().chain(folders.flat_map(named)).find(|name| dir.join(name).is_file())
    };
    let all = |(dir, stem): (&PathBuf, &str)| {
        let folder = folders_named(dir, stem).into_iter().next()?;
        let headers =
            names_in(&dir.join(&folder)).into_iter().filter(|name| ENDINGS.iter().any(|it| name.ends_with(it)));
        Some(Vec::from_iter(headers.map(|name| format!("{folder}/{name}")))).filter(|headers| !headers.is_empty())
    };
    places().find_map(main).map(|header| vec![header]).or_else(|| places().find_map(all))
}

/// A number may follow the name.
fn folders_named(dir: &Path, stem: &str) -> Vec<String> {
    let is_named =
        |name: &String| name.strip_prefix(stem).is_some_and(|rest| rest.bytes().all(|it| it.is_ascii_digit()));
    names_in(dir).into_iter().filter(|name| is_named(name) && dir.join(name).is_dir()).collect()
}

fn names_in(dir: &Path) -> Vec<String> {
    let entries = dir.read_dir().into_iter().flatten().flatten();
    let mut names = Vec::from_iter(entries.filter_map(|entry| entry.file_name().into_string().ok()));
    names.sort();
    names
}
