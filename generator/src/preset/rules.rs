//! A preset's `[[rule]]` tables, and which of them apply to a declaration.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::fmt;

use serde::Deserialize;

use super::pattern::{self, Pattern, Subject};
use crate::model::Parameter;
use crate::protobuf;

#[derive(Deserialize, Clone)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rule {
    #[serde(rename = "match", deserialize_with = "pattern::list")]
    patterns: Vec<Pattern>,
    /// The parameters and the instances that it lists, and that have been of use.
    #[serde(skip)]
    used: RefCell<HashSet<String>>,
    #[serde(skip)]
    met: RefCell<HashSet<Target>>,

    pub skip: Option<String>,
    pub rename: Option<String>,
    /// An empty list stops Tenon from trying its own.
    pub instances: Option<Vec<String>>,
    #[serde(default)]
    pub each_class: Vec<String>,

    // Functions.
    #[serde(rename = "unsafe")]
    pub unsafe_because: Option<String>,
    pub private: Option<bool>,
    pub infallible: Option<bool>,
    pub copies: Option<bool>,
    pub borrows: Option<bool>,
    pub exclusive: Option<bool>,
    pub non_null: Option<bool>,
    pub same_thread: Option<bool>,
    #[serde(default)]
    pub reference: Vec<String>,
    #[serde(default)]
    pub out: Vec<String>,
    #[serde(default)]
    pub owning: Vec<String>,
    #[serde(default)]
    pub keeps: Vec<String>,
    #[serde(default)]
    pub allocates: Vec<String>,
    #[serde(default)]
    pub raw: Vec<String>,
    /// C++ conditions, in which `{}` is the object and `{1}` the first argument.
    #[serde(default)]
    pub requires: Vec<String>,

    // Classes.
    pub relocatable: Option<bool>,
    pub opaque: Option<bool>,
    pub handle: Option<bool>,
    pub shared: Option<bool>,
    pub send: Option<bool>,
    pub sync: Option<bool>,
    pub subclass: Option<bool>,
    pub deleter: Option<String>,
    pub message: Option<String>,
    pub slice: Option<bool>,
    pub string: Option<bool>,
    pub optional: Option<bool>,
    pub counted: Option<Counted>,
    pub status: Option<Status>,

    // C's enums and typedefs.
    pub code: Option<Code>,
    pub stand_in: Option<String>,
}

/// What some keys are meant for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    /// Or a field or a variable, which Rust reaches through functions.
    Function,
    Class,
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Function => "function or field",
            Self::Class => "class",
        })
    }
}

impl Rule {
    /// The keys that it sets and that are meant for one kind of declaration.
    fn targeted_keys(&self) -> impl Iterator<Item = (&'static str, Target)> {
        let functions = [
            ("unsafe", self.unsafe_because.is_some()),
            ("private", self.private.is_some()),
            ("infallible", self.infallible.is_some()),
            ("borrows", self.borrows.is_some()),
            ("exclusive", self.exclusive.is_some()),
            ("non_null", self.non_null.is_some()),
            ("requires", !self.requires.is_empty()),
        ];
        let classes = [
            ("relocatable", self.relocatable.is_some()),
            ("opaque", self.opaque.is_some()),
            ("handle", self.handle.is_some()),
            ("shared", self.shared.is_some()),
            ("send", self.send.is_some()),
            ("sync", self.sync.is_some()),
            ("subclass", self.subclass.is_some()),
            ("deleter", self.deleter.is_some()),
            ("message", self.message.is_some()),
            ("slice", self.slice.is_some()),
            ("string", self.string.is_some()),
            ("optional", self.optional.is_some()),
            ("counted", self.counted.is_some()),
        ];
        let given = |target| move |(key, is_set): (&'static str, bool)| is_set.then_some((key, target));
        functions
            .into_iter()
            .filter_map(given(Target::Function))
            .chain(classes.into_iter().filter_map(given(Target::Class)))
    }

    /// The entries of every key that lists parameters.
    fn parameters(&self) -> impl Iterator<Item = &String> {
        [&self.reference, &self.out, &self.owning, &self.keeps, &self.allocates, &self.raw].into_iter().flatten()
    }
}

/// The static members of a counted pointer that stand in for its constructor.
#[derive(Deserialize, Clone, Debug)]
#[serde(deny_unknown_fields)]
pub(crate) struct Counted {
    /// Adds a count to a raw pointer.
    pub retain: Option<String>,
    /// Makes an object from its constructor's arguments.
    pub make: Option<String>,
}

/// C++ expressions in which `{}` is the status.
#[derive(Deserialize, Clone, Debug)]
#[serde(deny_unknown_fields)]
pub(crate) struct Status {
    pub ok: String,
    pub message: String,
    pub code: Option<String>,
    /// For a template that holds its first argument on success.
    pub value: Option<String>,
}

/// An enum that says whether a C function failed.
#[derive(Deserialize, Clone, Debug)]
#[serde(deny_unknown_fields)]
pub(crate) struct Code {
    pub success: String,
    /// The C function that gives a code's text.
    pub describe: Option<String>,
}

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
        let inherited = parents.flat_map(|parent| parent.inherited.iter().chain(&parent.own)).cloned().collect();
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

