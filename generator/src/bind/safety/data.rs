//! How Rust may read and write fields and variables.

use super::Facts;
use super::invocation::Invocation;
use crate::api::{Bound, FieldAccess, Hazard, Holding, Sharing, SkipReason};
use crate::bind::guesses;
use crate::bind::rules::RuledField;
use crate::bind::types::{Form, ListKind};
use crate::model::{Access, ClassId, Field, Type, Variable};
use crate::rust::Life;

/// What a getter gives, with the C++ type that it gives it as.
#[derive(Debug, PartialEq)]
pub(crate) enum Reading {
    Copy(Type),
    Reference(Type),
    /// A copy of a pointer that says nothing of what it points to.
    RawPointer(Type),
    /// A pointer to the first item of an array that no reference can cover.
    FirstItem(Type),
    /// The same for the characters of a string that cannot change.
    Text(Type),
}

impl Facts<'_> {
    /// Whether Rust may read and write a field directly.
    pub fn is_pub(&self, RuledField { class, field, rules, .. }: &RuledField) -> bool {
        self.shape(*class).holding == Holding::Trivial
            && self.model[*class].fields.iter().all(|field| field.access == Access::Public)
            && !field.in_union
            && self.is_aligned(*class, field)
            && !self.is_overlaid(*class, field)
            && self.types.is_assignable(&field.ty)
            && self.flat(&field.ty).is_some_and(|flat| flat.copy && !flat.raw)
            && self.types.homes.is_wanted(&field.decl, rules).is_ok()
            && rules.hazard.is_none()
            && !rules.read_only
            && rules.requires.is_empty()
    }

    /// A packed class may hold a field where no reference can point.
    pub fn is_aligned(&self, id: ClassId, field: &Field) -> bool {
        let class_align = self.model[id].layout.map_or(1, |layout| layout.align);
        field.layout.is_some_and(|own| field.offset.is_multiple_of(own.align) && own.align <= class_align)
    }

    /// A field may lend its padding to another, which a write of the whole field would spoil.
    ///
    /// ```cpp
    /// struct Entry { [[no_unique_address]] Padded key; char flag; };
    /// ```
    fn is_overlaid(&self, id: ClassId, field: &Field) -> bool {
        let Some(own) = field.layout.filter(|_| field.ty.class().is_some() && !field.in_union) else { return false };
        let overlaps = |other: &Field| {
            let size = other.layout.map_or(1, |layout| layout.size);
            size > 0 && other.offset < field.offset + own.size && field.offset < other.offset + size
        };
        let has_data = |base: &ClassId| !self.model[*base].fields.is_empty();
        let mut others = self.model[id].fields.iter().filter(|other| other.decl.name != field.decl.name);
        others.any(overlaps) || (field.offset == 0 && self.model.ancestors(id).iter().any(has_data))
    }

    /// C++ may change a `mutable` field while Rust looks at it, so that is copied where it can be.
    pub fn field_reading(&self, ruled: &RuledField) -> Reading {
        let (field, value) = (ruled.field, ruled.field.ty.decayed());
        let is_aligned = self.is_aligned(ruled.class, field);
        let lent = || Reading::Reference(value.clone().constant().reference());
        if let Type::Array(item, len) = &field.ty {
            let has_reference = len.is_some_and(|len| len > 0) && !field.is_mutable && is_aligned;
            return if has_reference { lent() } else { Reading::FirstItem((**item).clone().constant().pointer()) };
        }
        let is_cheap = self.is_copy(value) && (!self.types.is_object(value) || field.is_mutable || field.in_union);
        let is_packed = !is_aligned && !matches!(field.ty, Type::Reference(_));
        let is_cache = field.is_mutable && !self.types.is_plain(&field.ty);
        if !(is_cheap || is_packed || is_cache) {
            lent()
        } else if matches!(value, Type::Pointer(_)) && !self.points_to_one(ruled) {
            Reading::RawPointer(value.clone())
        } else {
            Reading::Copy(value.clone())
        }
    }

    /// Whether a pointer field is to one string or one object, by its type or a rule, and by the field after it.
    fn points_to_one(&self, RuledField { class, index, field, rules }: &RuledField) -> bool {
        let next = self.model[*class].fields.get(index + 1);
        let is_counted = next.is_some_and(|next| guesses::may_measure(&next.decl.name, &next.ty));
        !is_counted && (field.ty.decayed().is_c_string() || rules.is_reference(self.model, &field.ty))
    }

    /// Whether `class`, which has or inherits a field, can give `&mut` to it.
    pub fn lends_for_writing(&self, ruled: &RuledField, class: ClassId) -> bool {
        let ty = &ruled.field.ty;
        let is_copied = matches!(self.field_reading(ruled), Reading::Copy(_) | Reading::RawPointer(_));
        self.is_changed_in_place(ty)
            && !is_copied
            && ruled.rules.requires.is_empty()
            && !ty.is_const()
            && ty.pointee().is_none()
            && self.shape(class).sharing == Sharing::None
            && self.is_aligned(ruled.class, ruled.field)
            && !self.is_overlaid(ruled.class, ruled.field)
    }

    /// The same for a container, as C++'s own.
    pub fn lends_container(&self, ruled: &RuledField, class: ClassId) -> bool {
        let RuledField { field, rules, .. } = ruled;
        (rules.requires.is_empty() && rules.remedies.call.is_none() && rules.remedies.requires_each.is_empty())
            && (!field.in_union && !field.is_mutable && self.is_aligned(ruled.class, field))
            && !self.is_pointed_into(&field.ty, Some(class))
    }

    /// Whether Rust's `&mut` would be to the value itself, and not to a copy.
    fn is_changed_in_place(&self, ty: &Type) -> bool {
        use Form::*;
        match self.types.form(ty) {
            Plain => {
                self.types.is_object(ty) && self.flat(ty).is_none_or(|flat| !flat.raw && self.types.is_assignable(ty))
            }
            List { item, kind: ListKind::Vector } => self.is_flat_data(&item),
            Text { .. } | List { .. } | Map { .. } | Optional(..) | Tuple(_) | Variant(_) => false,
            Unique(_) | Shared(_) | Counted(_) | Function(_) | Stream { .. } | Time | Path | Nothing => false,
        }
    }

    /// Whether it is a string or a container that may be changed, and of which Rust gets a copy.
    pub fn is_edited_value(&self, ty: &Type) -> bool {
        use Form::*;
        match self.types.form(ty) {
            Text { .. } | List { .. } | Map { .. } | Optional(..) | Tuple(_) | Variant(_) | Time | Path => {
                !ty.is_const()
            }
            Plain | Unique(_) | Shared(_) | Counted(_) | Function(_) | Stream { .. } | Nothing => false,
        }
    }

    /// Whether Rust may put a changed copy in the place of a container that a call lends. Its items must be plain
    /// data, to which nothing in its object points.
    pub fn can_replace(&self, call: &Invocation, container: &Type) -> bool {
        self.is_edited_value(container)
            && self.is_plain_data(container)
            && !self.is_pointed_into(container, call.site.class)
    }

    /// Whether the object that has a container may also have pointers to its items.
    pub fn is_pointed_into(&self, container: &Type, class: Option<ClassId>) -> bool {
        class.is_some_and(|id| self.reaches(container, self.targets.of_class(id)))
    }

    fn is_plain_data(&self, ty: &Type) -> bool {
        match self.types.is_plain(ty) {
            true => self.is_copy(ty) && !self.targets.has_any(ty),
            false => {
                let is_value = self.is_edited_value(ty.bare()) && !self.types.is_view(ty);
                is_value && self.types.contents(ty).iter().all(|part| self.is_plain_data(part))
            }
        }
    }

    pub fn field_hazard(&self, RuledField { class, field, .. }: &RuledField, access: FieldAccess) -> Option<Hazard> {
        match access {
            FieldAccess::Read | FieldAccess::Lend if field.in_union => Some(Hazard::InactiveMember),
            FieldAccess::Read => None,
            _ if self.types.has_flexible_array(*class) => Some(Hazard::MeasuresArray),
            FieldAccess::Write if field.in_union => self.union_write_hazard(*class),
            FieldAccess::Lend | FieldAccess::Write => None,
        }
    }

    /// Any bytes will do for a union of numbers.
    fn union_write_hazard(&self, id: ClassId) -> Option<Hazard> {
        let class = &self.model[id];
        let has_pointer = class.fields.iter().any(|field| field.in_union && self.targets.has_any(&field.ty));
        (has_pointer || !class.traits().trivially_copyable).then_some(Hazard::ChangesActiveMember)
    }

    /// What can change is copied, and so is what may have no address. The rest is borrowed for ever.
    pub fn variable_reading(&self, variable: &Variable) -> Bound<Reading> {
        let (ty, value) = (&variable.ty, variable.ty.decayed());
        let is_fixed = if let Type::Reference(to) = ty { to.is_const() } else { ty.is_const() };
        let is_copyable =
            !self.types.is_plain(value) || self.is_class(value, |shape| shape.copyable && !shape.is_shared());
        let is_copied = !matches!(value, Type::Array(..))
            && (self.is_copy(value) || (is_copyable && (!is_fixed || variable.thread_local)));
        Ok(match value {
            Type::Pointer(_) if is_copied && !(is_fixed && (value.is_c_string() || value.wide_unit().is_some())) => {
                Reading::RawPointer(value.clone())
            }
            _ if is_copied => Reading::Copy(value.clone()),
            _ if variable.thread_local => return Err(SkipReason::ThreadLocal),
            Type::Array(item, len) if len.is_none() || !is_fixed => match Type::Pointer(item.clone()) {
                pointer if is_fixed && pointer.is_c_string() => Reading::Text(pointer),
                pointer => Reading::FirstItem(pointer),
            },
            _ => Reading::Reference(ty.clone().reference()),
        })
    }

    pub fn variable_write_hazard(&self, variable: &Variable) -> Option<Hazard> {
        (!variable.thread_local).then_some(Hazard::GlobalWrite)
    }

    /// How long a setter's argument must last: for ever, if the value that is stored points into it.
    pub fn stored_life(&self, ty: &Type) -> Life {
        if self.lent_by(ty).is_empty() { Life::Elided } else { Life::Static }
    }
}
