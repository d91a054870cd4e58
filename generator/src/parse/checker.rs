//! Compiles shims with clang, which traces each error back to the line that asked for it.

use super::clang::{Bodies, Unit};
use super::{Input, refuse_errors};
use crate::error::Result;

pub(crate) struct Checker(Unit);

/// An error, and the lines of the checked text that led to it, counting from 0.
pub(crate) struct Fault {
    pub message: String,
    pub file: String,
    /// The error is in the checked text itself, not in a template that the text made an instance of.
    pub in_text: bool,
    pub lines: Vec<usize>,
}

impl Checker {
    /// Parses the headers once, function bodies included, after the header `support`.
    pub fn new(input: &Input, support: &std::path::Path) -> Result<Self> {
        let includes =
            format!("#include \"{}\"\n{}", support.display(), input.preset.includes(input.preset.features.bound()));
        let unit = Unit::parse(&includes, &input.flags, Bodies::Parsed)?;
        refuse_errors(&unit.errors(), input)?;
        Ok(Self(unit))
    }

    pub fn check(&mut self, text: &str) -> Result<Vec<Fault>> {
        self.0.set_body(text)?;
        Ok(self
            .0
            .errors()
            .into_iter()
            .map(|error| Fault {
                in_text: Unit::is_main(&error.file),
                message: error.message,
                file: error.file,
                lines: error.body_lines,
            })
            .collect())
    }
}