    /// Why a namespace, or one around it, is left out.
    pub fn skipped_namespace(&self, path: &[String]) -> Option<&str> {
        (1..=path.len())
            .find_map(|depth| self.of(&[&path[..depth].join("::")], None).get(|rule| &rule.skip))
            .map(String::as_str)
    }

    /// A sentence for each part of this preset's own rules that has had no effect so far.
    pub fn idle(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        for rule in &self.own {
            let (matched, unmatched): (Vec<_>, Vec<_>) =
                rule.patterns.iter().partition(|pattern| pattern.has_matched());
            sentences
                .extend(unmatched.iter().map(|pattern| format!("the rule for `{}` matches nothing", pattern.text)));
            let Some(Pattern { text, .. }) = matched.first() else { continue };
            for (key, target) in rule.targeted_keys().filter(|(_, target)| !rule.met.borrow().contains(target)) {
                sentences.push(format!("the rule for `{text}` sets `{key}`, and matches no {target}"));
            }
            let is_idle =
                |entry: &&String| !["*", "return"].contains(&entry.as_str()) && !rule.used.borrow().contains(*entry);
            for name in rule.parameters().filter(is_idle) {
                sentences.push(format!("the rule for `{text}` lists the parameter `{name}`, and there is none"));
            }
            for arguments in rule.instances.iter().flatten().filter(is_idle) {
                sentences
                    .push(format!("the rule for `{text}` lists the instance `{arguments}`, which cannot be called"));
            }
        }
        sentences
    }
}

fn built_in() -> Vec<Rule> {
    #[derive(Deserialize)]
    struct File {
        rule: Vec<Rule>,
    }
    toml::from_str::<File>(protobuf::RULES).expect("every run reads these rules").rule
}

/// The rules that apply to one declaration. A later rule overrides an earlier one, key by key.
#[derive(Clone, Default)]
pub(crate) struct Matched<'a>(Vec<&'a Rule>);

impl<'a> Matched<'a> {
    pub fn get<T>(&self, key: impl Fn(&'a Rule) -> &'a Option<T>) -> Option<&'a T> {
        self.0.iter().rev().find_map(|rule| key(rule).as_ref())
    }

    pub fn flag(&self, key: impl Fn(&'a Rule) -> &'a Option<bool>) -> bool {
        self.get(key) == Some(&true)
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
            parameters
                .iter()
                .zip(1..)
                .any(|(parameter, position)| parameter.name == **entry || entry.parse() == Ok(position))
        };
        self.0.iter().flat_map(|rule| rule.parameters()).filter(exists).for_each(|entry| self.note_use(entry));
    }

    /// The lists of all the rules, joined.
    pub fn list(&self, key: impl Fn(&'a Rule) -> &'a Vec<String>) -> Vec<&'a str> {
        self.0.iter().flat_map(|rule| key(rule)).map(String::as_str).collect()
    }
}
