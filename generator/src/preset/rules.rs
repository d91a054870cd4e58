//! A preset's rules, with those that it inherits, and which of them apply to a name.

use std::cell::RefCell;
use std::collections::HashMap;

use serde::Deserialize;

use super::matched::Matched;
use super::pattern::Subject;
use super::rule::Rule;
use crate::protobuf;

#[derive(Clone, Default)]
pub(crate) struct Rules {
    built_in: Vec<Rule>,
    inherited: Vec<Rule>,
    own: Vec<Rule>,
    /// The indexes of the rules for each subject so far, since each is asked about many times.
    known: RefCell<HashMap<String, Vec<usize>>>,
}

impl Rules {
    pub(super) fn new<'a>(parents: impl Iterator<Item = &'a Self>, own: Vec<Rule>) -> Self {
        let inherited = parents.flat_map(|parent| parent.inherited.iter().chain(&parent.own)).cloned();
        // A parent's word is for its own library, and its features are its own crate's.
        let inherited = inherited.map(|rule| Rule { trust: None, feature: None, ..rule }).collect();
        Self { built_in: built_in(), inherited, own, known: RefCell::default() }
    }

    fn all(&self) -> impl Iterator<Item = &Rule> {
        self.built_in.iter().chain(&self.inherited).chain(&self.own)
    }

    /// The rules for something known by any of `names`. A function also gives its parameter list.
    pub fn of(&self, names: &[&str], overload: Option<&str>) -> Matched<'_> {
        let subject = format!("{}\n{}", names.join("\n"), overload.unwrap_or_default());
        let mut known = self.known.borrow_mut();
        let indexes = known.entry(subject).or_insert_with(|| self.matching(names, overload));
        Matched(indexes.iter().filter_map(|&index| self.all().nth(index)).collect())
    }

    fn matching(&self, names: &[&str], overload: Option<&str>) -> Vec<usize> {
        let subject = Subject::new(names, overload);
        // Every pattern is tried, so that each one learns whether it matched.
        let hits = |rule: &Rule| rule.patterns.iter().filter(|pattern| pattern.matches(&subject)).count() > 0;
        self.all().enumerate().filter(|(_, rule)| hits(rule)).map(|(index, _)| index).collect()
    }

    pub fn has_any(&self, test: impl Fn(&Rule) -> bool) -> bool {
        self.all().any(test)
    }

    pub(super) fn own(&self) -> &[Rule] {
        &self.own
    }

    /// Why a namespace, or one around it, is left out.
    pub fn skipped_namespace(&self, path: &[String]) -> Option<&str> {
        (1..=path.len()).find_map(|depth| self.of(&[&path[..depth].join("::")], None).skip())
    }

    /// A sentence for each part of this preset's own rules that has had no effect so far.
    pub fn idle(&self) -> Vec<String> {
        self.own.iter().flat_map(Rule::idle).collect()
    }
}

fn built_in() -> Vec<Rule> {
    #[derive(Deserialize)]
    struct File {
        rule: Vec<Rule>,
    }
    toml::from_str::<File>(protobuf::RULES).expect("every run reads these rules").rule
}
