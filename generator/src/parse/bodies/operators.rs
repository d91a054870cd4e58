//! The built-in operators.

use clang_sys::*;

use super::expressions::{Lowered, convert};
use super::reader::Reader;
use crate::model::Scalar;
use crate::model::code::{Code, Kind, Operator, Sort};
use crate::parse::clang::Cursor;

fn operator(kind: CXBinaryOperatorKind) -> Option<Operator> {
    Some(match kind {
        CXBinaryOperator_Add | CXBinaryOperator_AddAssign => Operator::Add,
        CXBinaryOperator_Sub | CXBinaryOperator_SubAssign => Operator::Subtract,
        CXBinaryOperator_Mul | CXBinaryOperator_MulAssign => Operator::Multiply,
        CXBinaryOperator_Div | CXBinaryOperator_DivAssign => Operator::Divide,
        CXBinaryOperator_Rem | CXBinaryOperator_RemAssign => Operator::Remainder,
        CXBinaryOperator_And | CXBinaryOperator_AndAssign => Operator::BitAnd,
        CXBinaryOperator_Or | CXBinaryOperator_OrAssign => Operator::BitOr,
        CXBinaryOperator_Xor | CXBinaryOperator_XorAssign => Operator::BitXor,
        CXBinaryOperator_Shl | CXBinaryOperator_ShlAssign => Operator::ShiftLeft,
        CXBinaryOperator_Shr | CXBinaryOperator_ShrAssign => Operator::ShiftRight,
        CXBinaryOperator_LT | CXBinaryOperator_GT => Operator::Less,
        CXBinaryOperator_LE | CXBinaryOperator_GE => Operator::AtMost,
        CXBinaryOperator_EQ => Operator::Equal,
        CXBinaryOperator_NE => Operator::Differs,
        _ => return None,
    })
}

fn scalar_of(sort: Sort) -> Option<Scalar> {
    if let Kind::Number(scalar) = sort.kind { Some(scalar) } else { None }
}

/// Arithmetic on numbers or on pointers.
fn combine(operator: Operator, (left, own): (Code, Sort), (right, other): (Code, Sort)) -> Code {
    let negated = |number| Code::Binary(Operator::Subtract, Some(Scalar::Long), Box::new(Code::Integer(0)), number);
    let (left, right) = (Box::new(left), Box::new(right));
    match (operator, own.is_pointer(), other.is_pointer()) {
        (Operator::Add, true, false) => Code::Offset(left, right),
        (Operator::Add, false, true) => Code::Offset(right, left),
        (Operator::Subtract, true, false) => Code::Offset(left, Box::new(negated(right))),
        _ => Code::Binary(operator, scalar_of(own), left, right),
    }
}

