//! Compiles shims with clang, which traces each error back to the line that asked for it.

use std::path::Path;

use super::clang::{Bodies, Diagnostic, Libclang, Unit};
use super::errors::refuse_errors;
use super::input::Input;
use crate::error::Result;

pub(crate) struct Checker {
    unit: Unit,
    /// What clang objects to in the headers alone, which is no shim's fault.
    objections: Vec<Diagnostic>,
}

/// An error, and the lines of the checked text that led to it, counting from 0.
pub(crate) struct Fault {
    pub message: String,
    pub file: String,
    /// The error is in the checked text itself, not in a template that the text made an instance of.
    pub in_text: bool,
    pub lines: Vec<usize>,
}

/// What it takes to make a checker, on any thread.
pub(crate) struct Recipe {
    includes: String,
    flags: Vec<String>,
}

impl Recipe {
    /// The headers come after the header `support`.
    pub fn new(input: &Input, support: &Path) -> Self {
        let includes =
            format!("#include \"{}\"\n{}", support.display(), input.preset.includes(input.preset.features.bound()));
        // Otherwise every parse makes the instances that the headers themselves use.
        Self { includes, flags: [&input.flags[..], &["-fpch-instantiate-templates".to_owned()]].concat() }
    }

    /// Parses the headers once, function bodies included.
    pub fn checker(&self) -> Result<Checker> {
        let unit = Unit::parse(&self.includes, &self.flags, Bodies::Parsed)?;
        Ok(Checker { objections: unit.errors(), unit })
    }
}

// SAFETY: a unit has an index of its own, and libclang ties neither to a thread.
unsafe impl Send for Checker {}

impl Checker {
    /// Fails if clang rejects the headers themselves.
    pub fn refuse_errors(&self, input: &Input) -> Result<()> {
        refuse_errors(&self.objections, input)
    }

    /// The unit, with this text after its headers.
    pub(super) fn with_text(&mut self, text: &str) -> Result<&Unit> {
        Libclang::load()?;
        self.unit.set_body(text)?;
        Ok(&self.unit)
    }

    pub fn check(&mut self, text: &str) -> Result<Vec<Fault>> {
        self.with_text(text)?;
        Ok(self
            .unit
            .errors()
            .into_iter()
            .filter(|error| !self.objections.contains(error))
            .map(|error| Fault {
                in_text: Unit::is_main(&error.file),
                message: error.message,
                file: error.file,
                lines: error.body_lines,
            })
            .collect())
    }
}
