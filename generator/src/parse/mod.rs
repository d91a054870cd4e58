//! The second stage, and the only one that sees libclang: from headers to the model.
//!
//! One walk finds what the headers declare. What libclang shows only on request (type traits, the
//! members of instances, the values of macros) is then asked for in rounds of probes.

#![allow(non_upper_case_globals, reason = "libclang's constants are matched by their C names")]

mod checker;
mod clang;
mod classes;
mod declarations;
mod errors;
mod exposure;
mod features;
mod friends;
mod functions;
mod headers;
mod macros;
mod probes;
mod specialisations;
mod templates;
mod types;

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::rc::Rc;

use wildmatch::WildMatch;

pub(crate) use checker::{Checker, Fault, Recipe};
pub(crate) use clang::{Libclang, keep_libclang_on_our_threads, spawn_deep};

use crate::error::Result;
use crate::model::{ClassId, EnumId, Model};
use crate::preset::Preset;
use clang::{Bodies, Unit};
use errors::refuse_errors;

/// How the headers are compiled.
pub(crate) struct Input<'a> {
    pub preset: &'a Preset,
    pub flags: Vec<String>,
    pub include_dirs: &'a [PathBuf],
    /// Headers that the crates of inherited presets already bind.
    pub inherited_headers: &'a BTreeSet<String>,
}

impl Input<'_> {
    fn flags(&self) -> Vec<String> {
        // `__FILE__` in a default argument must not carry this machine's folders into the docs.
        let prefixes = self.include_dirs.iter().map(|dir| format!("-fmacro-prefix-map={}/=", dir.display()));
        let comments = self.preset.comments.then(|| "-fparse-all-comments".to_owned());
        self.flags.iter().cloned().chain(prefixes).chain(comments).collect()
    }
}

/// Builds the model. Entities keep their identity from one round to the next by their USR.
struct Importer<'a> {
    preset: &'a Preset,
    headers: headers::Headers<'a>,
    model: Model,
    classes: HashMap<String, ClassId>,
    enums: HashMap<String, EnumId>,
    /// Indexes into the model's free functions.
    functions: HashMap<String, usize>,
    /// Variables, aliases and templates that are already in the model.
    seen: BTreeSet<String>,
    /// Members that only their definition, outside their class, calls `inline`.
    inline_members: BTreeSet<String>,
    progress: Vec<exposure::Progress>,
    /// By their template's name.
    indirect_instances: HashMap<String, BTreeSet<ClassId>>,
    probes: Vec<probes::Probe>,
    for_each_class: Vec<(Rc<templates::Callee>, WildMatch)>,
    specialisations: specialisations::Specialisations,
}

pub(crate) fn parse(input: &Input) -> Result<Model> {
    let includes = format!(
        "#include <cstdarg>\n#include <exception>\n#include <iosfwd>\n#include <iterator>\n#include <string>\n#include <string_view>\n{}",
        input.preset.includes(input.preset.features.bound())
    );
    let mut unit = Unit::parse(&includes, &input.flags(), Bodies::Skipped)?;
    refuse_errors(&unit.errors(), input)?;

    let top = unit.root().children();
    let mut importer = Importer {
        preset: input.preset,
        headers: headers::Headers::new(input, &top),
        model: Model::default(),
        classes: HashMap::new(),
        enums: HashMap::new(),
        functions: HashMap::new(),
        seen: BTreeSet::new(),
        inline_members: BTreeSet::new(),
        progress: Vec::new(),
        indirect_instances: HashMap::new(),
        probes: Vec::new(),
        for_each_class: Vec::new(),
        specialisations: Default::default(),
    };
    importer.namespace(&top, &[]);
    importer.macros(&top);
    importer.run_probes(&mut unit)?;
    importer.leave_other_specialisations();
    Ok(Model { headers: importer.headers.names(), ..importer.model })
}
