//! What a parameter's declaration says besides its type: its default, and the names in a callback.

use clang_sys::*;

use super::clang::Cursor;

/// The text of a parameter's default. An instance's defaults are not instantiated, so its template's are read.
pub(super) fn default(parameter: Cursor) -> Option<String> {
    parameter.initializer()?;
    let printed = parameter.printed();
    let text = printed.split_once(" = ").map_or("…", |(_, text)| text);
    Some(text.lines().map(str::trim).collect::<Vec<_>>().join(" "))
}

pub(super) fn has_default(parameter: Cursor) -> bool {
    parameter.initializer().is_some()
}

/// The names in the signature that a declaration's type is written with, there or in an alias.
pub(super) fn callback_names(declaration: Cursor) -> Vec<String> {
    let (parameters, others): (Vec<_>, Vec<_>) =
        declaration.children().into_iter().partition(|child| child.kind() == CXCursor_ParmDecl);
    if !parameters.is_empty() {
        return parameters.into_iter().map(Cursor::name).collect();
    }
    let named = others.into_iter().filter(|child| child.kind() == CXCursor_TypeRef).filter_map(Cursor::referenced);
    let aliases = named.filter(|named| matches!(named.kind(), CXCursor_TypedefDecl | CXCursor_TypeAliasDecl));
    aliases.map(callback_names).find(|names| !names.is_empty()).unwrap_or_default()
}
