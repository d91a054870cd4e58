//! Says which parts of a preset had no effect.

use tenon_build::Toolchain;

use crate::api::report::Entry;
use crate::model::Model;
use crate::preset::Preset;

const MOST_WARNINGS: usize = 50;

pub(crate) fn warnings(preset: &Preset, model: &Model, toolchain: &Toolchain, report: &[Entry]) -> Vec<String> {
    let is_empty = |header: &&String| {
        let found = toolchain.include_dirs().iter().find_map(|dir| std::fs::read(dir.join(header)).ok());
        found.is_some_and(|bytes| String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().is_empty())
    };
    let mut sentences: Vec<_> = preset.all_headers().filter(is_empty).map(|it| format!("`{it}` is empty")).collect();
    if sentences.is_empty() && report.is_empty() {
        sentences.push("the headers declare nothing to bind: check `headers`, `namespaces` and `defines`".into());
    }
    if !preset.root.is_empty() && !model.namespaces().contains(&preset.root[..]) {
        sentences.push(format!("`root` is `{}`, and no namespace of that name is bound", preset.root.join("::")));
    }
    sentences.extend(preset.omissions.iter().cloned());
    sentences.extend(preset.rules.idle());
    if let hidden @ 1.. = sentences.len().saturating_sub(MOST_WARNINGS) {
        sentences.truncate(MOST_WARNINGS);
        sentences.push(format!("{hidden} more warnings are not shown"));
    }
    sentences.iter().map(|sentence| format!("{}: {sentence}", preset.path.display())).collect()
}
