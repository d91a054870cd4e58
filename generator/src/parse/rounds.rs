//! Puts the probes to the compiler, a line each, in rounds until none is left.

use std::collections::HashSet;

use clang_sys::*;

use super::clang::{Cursor, Unit};
use super::importer::Importer;
use super::limits;
use super::probe::Probe;
use crate::error::{Error, Result};

const SUPPORT: &str = include_str!("probe.h");
const MOST_ROUNDS: usize = 64;

/// Each probe is in a namespace of its own.
fn namespace_name(index: usize) -> String {
    format!("tenon_probe_{index}")
}

/// A macro may paste together an open brace, which swallows the probes after it.
fn is_swallowed(namespace: Cursor, index: usize) -> bool {
    let is_outermost = || namespace.parent().is_some_and(|parent| parent.kind() == CXCursor_TranslationUnit);
    index > 0 && !(namespace.name() == namespace_name(index) && is_outermost())
}

impl Importer<'_> {
    pub(super) fn run_probes(&mut self, unit: &mut Unit, progress: &tenon_build::Progress) -> Result<()> {
        let mut rounds = 0;
        while rounds < MOST_ROUNDS {
            progress.reach(limits::check(&self.model)?);
            self.instantiate_for_each_class();
            self.probes.extend(self.specialisations.take_probes());
            if self.probes.is_empty() {
                self.admit_spares();
            }
            if self.probes.is_empty() {
                self.resume_guesses();
            }
            let probes = std::mem::take(&mut self.probes);
            if probes.is_empty() && !self.spares.are_waiting() {
                return Ok(());
            }
            unit.set_body(&self.round_text(&probes))?;
            let swallowed = self.learn_round(unit, probes)?;
            rounds += usize::from(swallowed.is_empty());
            self.probes.extend(swallowed);
        }
        let what = format!("new classes were still appearing after {MOST_ROUNDS} rounds, so a template may never end");
        Err(Error::new(what).remedy("skip it with a [[rule]]"))
    }

    fn round_text(&self, probes: &[Probe]) -> String {
        let mut text = SUPPORT.to_owned();
        for (index, probe) in probes.iter().enumerate() {
            let question = self.question(probe).replace(['\r', '\n'], " ");
            text += &format!("namespace {} {{ {question} }}\n", namespace_name(index));
        }
        text
    }

    /// Gives back the probes that must be asked again.
    fn learn_round(&mut self, unit: &Unit, probes: Vec<Probe>) -> Result<Vec<Probe>> {
        let first_line = SUPPORT.lines().count();
        let failed_lines: HashSet<_> = unit.errors().into_iter().flat_map(|error| error.body_lines).collect();
        let namespace = |index: usize| unit.at(first_line + index, "namespace t".len() as u32);
        let is_answer = |child: &Cursor| child.kind() != CXCursor_UsingDirective && !child.is_invalid();
        let mut probes = probes.into_iter().enumerate().peekable();
        while let Some((index, probe)) = probes.next_if(|&(index, _)| !is_swallowed(namespace(index), index)) {
            let answer: Vec<_> = namespace(index).children().into_iter().filter(is_answer).collect();
            self.learn(probe, &answer, failed_lines.contains(&(first_line + index)))?;
        }
        Ok(probes.map(|(_, probe)| probe).collect())
    }
}
