//! A declaration or an expression.
//!
//! SAFETY, for the whole file: a `Cursor` borrows its unit, and libclang checks a cursor's kind before it reads it.

use std::marker::PhantomData;
use std::ptr;

use clang_sys::*;

use super::text::text;
use crate::model::{Access, Linkage, Value};

#[derive(Clone, Copy)]
pub(in crate::parse) struct Cursor<'u> {
    pub(super) raw: CXCursor,
    unit: PhantomData<&'u ()>,
}

macro_rules! questions {
    ($($name:ident = $function:ident),* $(,)?) => {$(
        pub fn $name(self) -> bool {
            unsafe { $function(self.raw) != 0 }
        }
    )*};
}

macro_rules! relatives {
    ($($name:ident = $function:ident),* $(,)?) => {$(
        pub fn $name(self) -> Option<Self> {
            Self::valid(unsafe { $function(self.raw) })
        }
    )*};
}

impl<'u> Cursor<'u> {
    pub(super) fn new(raw: CXCursor) -> Self {
        Self { raw, unit: PhantomData }
    }

    pub(super) fn valid(raw: CXCursor) -> Option<Self> {
        (unsafe { clang_isInvalid(raw.kind) } == 0).then(|| Self::new(raw))
    }

    questions! {
        is_static = clang_CXXMethod_isStatic,
        is_const = clang_CXXMethod_isConst,
        is_virtual = clang_CXXMethod_isVirtual,
        is_pure = clang_CXXMethod_isPureVirtual,
        is_defaulted = clang_CXXMethod_isDefaulted,
        is_explicit = clang_CXXMethod_isExplicit,
        is_copy_constructor = clang_CXXConstructor_isCopyConstructor,
        is_abstract = clang_CXXRecord_isAbstract,
        is_mutable = clang_CXXField_isMutable,
        is_bit_field = clang_Cursor_isBitField,
        is_scoped = clang_EnumDecl_isScoped,
        is_inline_namespace = clang_Cursor_isInlineNamespace,
        is_unnamed = clang_Cursor_isAnonymous,
        is_anonymous_member = clang_Cursor_isAnonymousRecordDecl,
        is_function_like = clang_Cursor_isMacroFunctionLike,
        is_thread_local = clang_getCursorTLSKind,
        is_invalid = clang_isInvalidDeclaration,
        has_attributes = clang_Cursor_hasAttrs,
    }

    relatives! {
        parent = clang_getCursorSemanticParent,
        definition = clang_getCursorDefinition,
        referenced = clang_getCursorReferenced,
        template = clang_getSpecializedCursorTemplate,
        initializer = clang_Cursor_getVarDeclInitializer,
    }

    pub fn kind(self) -> CXCursorKind {
        self.raw.kind
    }

    /// For a template, the kind of what it makes.
    pub fn templated_kind(self) -> CXCursorKind {
        unsafe { clang_getTemplateCursorKind(self.raw) }
    }

    pub fn is_record(self) -> bool {
        matches!(self.kind(), CXCursor_StructDecl | CXCursor_ClassDecl | CXCursor_UnionDecl)
    }

    pub fn name(self) -> String {
        text(unsafe { clang_getCursorSpelling(self.raw) })
    }

    pub fn linkage(self) -> Linkage {
        if unsafe {
            clang_Cursor_isFunctionInlined(self.raw) != 0 || clang_getCursorLinkage(self.raw) != CXLinkage_External
        } {
            Linkage::Inline
        // A USR has the parameters of only those functions that can be overloaded.
        } else if self.kind() == CXCursor_FunctionDecl && !self.usr().contains('#') {
            Linkage::C(text(unsafe { clang_Cursor_getMangling(self.raw) }))
        } else {
            Linkage::Cpp
        }
    }

    pub fn usr(self) -> String {
        text(unsafe { clang_getCursorUSR(self.raw) })
    }

    pub fn enumerator_value(self, signed: bool) -> i128 {
        unsafe {
            if signed {
                clang_getEnumConstantDeclValue(self.raw).into()
            } else {
                clang_getEnumConstantDeclUnsignedValue(self.raw).into()
            }
        }
    }

    pub fn field_offset(self) -> u64 {
        u64::try_from(unsafe { clang_Cursor_getOffsetOfField(self.raw) }).unwrap_or(0) / 8
    }

    pub fn access(self) -> Access {
        match unsafe { clang_getCXXAccessSpecifier(self.raw) } {
            CX_CXXPrivate => Access::Private,
            CX_CXXProtected => Access::Protected,
            _ => Access::Public,
        }
    }

    pub fn is_deleted(self) -> bool {
        unsafe { clang_getCursorAvailability(self.raw) == CXAvailability_NotAvailable }
    }

    pub fn is_deprecated(self) -> bool {
        unsafe { clang_getCursorAvailability(self.raw) == CXAvailability_Deprecated }
    }

    pub fn comment(self) -> Option<String> {
        Some(text(unsafe { clang_Cursor_getRawCommentText(self.raw) })).filter(|comment| !comment.is_empty())
    }

