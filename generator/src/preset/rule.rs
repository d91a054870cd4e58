//! One `[[rule]]` table, key for key, and which of its parts have been of use.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::num::NonZeroU32;

use serde::Deserialize;

use super::code::Code;
use super::pattern::{self, Pattern};

#[derive(Deserialize, Clone)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rule {
    #[serde(rename = "match", deserialize_with = "pattern::list")]
    pub(super) patterns: Vec<Pattern>,
    /// The parameters and the instances that it lists, and that have been of use.
    #[serde(skip)]
    pub(super) used: RefCell<HashSet<String>>,
    #[serde(skip)]
    pub(super) met: RefCell<HashSet<Target>>,

    pub(super) skip: Option<Skip>,
    pub rename: Option<String>,
    /// The Cargo feature that it needs. An empty name takes back an earlier rule's.
    pub feature: Option<String>,
    /// An empty list stops Tenon from trying its own.
    pub instances: Option<Vec<String>>,
    #[serde(default)]
    pub each_class: Vec<String>,
    /// For a class template: its instances get members however many there are.
    pub every_instance: Option<bool>,
    /// `false` stops Tenon from reading a template for the signature of its functor.
    pub functors: Option<bool>,
    /// For a macro that takes arguments: the type of the function that it stands for.
    pub signature: Option<String>,

    /// Why the code that Tenon cannot read does no harm.
    pub trust: Option<String>,
    /// Whether the library may be unwound by an error from a Rust override.
    pub exception_safe: Option<bool>,
    pub lock: Option<Turn>,

    // Functions.
    /// Why what Tenon sees in one function's body is no hazard.
    pub safe: Option<String>,
    #[serde(rename = "unsafe")]
    pub unsafe_because: Option<String>,
    pub private: Option<bool>,
    /// This many parameters have no default in Rust, though they have in C++.
    pub required: Option<usize>,
    /// For a field.
    pub read_only: Option<bool>,
    pub infallible: Option<bool>,
    pub copies: Option<bool>,
    pub borrows: Option<Lenders>,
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
    /// By the name of a pointer, the number of items that it points to.
    #[serde(default)]
    pub lengths: BTreeMap<String, NonZeroU32>,
    /// C++ conditions, in which `{}` is the object and `{1}` the first argument.
    #[serde(default)]
    pub requires: Vec<String>,
    /// By the name of a class or an enum, a condition on `{it}`.
    #[serde(default)]
    pub requires_each: BTreeMap<String, String>,
    /// The same, with C++ that makes an object which lives during the call.
    #[serde(default)]
    pub around_each: BTreeMap<String, String>,
    /// C++ that takes the place of `{call}`.
    pub call: Option<String>,

    // Classes.
    pub relocatable: Option<bool>,
    pub opaque: Option<bool>,
    pub handle: Option<bool>,
    pub shared: Option<bool>,
    pub send: Option<bool>,
    pub sync: Option<bool>,
    pub subclass: Option<bool>,
    pub guard: Option<bool>,
    /// The class that its objects point into. An empty name says that there is none.
    pub context: Option<String>,
    pub holds: Option<String>,
    pub deleter: Option<String>,
    pub message: Option<String>,
    pub slice: Option<bool>,
    pub string: Option<bool>,
    pub optional: Option<bool>,
    pub counted: Option<Counted>,
    pub status: Option<Status>,

    /// For a plain enum: its enumerators are `i32`.
    pub integers: Option<bool>,

    // C's enums and typedefs.
    pub code: Option<Code>,
    pub stand_in: Option<String>,
}

/// How a call takes its turn among those of other threads.
#[derive(Deserialize, Clone, Copy, Default, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Turn {
    #[default]
    None,
    Read,
    Write,
}

impl Turn {
    /// For what can only read, such as a field's getter.
    pub fn reading(self) -> Self {
        if self == Self::Write { Self::Read } else { self }
    }
}

/// What some keys are meant for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    /// Or a field or a variable, which Rust reaches through functions.
    Function,
    Class,
    PlainEnum,
    Macro,
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Function => "function or field",
            Self::Class => "class",
            Self::PlainEnum => "plain enum",
            Self::Macro => "macro that takes arguments",
        })
    }
}

impl Rule {
    /// Whether it has C++ that a shim may get.
    pub fn has_cpp(&self) -> bool {
        let has_list = !(self.requires.is_empty() && self.requires_each.is_empty() && self.around_each.is_empty());
        has_list
            || self.status.is_some()
            || [&self.call, &self.holds, &self.deleter, &self.message].iter().any(|it| it.is_some())
    }

