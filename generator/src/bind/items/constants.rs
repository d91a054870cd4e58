//! Constants, variables, the enumerators of plain enums, and macros.

use super::Items;
use super::contents::Declared;
use super::report::{Line, Report};
use super::table::Table;
use crate::api::report::Kind;
use crate::api::{Bound, Constant, Docs, Literal, SkipReason, value_key};
use crate::bind::names::Wish;
use crate::bind::rules::DeclRules;
use crate::bind::types::keys;
use crate::model::{ClassId, Decl, EnumId, Enumerator, Macro, Meaning, Naming, Scalar, Style, Type, Value, Variable};
use crate::rust::legal;

/// What an `int` parameter receives, unless bits are lost.
fn as_int(value: i128) -> Option<i32> {
    i32::try_from(value).or(u32::try_from(value).map(u32::cast_signed)).ok()
}

impl<'a> Items<'a> {
    /// Adds a scope's own variables and enumerators.
    pub(super) fn add_data(&self, table: &mut Table, declared: &Declared, report: &mut Report) {
        self.add_data_named(table, declared, None, &|_| true, report);
    }

    /// `heir` is the class that inherits them, if one does.
    pub(super) fn add_data_named(
        &self,
        table: &mut Table,
        declared: &Declared,
        heir: Option<ClassId>,
        is_wanted: &dyn Fn(&str) -> bool,
        report: &mut Report,
    ) {
        for variable in declared.variables.iter().filter(|variable| is_wanted(&variable.decl.name)) {
            self.add_variable(table, variable, heir, report);
        }
        for &id in &declared.plain_enums {
            for enumerator in self.model[id].enumerators.iter().filter(|enumerator| is_wanted(&enumerator.name)) {
                self.add_enumerator(table, id, enumerator, heir, report);
            }
        }
    }

    /// Macros that name something else wait for `aliases`.
    pub(super) fn add_macro(&self, table: &mut Table, Macro { decl, meaning }: &Macro, report: &mut Report) {
        let signature = format!("#define {}", decl.name);
        let constant = match meaning {
            Meaning::Name(_) | Meaning::Function => return,
            Meaning::Constant(ty, value) => self.constant(decl, Docs::of(decl, signature.clone()), ty, value),
            Meaning::FunctionLike => Err(SkipReason::FunctionLikeMacro),
            Meaning::Other => Err(SkipReason::NotConstant),
        };
        let (rules, line) =
            (self.types.rules.of_decl(decl), Line::of(self.model, decl, signature.clone(), Kind::Macro));
        match self.types.homes.is_wanted(decl, &rules).and(constant) {
            Ok(constant) => table.add_constant(constant, self.names.constant_wish(signature, decl, &rules), Some(line)),
            Err(reason) => report.add(line, Err(reason)),
        }
    }

    fn add_variable(&self, table: &mut Table, variable: &Variable, heir: Option<ClassId>, report: &mut Report) {
        let Variable { decl, ty, .. } = variable;
        let (rules, docs) = (self.types.rules.of_decl(decl), self.signatures.data_docs(decl, ty));
        let line = heir.is_none().then(|| Line::of(self.model, decl, docs.signature.clone(), Kind::Constant));
        if let Err(reason) = self.types.homes.is_wanted(decl, &rules) {
            return report.add(line, Err(reason));
        }
        // If only the real compiler knows the value, a function asks for it.
        if let Some(value) =
            variable.value.as_ref().filter(|_| self.types.admitted(&value_key(self.model, decl)).is_ok())
        {
            return match self.constant(decl, docs, ty, value) {
                Ok(constant) => table.add_constant(constant, self.constant_wish(decl, &rules, heir), line),
                Err(reason) => report.add(line, Err(reason)),
            };
        }
        let accessors = match self.types.has_shims {
            true => self.signatures.variable_accessors(keys::data(self.model, decl, heir), variable, &rules),
            false => Err(SkipReason::NeedsShim),
        };
        let amend = if heir.is_some() { Wish::inherited } else { std::convert::identity };
        match accessors {
            Ok(accessors) => self.add_accessors(table, decl, &rules, accessors, amend, line),
            Err(reason) => report.add(line, Err(reason)),
        }
    }

    /// An enum that has a name has its own line in the report, and its enumerators in its own type.
    fn add_enumerator(
        &self,
        table: &mut Table,
        id: EnumId,
        enumerator: &Enumerator,
        heir: Option<ClassId>,
        report: &mut Report,
    ) {
        let of_enum = &self.model[id].decl;
        let decl = &Decl { name: enumerator.name.clone(), comment: enumerator.comment.clone(), ..of_enum.clone() };
        let signature = format!("{} = {}", self.model.qualified(decl, Style::Prose), enumerator.value);
        let (rules, docs) = (self.types.rules.of_decl(decl), Docs::of(decl, signature.clone()));
        let (ty, value) = match as_int(enumerator.value).filter(|_| self.types.rules[id].integers) {
            Some(value) => (Type::number(Scalar::Int), value.into()),
            None => (Type::Enum(id), enumerator.value),
        };
        let value = || self.constant(decl, docs, &ty, &Value::Integer(value));
        let line = heir.is_none().then(|| Line::of(self.model, decl, signature, Kind::Constant));
        match (self.types.homes.is_wanted(decl, &rules).and_then(|()| value()), of_enum.name.is_empty()) {
            (Ok(constant), true) => table.add_constant(constant, self.constant_wish(decl, &rules, heir), line),
            (Ok(constant), false) => table.add_convenience(Constant { name: legal(&decl.name), ..constant }),
            (Err(reason), true) => report.add(line, Err(reason)),
            (Err(_), false) => {}
        }
    }

    fn constant_wish(&self, decl: &Decl, rules: &DeclRules, heir: Option<ClassId>) -> Wish {
        let wish = self.names.constant_wish(keys::data(self.model, decl, heir), decl, rules);
        if heir.is_some() { wish.inherited() } else { wish }
    }

    /// It is named later.
    fn constant(&self, decl: &Decl, docs: Docs, ty: &Type, value: &Value) -> Bound<Constant> {
        self.types.admitted(&value_key(self.model, decl))?;
        let value = match (ty.bare(), value) {
            (Type::Scalar(scalar, _), Value::Integer(value)) => Literal::Integer(*scalar, *value),
            (Type::Scalar(scalar, _), Value::Float(value)) => Literal::Float(*scalar, *value),
            (Type::Enum(id), Value::Integer(value)) => self.enum_value(*id, *value)?,
            (_, Value::Text(bytes)) => match String::from_utf8(bytes.clone()) {
                Ok(text) => Literal::Text(text),
                Err(error) => Literal::Bytes(error.into_bytes()),
            },
            _ => return Err(self.types.unsupported(ty)),
        };
        Ok(Constant { name: String::new(), docs, value, gate: self.types.gates.of_data(decl, ty) })
    }

    /// An enum with no name is only a way to declare integers, which C++ uses as `int` where they fit.
    fn enum_value(&self, id: EnumId, value: i128) -> Bound<Literal> {
        let (ty, item) = (Type::Enum(id), &self.model[id]);
        let underlying = item.underlying.ok_or_else(|| self.types.unsupported(&ty))?;
        if item.naming == Naming::Impossible {
            let fit = item.enumerators.iter().all(|enumerator| i32::try_from(enumerator.value).is_ok());
            return Ok(Literal::Integer(
                if underlying == Scalar::Unsigned && fit { Scalar::Int } else { underlying },
                value,
            ));
        }
        let rust = self.signatures.referent_type(&ty)?;
        Ok(Literal::Enum(rust, underlying, value))
    }
}
