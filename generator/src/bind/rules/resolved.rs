//! The keys that each kind of declaration can have, after later rules have overridden earlier ones.
//!
//! docs/rules.md says what each means.

use std::collections::BTreeMap;

use super::listed::Listed;
use crate::api::{Bound, Hazard, SkipReason};
use crate::model::{Function, Model, Parameter, Type};
use crate::preset::{Code, Counted, Matched, Rule, Status, Target, Turn, is_type, is_type_of, squeezed};
use crate::rust::Threads;

pub(crate) struct FunctionRules<'m> {
    pub skip: Option<&'m str>,
    pub rename: Option<&'m str>,
    pub hazard: Option<Hazard>,
    pub is_trusted: bool,
    pub safe: Option<&'m str>,
    pub private: bool,
    pub infallible: Option<bool>,
    pub copies: bool,
    pub borrows: bool,
    /// If not empty, all that the result borrows from.
    pub lenders: Listed<'m>,
    pub exclusive: bool,
    pub non_null: Option<bool>,
    pub threads: Threads,
    /// A rule says whether its closure stays on the calling thread.
    pub has_thread_rule: bool,
    pub reference: Listed<'m>,
    pub out: Listed<'m>,
    pub owning: Listed<'m>,
    pub keeps: Listed<'m>,
    pub allocates: Listed<'m>,
    pub raw: Listed<'m>,
    pub requires: Vec<&'m str>,
    pub remedies: Remedies<'m>,
}

/// What goes around a call, or around a field's setter.
pub(crate) struct Remedies<'m> {
    pub requires_each: ByType<'m>,
    pub around_each: ByType<'m>,
    pub call: Option<&'m str>,
    pub turn: Turn,
}

/// C++ for each of some types, by their names.
pub(crate) struct ByType<'m> {
    entries: Vec<(&'m String, &'m String)>,
    matched: Matched<'m>,
}

pub(crate) struct ClassRules<'m> {
    pub skip: Option<&'m str>,
    pub rename: Option<&'m str>,
    pub vocabulary: Option<Vocabulary>,
    pub counted: Option<&'m Counted>,
    pub status: Option<&'m Status>,
    pub copies: bool,
    pub is_trusted: bool,
    pub is_exception_safe: bool,
    pub relocatable: bool,
    pub opaque: bool,
    pub handle: bool,
    pub shared: Option<bool>,
    pub send: bool,
    pub sync: bool,
    /// A rule asks for a subclass.
    pub subclass: bool,
    /// The same, or it is abstract and no rule refuses one.
    pub is_subclassable: bool,
    pub threads: Threads,
    pub turn: Turn,
    pub is_guard: bool,
    pub context: Option<&'m str>,
    pub holds: Option<&'m str>,
    pub deleter: Option<&'m str>,
    pub message: Option<&'m str>,
}

/// A library's own class that crosses as one of Rust's types.
#[derive(Clone, Copy)]
pub(crate) enum Vocabulary {
    String,
    Slice,
    Optional,
    Counted,
}

pub(crate) struct TemplateRules<'m> {
    pub skip: Option<&'m str>,
    pub rename: Option<&'m str>,
    pub is_vocabulary: bool,
    /// The preset says which instances to make.
    pub lists_instances: bool,
}

/// For an enum, a field, a variable, an alias or a macro.
pub(crate) struct DeclRules<'m> {
    pub skip: Option<&'m str>,
    pub rename: Option<&'m str>,
    pub hazard: Option<Hazard>,
    pub is_vocabulary: bool,
    pub is_trusted: bool,
    pub requires: Vec<&'m str>,
    pub remedies: Remedies<'m>,
    pub threads: Threads,
    pub status: Option<&'m Status>,
    pub code: Option<&'m Code>,
    pub integers: bool,
    pub read_only: bool,
    /// Its object may borrow what it points to.
    pub borrows: bool,
    matched: Matched<'m>,
}

fn text<'m>(matched: &Matched<'m>, key: impl Fn(&'m Rule) -> &'m Option<String>) -> Option<&'m str> {
    matched.get(key).map(String::as_str)
}

