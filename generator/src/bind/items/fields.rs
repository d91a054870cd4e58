//! Which fields and variables a class offers through getters and setters: its own, and those that it inherits.

use std::convert::identity;

use super::Items;
use super::inheritance::{self, Ancestor};
use super::report::{Line, Report};
use super::table::Table;
use crate::api::report::Kind;
use crate::api::{Bound, FieldAccess};
use crate::bind::c_api;
use crate::bind::names::Wish;
use crate::bind::rules::{DeclRules, RuledField};
use crate::bind::signature::Accessors;
use crate::model::{ClassId, Decl, Field};
use crate::rust::snake_text;

impl Items<'_> {
    pub(super) fn add_class_data(&self, table: &mut Table, id: ClassId, report: &mut Report) {
        for ruled in self.types.rules.fields(id) {
            let line = self.model[id].in_scope.then(|| self.field_line(ruled.field));
            match self.field_accessors(ruled, id) {
                Ok(accessors) => self.add_accessors(table, &ruled.field.decl, &ruled.rules, accessors, identity, line),
                Err(reason) => report.add(line, Err(reason)),
            }
            if let Some(copy) = self.signatures.with_field(ruled).filter(|_| ruled.rules.skip.is_none()) {
                let wish = Wish::invented(copy.key.clone(), [format!("with_{}", snake_text(&ruled.field.decl.name))]);
                table.add_accessor(copy, wish, None);
            }
        }
        if let Some(declared) = self.contents.of_class(id) {
            self.add_data(table, declared, report);
        }
        for ancestor in inheritance::ancestors(self.facts, id) {
            self.add_inherited_fields(table, id, &ancestor);
            if let Some(declared) = self.contents.of_class(ancestor.id) {
                let is_hidden = |name: &str| {
                    ancestor.is_hidden(self.model, name)
                        || ancestor.between.iter().any(|&class| self.contents.has_data(self.model, class, name))
                };
                self.add_data_named(table, declared, Some(id), &|name| !is_hidden(name), report);
            }
        }
    }

    fn add_inherited_fields(&self, table: &mut Table, id: ClassId, ancestor: &Ancestor) {
        let is_repeated = |field: &Field| ancestor.writers && !ancestor.is_hidden(self.model, &field.decl.name);
        for ruled in self.types.rules.fields(ancestor.id).iter().filter(|ruled| is_repeated(ruled.field)) {
            if let Ok(mut accessors) = self.field_accessors(ruled, id) {
                accessors.retain(|(access, _)| *access != FieldAccess::Read || ancestor.readers);
                self.add_accessors(table, &ruled.field.decl, &ruled.rules, accessors, identity, None);
            }
        }
    }

    fn field_accessors(&self, ruled: &RuledField, class: ClassId) -> Bound<Accessors> {
        self.types.homes.is_wanted(&ruled.field.decl, &ruled.rules)?;
        let mut accessors = match self.types.has_shims {
            true => self.signatures.field_accessors(ruled, class)?,
            false => c_api::field_accessors(self.signatures, ruled, class)?,
        };
        if ruled.rules.read_only {
            accessors.retain(|(access, _)| *access == FieldAccess::Read);
            accessors.iter_mut().for_each(|(_, getter)| getter.variants.clear());
        }
        Ok(accessors)
    }

    pub(super) fn field_line(&self, Field { decl, ty, .. }: &Field) -> Line {
        Line::of(self.model, decl, self.signatures.data_docs(decl, ty).signature, Kind::Field)
    }

    /// The first accessor gets the line of the report.
    pub(super) fn add_accessors(
        &self,
        table: &mut Table,
        decl: &Decl,
        rules: &DeclRules,
        accessors: Accessors,
        amend: fn(Wish) -> Wish,
        mut line: Option<Line>,
    ) {
        rules.note_accessors();
        for (access, accessor) in accessors {
            let wish = self.names.accessor_wish(accessor.key.clone(), decl, rules, access);
            table.add_accessor(accessor, amend(wish), line.take());
        }
    }
}
