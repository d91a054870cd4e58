//! What a class is made of, and how it is related to others.

use std::collections::{BTreeSet, HashMap};

use super::Types;
use crate::model::{Access, ClassId, Model, Type};

/// The standard classes that hold their arguments in their own bytes.
const IN_PLACE: [&str; 5] = ["array", "optional", "pair", "tuple", "variant"];

pub(super) fn heirs(model: &Model) -> HashMap<ClassId, Vec<ClassId>> {
    let mut heirs = HashMap::<_, Vec<_>>::new();
    for id in model.class_ids() {
        for base in model[id].bases.iter().filter_map(|base| base.ty.class()) {
            heirs.entry(base).or_default().push(id);
        }
    }
    heirs
}

impl Types<'_> {
    /// The classes that derive directly from it.
    pub fn heirs(&self, id: ClassId) -> &[ClassId] {
        self.heirs.get(&id).map_or(&[], Vec::as_slice)
    }

    /// The classes that derive from it, directly or not.
    pub fn descendants(&self, id: ClassId) -> BTreeSet<ClassId> {
        let (mut found, mut pending) = (BTreeSet::new(), vec![id]);
        while let Some(class) = pending.pop() {
            pending.extend(self.heirs(class).iter().filter(|&&heir| found.insert(heir)));
        }
        found
    }

    pub fn has_heirs(&self, id: ClassId) -> bool {
        !self.heirs(id).is_empty()
    }

    /// The counted pointer through which a class, or one of its bases, is held.
    pub fn counter(&self, id: ClassId) -> Option<ClassId> {
        self.model.lineage(id).iter().find_map(|class| self.counters.get(class).copied())
    }

    /// A mere tag, such as a base that forbids copying.
    pub fn is_stateless(&self, id: ClassId) -> bool {
        let class = &self.model[id];
        class.fields.is_empty()
            && class.bases.is_empty()
            && class.methods.iter().all(|method| method.is_constructor() || method.operator() == Some("="))
    }

    pub fn shares_from_this(&self, id: ClassId) -> bool {
        let lineage = self.model.lineage(id);
        let mut bases = lineage.iter().flat_map(|class| &self.model[*class].bases);
        bases.any(|base| base.access == Access::Public && base.ty.is_std("enable_shared_from_this"))
    }

    /// The types of a class's bases and fields.
    pub fn parts_of(&self, id: ClassId) -> impl Iterator<Item = &Type> {
        let class = &self.model[id];
        class.bases.iter().map(|base| &base.ty).chain(class.fields.iter().map(|field| &field.ty))
    }

    /// The types of everything that lies inside an object's own bytes.
    pub fn own_bytes(&self, id: ClassId) -> Vec<&Type> {
        let mut found = Vec::new();
        let mut pending: Vec<_> = self.parts_of(id).collect();
        while let Some(ty) = pending.pop().map(Type::bare) {
            match ty {
                Type::Class(class) => pending.extend(self.parts_of(*class)),
                Type::Array(..) => pending.extend(ty.parts()),
                Type::Std(name, _) if IN_PLACE.contains(&name.as_str()) => pending.extend(ty.parts()),
                _ => {}
            }
            found.push(ty);
        }
        found
    }

    /// A class, and those that lie inside its bytes.
    pub fn classes_inside(&self, id: ClassId) -> impl Iterator<Item = ClassId> {
        [id].into_iter().chain(self.own_bytes(id).into_iter().filter_map(Type::class))
    }

    /// Whether an object goes on past its `sizeof`, so that no copy or new one has its items.
    ///
    /// ```cpp
    /// struct Packet { int count; int items[]; };  // or items[0]
    /// ```
    pub fn has_flexible_array(&self, id: ClassId) -> bool {
        match self.parts_of(id).last().map(Type::bare) {
            Some(Type::Array(_, None | Some(0))) => true,
            Some(Type::Class(last)) => self.has_flexible_array(*last),
            _ => false,
        }
    }

    pub fn is_assignable(&self, ty: &Type) -> bool {
        match ty {
            Type::Const(_) | Type::Reference(_) | Type::RValue(_) => false,
            Type::Array(item, len) => len.is_some_and(|len| len > 0) && self.is_assignable(item),
            Type::Class(id) => self.model[*id].traits().assignable && !self.has_flexible_array(*id),
            _ => !ty.is_std("array") || ty.parts().into_iter().all(|item| self.is_assignable(item)),
        }
    }
}
