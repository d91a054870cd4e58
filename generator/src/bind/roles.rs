//! What each parameter of a function is for, by its neighbours and by the preset.

use super::forms::Form;
use super::{Binder, Bound, SkipReason, words};
use crate::model::{Parameter, Type};
use crate::preset::Matched;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Ordinary,
    /// A pointer whose length is the next parameter.
    Slice,
    /// That length.
    Length,
    /// A pointer that stays raw: it is to the first of several objects, or the preset says so.
    Several,
    /// A C string, or bytes: the number after it may or may not be their length.
    Doubtful,
    /// A pointer that the preset says is a reference.
    Reference,
    Out {
        owning: bool,
    },
    Owning,
    Keeps,
    /// The arena in which the result is made.
    Allocates,
}

const LENGTHS: [&str; 4] = ["len", "length", "nbytes", "bytes"];
const COUNTS: [&str; 7] = ["size", "sz", "n", "count", "cnt", "num", "siz"];
/// These mean an end only as the last word, unlike in `last_name`.
const ENDS: [&str; 4] = ["last", "limit", "stop", "finish"];
/// A number after a string of such a name is seldom its length.
const LABELS: [&str; 11] = ["name", "path", "file", "filename", "fname", "mode", "format", "fmt", "label", "id", "tag"];

