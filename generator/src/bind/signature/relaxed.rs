//! The parameters that take more than their own Rust type, as they do in C++.

use super::Signatures;
use crate::bind::types::{Form, ListKind};
use crate::model::Type;
use crate::passing::Takes;
use crate::rust::RustType;

impl Signatures<'_> {
    /// For a parameter of type `ty`, which is `rust` in Rust.
    ///
    /// No generic type can take both `None` and `Some(&[1, 2])`. So an optional list is relaxed only where it `is_wanted`.
    pub fn takes(&self, ty: &Type, rust: &RustType, is_wanted: bool) -> Option<Takes> {
        let inner = self.present(ty);
        let Some(value) = rust.present() else {
            let objects = || self.objects_in(&inner, rust).map(Takes::Objects);
            return self.numbers_in(&inner, rust).map(Takes::Numbers).or_else(objects);
        };
        let is_inline = self.types.plain_class(&inner).is_some_and(|id| self.facts.shape(id).is_inline());
        match value.lent() {
            _ if inner == *ty.decayed() => None,
            Some(class) if self.takes_number(&inner) || (is_wanted && is_inline) => Some(Takes::OrNone(class.clone())),
            Some(_) => self.numbers_in(&inner, value).filter(|_| is_wanted).map(Takes::OptionalNumbers),
            None => self.is_plain_value(&inner).then_some(Takes::Into),
        }
    }

    /// What an optional holds, or else the type itself, as a value.
    pub(super) fn present(&self, ty: &Type) -> Type {
        if let Form::Optional(inner, _) = self.types.form(ty.decayed()) {
            inner.bare().clone()
        } else {
            ty.decayed().clone()
        }
    }

    /// A number, an enum or a `Copy` class.
    pub fn is_plain_value(&self, ty: &Type) -> bool {
        matches!(ty, Type::Scalar(..) | Type::Enum(_))
            || (self.types.plain_class(ty).is_some() && self.facts.is_copy(ty))
    }

    pub(super) fn takes_number(&self, ty: &Type) -> bool {
        self.facts.is_convertible(ty) && ty.class().is_some_and(|id| self.facts.can_clone(id))
    }

    /// The items of a library's own view of numbers, for which one number can stand.
    pub(super) fn numbers_in(&self, ty: &Type, rust: &RustType) -> Option<RustType> {
        let Form::List { item, kind: ListKind::View } = self.types.form(ty) else { return None };
        let is_number = item.scalar().is_some_and(|it| !it.is_byte() && rust.lent_items() != Some(&RustType::BOOL));
        rust.lent_items().filter(|_| is_number && ty.class().is_some()).cloned()
    }

    /// The items of a list of inline objects. A list of what numbers convert to is left for `&[1.into()]` to infer.
    fn objects_in(&self, ty: &Type, rust: &RustType) -> Option<RustType> {
        let Form::List { item, .. } = self.types.form(ty) else { return None };
        let can_clone = self.types.plain_class(&item).is_some_and(|id| self.facts.can_clone(id));
        let is_wanted = can_clone && !self.facts.is_copy(&item) && !self.facts.is_convertible(&item);
        rust.lent_items().filter(|it| is_wanted && matches!(it, RustType::Item(_))).cloned()
    }
}