fn hazard(matched: &Matched) -> Option<Hazard> {
    matched.get(|rule| &rule.unsafe_because).cloned().map(Hazard::ByRule)
}

fn threads(matched: &Matched) -> Threads {
    if matched.flag(|rule| &rule.same_thread) { Threads::Same } else { Threads::Any }
}

fn turn(matched: &Matched) -> Turn {
    matched.get(|rule| &rule.lock).copied().unwrap_or_default()
}

impl<'m> Remedies<'m> {
    fn new(matched: &Matched<'m>) -> Self {
        Self {
            requires_each: ByType::new(matched, |rule| &rule.requires_each),
            around_each: ByType::new(matched, |rule| &rule.around_each),
            call: text(matched, |rule| &rule.call),
            turn: turn(matched),
        }
    }
}

impl<'m> ByType<'m> {
    fn new(matched: &Matched<'m>, key: impl Fn(&'m Rule) -> &'m BTreeMap<String, String>) -> Self {
        Self { entries: matched.entries(key), matched: matched.clone() }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn get(&self, name: &str) -> Option<&'m str> {
        let name = squeezed(name);
        let (written, code) = self.entries.iter().rev().find(|(written, _)| squeezed(written) == name)?;
        self.matched.note_use(written);
        Some(code)
    }
}

fn unless_skipped(skip: Option<&str>) -> Bound<()> {
    skip.map_or(Ok(()), |reason| Err(SkipReason::ByPreset(reason.to_owned())))
}

impl<'m> FunctionRules<'m> {
    pub(super) fn new(matched: Matched<'m>, model: &Model, function: &Function) -> Self {
        let listed = |key: fn(&'m Rule) -> &'m Vec<String>| Listed::new(&matched, key, model, function);
        let lenders = matched.get(|rule| &rule.borrows);
        Self {
            skip: matched.skip(),
            rename: text(&matched, |rule| &rule.rename),
            hazard: hazard(&matched),
            is_trusted: matched.get(|rule| &rule.trust).is_some(),
            safe: text(&matched, |rule| &rule.safe),
            private: matched.flag(|rule| &rule.private),
            infallible: matched.get(|rule| &rule.infallible).copied(),
            copies: matched.flag(|rule| &rule.copies),
            borrows: lenders.is_some_and(|it| it.any()),
            lenders: Listed::of_names(lenders.map_or(&[], |it| it.listed())),
            exclusive: matched.flag(|rule| &rule.exclusive),
            non_null: matched.get(|rule| &rule.non_null).copied(),
            threads: threads(&matched),
            has_thread_rule: matched.get(|rule| &rule.same_thread).is_some(),
            reference: listed(|rule| &rule.reference).but_arrays(model, function),
            out: listed(|rule| &rule.out).but_arrays(model, function),
            owning: listed(|rule| &rule.owning).but_arrays(model, function),
            keeps: listed(|rule| &rule.keeps).but_arrays(model, function),
            allocates: listed(|rule| &rule.allocates).but_arrays(model, function),
            raw: listed(|rule| &rule.raw),
            requires: matched.list(|rule| &rule.requires),
            remedies: Remedies::new(&matched),
        }
    }

    pub fn wanted(&self) -> Bound<()> {
        unless_skipped(self.skip)
    }
}

impl<'m> ClassRules<'m> {
    pub(super) fn new(matched: &Matched<'m>, is_subclassable: bool) -> Self {
        let counted = matched.get(|rule| &rule.counted);
        let holds = text(matched, |rule| &rule.holds).filter(|code| !code.is_empty());
        let is_guard = matched.flag(|rule| &rule.guard);
        let vocabulary = [
            (matched.flag(|rule| &rule.string), Vocabulary::String),
            (matched.flag(|rule| &rule.slice), Vocabulary::Slice),
            (matched.flag(|rule| &rule.optional), Vocabulary::Optional),
            (counted.is_some(), Vocabulary::Counted),
        ];
        Self {
            skip: matched.skip(),
            rename: text(matched, |rule| &rule.rename),
            vocabulary: vocabulary.into_iter().find_map(|(is_set, kind)| is_set.then_some(kind)),
            counted,
            status: matched.get(|rule| &rule.status),
            copies: matched.flag(|rule| &rule.copies),
            is_trusted: matched.get(|rule| &rule.trust).is_some(),
            is_exception_safe: matched.flag(|rule| &rule.exception_safe),
            relocatable: matched.flag(|rule| &rule.relocatable),
            // Only an `Owned` can hold something, or wait its turn to be destroyed.
            opaque: matched.flag(|rule| &rule.opaque) || holds.is_some() || is_guard,
            handle: matched.flag(|rule| &rule.handle),
            shared: matched.get(|rule| &rule.shared).copied(),
            send: matched.flag(|rule| &rule.send),
            sync: matched.flag(|rule| &rule.sync),
            subclass: matched.flag(|rule| &rule.subclass),
            is_subclassable,
            threads: threads(matched),
            turn: turn(matched),
            is_guard,
            context: text(matched, |rule| &rule.context),
            holds,
            deleter: text(matched, |rule| &rule.deleter),
            message: text(matched, |rule| &rule.message),
        }
    }

