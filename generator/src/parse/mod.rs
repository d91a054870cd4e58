//! The second stage, and the only one that sees libclang: from headers to the model.
//!
//! One walk finds what the headers declare. What libclang shows only on request (type traits, the
//! members of instances, the values of macros) is then asked for in rounds of probes.

#![allow(non_upper_case_globals, reason = "libclang's constants are matched by their C names")]

mod checker;
mod clang;
mod classes;
mod declarations;
mod exposure;
mod features;
mod functions;
mod headers;
mod macros;
mod probes;
mod protobuf;
mod templates;
mod types;

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::rc::Rc;

use wildmatch::WildMatch;

pub(crate) use checker::{Checker, Fault, Recipe};
pub(crate) use clang::{Libclang, keep_libclang_on_our_threads, spawn_deep};

use crate::error::{Error, Result};
use crate::model::{ClassId, EnumId, Model};
use crate::preset::Preset;
use clang::{Bodies, Diagnostic, Unit};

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
    };
    importer.namespace(&top, &[]);
    importer.macros(&top);
    importer.run_probes(&mut unit)?;
    Ok(Model { headers: importer.headers.names(), ..importer.model })
}

/// Fails if the headers themselves do not compile.
fn refuse_errors(errors: &[Diagnostic], input: &Input) -> Result<()> {
    if let Some(missing) = errors.iter().find(|error| error.message.contains("file not found")) {
        let wanted_by = if Unit::is_main(&missing.file) {
            input.preset.path.display().to_string()
        } else {
            format!("{}:{}", missing.file, missing.line)
        };
        let searched: String = input.include_dirs.iter().map(|dir| format!("{}, ", dir.display())).collect();
        let header = missing.message.split('\'').nth(1).unwrap_or(&missing.message);
        return Err(Error::new(format!(
            "{wanted_by}: cannot find the header `{header}` in {searched}the system's folders"
        ))
        .remedy("install the library's development package, or add its folder to `include` under [native]"));
    }
    let Some(first) = errors.first() else { return Ok(()) };
    let source = std::fs::read(&first.file).unwrap_or_default();
    let text = String::from_utf8_lossy(&source)
        .lines()
        .nth(first.line.saturating_sub(1) as usize)
        .unwrap_or_default()
        .to_owned();
    let place = match first.file.as_str() {
        "" => "the compiler's flags".to_owned(),
        file if Unit::is_main(file) => format!("the end of {}", input.preset.headers.join(", ")),
        file => format!("{file}:{}:{}", first.line, first.column),
    };
    let more = if errors.len() > 1 { format!("\n(and {} more errors)", errors.len() - 1) } else { String::new() };
    Err(Error::new(format!("the headers do not compile\n{place}: {}\n    {}{more}", first.message, text.trim()))
        .remedy("fix the header, or give it the `standard` and `defines` that it needs under [native]"))
}
