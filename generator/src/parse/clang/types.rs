//! A type as clang sees it, aliases and all.
//!
//! SAFETY, for the whole file: a `Ty` or a `Cursor` borrows its unit, and libclang checks its kind before it reads it.

use std::marker::PhantomData;

use clang_sys::*;

use super::cursor::Cursor;
use super::library::{Libclang, Visit};
use super::text::text;
use crate::model::{Layout, Qualifier};

#[derive(Clone, Copy)]
pub(in crate::parse) struct Ty<'u> {
    raw: CXType,
    unit: PhantomData<&'u ()>,
}

impl<'u> Cursor<'u> {
    pub fn ty(self) -> Ty<'u> {
        Ty::new(unsafe { clang_getCursorType(self.raw) })
    }

    pub fn aliased(self) -> Ty<'u> {
        Ty::new(unsafe { clang_getTypedefDeclUnderlyingType(self.raw) })
    }

    pub fn enum_integer(self) -> Ty<'u> {
        Ty::new(unsafe { clang_getEnumDeclIntegerType(self.raw) })
    }
}

impl<'u> Ty<'u> {
    fn new(raw: CXType) -> Self {
        Self { raw, unit: PhantomData }
    }

    /// The same for two canonical types that are, within one unit.
    pub fn address(self) -> usize {
        self.raw.data[0].addr()
    }

    pub fn kind(self) -> CXTypeKind {
        self.raw.kind
    }

    pub fn canonical(self) -> Self {
        Self::new(unsafe { clang_getCanonicalType(self.raw) })
    }

    pub fn unqualified(self) -> Self {
        // Alone among its kin, this function does not check for an invalid type.
        if self.kind() == CXType_Invalid { self } else { Self::new(unsafe { clang_getUnqualifiedType(self.raw) }) }
    }

    pub fn is_same(self, other: Self) -> bool {
        unsafe { clang_equalTypes(self.canonical().raw, other.canonical().raw) != 0 }
    }

    pub fn is_const(self) -> bool {
        unsafe { clang_isConstQualifiedType(self.raw) != 0 }
    }

    pub fn is_volatile(self) -> bool {
        unsafe { clang_isVolatileQualifiedType(self.raw) != 0 }
    }

    /// It may hold a path, so it is never for output.
    pub fn spelling(self) -> String {
        text(unsafe { clang_getTypeSpelling(self.raw) })
    }

    /// As `spelling`, with no path in it. `context` is any cursor of the unit.
    pub fn printed(self, context: Cursor<'u>) -> String {
        context.with_policy(|policy| text(unsafe { (Libclang::loaded().print_type)(self.raw, policy) }))
    }

    pub fn declaration(self) -> Option<Cursor<'u>> {
        Cursor::valid(unsafe { clang_getTypeDeclaration(self.raw) })
    }

    pub fn pointee(self) -> Self {
        Self::new(unsafe { clang_getPointeeType(self.raw) })
    }

    pub fn element(self) -> Self {
        Self::new(unsafe { clang_getArrayElementType(self.raw) })
    }

    pub fn array_len(self) -> Option<u64> {
        unsafe { clang_getArraySize(self.raw) }.try_into().ok()
    }

    /// `None` if the type is incomplete.
    pub fn layout(self) -> Option<Layout> {
        let size = unsafe { clang_Type_getSizeOf(self.raw) }.try_into().ok()?;
        Some(Layout { size, align: unsafe { clang_Type_getAlignOf(self.raw) }.try_into().ok()? })
    }

    pub fn result(self) -> Self {
        Self::new(unsafe { clang_getResultType(self.raw) })
    }

    pub fn parameters(self) -> Vec<Self> {
        let count = u32::try_from(unsafe { clang_getNumArgTypes(self.raw) }).unwrap_or(0);
        (0..count).map(|index| Self::new(unsafe { clang_getArgType(self.raw, index) })).collect()
    }

    pub fn is_variadic(self) -> bool {
        unsafe { clang_isFunctionTypeVariadic(self.raw) != 0 }
    }

    pub fn is_noexcept(self) -> bool {
        unsafe {
            clang_getExceptionSpecificationType(self.canonical().raw)
                == CXCursor_ExceptionSpecificationKind_BasicNoexcept
        }
    }

    pub fn qualifier(self) -> Qualifier {
        match unsafe { clang_Type_getCXXRefQualifier(self.raw) } {
            CXRefQualifier_LValue => Qualifier::LValue,
            CXRefQualifier_RValue => Qualifier::RValue,
            _ => Qualifier::None,
        }
    }

    /// With packs spread out, and `None` for each argument that is not a type.
    pub fn template_arguments(self) -> Option<Vec<Option<Self>>> {
        let count = u32::try_from(unsafe { clang_Type_getNumTemplateArguments(self.raw) }).ok()?;
        let argument = |index| Self::new(unsafe { clang_Type_getTemplateArgumentAsType(self.raw, index) });
        Some((0..count).map(|index| Some(argument(index)).filter(|ty| ty.kind() != CXType_Invalid)).collect())
    }

    pub fn fields(self) -> Vec<Cursor<'u>> {
        self.collect(|visitor, found| unsafe { clang_Type_visitFields(self.raw, visitor, found) })
    }

    pub fn methods(self) -> Vec<Cursor<'u>> {
        self.members(Libclang::loaded().visit_methods)
    }

    pub fn bases(self) -> Vec<Cursor<'u>> {
        self.members(Libclang::loaded().visit_bases)
    }

    fn members(self, visit: Visit) -> Vec<Cursor<'u>> {
        self.collect(|visitor, found| unsafe { visit(self.raw, visitor, found) })
    }

    fn collect<R>(self, visit: impl FnOnce(CXFieldVisitor, CXClientData) -> R) -> Vec<Cursor<'u>> {
        extern "C" fn push(member: CXCursor, found: CXClientData) -> CXVisitorResult {
            unsafe { &mut *found.cast::<Vec<Cursor>>() }.push(Cursor::new(member));
            CXVisit_Continue
        }
        let mut found = Vec::<Cursor>::new();
        visit(push, (&raw mut found).cast());
        found
    }
}
