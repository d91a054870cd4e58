//! Numbers and conditions, in terms of what a function is given.

use std::rc::Rc;

use super::place::{Place, Places, limited};
use crate::model::Scalar;
use crate::model::code::Operator;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Term {
    Integer(i128),
    /// Its bits.
    Float(u64),
    /// As it was when the function began.
    Entry(Aspect, Place),
    /// Read at some later time. The number tells it from other such reads.
    Loaded(u32, Place),
    /// Computed from what is at these places.
    Opaque(u32, Rc<Places>),
    /// The extent of a pointer to one object, which may be the first of several.
    AtLeastOne,
    Unset,
    Binary(Operator, Scalar, Rc<[Term; 2]>),
    Not(Rc<Term>),
    /// With whether it loses bits.
    Convert(Scalar, bool, Rc<Term>),
    Choice(Rc<[Term; 3]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Aspect {
    Number,
    Size,
    /// Whether a pointer or an optional has something.
    Presence,
    /// How many items there are from a pointer on.
    Extent,
    /// Whether a NUL ends those.
    Terminated,
}

pub(super) const TRUE: Term = Term::Integer(1);
pub(super) const FALSE: Term = Term::Integer(0);

fn wrapped(value: i128, scalar: Scalar) -> i128 {
    let spare = 128 - scalar.bits();
    match scalar {
        Scalar::Bool => (value != 0).into(),
        _ if scalar.is_signed() => value << spare >> spare,
        _ => ((value as u128) << spare >> spare) as i128,
    }
}

fn folded(operator: Operator, a: i128, b: i128) -> Option<i128> {
    use Operator::*;
    match operator {
        Add => a.checked_add(b),
        Subtract => a.checked_sub(b),
        Multiply => a.checked_mul(b),
        Divide => a.checked_div(b),
        Remainder => a.checked_rem(b),
        BitAnd => Some(a & b),
        BitOr => Some(a | b),
        BitXor => Some(a ^ b),
        ShiftLeft => a.checked_shl(b.try_into().ok()?),
        ShiftRight => a.checked_shr(b.try_into().ok()?),
        Less => Some((a < b).into()),
        AtMost => Some((a <= b).into()),
        Equal => Some((a == b).into()),
        Differs => Some((a != b).into()),
        And => Some((a != 0 && b != 0).into()),
        Or => Some((a != 0 || b != 0).into()),
    }
}

impl Term {
    pub fn binary(operator: Operator, scalar: Scalar, a: Self, b: Self) -> Self {
        use Operator::*;
        let is_unsigned = !scalar.is_signed() && !scalar.is_floating();
        if let (&Self::Integer(a), &Self::Integer(b)) = (&a, &b)
            && let Some(value) = folded(operator, a, b).filter(|_| !scalar.is_floating())
        {
            return Self::Integer(wrapped(value, scalar));
        }
        match (operator, &a, &b) {
            (And, &FALSE, _) | (And, _, &FALSE) => FALSE,
            (Remainder, _, &TRUE) => FALSE,
            (Or, &TRUE, _) | (Or, _, &TRUE) => TRUE,
            (And, &TRUE, _) | (Or, &FALSE, _) => b,
            (And, _, &TRUE) | (Or | Add | Subtract, _, &FALSE) | (Multiply, _, &TRUE) => a,
            (Or, ..) if a == b.clone().negated() => TRUE,
            (Less, &FALSE, Self::AtLeastOne) | (AtMost, &FALSE | &TRUE, Self::AtLeastOne) => TRUE,
            (Less, &FALSE, Self::Choice(it)) if it[1] == Self::AtLeastOne && it[2] == FALSE => it[0].clone(),
            (AtMost, &FALSE, _) if is_unsigned => TRUE,
            (Differs, _, &FALSE) if a.is_condition() => a,
            (Equal, _, &FALSE) if a.is_condition() => a.negated(),
            (Differs, _, &FALSE) if is_unsigned => Self::binary(Less, scalar, b, a),
            (Equal, _, &FALSE) if is_unsigned => Self::binary(AtMost, scalar, a, b),
            _ => Self::Binary(operator, scalar, Rc::new([a, b])),
        }
    }

    fn is_condition(&self) -> bool {
        use Operator::*;
        matches!(self, Self::Not(_) | Self::Binary(Less | AtMost | Equal | Differs | And | Or, ..))
    }

    pub fn negated(self) -> Self {
        use Operator::*;
        match &self {
            Self::Integer(value) => Self::Integer((*value == 0).into()),
            Self::Not(inner) => (**inner).clone(),
            Self::Binary(operator, scalar, parts) if !scalar.is_floating() => {
                let [a, b] = (**parts).clone();
                match operator {
                    Less => Self::Binary(AtMost, *scalar, Rc::new([b, a])),
                    AtMost => Self::Binary(Less, *scalar, Rc::new([b, a])),
                    Equal => Self::Binary(Differs, *scalar, Rc::new([a, b])),
                    Differs => Self::Binary(Equal, *scalar, Rc::new([a, b])),
                    And => Self::Binary(Or, *scalar, Rc::new([a.negated(), b.negated()])),
                    Or => Self::Binary(And, *scalar, Rc::new([a.negated(), b.negated()])),
                    _ => Self::Not(Rc::new(self)),
                }
            }
            _ => Self::Not(Rc::new(self)),
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self::binary(Operator::And, Scalar::Bool, self, other)
    }

    pub fn or(self, other: Self) -> Self {
        Self::binary(Operator::Or, Scalar::Bool, self, other)
    }

    pub fn less(self, other: Self) -> Self {
        Self::binary(Operator::Less, Scalar::Long, self, other)
    }

    pub fn at_most(self, other: Self) -> Self {
        Self::binary(Operator::AtMost, Scalar::Long, self, other)
    }

    pub fn plus(self, number: i128) -> Self {
        let operator = if number < 0 { Operator::Subtract } else { Operator::Add };
        Self::binary(operator, Scalar::Long, self, Self::Integer(number.abs()))
    }

    pub fn convert(self, to: Scalar, narrows: bool) -> Self {
        match self {
            Self::Integer(value) if to.is_floating() => Self::Float((value as f64).to_bits()),
            Self::Integer(value) => Self::Integer(wrapped(value, to)),
            Self::Entry(Aspect::Presence, _) => self,
            _ if to == Scalar::Bool && self.is_condition() => self,
            _ => Self::Convert(to, narrows, Rc::new(self)),
        }
    }

    pub fn choice(condition: Self, yes: Self, no: Self) -> Self {
        match (&condition, &yes, &no) {
            _ if yes == no => yes,
            (&FALSE, ..) => no,
            (Self::Integer(_), ..) => yes,
            (_, Self::Unset, _) | (_, _, Self::Unset) => Self::Unset,
            (_, _, &FALSE) if yes == TRUE || yes.is_condition() => condition.truth().and(yes),
            (_, &TRUE, _) if no.is_condition() => condition.truth().or(no),
            (_, &FALSE, &TRUE) => condition.negated(),
            _ => Self::Choice(Rc::new([condition, yes, no])),
        }
    }

    fn truth(self) -> Self {
        self.convert(Scalar::Bool, true)
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Binary(_, _, parts) => &parts[..],
            Self::Choice(parts) => &parts[..],
            Self::Not(inner) | Self::Convert(_, _, inner) => std::slice::from_ref(inner),
            _ => &[],
        }
    }

    pub fn size(&self) -> usize {
        1 + self.parts().iter().map(Self::size).sum::<usize>()
    }

    pub fn has(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.has(test))
    }

    /// The places that its value comes from.
    pub fn sources(&self) -> Places {
        match self {
            Self::Entry(_, place) | Self::Loaded(_, place) => {
                Places::from_iter(place.root.is_outer().then(|| place.clone()))
            }
            Self::Opaque(_, places) => (**places).clone(),
            _ => limited(self.parts().iter().flat_map(Self::sources).collect()),
        }
    }

    /// With another term for each of its leaves.
    pub fn replaced(&self, leaf: &mut impl FnMut(&Self) -> Self) -> Self {
        match self {
            Self::Binary(operator, scalar, it) => {
                Self::binary(*operator, *scalar, it[0].replaced(leaf), it[1].replaced(leaf))
            }
            Self::Choice(it) => Self::choice(it[0].replaced(leaf), it[1].replaced(leaf), it[2].replaced(leaf)),
            Self::Not(inner) => inner.replaced(leaf).negated(),
            Self::Convert(to, narrows, inner) => inner.replaced(leaf).convert(*to, *narrows),
            _ => leaf(self),
        }
    }
}
