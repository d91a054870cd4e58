//! The entries of the keys that list parameters: a name, a position from 1, `*`, `return`, or a type.

use super::pattern::squeezed;
use crate::model::{Model, Parameter, Type};

/// Only pointers and references can be listed, so a type ends as they do.
pub(crate) fn is_type(entry: &str) -> bool {
    entry.trim() != "*" && entry.trim_end().ends_with(['*', '&'])
}

/// A type may be given in full or as the header writes it, and covers its `const` form too.
pub(crate) fn is_type_of(entry: &str, model: &Model, parameter: &Parameter) -> bool {
    if !is_type(entry) {
        return false;
    }
    let writable = match parameter.ty.bare() {
        Type::Pointer(to) => to.bare().clone().pointer(),
        Type::Reference(to) => to.bare().clone().reference(),
        _ => return false,
    };
    let written = parameter.written.trim_end().trim_end_matches("const");
    let in_full = [model.prose(parameter.ty.bare()), model.prose(&writable)];
    let mut spellings = in_full.iter().map(String::as_str).chain([written, written.trim_start_matches("const ")]);
    let entry = squeezed(entry);
    spellings.any(|spelling| squeezed(spelling) == entry.trim_start_matches("::"))
}
