//! The bounds of repeated fields, which protobuf checks only in a debug build.

use super::classes::is_public;
use crate::model::{Function, Model, Scalar};

/// For an accessor whose first parameter is an index: the method that says how many items there are.
///
/// ```cpp
/// const Book& books(int index) const;
/// int books_size() const;  // The bound of `books`, `set_books` and `mutable_books`.
/// ```
pub(crate) fn index_bound<'m>(model: &'m Model, function: &Function) -> Option<&'m str> {
    let id = function.decl.scope.class()?;
    let is_indexed = function.parameters.first()?.ty.scalar() == Some(Scalar::Int);
    if !is_indexed || !is_public(model, &function.decl) {
        return None;
    }
    let field = field_name(function)?;
    let getter =
        |name: String| model[id].methods.iter().find(|method| method.decl.name == name && method.parameters.is_empty());
    let size = getter(format!("{field}_size")).or_else(|| getter(format!("{field}_count")))?;
    Some(&size.decl.name)
}

fn field_name(accessor: &Function) -> Option<&str> {
    let name = accessor.decl.name.as_str();
    if accessor.method().is_some_and(|method| method.is_const) {
        return Some(name);
    }
    // The only parameter of `set_year(int)` is a value, not an index.
    let set = name.strip_prefix("set_").filter(|_| accessor.parameters.len() > 1);
    set.or(name.strip_prefix("mutable_"))
}
