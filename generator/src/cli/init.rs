//! `tenon init`.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use toml::Value;

use super::say;
use super::selection::real_path;
use crate::error::{Error, Result};
use crate::model::Model;
use crate::pipeline;
use crate::preset::{FORMAT, Location, NAME_REMEDY, Preset, is_crate_name, with_home};

/// Compilers search these unasked.
const SYSTEM_DIRS: [&str; 2] = ["/usr/include", "/usr/local/include"];

#[derive(clap::Args)]
pub(super) struct Init {
    /// The crate's name, and the folder to write preset.toml in
    name: PathBuf,
    /// A header, as an #include names it or as a path
    #[arg(long = "header", value_name = "H", required = true, num_args = 1..)]
    headers: Vec<String>,
    /// A library to link, by name (`re2`) or as a path
    #[arg(long = "library", value_name = "L", num_args = 1..)]
    libraries: Vec<String>,
    /// A folder of headers
    #[arg(long = "include", value_name = "DIR", num_args = 1..)]
    includes: Vec<PathBuf>,
    /// Vouch for the code that Tenon cannot read, so that calls to it are safe
    ///
    /// You promise that such code checks its preconditions, keeps no argument and frees nothing behind Rust's back,
    /// and does not race. "What `trust` vouches for", in docs/safety.md, has the whole list.
    #[arg(long)]
    trust: bool,
}

const TRUST: &str = "
# This is a promise, as `unsafe` is. \"What `trust` vouches for\", in Tenon's docs/safety.md, lists its terms.
[[rule]]
match = \"*\"
trust = \"The library checks its arguments, and keeps or frees only what its declarations show.\"
";

/// A preset before it is written.
#[derive(Default)]
struct Draft {
    name: String,
    headers: Vec<String>,
    root: Option<String>,
    standard: Option<&'static str>,
    include: Vec<Location>,
    libraries: Vec<String>,
    library_dirs: Vec<Location>,
    is_trusted: bool,
}

impl Init {
    pub fn run(mut self) -> Result<()> {
        self.name = with_home(&self.name);
        let name = self.name.file_name().and_then(|name| name.to_str()).filter(|name| is_crate_name(name));
        let name = name.ok_or_else(|| {
            Error::new(format!("`{}` cannot be a crate's name", self.name.display())).remedy(NAME_REMEDY)
        })?;
        let include = self.includes.iter().map(|dir| locate(dir)).collect::<Result<_>>()?;
        let mut draft = Draft { name: name.to_owned(), include, is_trusted: self.trust, ..Draft::default() };
        self.headers.iter().try_for_each(|header| draft.add_header(header))?;
        self.libraries.iter().try_for_each(|library| draft.add_library(library))?;

        let new_dirs: Vec<_> = self.name.ancestors().take_while(|dir| !dir.exists()).collect();
        let path = self.name.join("preset.toml");
        fs::create_dir_all(&self.name).map_err(|error| Error::io("create", &self.name, error))?;
        File::create_new(&path).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => {
                Error::new(format!("{} already exists", path.display())).remedy("edit it, or choose another name")
            }
            _ => Error::io("create", &path, error),
        })?;
        draft.settle(&path).inspect_err(|_| {
            // A preset that does not work would only block the next try.
            let _ = fs::remove_file(&path).and_then(|()| new_dirs.iter().try_for_each(fs::remove_dir));
        })?;
        say(format!("Wrote {}\nNext: tenon generate {}", path.display(), self.name.display()));
        Ok(())
    }
}

fn locate(path: &Path) -> Result<Location> {
    Ok(Location { path: real_path(path)?, relative: with_home(path).is_relative() })
}

/// The folder that a file is in, and its name there.
fn split(file: &Path) -> Result<(Location, PathBuf)> {
    let dir = file.parent().filter(|dir| !dir.as_os_str().is_empty()).unwrap_or(Path::new("."));
    Ok((locate(dir)?, file.file_name().unwrap_or_default().into()))
}

impl Draft {
    fn add_header(&mut self, given: &str) -> Result<()> {
        let path = &with_home(Path::new(given));
        let is_included = path.is_relative() && self.include.iter().any(|dir| dir.path.join(path).is_file());
        if is_included || !path.is_file() {
            self.headers.push(given.to_owned());
            return Ok(());
        }
        let (dir, name) = split(path)?;
        let searched = self.include.iter().map(|dir| &*dir.path).chain(SYSTEM_DIRS.map(Path::new));
        let holder = searched.into_iter().find(|base| dir.path.starts_with(base)).map(Path::to_owned);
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

    fn add_library(&mut self, given: &str) -> Result<()> {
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

    /// Writes the preset, with what reading the headers shows that it needs.
    fn settle(&mut self, path: &Path) -> Result<()> {
        let model = self.read_headers(path).or_else(|error| {
            self.standard = Some("c++20");
            self.read_headers(path).map_err(|_| error)
        })?;
        let name = self.name.replace('-', "_");
        let classes = model.classes.iter().filter(|class| class.in_scope).map(|class| &class.decl);
        let enums = model.enums.iter().filter(|item| item.in_scope).map(|item| &item.decl);
        let values = model.functions.iter().map(|item| &item.decl).chain(model.variables.iter().map(|item| &item.decl));
        let mut decls = classes.chain(enums).chain(values).chain(model.templates.iter().map(|item| &item.decl));
        self.root = decls.any(|decl| model.namespace(&decl.scope).first() == Some(&name)).then_some(name);
        self.write(path)
    }

    fn read_headers(&self, path: &Path) -> Result<Model> {
        self.write(path)?;
        let preset = Preset::load(path)?;
        crate::parse::parse(&pipeline::input(&preset, &pipeline::toolchain(&preset)?, &BTreeSet::new()))
    }

    fn write(&self, path: &Path) -> Result<()> {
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
            ("standard", self.standard.map(Value::from)),
            ("include", paths(&include)),
            ("libraries", list(self.libraries.clone())),
            ("library_dirs", paths(&self.library_dirs)),
        ]);
        let trust = if self.is_trusted { TRUST } else { "" };
        fs::write(path, format!("{top}\n[native]\n{native}{trust}")).map_err(|error| Error::io("write", path, error))
    }
}
