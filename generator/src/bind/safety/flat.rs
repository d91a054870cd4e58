//! Which C++ types Rust can hold as they are, or at least refer to.

use super::Facts;
use crate::api::{Bound, Holding};
use crate::model::{Access, Argument, Function, FunctionKind, Type};

/// What Rust may do with the bytes of a value.
#[derive(Clone, Copy)]
pub(crate) struct Flat {
    pub copy: bool,
    /// It is a raw pointer, or an array of them.
    pub raw: bool,
}

impl Facts<'_> {
    /// For a type that has a sized Rust type of exactly its layout.
    pub fn flat(&self, ty: &Type) -> Option<Flat> {
        let number = Flat { copy: true, raw: false };
        if let Some((item, _)) = ty.fixed_array() {
            return self.flat(item);
        }
        match ty.bare() {
            Type::Scalar(..) => Some(number),
            Type::Enum(_) => self.types.homes.is_bound(ty).then_some(number),
            Type::Class(id) if self.shape(*id).is_inline() && self.types.homes.is_bound(ty) => {
                Some(Flat { copy: self.shape(*id).holding == Holding::Trivial, raw: false })
            }
            Type::Pointer(to) if self.model.can_name(to) => Some(Flat { copy: true, raw: true }),
            Type::Std(name, arguments) if name == "complex" => {
                matches!(arguments[..], [Argument::Type(Type::Scalar(part, _))] if part.is_floating()).then_some(number)
            }
            _ => None,
        }
    }

    /// Whether it is flat, and `Copy` in Rust.
    pub fn is_copy(&self, ty: &Type) -> bool {
        self.flat(ty).is_some_and(|flat| flat.copy)
    }

    /// Whether it is flat, and no raw pointer.
    pub fn is_flat_data(&self, ty: &Type) -> bool {
        self.flat(ty).is_some_and(|flat| !flat.raw)
    }

    /// For anything that a Rust reference can refer to: a flat type, or an opaque class.
    pub fn referent(&self, ty: &Type) -> Bound<Flat> {
        match self.flat(ty) {
            Some(flat) => Ok(flat),
            None if !self.model.can_name(ty) && ty.class().is_none() => Err(self.types.unsupported(ty)),
            None => self.types.homes.usable(ty).map(|()| Flat { copy: false, raw: false }),
        }
    }

    /// An inline class that a number or an enum converts to. A parameter of it takes `impl Into`, and so a temporary.
    pub fn is_convertible(&self, ty: &Type) -> bool {
        let converts = |function: &Function| {
            function.access == Access::Public
                && function.kind == FunctionKind::Constructor { explicit: false }
                && function.required() == 1
                && matches!(function.parameters[0].ty.decayed(), Type::Scalar(..) | Type::Enum(_))
        };
        self.is_class(ty, |shape| shape.is_inline() && shape.copyable)
            && ty.class().is_some_and(|id| self.model[id].methods.iter().any(converts))
    }
}
