//! `tenon pack`: a crate's compiled shims, in an archive that its builds can take.

use std::path::PathBuf;

use super::say;
use super::selection::{Selection, real_path, shown};
use crate::emit::checks::PINNED_STEM;
use crate::emit::package::{CHECKSUMS, FINGERPRINT, ext};
use crate::error::{Error, Result};
use crate::preset::{Gate, Link, Preset};

#[derive(clap::Args)]
pub(super) struct Pack {
    /// A preset file, or a folder that holds preset.toml
    preset: PathBuf,
    /// The folder for the archive and its index
    #[arg(long, value_name = "DIR")]
    to: PathBuf,
    /// Features that link libraries of their own; all others are packed anyway
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    features: Vec<String>,
    /// Leave out the default features that link libraries of their own
    #[arg(long)]
    no_default_features: bool,
    /// Where the folder will be served, for an index that goes in the crate
    #[arg(long)]
    url: Option<String>,
    /// The crate's folder, if it was generated with `--out`
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The platform to compile for, if it is not this machine's
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
}

impl Pack {
    pub fn run(self) -> Result<()> {
        let selection =
            Selection { target: self.target.clone(), ..Selection::of(self.preset.clone(), self.out.clone()) };
        for preset in &selection.load()? {
            if preset.native.link == Link::Symbols {
                return Err(Error::new(format!("{} has no shims to pack", preset.name))
                    .remedy("a crate with `link = \"symbols\"` already builds with no C++ compiler"));
            }
            let archive = native(preset, self.gate(preset)?)?.pack(&real_path(&self.to)?, self.url.as_deref())?;
            let megabytes = archive.metadata().map_or(0, |file| file.len()).div_ceil(1_000_000);
            say(format!("Wrote {}, {megabytes} MB", shown(&archive)));
        }
        Ok(())
    }

    fn gate(&self, preset: &Preset) -> Result<Gate> {
        let features = &preset.features;
        let defaults = features.iter().filter(|feature| feature.default && !self.no_default_features);
        let chosen = preset.gate_of(defaults.map(|feature| &feature.name).chain(&self.features))?;
        Ok(features.with_all_that_link_alike(chosen))
    }
}

/// What the crate's build script describes, with these features.
fn native(preset: &Preset, gate: Gate) -> Result<tenon_build::Native> {
    let (dir, path) = (preset.output.join("cpp"), preset.output.join(FINGERPRINT));
    let fingerprint = std::fs::read_to_string(&path)
        .map_err(|error| Error::io("read", &path, error).remedy("run `tenon generate` first"))?;
    let settings = ext::native(preset, preset.native.with(&preset.features, gate), &preset.output);
    let mut native =
        settings.build(&preset.name).preset(&preset.path).fingerprint(fingerprint.lines().last().unwrap_or_default());
    if settings.sdk.is_some() {
        native = native.sdk_checksums(preset.output.join(CHECKSUMS));
    }
    let files = dir.read_dir().map_err(|error| Error::io("read", &dir, error))?.flatten();
    let mut names: Vec<_> = files.filter_map(|file| file.file_name().into_string().ok()).collect();
    names.sort();
    for name in &names {
        native = match preset.features.of_file(name).filter(|(needs, _)| gate.covers(*needs)) {
            Some((_, "checks")) => native.checks(dir.join(name)),
            Some((_, stem)) => match stem.strip_prefix(PINNED_STEM) {
                Some(processor) => native.checks_from(processor, dir.join(name)),
                None => native.shims(dir.join(name)),
            },
            None => native,
        };
    }
    Ok(native)
}
