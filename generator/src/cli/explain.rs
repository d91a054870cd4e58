//! `tenon explain`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::forms::Form;
use super::selection::Selection;
use super::{changes, forms, hints, say, signatures};
use crate::api::report::{Entry, Safety};
use crate::emit::package::Packaging;
use crate::error::{Error, Result};
use crate::pipeline;
use crate::preset::{Preset, squeezed};

const SUGGESTIONS: usize = 5;
const LEAST_LIKENESS: f64 = 0.6;

#[derive(clap::Args)]
pub(super) struct Explain {
    /// A preset file, or a folder that holds preset.toml
    preset: PathBuf,
    /// A C++ or Rust name, such as `geo::Shape::area`, `Shape::area` or `area_with`
    name: String,
    /// The crate's folder, if it was generated with `--out`
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Explain {
    pub fn run(self) -> Result<()> {
        for preset in Selection::of(self.preset, self.out).load()? {
            let (report, files) = match changes::last_report(&preset) {
                Some(report) => (report, signatures::sources(&preset.output)),
                None => {
                    let generated = pipeline::generate(&preset, Packaging::Crate, pipeline::Proof::Compiled)?;
                    (generated.report, generated.files)
                }
            };
            let mut entries = matching(&report, &self.name);
            if entries.is_empty() {
                let path = rust_path(&preset, &self.name);
                let named = forms::named(&files, &path);
                entries = matching_in_rust(&report, &named, &path);
                // An heir's copy of a member has no entry.
                if entries.is_empty() && !named.is_empty() {
                    named.iter().for_each(|form| say(format!("{}{}", form.path(), describe_form(form, &[]))));
                    continue;
                }
            }
            if entries.is_empty() {
                return Err(unknown(&preset, &report, &self.name));
            }
            let forms = forms::of(&files, &entries);
            say(entries.iter().map(|entry| describe(&preset, entry, &forms)).collect::<Vec<_>>().join("\n\n"));
        }
        Ok(())
    }
}

/// `a::B::f` from `a::B<int>::f<char>`.
fn without_arguments(name: &str) -> String {
    let (scope, operator) =
        name.split_at(name.find("::operator").unwrap_or(if name.starts_with("operator") { 0 } else { name.len() }));
    let mut depth = 0;
    let is_outside = |&c: &char| {
        depth += i32::from(c == '<') - i32::from(c == '>');
        depth == 0 && c != '>'
    };
    scope.chars().filter(is_outside).chain(operator.chars()).collect()
}

/// The entries of exactly this name, or else those whose names end with it.
fn matching<'a>(report: &'a [Entry], name: &str) -> Vec<&'a Entry> {
    let name = squeezed(name);
    let name = name.trim_start_matches("::").replace("operator()", "operator\0");
    let name = name.split('(').next().unwrap_or_default().replace('\0', "()");
    let select = |fits: &dyn Fn(&str) -> bool| -> Vec<&Entry> {
        report
            .iter()
            .filter(|entry| fits(&squeezed(&entry.cpp)) || fits(&squeezed(&without_arguments(&entry.cpp))))
            .collect()
    };
    let exact = select(&|cpp| cpp == name);
    if exact.is_empty() {
        select(&|cpp| cpp.strip_suffix(&name).is_some_and(|scope| scope.ends_with("::")))
    } else {
        exact
    }
}

fn rust_path(preset: &Preset, name: &str) -> String {
    let name = name.replace("r#", "").replace('.', "::");
    name.strip_prefix(&format!("{}::", preset.identifier())).unwrap_or(&name).to_owned()
}

/// The entries that have one of these forms, or a Rust item whose path ends with `path`.
fn matching_in_rust<'a>(report: &'a [Entry], forms: &[Form], path: &str) -> Vec<&'a Entry> {
    let tail = format!("::{path}");
    let has_path =
        |entry: &Entry| entry.rust.as_ref().is_some_and(|it| format!("::{}", it.replace("r#", "")).ends_with(&tail));
    report.iter().filter(|entry| has_path(entry) || forms.iter().any(|form| form.is_of(entry))).collect()
}

/// With the checks that have not been `told`.
fn describe_form(form: &Form, told: &[String]) -> String {
    let checks = form.checks().filter(|check| !told.iter().any(|sentence| sentence == check));
    format!("\n  {}{}", form.declaration, String::from_iter(checks.map(|check| format!("\n    {check}"))))
}

fn describe(preset: &Preset, entry: &Entry, forms: &[Form]) -> String {
    let mut text = changes::title(entry);
    if let Some(rust) = &entry.rust {
        let is_inherited =
            preset.ancestors().iter().any(|ancestor| rust.starts_with(&format!("{}::", ancestor.identifier())));
        let krate =
            if is_inherited || rust.contains(' ') { String::new() } else { format!("{}::", preset.identifier()) };
        text += &format!("\n  Rust: {krate}{rust}");
    }
    text.extend(entry.features.iter().map(|feature| format!("\n  needs the feature `{feature}`")));
    text.extend(entry.safety.map(|safety| match safety {
        Safety::Safe => "\n  safe, by all that it runs",
        Safety::Trusted => "\n  safe, by the preset's word",
        Safety::Unknown => "\n  unsafe, until a `trust` rule vouches for it",
        Safety::Unsafe => "\n  unsafe",
    }));
    text.extend(entry.grounds.iter().map(|sentence| format!("\n    {sentence}")));
    text.extend(forms.iter().filter(|form| form.is_of(entry)).map(|form| describe_form(form, &entry.grounds)));
    if let Some(reason) = &entry.skipped {
        text += &format!("\n  skipped: {reason}");
        text.extend(hints::for_skip(entry).map(|hint| format!("\n  help: {}", hint.replace('\n', "\n        "))));
    }
    text
}

fn unknown(preset: &Preset, report: &[Entry], name: &str) -> Error {
    let wanted = name.to_lowercase();
    let likeness = |cpp: &str| {
        let cpp = cpp.to_lowercase();
        let tails = cpp.match_indices("::").map(|(at, _)| &cpp[at + 2..]).chain([cpp.as_str()]);
        tails.map(|tail| strsim::normalized_damerau_levenshtein(&wanted, tail)).fold(0.0, f64::max)
    };
    let names: BTreeSet<_> = report.iter().map(|entry| without_arguments(&entry.cpp)).collect();
    let mut near: Vec<_> =
        names.iter().map(|cpp| (likeness(cpp), cpp)).filter(|&(likeness, _)| likeness >= LEAST_LIKENESS).collect();
    near.sort_by(|one, other| other.0.total_cmp(&one.0));
    let near: Vec<_> = near.iter().take(SUGGESTIONS).map(|(_, cpp)| format!("`{cpp}`")).collect();
    Error::new(format!("the report of {} has no public declaration named `{name}`", preset.name))
        .remedy(match near.is_empty() {
        true => {
            "check that the preset's `headers` and `namespaces` cover it, and run `tenon generate` if they have changed"
                .to_owned()
        }
        false => format!("did you mean {}?", near.join(", ")),
    })
}
