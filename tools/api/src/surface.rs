//! Everything that a program may rely on of one crate.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use crate::Result;
use crate::modules::{Conditions, Implementation, Meaning, Modules};

/// Imports that go on for longer than this are a cycle.
const MOST_STEPS: usize = 12;

/// Each fact, with the conditions under which it holds.
#[derive(Default)]
pub struct Surface(BTreeMap<String, Conditions>);

struct Walk<'a> {
    modules: &'a Modules,
    surface: Surface,
    /// What public items are called, where they are defined and where they are reached.
    names: HashSet<&'a str>,
}

impl Surface {
    pub fn of(folder: &Path) -> Result<Self> {
        let (mut modules, source) = (Modules::default(), folder.join("src"));
        modules.read(&source.join("lib.rs"), &source, &[], &Conditions::new())?;
        let mut walk = Walk { modules: &modules, surface: Self::default(), names: HashSet::new() };
        walk.module(&[], "crate", &Conditions::new(), 0);

        let Walk { mut surface, names, .. } = walk;
        let is_public = |item: &&Implementation| item.subjects.iter().any(|subject| names.contains(&**subject));
        let facts = modules.implementations.iter().filter(is_public).flat_map(|item| &item.facts);
        facts.chain(&modules.macros).for_each(|(conditions, fact)| surface.add(fact.clone(), conditions));
        surface.add_manifest(&std::fs::read_to_string(folder.join("Cargo.toml"))?.parse()?);
        Ok(surface)
    }

    /// The features, and the versions of the dependencies that are re-exported or that a feature brings in.
    fn add_manifest(&mut self, manifest: &toml::Table) {
        let table = |name| manifest.get(name).and_then(toml::Value::as_table).into_iter().flatten();
        let mut optional = HashSet::new();
        for (name, others) in table("features").filter(|(name, _)| !name.starts_with('_')) {
            for other in others.as_array().into_iter().flatten().filter_map(toml::Value::as_str).chain([&**name]) {
                match other.strip_prefix("dep:") {
                    Some(dependency) => drop(optional.insert(dependency)),
                    None => self.add(format!("the feature {name} turns on {other}"), &Conditions::new()),
                }
            }
        }
        for (name, entry) in table("dependencies").filter(|(_, entry)| entry.get("path").is_none()) {
            let reexport = format!(" is {}::", name.replace('-', "_"));
            if optional.contains(&**name) || self.0.keys().any(|fact| fact.contains(&reexport)) {
                let version = entry.get("version").unwrap_or(entry).as_str().unwrap_or_default();
                let parts = version.split('.').take(if version.starts_with("0.") { 2 } else { 1 });
                self.add(format!("has the types of {name} {}", Vec::from_iter(parts).join(".")), &Conditions::new());
            }
        }
    }

    fn add(&mut self, fact: String, conditions: &Conditions) {
        self.0.entry(fact).or_insert_with(|| conditions.clone());
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The facts that no longer hold, or hold only with more features.
    pub fn lost_in(&self, later: &Self) -> Vec<String> {
        let lost = self.0.iter().filter_map(|(fact, conditions)| match later.0.get(fact) {
            None => Some(fact.clone()),
            Some(now) => now.difference(conditions).next().map(|new| format!("{fact} (it now needs {new})")),
        });
        lost.map(|fact| fact.replace(" :: ", "::")).collect()
    }
}

impl<'a> Walk<'a> {
    /// Adds a module's public names, as they are reached by the path `shown`.
    fn module(&mut self, module: &[String], shown: &str, conditions: &Conditions, steps: usize) {
        for (name, entries) in self.modules.names.get(module).into_iter().flatten().filter(|_| steps < MOST_STEPS) {
            for entry in entries.iter().filter(|entry| entry.is_public) {
                let shown = if name == "*" { shown.to_owned() } else { format!("{shown}::{name}") };
                self.name(module, name, &entry.meaning, &shown, &(conditions | &entry.conditions), steps);
            }
        }
    }

    fn name(
        &mut self,
        module: &[String],
        name: &'a str,
        meaning: &'a Meaning,
        shown: &str,
        conditions: &Conditions,
        steps: usize,
    ) {
        self.surface.add(shown.to_owned(), conditions);
        self.names.insert(name);
        match meaning {
            Meaning::Facts(facts) => {
                facts.iter().for_each(|fact| self.surface.add(format!("{shown}: {fact}"), conditions))
            }
            Meaning::Module => self.module(&[module, &[name.to_owned()]].concat(), shown, conditions, steps + 1),
            Meaning::Import(_) if steps >= MOST_STEPS => {}
            // Two namespaces may each use all of the other, so a glob is followed only into a private module.
            Meaning::Import(from) if name == "*" && from[0] == "crate" => {
                self.surface.add(format!("{shown} has all of {}", from.join("::")), conditions)
            }
            Meaning::Import(from) if name == "*" => self.module(&absolute(module, from), shown, conditions, steps + 1),
            Meaning::Import(from) => {
                let path = absolute(module, from);
                let found = path
                    .split_last()
                    .and_then(|(name, module)| Some((module, self.modules.names.get(module)?.get_key_value(name)?)));
                let Some((module, (name, entries))) = found else {
                    return self.surface.add(format!("{shown} is {}", from.join("::")), conditions);
                };
                for entry in entries {
                    self.name(module, name, &entry.meaning, shown, &(conditions | &entry.conditions), steps + 1);
                }
            }
        }
    }
}

/// A path from the crate's root, for one that is written in `module`.
fn absolute(module: &[String], written: &[String]) -> Vec<String> {
    let mut path = module.to_vec();
    for segment in written {
        match &**segment {
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            "self" => {}
            _ => path.push(segment.clone()),
        }
    }
    path
}
