//! What the generator needs in order to try only some of a crate's shims. No build uses it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::compiler::Verdict;
use super::{Compiled, Toolchain};
use crate::error::{Error, Result};

/// What some sources would be compiled and linked with.
pub struct Survey {
    /// A file in the cache, for notes that hold as long as the sources, headers, tools and libraries are the same.
    pub notes: PathBuf,
    pub headers: BTreeSet<PathBuf>,
}

impl Toolchain {
    /// Runs only the preprocessor, and gives `None` if that fails. `objects` are what the sources are linked with.
    pub fn survey(&self, sources: &[PathBuf], objects: &[PathBuf]) -> Result<Option<Survey>> {
        let (mut objects, mut all) = (objects.to_vec(), BTreeSet::new());
        for outcome in self.compile_with(sources, &["-E", "-dM"], None)? {
            let Compiled::Object { path, headers, .. } = outcome else { return Ok(None) };
            objects.push(path);
            all.extend(headers);
        }
        let libraries = self.libraries()?;
        let key = self.link_key(&objects, &self.link_flags(&libraries, &[])?, &libraries)?;
        Ok(Some(Survey { notes: self.cache.verdicts().join(key), headers: all }))
    }

    /// This is quicker, and the objects need the symbols that they would in a larger file, where less may be inlined.
    pub fn compile_unoptimised(&self, sources: &[PathBuf]) -> Result<Vec<Compiled>> {
        self.compile_with(sources, &["-O0"], Some("Compiling the new shims of"))
    }

    /// Writes to `pruned` what `symbols` and the static initialisers need of `object`. Not every linker can.
    pub fn prune<'a>(&self, object: &Path, symbols: impl Iterator<Item = &'a String>, pruned: &Path) -> Result<bool> {
        let roots = pruned.with_extension("roots");
        let text = String::from_iter(symbols.map(|symbol| format!("-u {symbol}\n")));
        fs::write(&roots, text).map_err(|error| Error::io("write", &roots, error))?;
        let mut command = self.compiler.command();
        command.args(["-r", "-nostdlib", "-Wl,--gc-sections"]).arg(format!("-Wl,@{}", roots.display()));
        command.arg(object).arg("-o").arg(pruned);
        Ok(matches!(self.compiler.run(&mut command, pruned.parent().unwrap_or(pruned))?, Verdict::Accepted))
    }
}
