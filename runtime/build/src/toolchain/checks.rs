//! Builds a crate's C++, once its headers are known to say what they said when it was generated.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::{Compiled, Inputs, Toolchain};
use crate::Link;
use crate::error::{Error, Result};
use crate::folders::absolute;

const SHOWN_CHANGES: usize = 10;
const SHOWN_LINES: usize = 40;

impl Toolchain {
    /// The objects of the sources and the shims.
    pub(crate) fn build(&self, inputs: &mut Inputs) -> Result<Vec<PathBuf>> {
        self.confirm_headers(inputs)?;
        let sources = [&self.folders.sources[..], &self.folders.shims].concat();
        let object = |(source, compiled): (&PathBuf, Compiled)| {
            inputs.add(source, &compiled);
            match compiled {
                Compiled::Object { path, .. } => Ok(path),
                Compiled::Failed { diagnostics } => {
                    Err(self.mismatch(&format!("cannot compile {}", source.display()), &diagnostics))
                }
            }
        };
        sources.iter().zip(self.compile(&sources)?).map(object).collect()
    }

    /// Fails if a declaration that is bound has changed.
    pub(crate) fn confirm_headers(&self, inputs: &mut Inputs) -> Result<()> {
        let files = self.native.due_checks().map(|file| absolute(file)).collect::<Result<Vec<_>>>()?;
        let mut changed = self.changes(&files, &[], inputs)?;
        if changed.as_ref().is_some_and(BTreeSet::is_empty) {
            // Only fields have new names. That error has kept the compiler from reaching the optimiser's checks.
            changed = self.changes(&files, &["-DTENON_WITHOUT_FIELDS"], inputs)?;
        }
        let changed = changed.unwrap_or_default();
        if changed.is_empty() {
            return Ok(());
        }
        let listed: String = changed.iter().map(|subject| format!("  {subject}\n")).collect();
        let (name, processor) = (&self.native.name, self.target().processor.name);
        let what = match self.target().is_foreign() || self.native.is_from_another_processor() {
            true => format!("the headers for {processor} differ from those that {name} was generated from, in"),
            false => format!("the headers have changed since {name} was generated, in"),
        };
        let mut remedy = self.native.regenerate("");
        if changed.iter().any(|subject| subject.starts_with("the layout of")) {
            let library = self.standard_library();
            remedy += &format!(
                "; layouts also depend on the standard library, and this build's CXX and CXXFLAGS give {library}"
            );
        }
        Err(Error::new(format!("{what}:\n{}", excerpt(&listed, SHOWN_CHANGES)), remedy))
    }

    /// The declarations whose checks fail, or `None` if the files compile.
    fn changes(&self, files: &[PathBuf], flags: &[&str], inputs: &mut Inputs) -> Result<Option<BTreeSet<String>>> {
        let mut changed = None::<BTreeSet<_>>;
        for (file, outcome) in files.iter().zip(self.check(files, flags)?) {
            inputs.add(file, &outcome);
            let Compiled::Failed { diagnostics } = outcome else { continue };
            let text = fs::read_to_string(file).map_err(|error| Error::io("read", file, error))?;
            match broken_checks(file, &text, &diagnostics) {
                Some(subjects) => changed.get_or_insert_default().extend(subjects),
                // A C API's crate builds on a machine that has none of its headers.
                None if self.native.link == Link::Symbols => {}
                None => return Err(self.mismatch(&format!("cannot compile {}", file.display()), &diagnostics)),
            }
        }
        Ok(changed)
    }

    /// The generator compiled and linked these very files, so most likely the library has changed.
    pub(crate) fn mismatch(&self, what: &str, diagnostics: &str) -> Error {
        let remedy = format!(
            "install the version of the library that {} was generated from, or to match the one here, {}",
            self.native.name,
            self.native.regenerate("")
        );
        Error::new(format!("{what}:\n{}", excerpt(diagnostics, SHOWN_LINES)), remedy)
    }
}

impl Inputs {
    fn add(&mut self, source: &Path, compiled: &Compiled) {
        self.files.insert(source.to_owned());
        if let Compiled::Object { headers, absent, .. } = compiled {
            self.files.extend(headers.iter().cloned());
            self.absent.extend(absent.iter().cloned());
        }
    }
}

/// What each line that has an error is about, which its comment says. `None` if no check has one.
fn broken_checks(file: &Path, text: &str, diagnostics: &str) -> Option<Vec<String>> {
    let (file, lines) = (file.to_string_lossy(), Vec::from_iter(text.lines()));
    let check = |message: &str| {
        let number: usize = message.strip_prefix(&*file)?.split(':').nth(1)?.parse().ok()?;
        lines.get(number.checked_sub(1)?)?.rsplit_once("; // ")
    };
    let broken: BTreeSet<_> = diagnostics.lines().filter_map(check).collect();
    // A private field may get another name, as long as its class keeps its size.
    let is_about_a_name =
        |message: &&str| message.contains("is not a member of") || message.contains("no member named");
    let mut renamed: BTreeSet<_> = diagnostics.lines().filter(is_about_a_name).filter_map(check).collect();
    renamed.retain(|(code, _)| code.starts_with("TENON_FIELD_TYPE("));
    (!broken.is_empty()).then(|| broken.difference(&renamed).map(|(_, subject)| (*subject).to_owned()).collect())
}

/// The first lines of a tool's output, and a count of the others.
pub fn excerpt(text: &str, shown: usize) -> String {
    let head = Vec::from_iter(text.lines().take(shown)).join("\n");
    match text.lines().count().saturating_sub(shown) {
        0 => head,
        hidden => format!("{head}\n... and {hidden} more lines"),
    }
}
