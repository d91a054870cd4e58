//! A preset before it is written.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use toml::Value;

use crate::cli::selection::real_path;
use crate::cli::suggestions;
use crate::error::{Error, Result};
use crate::model::Model;
use crate::pipeline;
use crate::preset::{FORMAT, Location, Preset, with_home};

/// Compilers search these unasked.
pub(super) const SYSTEM_DIRS: [&str; 2] = ["/usr/include", "/usr/local/include"];

/// For a library with more, `-O2` costs minutes and gains little.
const MANY_FUNCTIONS: usize = 3000;
const TRUST: &str = "
# This is a promise, as `unsafe` is. \"What `trust` vouches for\", in Tenon's docs/safety.md, lists its terms.
[[rule]]
match = \"*\"
trust = \"The library checks its arguments, and keeps or frees only what its declarations show.\"
";

#[derive(Default)]
pub(super) struct Draft {
    pub name: String,
    pub headers: Vec<String>,
    pub root: Option<String>,
    pub packages: Vec<String>,
    /// Where those have their headers on this machine.
    pub package_dirs: Vec<PathBuf>,
    pub standard: Option<String>,
    pub is_large: bool,
    pub include: Vec<Location>,
    pub defines: Vec<String>,
    pub libraries: Vec<String>,
    pub library_dirs: Vec<Location>,
    pub is_trusted: bool,
}

pub(super) fn locate(path: &Path) -> Result<Location> {
    Ok(Location { path: real_path(path)?, relative: with_home(path).is_relative() })
}

/// The folder that a file is in, and its name there.
fn split(file: &Path) -> Result<(Location, PathBuf)> {
    let dir = file.parent().filter(|dir| !dir.as_os_str().is_empty()).unwrap_or(Path::new("."));
    Ok((locate(dir)?, file.file_name().unwrap_or_default().into()))
}

impl Draft {
    pub fn add_header(&mut self, given: &str) -> Result<()> {
        let path = &with_home(Path::new(given));
        let listed = self.include.iter().map(|dir| &*dir.path).chain(self.package_dirs.iter().map(PathBuf::as_path));
        let is_included = path.is_relative() && listed.clone().any(|dir| dir.join(path).is_file());
        if is_included || !path.is_file() {
            self.headers.push(given.to_owned());
            return Ok(());
        }
        let (dir, name) = split(path)?;
        let holder =
            listed.chain(SYSTEM_DIRS.map(Path::new)).find(|base| dir.path.starts_with(base)).map(Path::to_owned);
        let base = match holder {
            Some(base) => base,
            None => {
                // Headers under an `include` folder name one another from there.
                let base = dir.path.ancestors().take(3).find(|base| base.ends_with("include")).unwrap_or(&dir.path);
                self.include.push(Location { path: base.to_owned(), relative: dir.relative });
                base.to_owned()
            }
        };
        self.headers.push(dir.path.strip_prefix(base).unwrap_or(&dir.path).join(name).to_string_lossy().into_owned());
        Ok(())
    }

    pub fn add_library(&mut self, given: &str) -> Result<()> {
        let is_file_name = given.ends_with(".a") || given.contains(".so");
        if !(given.contains('/') || is_file_name && Path::new(given).is_file()) {
            self.libraries.push(given.to_owned());
            return Ok(());
        }
        let (dir, name) = split(Path::new(given))?;
        if !self.library_dirs.contains(&dir) {
            self.library_dirs.push(dir);
        }
        self.libraries.push(name.to_string_lossy().into_owned());
        Ok(())
    }

    /// Writes the preset, with what reading the headers shows that it needs. Gives the number of suggested rules.
    pub fn settle(&mut self, path: &Path) -> Result<usize> {
        let model = self.read_headers(path).or_else(|error| {
            self.standard = Some("c++20".into());
            self.read_headers(path).map_err(|_| error)
        })?;
        let name = self.name.replace('-', "_");
        let classes = model.classes.iter().filter(|class| class.in_scope).map(|class| &class.decl);
        let enums = model.enums.iter().filter(|item| item.in_scope).map(|item| &item.decl);
        let values = model.functions.iter().map(|item| &item.decl).chain(model.variables.iter().map(|item| &item.decl));
        let mut decls = classes.chain(enums).chain(values).chain(model.templates.iter().map(|item| &item.decl));
        self.root = decls.any(|decl| model.namespace(&decl.scope).first() == Some(&name)).then_some(name);
        self.is_large =
            model.functions.len() + model.classes.iter().map(|it| it.methods.len()).sum::<usize>() > MANY_FUNCTIONS;
        self.write(path, "")?;

        let mut suggested = pipeline::suggest(&Preset::load(path)?)?;
        suggested.truncate(suggestions::WRITTEN);
        self.write(path, &suggestions::as_comments(&suggested))?;
        Ok(suggested.len())
    }

    fn read_headers(&self, path: &Path) -> Result<Model> {
        self.write(path, "")?;
        let preset = Preset::load(path)?;
        crate::parse::parse(&pipeline::input(&preset, &pipeline::toolchain(&preset)?, &BTreeSet::new()))
    }

    fn write(&self, path: &Path, comments: &str) -> Result<()> {
        let dir = split(path)?.0.path;
        let list = |items: Vec<String>| (!items.is_empty()).then(|| Value::from(items));
        let paths = |locations: &[Location]| list(locations.iter().map(|location| location.seen_from(&dir)).collect());
        // A preset's own folder is searched unasked, if a header is there.
        let is_implied =
            |include: &Location| include.path == dir && self.headers.iter().any(|header| dir.join(header).is_file());
        let include: Vec<_> = self.include.iter().filter(|include| !is_implied(include)).cloned().collect();
        let lines = |pairs: &[(&str, Option<Value>)]| -> String {
            pairs.iter().filter_map(|(key, value)| Some(format!("{key} = {}\n", value.as_ref()?))).collect()
        };
        let top = lines(&[
            ("format", Some(FORMAT.into())),
            ("name", Some(self.name.as_str().into())),
            ("headers", list(self.headers.clone())),
            ("root", self.root.as_deref().map(Value::from)),
        ]);
        let native = lines(&[
            ("pkg_config", list(self.packages.clone())),
            ("standard", self.standard.as_deref().map(Value::from)),
            ("opt_level", self.is_large.then(|| 1.into())),
            ("include", paths(&include)),
            ("defines", list(self.defines.clone())),
            ("libraries", list(self.libraries.clone())),
            ("library_dirs", paths(&self.library_dirs)),
        ]);
        let trust = if self.is_trusted { TRUST } else { "" };
        fs::write(path, format!("{top}\n[native]\n{native}{trust}{comments}"))
            .map_err(|error| Error::io("write", path, error))
    }
}
