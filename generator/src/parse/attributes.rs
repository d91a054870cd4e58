//! What Clang's attributes say about lifetimes, lengths and null. Libclang shows most of them only in printed text.

use clang_sys::*;

use super::clang::Cursor;
use crate::model::{ClassMark, Marks};

fn marks(text: &str) -> Marks {
    let nullable = [("_Nullable", true), ("_Nonnull", false)].into_iter().find(|(word, _)| text.contains(word));
    Marks {
        lent: text.contains("lifetimebound"),
        captured: text.contains("lifetime_capture_by"),
        released: text.contains("noescape"),
        counted_by: None,
        nullable: nullable.map(|(_, is_nullable)| is_nullable),
    }
}

pub(super) fn of_parameter(parameter: Cursor) -> Marks {
    let is_pointer = parameter.ty().canonical().kind() == CXType_Pointer;
    if !is_pointer && !parameter.has_attributes() {
        return Marks::default();
    }
    // Clang drops `counted_by` from C++, so it is read from the header's own words.
    let tokens = if is_pointer { parameter.tokens() } else { Vec::new() };
    let counted =
        tokens.windows(4).find(|it| it[0].trim_matches('_').to_lowercase().ends_with("counted_by") && it[3] == ")");
    let printed = parameter.printed();
    Marks { counted_by: counted.map(|it| it[2].clone()), ..marks(printed.split(" = ").next().unwrap_or_default()) }
}

/// Those that follow a method's parameters.
pub(super) fn of_object(function: Cursor) -> Marks {
    let ty = function.ty().spelling();
    Marks { nullable: None, ..marks(ty.rsplit_once(')').map_or("", |(_, after)| after)) }
}

pub(super) fn returns_non_null(function: Cursor) -> bool {
    let printed = function.printed();
    printed.contains("returns_nonnull") || printed.split('(').next().is_some_and(|result| result.contains("_Nonnull"))
}

pub(super) fn of_class(class: Cursor) -> Option<ClassMark> {
    let written = class.template().unwrap_or(class);
    let printed = (class.has_attributes()).then(|| written.printed())?;
    [("gsl::Owner", ClassMark::Owner), ("gsl::Pointer", ClassMark::Pointer)]
        .into_iter()
        .find_map(|(word, mark)| printed.contains(word).then_some(mark))
}
