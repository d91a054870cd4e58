//! The presets that a command is given, and where their crates go.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::preset::{Location, Preset, with_home};

#[derive(clap::Args)]
pub(super) struct Selection {
    /// A preset file, or a folder that holds preset.toml
    #[arg(value_name = "PRESET", required = true)]
    pub presets: Vec<PathBuf>,
    /// The crate's folder; with several presets, the folder that holds their crates
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Turn the headers' comments into docs, whatever the preset says
    #[arg(long)]
    pub comments: bool,
    /// The platform to generate for, such as aarch64-unknown-linux-gnu, if it is not this machine's
    #[arg(long, value_name = "TRIPLE")]
    pub target: Option<String>,
}

impl Selection {
    /// One preset, for this machine.
    pub fn of(preset: PathBuf, out: Option<PathBuf>) -> Self {
        Self { presets: vec![preset], out, comments: false, target: None }
    }

    /// Each preset once, parents first.
    pub fn load(&self) -> Result<Vec<Preset>> {
        let mut presets = Vec::<Preset>::new();
        for path in &self.presets {
            let preset = Preset::load_for(path, self.target.as_deref())?;
            if presets.iter().all(|earlier| earlier.path != preset.path) {
                presets.push(preset);
            }
        }
        presets.sort_by_key(|preset| preset.ancestors().len());
        let moved = presets.iter().filter_map(|preset| {
            let out = self.out.as_ref()?;
            Some((preset.path.clone(), if presets.len() == 1 { out.clone() } else { out.join(&preset.name) }))
        });
        let moved: BTreeMap<_, _> = moved.collect();
        let mut owners = BTreeMap::new();
        for preset in &mut presets {
            preset.comments |= self.comments;
            place(preset, &moved)?;
            if let Some(other) = owners.insert(preset.output.clone(), preset.path.clone()) {
                let (other, path, output) = (other.display(), preset.path.display(), preset.output.display());
                return Err(Error::new(format!("{other} and {path} would both be written to {output}"))
                    .remedy("give each its own `name` and `output`"));
            }
        }
        Ok(presets)
    }
}

fn place(preset: &mut Preset, moved: &BTreeMap<PathBuf, PathBuf>) -> Result<()> {
    preset.output = real_path(moved.get(&preset.path).unwrap_or(&preset.output))?;
    preset.parents.iter_mut().try_for_each(|parent| place(parent, moved))
}

/// Resolves the links in as much of `path` as exists, so that `..` from there means what it seems to.
pub(super) fn real_path(path: &Path) -> Result<PathBuf> {
    let absolute = std::path::absolute(with_home(path)).map_err(|error| Error::io("resolve", path, error))?;
    let resolved = absolute
        .ancestors()
        .find_map(|base| Some(Location::new(&base.canonicalize().ok()?, absolute.strip_prefix(base).ok()?)));
    Ok(resolved.map_or_else(|| absolute.clone(), |location| location.path))
}

/// A path as the user would type it.
pub(super) fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let short = path.strip_prefix(here).ok().filter(|short| !short.as_os_str().is_empty());
    short.unwrap_or(path).display().to_string()
}
