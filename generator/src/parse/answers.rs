//! Reads what the compiler made of each probe, and adds it to the model.

use clang_sys::*;

use super::clang::{Cursor, Ty};
use super::importer::Importer;
use super::probe::{Constant, Probe};
use crate::error::{Error, Result};
use crate::model::*;

fn traits(bits: i128) -> Traits {
    let mut flags = (0..).map(|bit| bits >> bit & 1 == 1);
    let mut next = || flags.next() == Some(true);
    Traits {
        trivially_copyable: next(),
        trivially_destructible: next(),
        trivially_constructible: next(),
        default_constructible: next(),
        copyable: next(),
        assignable: next(),
        destructible: next(),
        aggregate: next(),
        polymorphic: next(),
        plain_new: next(),
        reusable_tail: next(),
        exception: next(),
        throws_when_destroyed: next(),
    }
}

fn integer(variable: &Cursor) -> Option<i128> {
    match variable.evaluate()? {
        Value::Integer(value) => Some(value),
        _ => None,
    }
}

fn is_identifier(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_') && text.chars().all(|c| c.is_alphanumeric() || c == '_')
}

impl Importer<'_> {
    /// `answer` holds the declarations of the probe. Most start by giving a name to a type.
    pub(super) fn learn(&mut self, probe: Probe, answer: &[Cursor], failed: bool) -> Result<()> {
        let alias = answer.first().filter(|alias| alias.kind() == CXCursor_TypeAliasDecl && !failed);
        match (probe, alias.map(|alias| alias.aliased())) {
            (Probe::Class(id), _) => self.learn_class(id, answer, failed),
            (Probe::Value(constant), _) => self.learn_value(constant, answer),
            (Probe::Bytes(constant, ty, len), _) => self.learn_bytes(constant, ty, len, answer),
            (Probe::Expansion(index), _) => self.learn_expansion(index, answer),
            (Probe::FunctionInstance(callee, arguments), _) if !failed => {
                self.function_instance(&callee, &arguments, answer)
            }
            (Probe::ClassInstance(decl, arguments), None) => return Err(self.invalid_instance(&decl, &arguments)),
            (Probe::ClassInstance(..), Some(ty)) => {
                let ty = self.import(ty);
                self.expose(&ty, 0);
            }
            (Probe::Signature(index, names), ty) => self.learn_signature(index, &names, ty)?,
            (Probe::Item(id), Some(ty)) => self.learn_item(id, ty, answer),
            (Probe::StaticMember(variable), Some(ty)) => {
                let ty = self.import(ty);
                self.variable(Variable { ty, ..variable });
            }
            (Probe::Enumerator(outer, _), Some(ty)) => self.learn_enumerators(outer, ty),
            (Probe::Friend(id, _, leftover), ty) => {
                let is_found = ty.is_some() && self.learn_friend(id, answer[0], &leftover.decl.name);
                self.model.leftovers.extend((!is_found).then_some(leftover));
            }
            (Probe::MemberType(decl), Some(ty)) => self.learn_member_type(decl, ty),
            (Probe::Operator(id, _), Some(_)) => self.learn_operator(id, answer[0]),
            _ => {}
        }
        Ok(())
    }

    fn invalid_instance(&self, decl: &Decl, arguments: &str) -> Error {
        let (preset, name) = (self.preset.path.display(), self.model.qualified(decl, Style::Prose));
        Error::new(format!("{preset}: `{name}<{arguments}>` is not a valid type"))
            .remedy("correct the rule's `instances`")
    }

    fn learn_item(&mut self, id: ClassId, item: Ty, answer: &[Cursor]) {
        let ty = self.import(item);
        let iterator = answer.get(1).map(|alias| alias.aliased().canonical());
        let fields = iterator.map(Ty::fields).unwrap_or_default();
        let fields: Vec<_> = fields.into_iter().map(|field| self.import(field.ty())).collect();
        let has_buffer = fields.iter().any(|field| matches!(field, Type::Array(..)) || field.is_std("array"));
        let lends = answer.get(2).and_then(integer) == Some(1) && !has_buffer;
        let holds_item = fields.iter().any(|field| field.bare() == ty.decayed());
        let ty = if lends && !holds_item { ty } else { ty.decayed().clone() };
        let ty = self.with_twins(&ty);
        self.expose_in(&ty, &Scope::Class(id));
        self.model.classes[id.0].item = Some(Item { ty, outlasts_iterator: lends });
    }

    fn learn_enumerators(&mut self, outer: ClassId, ty: Ty) {
        if let (Type::Enum(id), Some(cursor)) = (self.import(ty), ty.canonical().declaration()) {
            self.model.enums[id.0].enumerators = self.enumerators(cursor, self.model[id].underlying);
            self.expose_in(&Type::Enum(id), &Scope::Class(outer));
        }
    }

    fn learn_member_type(&mut self, decl: Decl, ty: Ty) {
        let target = self.import(ty);
        let is_nested_type = self.model.prose(&target) == self.model.qualified(&decl, Style::Prose);
        if is_nested_type {
            self.expose_in(&target, &decl.scope);
        } else {
            self.model.aliases.push(Alias { decl, target });
        }
    }

    fn learn_expansion(&mut self, index: usize, answer: &[Cursor]) {
        if let Some(Value::Text(text)) = answer.first().and_then(|text| text.evaluate())
            && let Ok(name) = String::from_utf8(text)
            && name != self.model.macros[index].decl.name
            && is_identifier(&name)
        {
            self.model.macros[index].meaning = Meaning::Name(name);
        }
    }

    fn learn_bytes(&mut self, constant: Constant, ty: Type, len: usize, answer: &[Cursor]) {
        let words: Option<Vec<_>> = answer.iter().map(integer).collect();
        let bytes = words.into_iter().flatten().flat_map(|word| (word as u64).to_le_bytes());
        let text: Vec<_> = bytes.take(len).collect();
        if text.len() == len {
            self.settle(constant, ty, Value::Text(text));
        }
    }

    fn learn_class(&mut self, id: ClassId, answer: &[Cursor], failed: bool) {
        if self.model[id].standard.is_some() {
            return answer
                .get(1)
                .filter(|_| !failed)
                .and_then(integer)
                .map_or((), |bits| self.learn_twin(id, traits(bits)));
        }
        let named =
            answer.first().map(|alias| alias.aliased().canonical()).filter(|&ty| self.import(ty) == Type::Class(id));
        let class = &mut self.model.classes[id.0];
        let Some(ty) = named else {
            if class.naming == Naming::Direct && class.arguments.is_none() {
                class.naming = Naming::Hidden(class.keyword);
                self.probes.push(Probe::Class(id));
            } else {
                class.naming = Naming::Impossible;
            }
            return;
        };
        let Some(bits) = answer.get(1).filter(|_| !failed).and_then(integer) else { return };
        class.traits = Some(traits(bits));
        self.structure(ty);
        self.expose_bases(id);
        if self.lacks_members(id) {
            self.model.classes[id.0].has_members = true;
            self.members(id, ty);
            if !self.is_in_skipped_class(&Scope::Class(id)) {
                self.probes.push(Probe::Item(id));
            }
        }
    }

    fn learn_value(&mut self, constant: Constant, answer: &[Cursor]) {
        let Some(variable) = answer.iter().find(|variable| variable.name() == "value") else { return };
        let ty = self.import(variable.ty()).bare().clone();
        let size = answer.iter().find(|variable| variable.name() == "size").and_then(integer);
        match (&ty, variable.evaluate(), size) {
            (Type::Scalar(Scalar::Int128 | Scalar::UnsignedInt128, _), ..) => {}
            (Type::Scalar(..) | Type::Enum(_), Some(value), _) => self.settle(constant, ty, value),
            (_, _, Some(len)) if ty.is_c_string() || ty.is_std("basic_string_view") => {
                self.probes.push(Probe::Bytes(constant, ty, len as usize))
            }
            _ => {}
        }
    }

    fn settle(&mut self, constant: Constant, ty: Type, value: Value) {
        self.expose(&ty, 0);
        match constant {
            Constant::Variable(index) => self.model.variables[index].value = Some(value),
            Constant::Macro(index) => self.model.macros[index].meaning = Meaning::Constant(ty, value),
        }
    }
}
