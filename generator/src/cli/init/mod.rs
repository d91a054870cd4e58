//! `tenon init`.

mod compile_commands;
mod draft;
mod headers;

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::PathBuf;

use super::say;
use crate::error::{Error, Result};
use crate::preset::{NAME_REMEDY, is_crate_name, with_home};
use draft::{Draft, locate};

#[derive(clap::Args)]
pub(super) struct Init {
    /// The crate's name, and the folder to write preset.toml in
    name: PathBuf,
    /// A header, as an #include names it or as a path
    #[arg(long = "header", value_name = "H", required_unless_present = "packages", num_args = 1..)]
    headers: Vec<String>,
    /// A package of pkg-config's, which gives the flags and the libraries on each machine
    #[arg(long = "pkg-config", value_name = "PKG", num_args = 1..)]
    packages: Vec<String>,
    /// A compile_commands.json, or its folder, from which to copy the folders, macros and standard
    #[arg(long, value_name = "FILE")]
    compile_commands: Option<PathBuf>,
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

impl Init {
    pub fn run(mut self) -> Result<()> {
        self.name = with_home(&self.name);
        let name = self.name.file_name().and_then(|name| name.to_str()).filter(|name| is_crate_name(name));
        let name = name.ok_or_else(|| {
            Error::new(format!("`{}` cannot be a crate's name", self.name.display())).remedy(NAME_REMEDY)
        })?;
        let include = self.includes.iter().map(|dir| locate(dir)).collect::<Result<_>>()?;
        let mut draft = Draft { name: name.to_owned(), include, is_trusted: self.trust, ..Draft::default() };
        if let Some(file) = &self.compile_commands {
            compile_commands::add_flags(&mut draft, file, &self.headers)?;
        }
        if !self.packages.is_empty() {
            headers::add_packages(&mut draft, self.packages, self.headers.is_empty())?;
        }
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
        let suggested = draft.settle(&path).inspect_err(|_| {
            // A preset that does not work would only block the next try.
            let _ = fs::remove_file(&path).and_then(|()| new_dirs.iter().try_for_each(fs::remove_dir));
        })?;
        say(format!("Wrote {}", path.display()));
        if self.headers.is_empty() {
            say(format!("Its headers are a guess: {}", draft.headers.join(", ")));
        }
        if suggested > 0 {
            say(format!("Suggested rules in its comments, to make calls safe or simple: {suggested}"));
        }
        say(format!("Next: tenon generate {}", self.name.display()));
        Ok(())
    }
}
