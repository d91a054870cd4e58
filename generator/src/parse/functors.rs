//! Finds the signature of the functor that a template takes, by having its body call a spy.
//!
//! ```cpp
//! template <class Visitor> void each(Visitor visit) const { for (const Item& item : items) visit(item); }
//! ```

use std::collections::BTreeSet;

use super::clang::{Bodies, Diagnostic, Unit};
use super::guessed::Likeness;
use super::importer::Importer;
use super::input::Input;
use super::probe::Probe;
use super::spelling::split_list;
use crate::error::Result;
use crate::rust::snake;

const SUPPORT: &str = include_str!("functor.h");
/// Reading the bodies takes time, so only a type or a parameter with one of these words in its name is tried.
const NAMES: [&str; 25] = [
    "action",
    "body",
    "callable",
    "callback",
    "cb",
    "closure",
    "cmp",
    "comp",
    "comparator",
    "compare",
    "f",
    "filter",
    "fn",
    "fun",
    "func",
    "function",
    "functor",
    "handler",
    "lambda",
    "op",
    "operation",
    "pred",
    "predicate",
    "visit",
    "visitor",
];
const NUMBERS: [&str; 9] = ["bool", "char", "double", "float", "int", "long", "short", "signed", "unsigned"];

/// What the declaration of such a template says.
pub(super) struct FunctorUse {
    /// Its result, if that is a number.
    pub result: Option<String>,
    /// It is given something that it may change.
    pub has_writable: bool,
}

pub(super) fn names_functor(name: &str) -> bool {
    snake(name).split('_').any(|word| NAMES.contains(&word))
}

pub(super) fn is_number(ty: &str) -> bool {
    ty.split(' ').all(|word| NUMBERS.contains(&word))
}

/// Each list of types that the errors give to this template for this spy.
fn reported<'e>(errors: &'e [Diagnostic], template: &str, index: usize) -> BTreeSet<Vec<&'e str>> {
    let arguments =
        |error: &'e Diagnostic| Some(split_list(error.message.split_once(template)?.1.rsplit_once(">'")?.0));
    let own = errors.iter().filter_map(arguments).filter(|list| list.first() == Some(&&*index.to_string()));
    own.map(|list| list[1..].to_vec()).collect()
}

/// `None` unless the spy was called in one way.
fn signature(errors: &[Diagnostic], index: usize, declared: &FunctorUse) -> Option<String> {
    let calls = reported(errors, "TenonCalled<", index);
    let parameters = calls.first().filter(|_| calls.len() == 1)?.iter().map(|&ty| match ty.strip_suffix(" &") {
        // It is more likely the body's own counter than something that the caller may change.
        Some(number) if is_number(number) && !declared.has_writable => number,
        _ => ty,
    });
    let line = SUPPORT.lines().count() + index;
    // Arithmetic on the spy's answer is ambiguous, and most likely makes the result.
    let has_failed = errors.iter().any(|error| error.body_lines.contains(&line) && !error.message.contains("::Tenon"));
    let result = match reported(errors, "TenonWanted<", index).first() {
        Some(wanted) => (*wanted.first()?).to_owned(),
        None if has_failed => declared.result.clone()?,
        None => "void".to_owned(),
    };
    Some(format!("std::function<{result}({})>", Vec::from_iter(parameters).join(", ")))
}

impl Importer<'_> {
    /// Whether there is anything new to probe.
    pub(super) fn find_functors(&mut self, includes: &str, input: &Input) -> Result<bool> {
        let templates = std::mem::take(&mut self.guessed.of_functors);
        if templates.is_empty() {
            return Ok(false);
        }
        let mut text = SUPPORT.to_owned();
        for (index, (callee, _)) in templates.iter().enumerate() {
            let (usings, call) =
                (self.using(self.callee_scope(callee)), callee.call(&[format!("tenon::Spy<{index}>")]));
            text += &format!("namespace tenon_spy_{index} {{ {usings} void use() {{ {call}; }} }}\n");
        }
        let errors = Unit::with_body(includes, &text, &input.flags(), Bodies::ParsedOnce)?.errors();
        for (index, (callee, declared)) in templates.iter().enumerate() {
            let usual = || Likeness::Ordinary.arguments().into_iter().map(str::to_owned).collect();
            let arguments = signature(&errors, index, declared).map_or_else(usual, |function| vec![function]);
            self.probes
                .extend(arguments.into_iter().map(|arguments| Probe::FunctionInstance(callee.clone(), arguments)));
        }
        Ok(true)
    }
}