    pub fn wanted(&self) -> Bound<()> {
        unless_skipped(self.skip)
    }

    /// The preset vouches that its objects point to nothing that they do not own or count.
    pub fn borrows_nothing(&self) -> bool {
        self.copies || self.handle
    }
}

impl<'m> From<Matched<'m>> for TemplateRules<'m> {
    fn from(matched: Matched<'m>) -> Self {
        Self {
            skip: matched.skip(),
            rename: text(&matched, |rule| &rule.rename),
            is_vocabulary: matched.is_vocabulary(),
            lists_instances: matched.instances().is_some() || !matched.list(|rule| &rule.each_class).is_empty(),
        }
    }
}

impl TemplateRules<'_> {
    pub fn wanted(&self) -> Bound<()> {
        unless_skipped(self.skip)
    }
}

impl<'m> From<Matched<'m>> for DeclRules<'m> {
    fn from(matched: Matched<'m>) -> Self {
        Self {
            skip: matched.skip(),
            rename: text(&matched, |rule| &rule.rename),
            hazard: hazard(&matched),
            is_vocabulary: matched.is_vocabulary(),
            is_trusted: matched.get(|rule| &rule.trust).is_some(),
            requires: matched.list(|rule| &rule.requires),
            remedies: Remedies::new(&matched),
            threads: threads(&matched),
            status: matched.get(|rule| &rule.status),
            code: matched.get(|rule| &rule.code),
            borrows: matched.get(|rule| &rule.borrows).is_some_and(|lenders| lenders.any()),
            read_only: matched.flag(|rule| &rule.read_only),
            integers: matched.flag(|rule| &rule.integers),
            matched,
        }
    }
}

impl DeclRules<'_> {
    pub fn wanted(&self) -> Bound<()> {
        unless_skipped(self.skip)
    }

    /// Records that Rust reaches it through functions, so that keys for functions are not reported as idle.
    pub fn note_accessors(&self) {
        let matched = self.matched.clone().on(Target::Function);
        for entry in matched.list(|rule| &rule.reference).into_iter().filter(|entry| !is_type(entry)) {
            matched.note_use(entry);
        }
    }

    /// Whether the pointer that it holds is to one object. It has no parameters, so any name stands for itself.
    pub fn is_reference(&self, model: &Model, ty: &Type) -> bool {
        let covers = |entry: &&str| !is_type(entry) || is_type_of(entry, model, &Parameter::new("", ty.clone()));
        let covering = self.matched.list(|rule| &rule.reference).into_iter().filter(covers);
        covering.inspect(|entry| self.matched.note_use(entry)).count() > 0 && !self.is_raw(model, ty)
    }

    fn is_raw(&self, model: &Model, ty: &Type) -> bool {
        let parameter = Parameter::new("", ty.clone());
        self.matched.list(|rule| &rule.raw).into_iter().any(|entry| is_type_of(entry, model, &parameter))
    }
}
