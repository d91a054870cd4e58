//! What only the reading of function bodies asks of a cursor.
//!
//! SAFETY, for the whole file: a `Cursor` borrows its unit, and libclang checks a cursor's kind before it reads it.

use std::{ptr, slice};

use clang_sys::*;

use super::cursor::Cursor;

impl Cursor<'_> {
    /// The same for two cursors of one declaration, within one unit.
    pub fn address(self) -> usize {
        self.raw.data[0].addr()
    }

    pub fn is_expression(self) -> bool {
        unsafe { clang_isExpression(self.raw.kind) != 0 }
    }

    pub fn is_statement(self) -> bool {
        unsafe { clang_isStatement(self.raw.kind) != 0 }
    }

    pub fn has_static_storage(self) -> bool {
        unsafe { clang_Cursor_hasVarDeclGlobalStorage(self.raw) == 1 }
    }

    pub fn is_dynamic_call(self) -> bool {
        unsafe { clang_Cursor_isDynamicCall(self.raw) != 0 }
    }

    pub fn is_in_system_header(self) -> bool {
        unsafe { clang_Location_isInSystemHeader(clang_getCursorLocation(self.raw)) != 0 }
    }

    pub fn binary_operator(self) -> CXBinaryOperatorKind {
        unsafe { clang_getCursorBinaryOperatorKind(self.raw) }
    }

    pub fn unary_operator(self) -> CXUnaryOperatorKind {
        unsafe { clang_getCursorUnaryOperatorKind(self.raw) }
    }

    /// An argument that the call leaves out is nowhere in the text.
    pub fn is_default_argument(self) -> bool {
        self.kind() == CXCursor_UnexposedExpr && unsafe { clang_Range_isNull(clang_getCursorExtent(self.raw)) != 0 }
    }

    /// Whether a `new` or a `delete` has brackets. Libclang has no way to ask, and a macro may hide them.
    pub fn has_brackets(self) -> Option<bool> {
        let mut tokens = self.tokens();
        // In an instance of a template, a `new` with no initialiser ends before its count.
        if self.kind() == CXCursor_CXXNewExpr && !tokens.iter().any(|token| matches!(&token[..], "[" | "#" | ";")) {
            let longer = self.operands().into_iter().map(|operand| self.tokens_through(operand));
            tokens = longer.chain([tokens]).max_by_key(Vec::len)?;
        }
        let mut tokens = tokens.iter().map(String::as_str).skip_while(|&token| token == "::");
        match tokens.next()? {
            "delete" => return Some(tokens.next()? == "["),
            keyword => (keyword == "new").then_some(())?,
        }
        let mut depth = 0;
        for token in tokens {
            match token {
                "[" if depth == 0 => return Some(true),
                // The text runs from a macro's definition to its argument.
                "#" | ";" if depth <= 0 => return None,
                "(" | "{" | "<" => depth += 1,
                ")" | "}" | ">" => depth -= 1,
                ">>" => depth -= 2,
                _ => {}
            }
        }
        Some(false)
    }

    /// The function template that it is an instance of. A member of a class's instance has none.
    pub fn template_of_function(self) -> Option<Self> {
        self.template().filter(|template| template.kind() == CXCursor_FunctionTemplate)
    }

    /// The children that are expressions.
    pub fn operands(self) -> Vec<Self> {
        self.children().into_iter().filter(|child| child.is_expression()).collect()
    }

    /// The methods of bases that a method overrides directly.
    pub fn overridden(self) -> Vec<Self> {
        let (mut first, mut count) = (ptr::null_mut(), 0);
        unsafe {
            clang_getOverriddenCursors(self.raw, &mut first, &mut count);
            if first.is_null() {
                return Vec::new();
            }
            let found = slice::from_raw_parts(first, count as usize).iter().copied().map(Self::new).collect();
            clang_disposeOverriddenCursors(first);
            found
        }
    }
}
