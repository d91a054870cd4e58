//! A default argument as C++ that means the same in a shim as where it is declared.

use std::collections::HashMap;

use clang_sys::*;

use super::clang::Cursor;
use super::parameters::default;

/// `None` if it names something that is private or overloaded, or that depends on a template's argument.
///
/// ```cpp
/// void draw(Style style = Style(BOLD));  // ::ui::Style(::ui::Pen::BOLD)
/// ```
pub(super) fn code(parameter: Cursor) -> Option<String> {
    let (text, initializer) = (default(parameter)?, parameter.initializer()?);
    // Each name, with its qualified form. That is `None` if the name has none, or has two meanings.
    let mut meanings = HashMap::<_, Option<String>>::new();
    for cursor in initializer.descendants().into_iter().chain([initializer]) {
        match cursor.kind() {
            CXCursor_LambdaExpr | CXCursor_OverloadedDeclRef => return None,
            CXCursor_DeclRefExpr | CXCursor_TypeRef | CXCursor_TemplateRef | CXCursor_NamespaceRef => {
                let named = cursor.referenced().filter(|named| is_public(*named) && !is_overloaded(*named))?;
                let meaning = qualified(named);
                let known = meanings.entry(named.name()).or_insert_with(|| meaning.clone());
                *known = known.take().filter(|known| Some(known) == meaning.as_ref());
            }
            _ => {}
        }
    }
    substituted(&text, &meanings).filter(|code| !code.contains('…'))
}

/// Whether a default is more than a string literal, a variable, a null pointer or an empty value, or the parameter's own
/// type made of those.
pub(super) fn is_computed(parameter: Cursor) -> bool {
    let Some(initializer) = parameter.initializer() else { return false };
    let parts = [initializer.descendants(), vec![initializer]].concat();
    let has_text = parts.iter().any(|part| part.kind() == CXCursor_StringLiteral);
    let ty = parameter.ty().canonical();
    let value = if matches!(ty.kind(), CXType_LValueReference | CXType_RValueReference) { ty.pointee() } else { ty };
    let is_own = |class: Cursor| value.declaration().is_some_and(|own| own.usr() == class.usr());
    let only_wraps = |callee: Cursor| {
        callee.kind() == CXCursor_Constructor
            && callee.parent().is_some_and(|it| is_own(it) || it.name() == "nullopt_t")
    };
    // A view of one number refers to it, or to a copy of another type.
    let lasts = |named: Cursor| {
        let is_number = matches!(named.ty().canonical().kind(), CXType_Bool..=CXType_LongDouble | CXType_Enum);
        named.kind() == CXCursor_VarDecl && !is_number
    };
    parts.iter().any(|part| match part.kind() {
        CXCursor_CallExpr => !part.referenced().is_some_and(only_wraps),
        CXCursor_DeclRefExpr => !part.referenced().is_some_and(lasts),
        // After a string, it is a length.
        CXCursor_IntegerLiteral => value.kind() != CXType_Pointer && !has_text,
        CXCursor_InitListExpr => !part.children().is_empty() && part.ty().canonical().kind() == CXType_ConstantArray,
        CXCursor_StringLiteral | CXCursor_CXXNullPtrLiteralExpr | CXCursor_GNUNullExpr => false,
        CXCursor_UnexposedExpr | CXCursor_ParenExpr | CXCursor_CXXFunctionalCastExpr | CXCursor_CStyleCastExpr => false,
        CXCursor_TypeRef | CXCursor_TemplateRef | CXCursor_NamespaceRef => false,
        _ => true,
    })
}

/// A shim sees the overloads that are declared after the default too, and might choose one of those.
fn is_overloaded(named: Cursor) -> bool {
    let scopes: Vec<_> = std::iter::successors(named.parent(), |inner| inner.parent()).collect();
    let is_standard = scopes.iter().rev().nth(1).is_some_and(|outermost| outermost.name() == "std");
    if named.kind() != CXCursor_FunctionDecl || is_standard || named.name().starts_with("operator") {
        return false;
    }
    let own = named.template().unwrap_or(named).first_declaration();
    let mut pending = Vec::from_iter(scopes.last().copied());
    while let Some(scope) = pending.pop() {
        for child in scope.children() {
            match child.kind() {
                CXCursor_LinkageSpec => pending.push(child),
                CXCursor_Namespace if scopes.iter().any(|it| it.usr() == child.usr()) => pending.push(child),
                CXCursor_FunctionDecl | CXCursor_FunctionTemplate
                    if child.name() == own.name() && child.usr() != own.usr() && qualified(child) == qualified(own) =>
                {
                    return true;
                }
                _ => {}
            }
        }
    }
    false
}

fn is_public(declaration: Cursor) -> bool {
    let mut nested = std::iter::successors(Some(declaration), |inner| inner.parent());
    nested.all(|it| !it.parent().is_some_and(Cursor::is_record) || it.access() == crate::model::Access::Public)
}

fn qualified(declaration: Cursor) -> Option<String> {
    let is_template_parameter = matches!(
        declaration.kind(),
        CXCursor_TemplateTypeParameter | CXCursor_NonTypeTemplateParameter | CXCursor_TemplateTemplateParameter
    );
    let mut path = format!("::{}", declaration.name());
    for scope in std::iter::successors(declaration.parent(), |inner| inner.parent()) {
        match scope.kind() {
            CXCursor_TranslationUnit | CXCursor_LinkageSpec | CXCursor_UnexposedDecl => {}
            CXCursor_Namespace | CXCursor_EnumDecl if scope.is_unnamed() || scope.is_inline_namespace() => {}
            CXCursor_Namespace | CXCursor_EnumDecl => path = format!("::{}{path}", scope.name()),
            _ if scope.is_record() && scope.template().is_none() => path = format!("::{}{path}", scope.name()),
            _ => return None,
        }
    }
    (!is_template_parameter).then_some(path)
}

/// Replaces each name that is not already a member of something.
fn substituted(text: &str, meanings: &HashMap<String, Option<String>>) -> Option<String> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let (mut code, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let len = match first {
            '"' | '\'' => literal_len(rest, first)?,
            _ if is_word(first) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        let (token, after) = rest.split_at(len);
        let is_member = ["::", ".", "->"].iter().any(|access| code.ends_with(access));
        match meanings.get(token).filter(|_| !is_member && !after.starts_with(['"', '\''])) {
            Some(meaning) => code += meaning.as_ref()?,
            None => code += token,
        }
        rest = after;
    }
    Some(code)
}

/// With both its quotes.
fn literal_len(text: &str, quote: char) -> Option<usize> {
    let mut is_escaped = false;
    let ends = |&(_, c): &(usize, char)| {
        let is_end = c == quote && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        is_end
    };
    text.char_indices().skip(1).find(ends).map(|(at, _)| at + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_name_that_stands_first_is_qualified() {
        let meanings = HashMap::from([("A".to_owned(), Some("::n::A".to_owned())), ("T".to_owned(), None)]);
        let code = substituted(r#"A(A::A, x.A, "A \" A", 'A', AA)"#, &meanings);
        assert_eq!(code.unwrap(), r#"::n::A(::n::A::A, x.A, "A \" A", 'A', AA)"#);
        assert_eq!(substituted("T()", &meanings), None);
    }
}
