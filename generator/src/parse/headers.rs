//! Which files are the library's own, and what each is called.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use clang_sys::*;
use tenon_build::{belongs_to_platform, is_standard_library};

use super::clang::{Cursor, Unit};
use super::features::Inclusions;
use super::input::Input;
use crate::preset::{Features, Location};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Standing {
    /// An inherited preset's crate binds it.
    Inherited,
    Other,
    Library,
    /// The preset names it.
    Listed,
}

pub(super) struct Headers<'a> {
    include_dirs: Vec<PathBuf>,
    /// They hold many libraries, so sharing one says nothing.
    system_dirs: Vec<PathBuf>,
    /// How many of those, at the start, no parent has.
    own_includes: usize,
    inherited: &'a BTreeSet<String>,
    listed: HashSet<PathBuf>,
    /// Everything below these is the library's.
    roots: Vec<PathBuf>,
    /// Files that the library includes in quotes from beside itself.
    neighbours: HashSet<PathBuf>,
    features: HashMap<PathBuf, Option<usize>>,
    known: RefCell<HashMap<String, Header>>,
}

#[derive(Clone)]
pub(super) struct Header {
    pub name: String,
    pub standing: Standing,
    pub feature: Option<usize>,
}

fn normal(path: impl AsRef<Path>) -> PathBuf {
    Location::new(Path::new("/"), path.as_ref()).path
}

impl<'a> Headers<'a> {
    pub fn new(input: &Input<'a>, top: &[Cursor]) -> Self {
        let mut headers = Self {
            include_dirs: input.include_dirs.iter().map(normal).collect(),
            system_dirs: input.preset.native.target.system_include_dirs().into(),
            own_includes: input.preset.native.own_includes,
            inherited: input.inherited_headers,
            listed: HashSet::new(),
            roots: Vec::new(),
            neighbours: HashSet::new(),
            features: HashMap::new(),
            known: RefCell::default(),
        };
        let mut inclusions = Inclusions::default();
        let own_dirs = &input.preset.native.include[..input.preset.native.own_includes];
        for &directive in top.iter().filter(|cursor| cursor.kind() == CXCursor_InclusionDirective) {
            let (from, written, file) = (directive.place().0, directive.name(), normal(directive.included_file()));
            inclusions.by_file.entry(normal(&from)).or_default().push(file.clone());
            if Unit::is_main(&from) && input.preset.all_headers().any(|header| *header == written) {
                inclusions.listed.insert(written.clone(), file.clone());
                let depth = if Path::new(&written).is_absolute() { 1 } else { written.matches('/').count().max(1) };
                let dirs = own_dirs
                    .iter()
                    .map(|dir| &*dir.path)
                    .filter(|dir| file.starts_with(dir))
                    .chain(file.ancestors().nth(depth));
                // `/usr/include/lib.h` stands for `/usr/include/lib/`.
                headers.roots.push(file.with_extension(""));
                let dirs =
                    dirs.map(Path::to_owned).filter(|dir| !headers.system_dirs.contains(dir) && dir.parent().is_some());
                headers.roots.extend(dirs);
                headers.listed.insert(file);
            } else if normal(&from).parent().is_some_and(|dir| normal(dir.join(&written)) == file)
                && headers.standing(&normal(&from)) >= Standing::Library
                && directive.tokens().last().is_some_and(|name| name.starts_with('"'))
            {
                headers.neighbours.insert(file);
            }
        }
        Self { features: inclusions.features(input.preset), ..headers }
    }

    fn standing(&self, file: &Path) -> Standing {
        if self.listed.contains(file) {
            Standing::Listed
        } else if self.is_inherited(file) {
            Standing::Inherited
        } else if self.neighbours.contains(file) || self.roots.iter().any(|root| file.starts_with(root)) {
            Standing::Library
        } else {
            Standing::Other
        }
    }

    /// Goes by the name that a parent has for the file, since a header of this preset's may be called the same.
    fn is_inherited(&self, file: &Path) -> bool {
        let (own, of_parents) = self.include_dirs.split_at(self.own_includes);
        let is_own = own.iter().any(|dir| file.starts_with(dir));
        let name = self.name_from(of_parents, file).or_else(|| (!is_own).then(|| self.name(file)));
        name.is_some_and(|name| self.inherited.contains(&name))
    }

    /// The shortest `#include` for a file, from these folders or the system's.
    fn name_from(&self, dirs: &[PathBuf], file: &Path) -> Option<String> {
        let names = dirs.iter().chain(&self.system_dirs).filter_map(|dir| file.strip_prefix(dir).ok());
        names.min_by_key(|name| name.components().count()).map(|name| name.display().to_string())
    }

    fn name(&self, file: &Path) -> String {
        // The standard library's folder has the compiler's version in its name.
        let name = self.name_from(&self.include_dirs, file).filter(|_| !is_standard_library(file));
        name.unwrap_or_else(|| file.file_name().unwrap_or_default().display().to_string())
    }

    /// The names of all but an extra's own, and those that only the platform's have.
    pub fn names(&self, features: &Features) -> (BTreeSet<String>, BTreeSet<String>) {
        let (platforms, mut others): (Vec<_>, Vec<_>) =
            self.features.keys().partition(|file| belongs_to_platform(file));
        others.retain(|file| self.features[*file].is_none_or(|index| !features.is_extra(features.gate(index))));
        let [platforms, others] =
            [platforms, others].map(|files| BTreeSet::from_iter(files.iter().map(|it| self.name(it))));
        (&platforms | &others, &platforms - &others)
    }

    /// The file that a declaration is in.
    pub fn of(&self, cursor: Cursor) -> Header {
        let mut known = self.known.borrow_mut();
        let entry = known.entry(cursor.place().0).or_insert_with_key(|file| {
            let file = normal(file);
            Header {
                name: self.name(&file),
                standing: self.standing(&file),
                feature: self.features.get(&file).copied().flatten(),
            }
        });
        entry.clone()
    }
}