    /// The file and the byte offset, after macro expansion.
    pub fn place(self) -> (String, u32) {
        let (mut file, mut offset) = (ptr::null_mut(), 0);
        unsafe {
            clang_getExpansionLocation(
                clang_getCursorLocation(self.raw),
                &mut file,
                ptr::null_mut(),
                ptr::null_mut(),
                &mut offset,
            );
            (text(clang_getFileName(file)), offset)
        }
    }

    /// Whether both are at one token. What the compiler declares for a class is at the class's name.
    pub fn is_at(self, other: Self) -> bool {
        unsafe { clang_equalLocations(clang_getCursorLocation(self.raw), clang_getCursorLocation(other.raw)) != 0 }
    }

    pub fn first_declaration(self) -> Self {
        Self::new(unsafe { clang_getCanonicalCursor(self.raw) })
    }

    pub fn included_file(self) -> String {
        text(unsafe { clang_getFileName(clang_getIncludedFile(self.raw)) })
    }

    pub fn children(self) -> Vec<Self> {
        self.visit(CXChildVisit_Continue)
    }

    pub fn descendants(self) -> Vec<Self> {
        self.visit(CXChildVisit_Recurse)
    }

    fn visit(self, step: CXChildVisitResult) -> Vec<Self> {
        extern "C" fn push(child: CXCursor, _: CXCursor, state: CXClientData) -> CXChildVisitResult {
            let (found, step) = unsafe { &mut *state.cast::<(Vec<Cursor>, CXChildVisitResult)>() };
            found.push(Cursor::new(child));
            *step
        }
        let mut state = (Vec::<Self>::new(), step);
        unsafe { clang_visitChildren(self.raw, push, (&raw mut state).cast()) };
        state.0
    }

    pub fn parameters(self) -> Vec<Self> {
        match u32::try_from(unsafe { clang_Cursor_getNumArguments(self.raw) }) {
            Ok(count) => {
                (0..count).map(|index| Self::new(unsafe { clang_Cursor_getArgument(self.raw, index) })).collect()
            }
            // A template has no arguments of its own.
            Err(_) => self.children().into_iter().filter(|child| child.kind() == CXCursor_ParmDecl).collect(),
        }
    }

    /// What a `using` declaration brings in.
    pub fn used(self) -> Vec<Self> {
        let Some(set) = self.referenced() else { return Vec::new() };
        unsafe {
            (0..clang_getNumOverloadedDecls(set.raw))
                .map(|index| Self::new(clang_getOverloadedDecl(set.raw, index)))
                .collect()
        }
    }

    /// The declaration as C++, without its body.
    pub fn printed(self) -> String {
        self.with_policy(|policy| text(unsafe { clang_getCursorPrettyPrinted(self.raw, policy) }))
    }

    pub(super) fn with_policy<T>(self, print: impl FnOnce(CXPrintingPolicy) -> T) -> T {
        unsafe {
            let policy = clang_getCursorPrintingPolicy(self.raw);
            clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, 1);
            clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_AnonymousTagLocations, 0);
            let printed = print(policy);
            clang_PrintingPolicy_dispose(policy);
            printed
        }
    }

    pub fn tokens(self) -> Vec<String> {
        self.tokens_through(self)
    }

    /// From its own start to the end of `last`.
    pub(super) fn tokens_through(self, last: Self) -> Vec<String> {
        unsafe {
            let (first, last) = (clang_getCursorExtent(self.raw), clang_getCursorExtent(last.raw));
            let range = clang_getRange(clang_getRangeStart(first), clang_getRangeEnd(last));
            let unit = clang_Cursor_getTranslationUnit(self.raw);
            let (mut tokens, mut count) = (ptr::null_mut(), 0);
            clang_tokenize(unit, range, &mut tokens, &mut count);
            let all = (0..count as usize).map(|index| *tokens.add(index));
            let spelt = all
                .filter(|&token| clang_getTokenKind(token) != CXToken_Comment)
                .map(|token| text(clang_getTokenSpelling(unit, token)))
                .collect();
            clang_disposeTokens(unit, tokens, count);
            spelt
        }
    }

    /// A variable's initial value. A string stops at its first NUL.
    pub fn evaluate(self) -> Option<Value> {
        unsafe {
            let result = clang_Cursor_Evaluate(self.raw);
            if result.is_null() {
                return None;
            }
            let value = match clang_EvalResult_getKind(result) {
                CXEval_Int if clang_EvalResult_isUnsignedInt(result) != 0 => {
                    Some(Value::Integer(clang_EvalResult_getAsUnsigned(result).into()))
                }
                CXEval_Int => Some(Value::Integer(clang_EvalResult_getAsLongLong(result).into())),
                CXEval_Float => Some(Value::Float(clang_EvalResult_getAsDouble(result))),
                CXEval_StrLiteral => {
                    Some(Value::Text(std::ffi::CStr::from_ptr(clang_EvalResult_getAsStr(result)).to_bytes().to_vec()))
                }
                _ => None,
            };
            clang_EvalResult_dispose(result);
            value
        }
    }
}