    /// A sentence for each part of it that has had no effect so far.
    pub(super) fn idle(&self) -> Vec<String> {
        let (matched, unmatched): (Vec<_>, Vec<_>) = self.patterns.iter().partition(|pattern| pattern.has_matched());
        let mut sentences = Vec::new();
        for Pattern { text, .. } in unmatched {
            sentences.push(format!("the rule for `{text}` matches nothing"));
        }
        let Some(Pattern { text, .. }) = matched.first() else { return sentences };
        let (met, used) = (self.met.borrow(), self.used.borrow());
        for (key, target) in self.targeted_keys().filter(|(_, target)| !met.contains(target)) {
            sentences.push(format!("the rule for `{text}` sets `{key}`, and matches no {target}"));
        }
        let is_idle = |entry: &&String| !["*", "return", "self"].contains(&entry.as_str()) && !used.contains(*entry);
        for name in self.parameters().filter(is_idle) {
            sentences.push(format!("the rule for `{text}` lists the parameter `{name}`, and there is none"));
        }
        for arguments in self.instances.iter().flatten().filter(is_idle) {
            sentences.push(format!("the rule for `{text}` lists the instance `{arguments}`, which cannot be called"));
        }
        for name in self.requires_each.keys().chain(self.around_each.keys()).filter(is_idle) {
            sentences
                .push(format!("the rule for `{text}` lists the type `{name}`, and matches nothing that takes one"));
        }
        sentences
    }

    /// The keys that it sets and that are meant for one kind of declaration.
    fn targeted_keys(&self) -> impl Iterator<Item = (&'static str, Target)> {
        let functions = [
            ("unsafe", self.unsafe_because.is_some()),
            ("safe", self.safe.is_some()),
            ("private", self.private.is_some()),
            ("required", self.required.is_some()),
            ("read_only", self.read_only.is_some()),
            ("infallible", self.infallible.is_some()),
            ("borrows", self.borrows.is_some()),
            ("exclusive", self.exclusive.is_some()),
            ("non_null", self.non_null.is_some()),
            ("requires", !self.requires.is_empty()),
            ("requires_each", !self.requires_each.is_empty()),
            ("around_each", !self.around_each.is_empty()),
            ("call", self.call.is_some()),
        ];
        let classes = [
            ("relocatable", self.relocatable.is_some()),
            ("opaque", self.opaque.is_some()),
            ("handle", self.handle.is_some()),
            ("shared", self.shared.is_some()),
            ("send", self.send.is_some()),
            ("sync", self.sync.is_some()),
            ("subclass", self.subclass.is_some()),
            ("guard", self.guard.is_some()),
            ("context", self.context.is_some()),
            ("holds", self.holds.is_some()),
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
            .chain(self.integers.map(|_| ("integers", Target::PlainEnum)))
            .chain(self.signature.as_ref().map(|_| ("signature", Target::Macro)))
    }

    /// A pattern of a `safe` rule that may match more than one function.
    pub(super) fn too_wide(&self) -> Option<&str> {
        self.patterns.iter().find(|pattern| self.safe.is_some() && pattern.has_wildcard).map(|pattern| &*pattern.text)
    }

    /// The entries of every key that lists parameters.
    pub(super) fn parameters(&self) -> impl Iterator<Item = &String> {
        let lists = [&self.reference, &self.out, &self.owning, &self.keeps, &self.allocates, &self.raw];
        lists.into_iter().flatten().chain(self.lengths.keys()).chain(self.borrows.iter().flat_map(Lenders::listed))
    }
}

#[derive(Deserialize, Clone)]
#[serde(try_from = "toml::Value")]
pub(super) enum Skip {
    Because(String),
    /// It takes back an earlier rule's.
    No,
}

impl TryFrom<toml::Value> for Skip {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        match value {
            toml::Value::String(reason) => Ok(Self::Because(reason)),
            toml::Value::Boolean(false) => Ok(Self::No),
            _ => Err("expected a string that gives the reason, or `false`"),
        }
    }
}

/// What a result borrows from.
#[derive(Deserialize, Clone)]
#[serde(untagged, expecting = "`true`, `false`, or a list of parameters and \"self\"")]
pub(crate) enum Lenders {
    All(bool),
    Listed(Vec<String>),
}

impl Lenders {
    pub fn any(&self) -> bool {
        matches!(self, Self::All(true)) || !self.listed().is_empty()
    }

    pub fn listed(&self) -> &[String] {
        if let Self::Listed(entries) = self { entries } else { &[] }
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
