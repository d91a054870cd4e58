//! `tenon generate`.

use super::selection::{Selection, shown};
use super::{changes, complain, say, scratch, signatures, suggestions};
use crate::api::report::{Entry, Safety};
use crate::emit::package::Packaging;
use crate::error::Result;
use crate::pipeline::{self, Proof};
use crate::write;

#[derive(clap::Args)]
pub(super) struct Generate {
    #[command(flatten)]
    selection: Selection,
    /// Compile nothing and write nothing; only say what would change
    #[arg(long)]
    preview: bool,
}

impl Generate {
    pub fn run(self) -> Result<()> {
        let presets = self.selection.load()?;
        presets.iter().try_for_each(|preset| write::ensure_replaceable(&preset.output))?;
        let (proof, verb) = if self.preview { (Proof::AsLastTime, "Would write") } else { (Proof::Compiled, "Wrote") };
        for preset in &presets {
            let generated = pipeline::generate(preset, Packaging::Crate, proof)?;
            let changes = changes::last_report(preset).map(|earlier| {
                changes::summary(&earlier, &generated.report, signatures::changed(&preset.output, &generated.files))
            });
            if !self.preview {
                scratch::undisturbed(|| generated.write(preset))?;
            }
            say(format!("{verb} {} to {}: {}", preset.name, shown(&preset.output), counts(&generated.report)));
            changes.into_iter().for_each(say);
            suggestions::summary(preset, &generated.suggestions).into_iter().for_each(say);
            generated.warnings.iter().for_each(|warning| complain("warning", warning));
        }
        Ok(())
    }
}

fn counts(report: &[Entry]) -> String {
    let callables = report.iter().filter(|entry| entry.kind.is_callable());
    let (bound, skipped): (Vec<_>, Vec<_>) = callables.partition(|entry| entry.rust.is_some());
    let safe = bound.iter().filter(|entry| matches!(entry.safety, Some(Safety::Safe | Safety::Trusted))).count();
    let counts = format!("{} callables bound ({safe} safe), {} skipped", bound.len(), skipped.len());
    match bound.iter().filter(|entry| entry.safety == Some(Safety::Unknown)).count() {
        0 => counts,
        unknown => format!(
            "{counts}\n{unknown} of them {} `unsafe` only for want of a `trust` rule: `tenon explain` says why for each, \
             and `tenon init --help` what the rule vouches for",
            if unknown == 1 { "is" } else { "are" }
        ),
    }
}
