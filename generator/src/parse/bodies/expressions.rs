//! Expressions other than calls and operators.
//!
//! Libclang does not say which expressions are lvalues, or what an implicit cast does, so both follow from kinds and
//! types.

use clang_sys::*;

use super::reader::{Reader, innermost, is_array, is_reference, referent};
use super::routines::{is_defaulted, special_of};
use crate::model::code::{CONSTRUCTOR, Code, Kind, Sort, Special};
use crate::model::{Scalar, Value};
use crate::parse::clang::{Cursor, Ty};

pub(super) enum Lowered {
    /// The address of the object that the expression is. An expression of a class's type is always one.
    Address(Code),
    Value(Code),
}

fn is_base_of(base: Ty, heir: Ty) -> bool {
    let heir = heir.canonical().unqualified();
    heir.is_same(base.canonical().unqualified()) || heir.bases().into_iter().any(|it| is_base_of(base, it.ty()))
}

pub(super) fn constant(expression: Cursor) -> Option<Code> {
    match expression.evaluate()? {
        Value::Integer(value) => Some(Code::Integer(value)),
        Value::Float(value) => Some(Code::Float(value)),
        Value::Text(_) => None,
    }
}

impl<'u> Reader<'_, 'u> {
    pub(super) fn value(&mut self, expression: Cursor<'u>) -> Code {
        let ty = expression.ty().canonical();
        match self.expression(expression) {
            Lowered::Value(code) => code,
            Lowered::Address(code @ Code::Static(_)) if self.sort(ty).is_number() => {
                constant(expression).unwrap_or_else(|| code.load(self.parameter_sort(ty)))
            }
            Lowered::Address(code) if ty.kind() == CXType_FunctionProto => code,
            Lowered::Address(code) if is_array(ty) && !names_parameter(expression) => {
                Code::Decay(Box::new(code), ty.array_len())
            }
            Lowered::Address(code) => code.load(self.parameter_sort(ty)),
        }
    }

    pub(super) fn address(&mut self, expression: Cursor<'u>) -> Code {
        match self.expression(expression) {
            Lowered::Address(code) => code,
            Lowered::Value(code) => self.local().store(code, self.parameter_sort(expression.ty())),
        }
    }

    /// For what is evaluated only for its effect.
    pub(super) fn effect(&mut self, expression: Cursor<'u>) -> Code {
        let (Lowered::Address(code) | Lowered::Value(code)) = self.expression(expression);
        code
    }

    pub(super) fn unknown(&mut self, expression: Cursor<'u>, what: &str) -> Lowered {
        let operands = expression.operands().into_iter().map(|operand| self.effect(operand)).collect();
        Lowered::Value(Code::Unknown(what.to_owned(), operands))
    }

    pub(super) fn expression(&mut self, expression: Cursor<'u>) -> Lowered {
        use Lowered::*;
        let ty = expression.ty().canonical();
        match expression.kind() {
            CXCursor_IntegerLiteral
            | CXCursor_FloatingLiteral
            | CXCursor_CharacterLiteral
            | CXCursor_CXXBoolLiteralExpr
            | CXCursor_UnaryExpr
            | CXCursor_SizeOfPackExpr
            | CXCursor_ConceptSpecializationExpr
            | CXCursor_RequiresExpr => Value(constant(expression).unwrap_or(Code::Computed(Vec::new()))),
            CXCursor_CXXNullPtrLiteralExpr | CXCursor_GNUNullExpr => Value(Code::Null),
            CXCursor_StringLiteral => Address(Code::Literal),
            CXCursor_CXXTypeidExpr => Address(Code::Literal),
            CXCursor_CXXThisExpr => Value(self.this()),
            CXCursor_DeclRefExpr => self.name(expression),
            CXCursor_MemberRefExpr => self.member_of(expression),
            CXCursor_CallExpr => self.call(expression),
            CXCursor_InitListExpr if ty.kind() != CXType_Void => Address(self.temporary(ty, expression)),
            CXCursor_LambdaExpr => Value(self.lambda(expression)),
            CXCursor_CXXNewExpr => Value(self.allocation(expression)),
            CXCursor_CXXDeleteExpr => Value(self.deletion(expression)),
            CXCursor_CXXThrowExpr => {
                let thrown = expression.operands().into_iter().map(|operand| self.effect(operand)).collect();
                Value(Code::Sequence(thrown).then(Code::Throw))
            }
            CXCursor_UnaryOperator => self.unary(expression),
            CXCursor_BinaryOperator | CXCursor_CompoundAssignOperator => self.binary(expression),
            CXCursor_ConditionalOperator => self.conditional(expression),
            CXCursor_ArraySubscriptExpr => self.subscript(expression),
            CXCursor_ParenExpr
            | CXCursor_UnexposedExpr
            | CXCursor_CStyleCastExpr
            | CXCursor_CXXStaticCastExpr
            | CXCursor_CXXFunctionalCastExpr
            | CXCursor_CXXConstCastExpr
            | CXCursor_CXXReinterpretCastExpr
            | CXCursor_CXXDynamicCastExpr => self.cast(expression),
            _ => self.unknown(expression, "a rare kind of expression"),
        }
    }

    pub(super) fn this(&mut self) -> Code {
        self.frame.named.push(None);
        Code::This
    }

    fn name(&mut self, expression: Cursor<'u>) -> Lowered {
        let Some(named) = expression.referenced().filter(|it| it.kind() != CXCursor_NonTypeTemplateParameter) else {
            return constant(expression)
                .map_or_else(|| self.unknown(expression, "a name in a template"), Lowered::Value);
        };
        if let Some(address) = self.frame.variables.get(&named.address()).cloned() {
            self.frame.named.push(Some(named));
            return Lowered::Address(address);
        }
        if named.kind() == CXCursor_EnumConstantDecl
            && let Some(value) = constant(expression)
        {
            return Lowered::Value(value);
        }
        match named.kind() {
            CXCursor_FunctionDecl | CXCursor_CXXMethod => {
                // Whoever gets its address may call it.
                let call = self.callee(named).map_or(Code::NOTHING, Code::Eventually);
                Lowered::Address(call.then(Code::Literal))
            }
            CXCursor_VarDecl if named.has_static_storage() => {
                let address = Code::Static(self.static_of(named));
                Lowered::Address(if is_reference(named.ty()) { address.load(Sort::REFERENCE) } else { address })
            }
            _ => self.unknown(expression, "a rare kind of name"),
        }
    }

    /// The address of the object in `object.member`, `pointer->member` or a bare `member`.
    pub(super) fn object_of(&mut self, access: Cursor<'u>) -> (Code, Option<Ty<'u>>) {
        // The `I` of `Base<I>::get()` is an operand too.
        match access.operands().iter().find(|it| !self.sort(it.ty()).is_number()) {
            None => (self.this(), None),
            Some(&base) if base.ty().canonical().kind() == CXType_Pointer => {
                (Code::Deref(Box::new(self.value(base))), Some(base.ty().canonical().pointee()))
            }
            Some(&base) => (self.address(base), Some(base.ty())),
        }
    }

    fn member_of(&mut self, access: Cursor<'u>) -> Lowered {
        match access.referenced() {
            Some(field) if field.kind() == CXCursor_FieldDecl => {
                let object = self.object_of(access).0;
                let address = self.field_of(object, field);
                Lowered::Address(if is_reference(field.ty()) { address.load(Sort::REFERENCE) } else { address })
            }
            Some(_) => self.name(access),
            // It is an anonymous union or struct.
            None if access.ty().canonical().kind() == CXType_Record => Lowered::Address(self.object_of(access).0),
            None => self.unknown(access, "a member in a template"),
        }
    }

    /// `T()`, a builtin such as `__builtin_FILE()`, or an expression that libclang does not tell from a cast.
    fn without_operand(&mut self, cast: Cursor<'u>, is_empty: bool) -> Lowered {
        let to = cast.ty().canonical();
        match constant(cast) {
            Some(value) => Lowered::Value(value),
            None if is_empty && self.sort(to).kind == Kind::TextPointer && cast.evaluate().is_some() => {
                Lowered::Value(Code::Literal)
            }
            None if is_empty && to.layout().is_some() => {
                let local = self.local();
                Lowered::Address(self.zero(local.clone(), to).then(local))
            }
            None => self.unknown(cast, "a rare kind of expression"),
        }
    }

    fn cast(&mut self, cast: Cursor<'u>) -> Lowered {
        let (to, operands) = (cast.ty().canonical(), cast.operands());
        let inner = match operands[..] {
            [] if to.kind() == CXType_Void => return Lowered::Value(Code::NOTHING),
            [only] => only,
            [.., last] if cast.kind() != CXCursor_UnexposedExpr => last,
            _ => return self.without_operand(cast, operands.is_empty()),
        };
        let from = inner.ty().canonical();
        if from.unqualified().is_same(to.unqualified()) {
            return self.expression(inner);
        }
        let (own, wanted) = (self.parameter_sort(from), self.sort(to));
        let is_reinterpreted = cast.kind() == CXCursor_CXXReinterpretCastExpr;
        Lowered::Value(match (own.kind, wanted.kind) {
            (_, Kind::Void) => self.effect(inner),
            (Kind::Number(from), Kind::Number(to)) if !is_reinterpreted => convert(from, to, self.value(inner)),
            (Kind::Pointer | Kind::TextPointer, Kind::Number(Scalar::Bool)) => {
                Code::Convert(Scalar::Bool, true, Box::new(self.value(inner)))
            }
            (Kind::Pointer | Kind::TextPointer, Kind::Number(_)) => Code::Address(Box::new(self.value(inner))),
            (Kind::Number(_), Kind::Pointer | Kind::TextPointer) => match self.value(inner) {
                null @ (Code::Null | Code::Integer(0)) => null.then(Code::Null),
                other => Code::Unknown("a cast from a number to a pointer".into(), vec![other]),
            },
            (Kind::Pointer | Kind::TextPointer, Kind::Pointer | Kind::TextPointer) => self.pointer_cast(cast, inner),
            (_, Kind::Standard(_)) if is_array(from) => {
                let local = self.local();
                let len = from.array_len().unwrap_or(0).into();
                return Lowered::Address(self.list_of(local.clone(), to, inner, len).then(local));
            }
            _ if is_base_of(to, from) || (is_array(from) && is_array(to)) => return self.expression(inner),
            _ if cast.kind() == CXCursor_CXXDynamicCastExpr => return Lowered::Address(self.address(inner).within()),
            _ if is_base_of(from, to) => return Lowered::Address(Code::Downcast(Box::new(self.address(inner)))),
            _ => return Lowered::Address(self.address(inner).within().doubtful("a cast to another type")),
        })
    }

    /// A `std::initializer_list` of an array.
    fn list_of(&mut self, to: Code, ty: Ty<'u>, array: Cursor<'u>, len: i128) -> Code {
        let parts = [(self.value(array), Sort::POINTER), (Code::Integer(len), Sort::number(Scalar::Size))];
        let arguments = parts.map(|(value, sort)| self.scalar_operand(value, sort));
        self.standard_member(CONSTRUCTOR, ty, to, arguments.into())
    }

    fn pointer_cast(&mut self, cast: Cursor<'u>, inner: Cursor<'u>) -> Code {
        let (value, source) = (self.value(inner), inner.ty().canonical());
        let from = if is_array(source) { source.element() } else { source.pointee() };
        let to = cast.ty().canonical();
        let to = if is_array(to) { to.element() } else { to.pointee() };
        let is_bytes =
            |sort: Sort| matches!(sort.kind, Kind::Void) || matches!(sort.kind, Kind::Number(it) if it.is_byte());
        let (own, wanted) = (self.sort(innermost(from)), self.sort(to));
        if matches!(source.kind(), CXType_NullPtr | CXType_FunctionProto) || is_base_of(to, from) {
            value
        } else if cast.kind() == CXCursor_CXXDynamicCastExpr {
            Code::choice(Code::Computed(Vec::new()), value.within(), Code::Null)
        } else if is_base_of(from, to) {
            Code::Downcast(Box::new(value))
        } else if is_bytes(wanted) && (own.is_number() && own != Sort::number(Scalar::Bool)) {
            Code::Bytes(Box::new(value), from.layout().map(|layout| layout.size))
        } else if wanted.kind == Kind::Void {
            Code::Bytes(Box::new(value), None)
        } else {
            value.within().doubtful("a cast to another type of pointer")
        }
    }

    /// Its body is read where it is made. A variable that it names is captured by reference if a field has that type.
    pub(super) fn lambda(&mut self, lambda: Cursor<'u>) -> Code {
        let (children, class) = (lambda.children(), lambda.ty().canonical());
        let outer: Vec<_> = self.frame.variables.keys().copied().collect();
        let (mut captures, mut given) = (Vec::new(), Vec::new());
        for &child in &children {
            let declared = child.referenced().filter(|it| it.initializer().is_some() && !outer.contains(&it.address()));
            match (child.kind(), declared) {
                (CXCursor_ParmDecl, _) => _ = self.frame.variables.insert(child.address(), Code::Given),
                (CXCursor_VariableRef, Some(variable)) => given.push((variable, self.declare(variable))),
                _ => {}
            }
        }
        let call = class.methods().into_iter().find(|method| method.name() == "operator()");
        let result = self.local();
        let before = std::mem::replace(&mut self.frame.result, call.map(|call| (result.clone(), call.ty().result())));
        let first = self.frame.named.len();
        let body = match children.last().filter(|_| call.is_some()) {
            Some(&block) => self.statement(block),
            None => {
                let names = lambda.descendants().into_iter().filter(|it| it.kind() == CXCursor_DeclRefExpr);
                self.frame.named.extend(names.map(Cursor::referenced).filter(Option::is_some).collect::<Vec<_>>());
                Code::Unknown("a generic lambda".into(), Vec::new())
            }
        };
        self.frame.result = before;

        let fields: Vec<_> = class.fields().into_iter().map(Cursor::ty).collect();
        let names = self.frame.named[first..].to_vec();
        for named in names {
            let Some(variable) = named else {
                captures.push(Code::This);
                continue;
            };
            let is_captured = outer.contains(&variable.address()) || given.iter().any(|it| it.0.is_at(variable));
            let Some(address) = self.frame.variables.get(&variable.address()).cloned().filter(|_| is_captured) else {
                continue;
            };
            let ty = referent(variable.ty()).unqualified();
            let by_reference = fields.iter().any(|&it| is_reference(it) && referent(it).unqualified().is_same(ty));
            captures.push(if by_reference { address } else { address.load(self.sort(ty)) });
        }
        let copies = fields.into_iter().map(|ty| self.eventually(ty, &[Special::Copy, Special::Destroy]));
        let mut codes: Vec<_> = copies.chain(given.into_iter().map(|it| it.1)).collect();
        let Code::Local(result) = result else { unreachable!("a local variable is a `Local`") };
        codes.push(Code::Closure(captures, Box::new(body), result));
        Code::Sequence(codes)
    }

    /// The special member that a call runs, if C++ wrote it.
    pub(super) fn implied_by(&self, method: Cursor<'u>) -> Option<Special> {
        is_defaulted(method).then(|| special_of(method))?
    }
}

/// A parameter that is written as an array is a pointer.
fn names_parameter(mut expression: Cursor) -> bool {
    while matches!(expression.kind(), CXCursor_UnexposedExpr | CXCursor_ParenExpr)
        && let [inner] = expression.operands()[..]
    {
        expression = inner;
    }
    let named = expression.referenced().filter(|_| expression.kind() == CXCursor_DeclRefExpr);
    named.is_some_and(|named| named.kind() == CXCursor_ParmDecl && !is_reference(named.ty()))
}

/// Leaves out a conversion that changes no value.
pub(super) fn convert(from: Scalar, to: Scalar, value: Code) -> Code {
    let keeps_sign = to.is_signed() && to.bits() > from.bits() || to.is_signed() == from.is_signed();
    let widens = !from.is_floating() && to.bits() >= from.bits();
    match widens && (keeps_sign || from == Scalar::Bool) && !to.is_floating() {
        true => value,
        false => Code::Convert(to, !widens, Box::new(value)),
    }
}
