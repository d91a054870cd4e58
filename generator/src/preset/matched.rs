//! What the rules say about one declaration.

use std::collections::BTreeMap;

use super::rule::{Rule, Skip, Target};
use crate::model::Parameter;

/// The rules that apply to one declaration. A later rule overrides an earlier one, key by key.
#[derive(Clone, Default)]
pub(crate) struct Matched<'a>(pub(super) Vec<&'a Rule>);

impl<'a> Matched<'a> {
    pub fn get<T>(&self, key: impl Fn(&'a Rule) -> &'a Option<T>) -> Option<&'a T> {
        self.0.iter().rev().find_map(|rule| key(rule).as_ref())
    }

    pub fn flag(&self, key: impl Fn(&'a Rule) -> &'a Option<bool>) -> bool {
        self.get(key) == Some(&true)
    }

    /// Why it is left out.
    pub fn skip(&self) -> Option<&'a str> {
        if let Skip::Because(reason) = self.get(|rule| &rule.skip)? { Some(reason) } else { None }
    }

    pub fn instances(&self) -> Option<Vec<&'a str>> {
        self.get(|rule| &rule.instances)?;
        Some(self.0.iter().flat_map(|rule| rule.instances.iter().flatten()).map(String::as_str).collect())
    }

    /// Records what kind of declaration the rules have matched.
    pub fn on(self, target: Target) -> Self {
        for rule in &self.0 {
            rule.met.borrow_mut().insert(target);
        }
        self
    }

    /// Records that a listed parameter or instance exists.
    pub fn note_use(&self, entry: &str) {
        for rule in &self.0 {
            rule.used.borrow_mut().insert(entry.to_owned());
        }
    }

    pub(super) fn note_parameters(&self, parameters: &[Parameter]) {
        let exists = |entry: &&String| {
            let is_position = entry.parse().is_ok_and(|position| (1..=parameters.len()).contains(&position));
            is_position || parameters.iter().any(|parameter| parameter.name == **entry)
        };
        self.0.iter().flat_map(|rule| rule.parameters()).filter(exists).for_each(|entry| self.note_use(entry));
    }

    /// The lists of all the rules, joined.
    pub fn list(&self, key: impl Fn(&'a Rule) -> &'a Vec<String>) -> Vec<&'a str> {
        self.0.iter().flat_map(|rule| key(rule)).map(String::as_str).collect()
    }

    /// How many items the parameter of this name points to.
    pub fn length_of(&self, parameter: &str) -> Option<u64> {
        self.0.iter().rev().find_map(|rule| rule.lengths.get(parameter)).map(|len| len.get().into())
    }

    /// The tables of all the rules, joined.
    pub fn entries(&self, key: impl Fn(&'a Rule) -> &'a BTreeMap<String, String>) -> Vec<(&'a String, &'a String)> {
        self.0.iter().flat_map(|rule| key(rule)).collect()
    }

    /// Whether a class crosses as one of Rust's own types, and so gets no type of its own.
    pub fn is_vocabulary(&self) -> bool {
        self.flag(|rule| &rule.slice)
            || self.flag(|rule| &rule.string)
            || self.flag(|rule| &rule.optional)
            || self.get(|rule| &rule.counted).is_some()
    }
}
