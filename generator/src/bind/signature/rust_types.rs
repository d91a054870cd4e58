//! The Rust types that have exactly a C++ type's layout, and so can stand behind a pointer.

use super::Signatures;
use crate::api::Bound;
use crate::model::{ClassId, Prototype, Type};
use crate::rust::{FunctionPointer, Known, RustType};

impl Signatures<'_> {
    /// For a type that Rust can hold as it is.
    pub fn flat_type(&self, ty: &Type) -> Option<RustType> {
        self.facts.flat(ty)?;
        Some(match (ty.bare(), ty.fixed_array()) {
            (_, Some((item, len))) => RustType::Array(Box::new(self.flat_type(item)?), len),
            (Type::Scalar(scalar, _), _) => (*scalar).into(),
            (Type::Pointer(to), _) => self.raw_pointer(to),
            (complex @ Type::Std(..), _) => Known::Complex.of(self.flat_type(complex.parts().first()?)?),
            (named, _) => RustType::Item(self.names.paths.of(named)?.clone()),
        })
    }

    /// For anything that a Rust reference can refer to: a flat type, or an opaque class.
    pub fn referent_type(&self, ty: &Type) -> Bound<RustType> {
        self.facts.referent(ty)?;
        let opaque = || self.names.paths.of(ty).cloned().map(RustType::Item);
        self.flat_type(ty).or_else(opaque).ok_or_else(|| self.types.unsupported(ty))
    }

    /// For a class that is known to be bound.
    pub fn class_type(&self, id: ClassId) -> RustType {
        RustType::Item(self.names.paths.of_class(id).clone())
    }

    fn raw_pointer(&self, to: &Type) -> RustType {
        if let Type::Function(prototype) = to
            && let Some((pointer, _)) = self.function_pointer(prototype)
        {
            return Known::Option.of(RustType::Function(Box::new(FunctionPointer { is_unsafe: true, ..pointer })));
        }
        let pointer_to = |pointee| RustType::Pointer { mutable: !to.is_const(), to: Box::new(pointee) };
        match self.flat_type(to) {
            Some(flat) => pointer_to(flat),
            None => {
                self.referent_type(to).map_or_else(|_| pointer_to(Known::CVoid.into()), |class| Known::Ptr.of(class))
            }
        }
    }

    /// With whether it has a raw pointer in it. Only what C passes in registers of its own is allowed.
    pub fn function_pointer(&self, prototype: &Prototype) -> Option<(FunctionPointer, bool)> {
        let mut has_raw = prototype.variadic;
        let mut in_register = |ty: &Type| {
            has_raw |= ty.pointee().is_some();
            match ty.bare() {
                Type::Reference(to) => self.flat_type(&Type::Pointer(to.clone())),
                Type::Scalar(..) | Type::Enum(_) | Type::Pointer(_) => self.flat_type(ty),
                _ => None,
            }
        };
        let parameters = prototype.parameters.iter().map(&mut in_register).collect::<Option<_>>()?;
        let result = if prototype.result == Type::Void { None } else { Some(in_register(&prototype.result)?) };
        Some((FunctionPointer { is_unsafe: false, parameters, variadic: prototype.variadic, result }, has_raw))
    }
}
