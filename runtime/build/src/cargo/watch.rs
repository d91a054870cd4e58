//! Chooses the paths whose change makes a build stale.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Product;
use crate::cache::Cache;
use crate::{Native, platform};

pub(super) struct Watch {
    /// Those that someone may edit or replace.
    pub(super) files: BTreeSet<PathBuf>,
    /// Where a new file would be read. A missing folder stands for all that could be in it.
    pub(super) absent: BTreeSet<PathBuf>,
    /// Only Tenon writes these, so their times can be believed.
    generated: BTreeSet<PathBuf>,
    /// Cargo looks at all that is below a folder.
    folders: Vec<PathBuf>,
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

impl Watch {
    pub(super) fn new(native: &Native, product: &Product, out_dir: &Path) -> Self {
        let cache = Cache::locate().map_or_else(|_| out_dir.to_owned(), |cache| cache.root().to_owned());
        let below = |dir: &Path| {
            let spellings = [dir.to_owned(), real(dir)];
            move |path: &Path| spellings.iter().any(|dir| path.starts_with(dir))
        };
        let own_dir = native.shims.iter().chain(native.due_checks()).next().and_then(|file| file.parent());
        let own_dir = own_dir.and_then(|dir| std::path::absolute(dir).ok()).unwrap_or_else(|| out_dir.to_owned());
        // What this script has just written would look like an edit, and make cargo run it again.
        let (is_fresh, is_cached, is_own) = (below(out_dir), below(&cache), below(&own_dir));
        let may_change = |path: &Path| !(is_fresh(path) || is_cached(path) || platform::is_platform_header(path));

        let read = product.inputs.files.iter().chain(&product.libraries).filter(|path| may_change(path));
        let (mut generated, files): (BTreeSet<_>, _) = read.cloned().partition(|path| is_own(path));
        // These are watched so that a cache that is deleted comes back.
        let needed = product.libraries.iter().chain(&product.shared_object).chain(&product.searched);
        generated.extend(needed.filter(|path| is_cached(path)).cloned());

        let vacancies = product.inputs.absent.iter().filter(|path| may_change(path) && !is_own(path));
        let outermost = |path: &PathBuf| path.ancestors().take_while(|it| !it.exists()).last().map(Path::to_owned);
        // A folder that holds the build itself changes with each build.
        let busy = [real(out_dir), real(&cache), real(Path::new("."))];
        let is_quiet = |dir: &&PathBuf| may_change(dir) && !busy.iter().any(|path| path.starts_with(dir));
        let is_systems = |dir: &&PathBuf| dir.starts_with("/usr") && dir.ends_with("include");
        // Cargo takes a missing path for one that has changed.
        let present = product.include_dirs.iter().filter(|dir| dir.exists());
        let folders = present.filter(is_quiet).filter(|dir| !is_systems(dir)).cloned().collect();
        Self { files, absent: vacancies.filter_map(outermost).collect(), generated, folders }
    }

    pub(super) fn tell_cargo(&self) {
        self.files.iter().chain(&self.generated).chain(&self.folders).for_each(|watched| path(watched));
    }
}

pub(super) fn path(path: &Path) {
    println!("cargo:rerun-if-changed={}", path.display());
}
