//! How a declaration is known again, in another round of probes.

use super::clang::Cursor;

/// Two unnamed types in one scope may share a USR, and so may instances that differ only in a value. Unnamed types
/// from one macro share their spelling too.
pub(super) fn identity(cursor: Cursor) -> String {
    let ty = cursor.ty().canonical();
    let fields = if cursor.is_record() && cursor.is_unnamed() { ty.fields() } else { Vec::new() };
    let field = |field: Cursor| {
        let ty = field.ty().canonical();
        format!(" {} {}", field.name(), ty.declaration().map_or_else(|| ty.spelling(), identity))
    };
    format!("{} {}{}", cursor.usr(), ty.spelling(), fields.into_iter().map(field).collect::<String>())
}

/// The same in any unit, for a function's declaration and for its definition.
pub(super) fn function_identity(cursor: Cursor) -> String {
    let class = cursor.parent().filter(|parent| parent.is_record() && parent.template().is_some());
    cursor.usr() + &class.map(|class| class.ty().canonical().spelling()).unwrap_or_default()
}

/// The file and offset of a template's first declaration, by which its instances are recognised.
pub(super) type Place = (String, u32);

pub(super) fn origin(cursor: Cursor) -> Place {
    std::iter::successors(Some(cursor), |cursor| cursor.template()).last().unwrap_or(cursor).first_declaration().place()
}
