//! `tenon generate`.

use super::selection::{Selection, shown};
use super::{changes, complain, say};
use crate::api::report::Safety;
use crate::emit::package::Packaging;
use crate::error::Result;
use crate::{pipeline, write};

pub(super) fn run(selection: &Selection) -> Result<()> {
    let presets = selection.load()?;
    presets.iter().try_for_each(|preset| write::ensure_replaceable(&preset.output))?;
    for preset in &presets {
        let earlier = changes::last_report(preset);
        let generated = pipeline::generate(preset, Packaging::Crate)?;
        generated.write(preset)?;

        let callables = generated.report.iter().filter(|entry| entry.kind.is_callable());
        let (bound, skipped): (Vec<_>, Vec<_>) = callables.partition(|entry| entry.rust.is_some());
        say(format!(
            "Wrote {} to {}: {} callables bound, {} skipped",
            preset.name,
            shown(&preset.output),
            bound.len(),
            skipped.len()
        ));
        let unknown = bound.iter().filter(|entry| entry.safety == Some(Safety::Unknown)).count();
        if unknown > 0 {
            say(format!(
                "{unknown} of them {} `unsafe` only for want of a `trust` rule: `tenon explain` says why for each, \
                 and `tenon init --help` what the rule vouches for",
                if unknown == 1 { "is" } else { "are" }
            ));
        }
        if let Some(earlier) = earlier {
            say(changes::summary(&earlier, &generated.report));
        }
        generated.warnings.iter().for_each(|warning| complain("warning", warning));
    }
    Ok(())
}
