//! A preset's `[[feature]]` tables: the parts of a crate that Cargo turns on and off.

use std::ops::{BitAnd, BitOr, Sub};
use std::path::Path;

use serde::Deserialize;

use super::rule::Rule;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Feature {
    pub name: String,
    #[serde(default)]
    pub default: bool,
    /// Earlier features, and Cargo's own `dep:crate` and `crate/feature`.
    #[serde(default)]
    pub requires: Vec<String>,
    #[serde(default)]
    pub headers: Vec<String>,
    #[serde(default)]
    pub libraries: Vec<String>,
    /// Libraries that only some machines have, so that generating never looks at them.
    #[serde(default)]
    pub unchecked_libraries: Vec<String>,
    /// Files that its libraries open by themselves, from their folders. They are listed for `tenon bundle`.
    #[serde(default)]
    pub companions: Vec<String>,
    /// With any, the feature is an extra: a part of the SDK that is taken only on request, and has these files.
    #[serde(default)]
    pub markers: Vec<String>,
    /// Where its headers' global declarations go.
    pub module: Option<String>,
    /// A rule puts declarations behind it.
    #[serde(skip)]
    is_ruled: bool,
}

impl Feature {
    fn binds(&self) -> bool {
        self.is_ruled || !self.headers.is_empty()
    }
}

/// The features that something needs, with all that they require.
#[derive(Clone, Copy, Default, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Gate(u64);

impl Gate {
    /// Whether all that `other` needs is on wherever this is.
    pub fn covers(self, other: Self) -> bool {
        other - self == Self::default()
    }
}

impl BitOr for Gate {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Gate {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Gate {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Self> for Gate {
    fn from_iter<I: IntoIterator<Item = Self>>(gates: I) -> Self {
        gates.into_iter().fold(Self::default(), Self::bitor)
    }
}

pub(crate) struct Features(Vec<(Feature, Gate)>);

impl Features {
    /// The error says what is wrong, and what to do about it.
    pub(super) fn new(written: Vec<Feature>, rules: &[Rule]) -> Result<Self, (String, &'static str)> {
        let mut features = Self(Vec::new());
        for (index, feature) in (0..).zip(written) {
            let name = &feature.name;
            let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_');
            if !is_word || name == "default" || features.named(name).is_some() {
                let remedy = "give each feature a name of its own, in ASCII letters, digits, `-` and `_`";
                return Err((format!("`{name}` cannot be a feature's name"), remedy));
            }
            let own = 1u64.checked_shl(index).ok_or(("there are more than 64 features".into(), "merge some"))?;
            let mut gate = Gate(own);
            for required in feature.requires.iter().filter(|required| !required.contains([':', '/'])) {
                let unknown = format!("the feature `{name}` requires `{required}`, which is no earlier feature");
                gate = gate
                    | features.named(required).ok_or((unknown, "put each feature after those that it requires"))?;
            }
            features.0.push((feature, gate));
        }
        for name in rules.iter().flat_map(|rule| &rule.feature).filter(|name| !name.is_empty()) {
            let unknown =
                (format!("a rule names the feature `{name}`, and there is none"), "add a [[feature]] of that name");
            features.0.iter_mut().find(|(feature, _)| feature.name == *name).ok_or(unknown)?.0.is_ruled = true;
        }
        Ok(features)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Feature> {
        self.0.iter().map(|(feature, _)| feature)
    }

    pub fn get(&self, index: usize) -> &Feature {
        &self.0[index].0
    }

    pub fn gate(&self, index: usize) -> Gate {
        self.0[index].1
    }

    pub fn named(&self, name: &str) -> Option<Gate> {
        self.0.iter().find(|(feature, _)| feature.name == name).map(|&(_, gate)| gate)
    }

    /// Every feature that binds something. These are on while a crate is generated.
    pub fn bound(&self) -> Gate {
        self.0.iter().filter(|(feature, _)| feature.binds()).map(|&(_, gate)| gate).collect()
    }

    /// Those of [`bound`](Self::bound) that need no extra.
    pub fn usual(&self) -> Gate {
        let is_usual = |(feature, gate): &&(Feature, Gate)| feature.binds() && !self.is_extra(*gate);
        self.0.iter().filter(is_usual).map(|&(_, gate)| gate).collect()
    }

    pub fn is_extra(&self, gate: Gate) -> bool {
        self.within(gate).any(|feature| !feature.markers.is_empty())
    }

    /// Takes the headers from each feature that needs a marker which this copy of the SDK lacks, and says so.
    pub(super) fn leave_out_missing(&mut self, sdk_root: &Path) -> Vec<String> {
        let mut warnings = Vec::new();
        for index in 0..self.0.len() {
            let markers = Vec::from_iter(self.within(self.gate(index)).flat_map(|feature| feature.markers.clone()));
            if let Some(missing) = markers.iter().find(|marker| !sdk_root.join(marker).exists()) {
                let Feature { name, headers, is_ruled, .. } = &mut self.0[index].0;
                warnings.push(format!("the headers of the feature `{name}` are left out: the SDK has no {missing}"));
                (*headers, *is_ruled) = (Vec::new(), false);
            }
        }
        warnings
    }

    /// The part of `gate` that decides which libraries are linked.
    pub fn linking(&self, gate: Gate) -> Gate {
        let links = |(feature, own): &&(Feature, Gate)| gate.covers(*own) && !feature.libraries.is_empty();
        self.0.iter().filter(links).map(|&(_, own)| own).collect()
    }

    pub fn within(&self, gate: Gate) -> impl Iterator<Item = &Feature> {
        (0..).zip(self.iter()).filter(move |(index, _)| gate.0 >> index & 1 == 1).map(|(_, feature)| feature)
    }

    /// The path in a crate of C++ that is compiled only with these features.
    pub fn file(&self, gate: Gate, stem: &str) -> String {
        let features: String = self.names(gate).iter().map(|name| format!("{name}+")).collect();
        format!("cpp/{features}{stem}.cpp")
    }

    /// The gate and the stem that [`file`](Self::file) made this file name from.
    pub fn of_file<'a>(&self, name: &'a str) -> Option<(Gate, &'a str)> {
        let mut words = name.strip_suffix(".cpp")?.rsplit('+');
        let stem = words.next()?;
        Some((words.map(|word| self.named(word)).collect::<Option<_>>()?, stem))
    }

    /// `gate`, with each other feature that then needs no further library.
    pub fn with_all_that_link_alike(&self, gate: Gate) -> Gate {
        let links_alike = |own: &Gate| self.within(*own - gate).all(|feature| feature.libraries.is_empty());
        self.0.iter().map(|&(_, own)| own).filter(links_alike).collect()
    }

    /// The fewest features that turn a gate on.
    pub fn names(&self, gate: Gate) -> Vec<&str> {
        let mut left = gate;
        let mut names = Vec::new();
        for (index, (feature, own)) in self.0.iter().enumerate().rev() {
            if left.0 >> index & 1 == 1 {
                names.insert(0, feature.name.as_str());
                left = left - *own;
            }
        }
        names
    }
}
