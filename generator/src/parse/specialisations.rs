//! Explicit specialisations of function templates: each becomes an instance, or a line of the report.

use std::collections::HashMap;
use std::rc::Rc;

use super::callee::Callee;
use super::clang::Cursor;
use super::identity::{Place, origin};
use super::probe::Probe;
use super::spelling::signature;
use crate::model::{Leftover, LeftoverKind, Model};

#[derive(Default)]
pub(super) struct Specialisations {
    /// By their template's place.
    declared: HashMap<Place, Vec<Specialisation>>,
    /// The function templates that are in scope.
    templates: Vec<Rc<Callee>>,
    /// Those whose specialisations are still to be asked for.
    pending: Vec<Rc<Callee>>,
}

struct Specialisation {
    usr: String,
    arguments: Option<String>,
    signature: String,
    is_instance: bool,
}

/// The `A` of `template <> R f<A>(…)`. Clang prints it even where the header has only `f`.
fn arguments(cursor: Cursor) -> Option<String> {
    let (printed, mut depth) = (cursor.printed(), 1);
    let (_, rest) = printed.split_once(&format!("{}<", cursor.name()))?;
    let close = rest.find(|c| {
        depth += i32::from(c == '<') - i32::from(c == '>');
        depth == 0
    })?;
    Some(rest[..close].trim().to_owned())
}

impl Specialisations {
    pub fn declare(&mut self, cursor: Cursor) {
        let (all, usr) = (self.declared.entry(origin(cursor)).or_default(), cursor.usr());
        if !cursor.is_deleted() && all.iter().all(|known| known.usr != usr) {
            all.push(Specialisation {
                usr,
                arguments: arguments(cursor),
                signature: signature(cursor),
                is_instance: false,
            });
        }
    }

    /// `chosen` says that the preset picks the template's instances.
    pub fn add_template(&mut self, callee: &Rc<Callee>, chosen: bool) {
        self.templates.push(callee.clone());
        self.pending.extend((!chosen).then(|| callee.clone()));
    }

    /// Records an instance, and says whether the headers declare it.
    pub fn instantiated(&mut self, function: Cursor) -> bool {
        let (all, usr) = (self.declared.get_mut(&origin(function)), function.usr());
        all.into_iter().flatten().find(|known| known.usr == usr).map(|known| known.is_instance = true).is_some()
    }

    /// A specialisation comes after its template, so this waits until the headers have been walked.
    pub fn take_probes(&mut self) -> Vec<Probe> {
        let mut probes = Vec::new();
        for callee in std::mem::take(&mut self.pending) {
            let all = self.declared.get(&callee.place).into_iter().flatten();
            let arguments = all.filter_map(|specialisation| specialisation.arguments.clone());
            probes.extend(arguments.map(|arguments| Probe::FunctionInstance(callee.clone(), arguments)));
        }
        probes
    }

    /// Those that did not become instances.
    pub fn leftovers(mut self, model: &Model) -> Vec<Leftover> {
        let mut leftovers = Vec::new();
        for callee in self.templates {
            let decl = &model.templates[callee.index].decl;
            let all = self.declared.remove(&callee.place).unwrap_or_default();
            for Specialisation { signature, .. } in all.into_iter().filter(|known| !known.is_instance) {
                leftovers.push(Leftover { decl: decl.clone(), signature, kind: LeftoverKind::Specialisation });
            }
        }
        leftovers
    }
}
