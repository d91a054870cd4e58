//! Where a declaration is: the namespaces and the class around it.

use clang_sys::*;

use super::clang::Cursor;

/// The named namespaces around a cursor, and the class directly around it, if any.
pub(super) fn surroundings<'u>(cursor: Cursor<'u>) -> (Vec<String>, Option<Cursor<'u>>) {
    let (mut path, mut class) = (Vec::new(), None);
    for parent in std::iter::successors(cursor.parent(), |parent| parent.parent()) {
        if parent.kind() == CXCursor_Namespace && !is_transparent(parent) {
            path.insert(0, parent.name());
        } else if class.is_none() && parent.is_record() && !parent.is_anonymous_member() {
            class = Some(parent);
        }
    }
    (path, class)
}

fn is_transparent(namespace: Cursor) -> bool {
    namespace.is_unnamed() || namespace.is_inline_namespace() || namespace.first_declaration().is_inline_namespace()
}

pub(super) fn namespace_path(namespace: Cursor) -> Vec<String> {
    let mut path = surroundings(namespace).0;
    path.extend((!is_transparent(namespace)).then(|| namespace.name()));
    path
}

pub(super) fn is_standard(path: &[String]) -> bool {
    path.first().is_some_and(|first| first == "std" || first.starts_with("__"))
}
