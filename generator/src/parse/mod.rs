//! The second stage, and the only one that sees libclang: from headers to the model.
//!
//! One walk finds what the headers declare. What libclang shows only on request (type traits, the
//! members of instances, the values of macros) is then asked for in rounds of probes.

#![allow(non_upper_case_globals, reason = "libclang's constants are matched by their C names")]

mod answers;
mod attributes;
mod bodies;
mod callee;
mod checker;
mod clang;
mod classes;
mod declarations;
mod defaults;
mod errors;
mod exposure;
mod features;
mod friends;
mod functions;
mod functors;
mod guessed;
mod headers;
mod identity;
mod importer;
mod input;
mod integers;
mod limits;
mod macros;
mod namespaces;
mod parameters;
mod probe;
mod questions;
mod rounds;
mod specialisations;
mod spelling;
mod templates;
mod twins;
mod types;

pub(crate) use bodies::read_bodies;
pub(crate) use checker::{Checker, Fault, Recipe};
pub(crate) use clang::{Libclang, keep_libclang_on_our_threads, spawn_deep};
pub(crate) use input::Input;

use tenon_build::Progress;

use crate::error::Result;
use crate::model::Model;
use clang::{Bodies, Unit};
use errors::refuse_errors;
use headers::Headers;
use importer::Importer;

/// The probes are written with these.
const STANDARD_HEADERS: [&str; 8] =
    ["cstdarg", "cstdint", "exception", "functional", "iosfwd", "iterator", "string", "string_view"];

pub(crate) fn parse(input: &Input) -> Result<Model> {
    let progress = Progress::counting(format!("Reading the headers of {}", input.preset.name), "declarations");
    let standard = STANDARD_HEADERS.map(|header| format!("#include <{header}>\n")).concat();
    let includes = standard + &input.preset.includes(input.preset.features.bound());
    let mut unit = Unit::parse(&includes, &input.flags(), Bodies::Skipped)?;
    refuse_errors(&unit.errors(), input)?;

    let top = unit.root().children();
    let mut importer = Importer::new(input.preset, Headers::new(input, &top));
    importer.namespace(&top, &[]);
    importer.macros(&top);
    importer.run_probes(&mut unit, &progress)?;
    if importer.find_functors(&includes, input)? {
        importer.run_probes(&mut unit, &progress)?;
    }
    Ok(importer.finish())
}
