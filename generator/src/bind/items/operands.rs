//! The Rust types in which an operator's trait can take an operand.

use super::conversions::Conversions;
use crate::api::{Handing, Operand};
use crate::bind::signature::Signatures;
use crate::model::{Scalar, Type};
use crate::passing::Owner;
use crate::rust::{Known, Life, RustType, Trait};

/// A number converts from the first of each list that it can: one type of each kind, so that a literal's is inferred.
const LITERALS: [&[Scalar]; 2] =
    [&[Scalar::Double, Scalar::Float], &[Scalar::Long, Scalar::LongLong, Scalar::Int, Scalar::Size, Scalar::Unsigned]];

/// An operand as the operator's function has it.
pub(super) struct Declared {
    pub cpp: Type,
    pub takes: RustType,
}

/// One way for a trait to take it.
#[derive(Clone)]
pub(super) struct Choice {
    pub operand: Operand,
    /// Its type is this crate's. Rust allows an implementation only if one operand's is.
    pub is_local: bool,
}

impl Declared {
    fn choice(&self, signatures: &Signatures, ty: RustType, handing: Handing) -> Choice {
        Choice { operand: Operand { ty, handing }, is_local: signatures.types.homes.is_own(&self.cpp) }
    }

    fn is_kept(&self) -> bool {
        self.takes.has_life(|life| life == Life::Static)
    }

    /// How long the result borrows it, or its context.
    fn life(&self) -> Life {
        if self.takes.has_life(|life| life == Life::Call) { Life::Call } else { Life::Elided }
    }

    pub fn is_opaque(&self, signatures: &Signatures) -> bool {
        signatures.types.plain_class(&self.cpp).is_some_and(|id| !signatures.facts.shape(id).is_inline())
    }

    /// The owners of an opaque class, and references to them.
    pub fn owners(&self, signatures: &Signatures) -> Vec<Choice> {
        let (Some(id), Some(Choice { operand, .. })) = (self.cpp.class(), self.borrowed(signatures)) else {
            return Vec::new();
        };
        let (shape, class, life) = (signatures.facts.shape(id), &operand.ty, self.life());
        let choice = |ty, handing| Choice { operand: Operand { ty, handing }, is_local: false };
        if let RustType::Impl(Trait::Within, _) = self.takes {
            let tied = Owner::Tied(life).of(class);
            return vec![choice(tied.clone().shared(Life::Elided), Handing::AsIs), choice(tied, Handing::AsIs)];
        }
        let owners = match shape {
            _ if shape.is_inline() => Vec::new(),
            _ if shape.tied => vec![Owner::Tied(Life::Elided)],
            _ if shape.view => vec![Owner::Owned, Owner::Borrowing(Life::Elided)],
            _ => vec![Owner::Owned],
        };
        let owners: Vec<_> = owners.into_iter().map(|owner| owner.of(class)).collect();
        let shared = (shape.is_shared() && !shape.tied).then(|| Known::Shared.of(class.clone()));
        let lent = owners.iter().cloned().chain(shared).map(|owner| choice(owner.shared(life), Handing::BehindOwner));
        let given = owners.iter().filter(|_| life == Life::Elided).map(|owner| choice(owner.clone(), Handing::Owned));
        lent.chain(given).collect()
    }

    /// Where the trait has `&self` or `&mut self`, and the function takes just that.
    pub fn as_object(&self, signatures: &Signatures) -> Option<Choice> {
        let referent = signatures.referent_type(&self.cpp).ok()?;
        (self.takes.is_reference() && !self.is_kept()).then(|| self.choice(signatures, referent, Handing::AsIs))
    }

    /// Where the trait has a reference to it. The choice's type is the referent.
    pub fn borrowed(&self, signatures: &Signatures) -> Option<Choice> {
        if self.takes == RustType::any_bytes() {
            return Some(Choice { operand: Operand { ty: RustType::STR, handing: Handing::AsIs }, is_local: false });
        }
        let flat = signatures.facts.referent(&self.cpp).ok()?;
        if !signatures.types.is_plain(&self.cpp) || flat.raw || self.is_kept() || self.takes.is_exclusive_reference() {
            return None;
        }
        let takes_reference = self.takes.is_reference() || (matches!(self.takes, RustType::Impl(..)) && !flat.copy);
        let handing = if takes_reference { Handing::AsIs } else { flat.copy.then_some(Handing::Dereferenced)? };
        Some(self.choice(signatures, signatures.referent_type(&self.cpp).ok()?, handing))
    }

    /// Where the trait may take any type: a class by reference, whatever is inline by value, and what converts to it.
    pub fn choices(&self, signatures: &Signatures, conversions: &Conversions) -> Vec<Choice> {
        let Some(Choice { operand: Operand { ty, handing }, is_local }) = self.borrowed(signatures) else {
            return Vec::new();
        };
        let mut choices = Vec::new();
        if signatures.facts.flat(&self.cpp).is_none() || self.cpp.class().is_some() {
            choices.push(Choice { operand: Operand { ty: ty.clone().shared(self.life()), handing }, is_local });
        }
        if signatures.facts.is_flat_data(&self.cpp) && self.life() == Life::Elided {
            let handing = if self.takes.is_reference() { Handing::Borrowed } else { Handing::AsIs };
            choices.push(Choice { operand: Operand { ty, handing }, is_local });
        }
        if let (RustType::Impl(Trait::Into, _), Some(id)) = (&self.takes, self.cpp.class()) {
            let converts = |scalar: &&Scalar| conversions.sources_of(id).contains(&Type::number(**scalar));
            let numbers = LITERALS.iter().filter_map(|order| order.iter().find(converts));
            let operands = numbers.map(|&scalar| Operand { ty: scalar.into(), handing: Handing::AsIs });
            choices.extend(operands.map(|operand| Choice { operand, is_local: false }));
        }
        choices
    }
}