impl<'u> Reader<'_, 'u> {
    fn typed(&mut self, expression: Cursor<'u>) -> (Code, Sort) {
        (self.value(expression), self.parameter_sort(expression.ty()))
    }

    pub(super) fn unary(&mut self, expression: Cursor<'u>) -> Lowered {
        let Some(operand) = expression.operands().pop() else { return self.unknown(expression, "an operator") };
        let (kind, sort) = (expression.unary_operator(), self.parameter_sort(operand.ty()));
        let one = (Code::Integer(1), Sort::number(Scalar::Int));
        Lowered::Value(match kind {
            CXUnaryOperator_Deref => return Lowered::Address(Code::Deref(Box::new(self.value(operand)))),
            CXUnaryOperator_Plus | CXUnaryOperator_Extension => return self.expression(operand),
            CXUnaryOperator_AddrOf if expression.ty().canonical().kind() == CXType_Pointer => {
                match self.address(operand) {
                    // `&items[n]` may be past the end.
                    Code::Deref(pointer) => *pointer,
                    address => address,
                }
            }
            CXUnaryOperator_LNot => Code::Not(Box::new(self.value(operand))),
            CXUnaryOperator_Minus => combine(Operator::Subtract, (Code::Integer(0), sort), self.typed(operand)),
            CXUnaryOperator_Not => combine(Operator::BitXor, self.typed(operand), (Code::Integer(-1), sort)),
            CXUnaryOperator_PreInc => return Lowered::Address(self.update(operand, Operator::Add, one).0),
            CXUnaryOperator_PreDec => return Lowered::Address(self.update(operand, Operator::Subtract, one).0),
            CXUnaryOperator_PostInc | CXUnaryOperator_PostDec => {
                let operator = if kind == CXUnaryOperator_PostInc { Operator::Add } else { Operator::Subtract };
                let (update, earlier) = self.update(operand, operator, one);
                update.then(earlier)
            }
            _ => return self.unknown(expression, "a rare operator"),
        })
    }

    /// The code that changes an object and gives its address, and the code that then gives its earlier value.
    fn update(&mut self, target: Cursor<'u>, operator: Operator, by: (Code, Sort)) -> (Code, Code) {
        let (sort, pointer, saved) = (self.parameter_sort(target.ty()), self.local(), self.local());
        let (address, earlier) = (pointer.clone().load(Sort::REFERENCE), saved.clone().load(sort));
        let value = match scalar_of(sort).zip(scalar_of(by.1)) {
            Some((own, other)) if other.is_floating() && !own.is_floating() || other.bits() > own.bits() => {
                convert(other, own, combine(operator, (earlier.clone(), by.1), by))
            }
            _ => combine(operator, (earlier.clone(), sort), by),
        };
        let find = pointer.store(self.address(target), Sort::REFERENCE);
        (Code::Sequence(vec![find, saved.store(address.clone().load(sort), sort), address.store(value, sort)]), earlier)
    }

    pub(super) fn binary(&mut self, expression: Cursor<'u>) -> Lowered {
        let [left, right] = expression.operands()[..] else { return self.unknown(expression, "an operator") };
        let kind = expression.binary_operator();
        Lowered::Value(match (kind, operator(kind)) {
            (CXBinaryOperator_Assign, _) => {
                let (value, sort) = self.typed(right);
                return Lowered::Address(self.address(left).store(value, sort));
            }
            (CXBinaryOperator_Comma, _) => {
                let first = self.effect(left);
                return match self.expression(right) {
                    Lowered::Address(code) => Lowered::Address(first.then(code)),
                    Lowered::Value(code) => Lowered::Value(first.then(code)),
                };
            }
            (CXBinaryOperator_LAnd, _) => Code::choice(self.value(left), self.value(right), Code::Integer(0)),
            (CXBinaryOperator_LOr, _) => Code::choice(self.value(left), Code::Integer(1), self.value(right)),
            (_, Some(operator)) if expression.kind() == CXCursor_CompoundAssignOperator => {
                let by = self.typed(right);
                return Lowered::Address(self.update(left, operator, by).0);
            }
            (CXBinaryOperator_GT | CXBinaryOperator_GE, Some(operator)) => {
                combine(operator, self.typed(right), self.typed(left))
            }
            (_, Some(operator)) => combine(operator, self.typed(left), self.typed(right)),
            (_, None) => return self.unknown(expression, "a rare operator"),
        })
    }

    pub(super) fn conditional(&mut self, expression: Cursor<'u>) -> Lowered {
        let [condition, yes, no] = expression.operands()[..] else { return self.unknown(expression, "an operator") };
        let (condition, sort) = (self.value(condition), self.sort(expression.ty()));
        let (first, second) = (self.expression(yes), self.expression(no));
        let is_object = !sort.is_scalar() && sort.kind != Kind::Void;
        let gives_address = is_object || matches!((&first, &second), (Lowered::Address(_), Lowered::Address(_)));
        let [yes, no] = [(first, yes), (second, no)].map(|(lowered, branch)| match lowered {
            Lowered::Address(code) if gives_address => code,
            Lowered::Address(code) => code.load(self.sort(branch.ty())),
            Lowered::Value(code) if gives_address => self.local().store(code, sort),
            Lowered::Value(code) => code,
        });
        let choice = Code::choice(condition, yes, no);
        if gives_address { Lowered::Address(choice) } else { Lowered::Value(choice) }
    }

    pub(super) fn subscript(&mut self, expression: Cursor<'u>) -> Lowered {
        let [left, right] = expression.operands()[..] else { return self.unknown(expression, "an operator") };
        match combine(Operator::Add, self.typed(left), self.typed(right)) {
            pointer @ Code::Offset(..) => Lowered::Address(Code::Deref(Box::new(pointer))),
            other => Lowered::Value(Code::Unknown("a subscript of a SIMD vector".into(), vec![other])),
        }
    }
}
