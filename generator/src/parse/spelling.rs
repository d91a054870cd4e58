//! Reads and edits C++ as clang prints it.

use super::clang::{Cursor, Ty};
use crate::model::INTERNAL;

pub(super) fn is_internal(spelling: &str) -> bool {
    spelling.contains("std::_") || spelling.contains("__gnu_cxx") || spelling.contains("__cxx11")
}

/// A type as the header wrote it, for people to read.
pub(super) fn written(ty: Ty, context: Cursor) -> String {
    Some(ty.printed(context)).filter(|text| !is_internal(text)).unwrap_or_else(|| INTERNAL.to_owned())
}

/// A declaration on one line.
pub(super) fn signature(cursor: Cursor) -> String {
    cursor.printed().split(" {").next().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A function template's parameter types, as the header wrote them.
pub(super) fn overload(cursor: Cursor) -> String {
    let types: Vec<_> = cursor.parameters().into_iter().map(|parameter| written(parameter.ty(), cursor)).collect();
    format!("({})", types.join(", "))
}

/// Fills in the type parameters of a class template, in a canonical spelling.
pub(super) fn in_instance(ty: String, arguments: &[String]) -> String {
    arguments.iter().enumerate().fold(ty, |ty, (index, with)| {
        replace_word(&ty, &format!("type-parameter-0-{index}"), &format!("tenon::Same<{with}>"))
    })
}

/// An instance's arguments, for [`in_instance`].
pub(super) fn spelt_arguments(instance: Ty) -> Vec<String> {
    let arguments = instance.template_arguments().unwrap_or_default();
    arguments.into_iter().map(|ty| ty.map_or_else(|| "void".into(), Ty::spelling)).collect()
}

/// Replaces each whole occurrence of `word`.
pub(super) fn replace_word(text: &str, word: &str, with: &str) -> String {
    let is_part = |c: char| c.is_alphanumeric() || c == '_';
    let (mut replaced, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once(word).filter(|_| !word.is_empty()) {
        let whole = !before.ends_with(is_part) && !after.starts_with(is_part);
        replaced += before;
        replaced += if whole { with } else { word };
        rest = after;
    }
    replaced + rest
}

/// Splits a list at its outermost commas.
pub(super) fn split_list(text: &str) -> Vec<&str> {
    let (mut items, mut depth, mut start) = (Vec::new(), 0, 0);
    for (at, c) in text.char_indices() {
        match c {
            '<' | '(' | '[' | '{' => depth += 1,
            '>' | ')' | ']' | '}' => depth -= 1,
            ',' if depth == 0 => items.push(text[std::mem::replace(&mut start, at + 1)..at].trim()),
            _ => {}
        }
    }
    items.push(text[start..].trim());
    items.retain(|item| !item.is_empty());
    items
}

/// The arguments in the last `<…>` of a spelling. Clang leaves out those that equal their defaults.
pub(super) fn last_arguments(spelling: &str) -> Vec<&str> {
    let mut depth = 0;
    let open = spelling.rfind(|c| {
        depth += i32::from(c == '>') - i32::from(c == '<');
        depth == 0
    });
    open.and_then(|open| spelling.get(open + 1..spelling.len() - 1)).map(split_list).unwrap_or_default()
}
