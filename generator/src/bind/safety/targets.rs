//! What a value may point to without owning it.

use std::collections::HashSet;

use crate::bind::types::{Form, ListKind, Types, character};
use crate::model::{Argument, ClassId, ClassMark, Type};

pub(crate) struct Targets<'t> {
    pub(super) types: &'t Types<'t>,
    classes: Vec<Vec<Type>>,
}

/// Whether it is a standard class that holds a pointer to an object of each of its template arguments.
pub(super) fn refers_to_arguments(ty: &Type) -> bool {
    let locks = ["lock_guard", "scoped_lock", "shared_lock", "unique_lock"];
    let inserters = ["back_insert_iterator", "front_insert_iterator", "insert_iterator"];
    ["reference_wrapper"].into_iter().chain(locks).chain(inserters).any(|name| ty.is_std(name))
}

/// What is found in a value without looking inside any class.
#[derive(Default)]
struct Survey {
    pointed_to: Vec<Type>,
    held: Vec<ClassId>,
}

impl Survey {
    fn add(&mut self, types: &Types, ty: &Type) {
        use Form::*;
        match types.form(ty) {
            Plain => self.add_plain(types, ty),
            Text { view: true } => self.pointed_to.push(character()),
            List { item, kind: ListKind::View } => {
                self.add(types, &item);
                self.pointed_to.push(item);
            }
            // What is shared is given only what lasts for ever.
            Shared(_) | Counted(_) => {}
            List { .. } | Map { .. } | Optional(..) | Tuple(_) | Variant(_) | Unique(_) => self.add_contents(types, ty),
            Text { view: false } | Function(_) | Stream { .. } | Time | Path | Nothing => {}
        }
    }

    fn add_plain(&mut self, types: &Types, ty: &Type) {
        match ty.bare() {
            Type::Pointer(to) | Type::Reference(to) | Type::RValue(to) => {
                // A private field has the type that a twin stands for.
                let standard = types.model.as_standard(to).clone();
                if !(matches!(**to, Type::Function(_))
                    || standard.is_std("type_info")
                    || standard.is_std("error_category"))
                {
                    self.pointed_to
                        .extend((standard != **to).then(|| if to.is_const() { standard.constant() } else { standard }));
                    self.pointed_to.push((**to).clone());
                }
            }
            // A map is known by its keys and values, and its iterator points to a pair of them.
            Type::Iterator(item) => {
                let parts = if item.is_std("pair") { types.contents(item) } else { Vec::new() };
                let parts = parts.into_iter().map(|part| if item.is_const() { part.constant() } else { part });
                self.pointed_to.extend(parts.chain([(**item).clone()]));
            }
            Type::Std(_, arguments) if refers_to_arguments(ty) => {
                self.pointed_to.extend(arguments.iter().filter_map(Argument::ty).cloned());
            }
            Type::Std(name, _) if name == "weak_ptr" => {}
            Type::Class(id) => self.held.push(*id),
            _ => self.add_contents(types, ty),
        }
    }

    fn add_contents(&mut self, types: &Types, ty: &Type) {
        for part in types.contents(ty) {
            self.add(types, &part);
        }
    }

    fn of_class(types: &Types, id: ClassId) -> Self {
        let mut survey = Self::default();
        if !types.rules[id].borrows_nothing() && types.model[id].mark != Some(ClassMark::Owner) {
            types.parts_of(id).for_each(|part| survey.add(types, part));
        }
        survey
    }
}

impl<'t> Targets<'t> {
    /// Classes may hold each other through containers, so each target is handed on until no class lacks it.
    ///
    /// ```cpp
    /// struct Tree { std::vector<Branch> branches; const Label* label; };
    /// struct Branch { std::unique_ptr<Tree> below; };  // points to a Label too
    /// ```
    pub(super) fn new(types: &'t Types<'t>) -> Self {
        let surveys: Vec<_> = types.model.class_ids().map(|id| Survey::of_class(types, id)).collect();
        let mut holders = vec![Vec::new(); surveys.len()];
        let mut pending = Vec::new();
        for (id, survey) in types.model.class_ids().zip(&surveys) {
            survey.held.iter().for_each(|held| holders[held.0].push(id));
            pending.extend(survey.pointed_to.iter().map(|target| (id, target)));
        }
        let mut classes = vec![Vec::new(); surveys.len()];
        let mut known = HashSet::new();
        while let Some((id, target)) = pending.pop() {
            if known.insert((id, target)) {
                classes[id.0].push(target.clone());
                pending.extend(holders[id.0].iter().map(|&holder| (holder, target)));
            }
        }
        Self { types, classes }
    }

    /// Each has its `const`.
    pub fn of(&self, ty: &Type) -> Vec<Type> {
        let mut survey = Survey::default();
        survey.add(self.types, ty);
        let inside = survey.held.iter().flat_map(|&id| self.of_class(id)).cloned();
        survey.pointed_to.into_iter().chain(inside).collect()
    }

    pub fn of_class(&self, id: ClassId) -> &[Type] {
        &self.classes[id.0]
    }

    /// What a const method could make an object point to: the targets of its `mutable` fields.
    pub fn of_mutable_fields(&self, id: ClassId) -> Vec<Type> {
        let classes = self.types.classes_inside(id).filter(|_| !self.types.rules[id].borrows_nothing());
        let fields = classes.flat_map(|class| &self.types.model[class].fields).filter(|field| field.is_mutable);
        fields.flat_map(|field| self.of(&field.ty)).collect()
    }

    pub fn has_any(&self, ty: &Type) -> bool {
        !self.of(ty).is_empty()
    }
}