fn name_words(parameter: &Parameter) -> Vec<String> {
    words::snake(&parameter.name).split('_').filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

fn is_measure(word: &str) -> bool {
    LENGTHS.contains(&word) || COUNTS.contains(&word)
}

/// Whether a parameter may say how much there is of the one before it.
pub(super) fn may_measure(parameter: &Parameter) -> bool {
    let words = name_words(parameter);
    let named = words.iter().any(|word| {
        is_measure(word) || word.ends_with("len") || word.ends_with("size") || word.starts_with('n') && word != "name"
    });
    parameter
        .ty
        .scalar()
        .is_some_and(|scalar| scalar.is_count() && (named || (words.is_empty() && !scalar.is_signed())))
}

/// Whether its name leaves no doubt: `size`, or `key_len` after `key`.
fn measures(pointer: &Parameter, length: &Parameter) -> bool {
    let (own, words) = (name_words(pointer), name_words(length));
    let stem: Vec<_> = words.iter().filter(|word| !is_measure(word)).cloned().collect();
    let (joined, own_joined) = (words.concat(), own.concat());
    let in_bytes = words.iter().any(|word| word.ends_with("bytes"));
    let of_bytes = pointer
        .ty
        .pointee()
        .is_some_and(|to| *to.bare() == Type::Void || to.scalar().is_some_and(|scalar| scalar.is_byte()));
    let label = own.last().is_some_and(|word| LABELS.contains(&&**word));
    let by_itself =
        !words.is_empty() && stem.is_empty() && (!label || words.iter().any(|word| LENGTHS.contains(&&**word)));
    let by_stem = !own.is_empty()
        && [joined.strip_prefix(&own_joined), joined.strip_suffix(&own_joined)].into_iter().flatten().any(is_measure);
    may_measure(length) && (by_itself || by_stem) && (of_bytes || !in_bytes)
}

/// Whether a C string is one of two that may be where some characters start and end, with no NUL after them.
pub(super) fn bounds_text(parameters: &[Parameter], index: usize) -> bool {
    let is_range = |pair: &[Parameter]| {
        let words = name_words(&pair[1]);
        let last = words.iter().rfind(|word| !["p", "ptr", "pos"].contains(&word.as_str()));
        let ends = words.iter().any(|word| word == "end") || last.is_some_and(|word| ENDS.contains(&word.as_str()));
        ends && pair.iter().all(|parameter| parameter.ty.is_c_string())
    };
    parameters[index.saturating_sub(1)..parameters.len().min(index + 2)].windows(2).any(is_range)
}

/// An array of unknown length is a pointer.
pub(super) fn adjusted(ty: &Type) -> Type {
    match ty {
        Type::Array(item, None) => Type::Pointer(item.clone()),
        Type::Function(_) => Type::Pointer(Box::new(ty.clone())),
        _ => ty.clone(),
    }
}

/// A rule names a parameter by its name, by its position from 1, or as `*`.
fn lists(listed: &[&str], index: usize, parameter: &Parameter) -> Option<bool> {
    let exact = listed.iter().any(|&name| name == parameter.name || name.parse() == Ok(index + 1));
    (exact || listed.contains(&"*")).then_some(exact)
}

impl Binder<'_> {
    pub(super) fn purposes(&self, parameters: &[Parameter], rules: &Matched) -> Bound<Vec<Purpose>> {
        let mut purposes = Vec::new();
        for (index, parameter) in parameters.iter().enumerate() {
            let ty = match adjusted(&parameter.ty) {
                Type::RValue(to) if matches!(to.bare(), Type::Pointer(_)) => to.bare().clone(),
                ty => ty,
            };
            let pointee = if let Type::Pointer(to) = &ty { Some(&**to) } else { None };
            let applies =
                |key: &'static str, listed: Vec<&str>, fits: bool, need: &str| match lists(&listed, index, parameter) {
                    Some(true) if !fits => {
                        Err(SkipReason::Misapplied(key, format!("`{}` is not {need}", parameter.name)))
                    }
                    listed => Ok(listed.is_some() && fits),
                };
            let writable =
                matches!(&ty, Type::Pointer(to) | Type::Reference(to) if !to.is_const() && **to != Type::Void);
            let to_class = ty.pointee().is_some_and(|to| to.class().is_some() && self.is_plain(to));
            let to_object = pointee.is_some_and(|to| {
                !matches!(to.bare(), Type::Void | Type::Function(_))
                    && !to.scalar().is_some_and(|scalar| scalar.is_byte())
            });
            let out =
                applies("out", rules.list(|rule| &rule.out), writable, "a pointer or reference to something writable")?;
            let owning = applies(
                "owning",
                rules.list(|rule| &rule.owning),
                out || (to_class && pointee.is_some()),
                "a pointer to a class",
            )?;
            let next = parameters.get(index + 1);
            purposes.push(match () {
                () if purposes.last() == Some(&Purpose::Slice) => Purpose::Length,
                () if applies("raw", rules.list(|rule| &rule.raw), pointee.is_some(), "a pointer")? => Purpose::Several,
                () if out => Purpose::Out { owning },
                () if owning => Purpose::Owning,
                () if applies(
                    "allocates",
                    rules.list(|rule| &rule.allocates),
                    to_class,
                    "a pointer or reference to a class",
                )? =>
                {
                    Purpose::Allocates
                }
                () if applies(
                    "keeps",
                    rules.list(|rule| &rule.keeps),
                    to_class,
                    "a pointer or reference to a class",
                )? =>
                {
                    Purpose::Keeps
                }
                () if applies(
                    "reference",
                    rules.list(|rule| &rule.reference),
                    to_object,
                    "a pointer to one object",
                )? =>
                {
                    Purpose::Reference
                }
                () if bounds_text(parameters, index) => Purpose::Several,
                () => match (pointee, next) {
                    (Some(to), Some(next)) if may_measure(next) => {
                        let sliceable = to.is_const()
                            && (*to.bare() == Type::Void
                                || (self.is_plain(to) && self.flat(to).is_some_and(|flat| !flat.raw)));
                        // Two numbers, as in `fwrite`, multiply.
                        let alone = !parameters
                            .get(index + 2)
                            .is_some_and(|after| may_measure(after) && !after.name.is_empty());
                        let pointer = Parameter { ty: ty.clone(), ..parameter.clone() };
                        match () {
                            () if sliceable && alone && measures(&pointer, next) => Purpose::Slice,
                            () if ty.is_c_string() => Purpose::Doubtful,
                            () if matches!(self.form(to), Form::Stream { .. }) => Purpose::Ordinary,
                            () => Purpose::Several,
                        }
                    }
                    _ => Purpose::Ordinary,
                },
            });
        }
        Ok(purposes)
    }
}
