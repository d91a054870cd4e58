//! Questions put to the compiler as small declarations, a line each, in rounds until none is left.

use std::collections::HashSet;
use std::rc::Rc;

use clang_sys::*;

use super::Importer;
use super::clang::{Cursor, Unit};
use super::templates::Callee;
use crate::error::{Error, Result};
use crate::model::*;

const SUPPORT: &str = include_str!("probe.h");
const MOST_ROUNDS: usize = 64;

pub(super) enum Probe {
    Class(ClassId),
    Item(ClassId),
    /// An operator that is a template, or a template's friend, and takes this instance.
    Operator(ClassId, &'static str),
    /// A call to a friend of this instance, and what is left of the friend if the call fails.
    Friend(ClassId, String, Leftover),
    ClassInstance(Decl, String),
    FunctionInstance(Rc<Callee>, String),
    /// All but its type is known.
    StaticMember(Variable),
    /// The qualified name of an enumerator in this instance. Clang fills in the enum only when one is named.
    Enumerator(ClassId, String),
    MemberType(Decl),
    Expansion(usize),
    Value(Constant),
    /// The bytes of a string constant of this length. Libclang's own reading would stop at a NUL.
    Bytes(Constant, Type, usize),
}

#[derive(Clone, Copy)]
pub(super) enum Constant {
    Variable(usize),
    Macro(usize),
}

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
    }
}

fn integer(variable: &Cursor) -> Option<i128> {
    match variable.evaluate()? {
        Value::Integer(value) => Some(value),
        _ => None,
    }
}

impl Importer<'_> {
    pub(super) fn run_probes(&mut self, unit: &mut Unit) -> Result<()> {
        let first_line = SUPPORT.lines().count();
        let mut rounds = 0;
        while rounds < MOST_ROUNDS {
            self.instantiate_for_each_class();
            self.instantiate_specialisations();
            let probes = std::mem::take(&mut self.probes);
            if probes.is_empty() {
                return Ok(());
            }
            let lines = probes.iter().enumerate().map(|(index, probe)| {
                format!("namespace tenon_probe_{index} {{ {} }}\n", self.question(probe).replace(['\r', '\n'], " "))
            });
            unit.set_body(&lines.fold(SUPPORT.to_owned(), |body, line| body + &line))?;
            let failed: HashSet<_> = unit.errors().into_iter().flat_map(|error| error.body_lines).collect();
            let mut probes = probes.into_iter().enumerate().peekable();
            let line = |index: usize| unit.at(first_line + index, "namespace t".len() as u32);
            // A macro may paste together an open brace, which swallows the probes after it. Those are asked again.
            let is_outermost =
                |cursor: Cursor| cursor.parent().is_some_and(|parent| parent.kind() == CXCursor_TranslationUnit);
            let is_whole = |index| {
                index == 0 || (line(index).name() == format!("tenon_probe_{index}") && is_outermost(line(index)))
            };
            while let Some((index, probe)) = probes.next_if(|(index, _)| is_whole(*index)) {
                let answer: Vec<_> = line(index)
                    .children()
                    .into_iter()
                    .filter(|child| child.kind() != CXCursor_UsingDirective && !child.is_invalid())
                    .collect();
                self.learn(probe, &answer, failed.contains(&(first_line + index)))?;
            }
            rounds += usize::from(probes.peek().is_none());
            self.probes.extend(probes.map(|(_, probe)| probe));
        }
        Err(Error::new(format!(
            "new classes were still appearing after {MOST_ROUNDS} rounds, so a template may never end"
        ))
        .remedy("skip it with a [[rule]]"))
    }

    fn expression(&self, constant: Constant) -> String {
        match constant {
            Constant::Variable(index) => self.model.qualified(&self.model.variables[index].decl, Style::Code),
            Constant::Macro(index) => self.model.macros[index].decl.name.clone(),
        }
    }

    /// Lets a preset's text, or a macro, use the names around a declaration.
    fn using(&self, scope: &Scope) -> String {
        let path = self.model.namespace(scope);
        (1..=path.len()).map(|depth| format!("using namespace ::{}; ", path[..depth].join("::"))).collect()
    }

    fn question(&self, probe: &Probe) -> String {
        let class = |id: &ClassId| self.model.code(&Type::Class(*id));
        let object = |id| format!("tenon::make<const {}&>()", class(id));
        match probe {
            Probe::Class(id) => {
                format!("using TenonType = {}; constexpr unsigned traits = tenon::traits<TenonType>();", class(id))
            }
            Probe::Item(id) => format!(
                "using TenonType = decltype(void({0}.end()), *{0}.begin()); using TenonIterator = decltype({0}.begin()); constexpr int lends = tenon::lends<TenonIterator>;",
                object(id)
            ),
            Probe::Operator(id, "<<") => {
                format!("using TenonType = decltype(operator<<(tenon::make<std::ostream&>(), {}));", object(id))
            }
            Probe::Operator(id, symbol) => {
                format!("using TenonType = decltype(operator{symbol}({0}, {0}));", object(id))
            }
            Probe::ClassInstance(decl, arguments) => format!(
                "{}using TenonType = {}<{arguments}>;",
                self.using(&decl.scope),
                self.model.qualified(decl, Style::Code)
            ),
            Probe::FunctionInstance(callee, arguments) => {
                self.using(self.callee_scope(callee)) + &callee.probe(arguments)
            }
            Probe::StaticMember(Variable { decl, .. }) => {
                format!("using TenonType = decltype({});", self.model.qualified(decl, Style::Code))
            }
            Probe::Friend(_, expression, _) | Probe::Enumerator(_, expression) => {
                format!("using TenonType = decltype({expression});")
            }
            Probe::MemberType(decl) => format!("using TenonType = {};", self.model.qualified(decl, Style::Code)),
            Probe::Expansion(index) => {
                format!("const char* text = TENON_EXPANDED({});", self.model.macros[*index].decl.name)
            }
            // The braces refuse a list, of which parentheses would give the last item, and the comma a list of one.
            Probe::Value(constant) => format!(
                "const auto value{{{0},}}; const auto size = tenon::text(({0})).size();",
                self.expression(*constant)
            ),
            Probe::Bytes(constant, _, len) => {
                let text = self.expression(*constant);
                (0..*len)
                    .step_by(8)
                    .map(|at| format!("const auto at{at} = tenon::eight_bytes(tenon::text(({text})), {at}); "))
                    .collect()
            }
        }
    }

    fn learn(&mut self, probe: Probe, answer: &[Cursor], failed: bool) -> Result<()> {
        let aliased =
            answer.first().filter(|alias| alias.kind() == CXCursor_TypeAliasDecl).map(|alias| alias.aliased());
        match (probe, aliased.filter(|_| !failed)) {
            (Probe::Class(id), _) => self.learn_class(id, answer, failed),
            (Probe::Value(constant), _) => self.learn_value(constant, answer),
            (Probe::Bytes(constant, ty, len), _) => {
                let words: Option<Vec<_>> = answer.iter().map(integer).collect();
                let bytes: Vec<_> =
                    words.into_iter().flatten().flat_map(|word| (word as u64).to_le_bytes()).take(len).collect();
                if bytes.len() == len {
                    self.settle(constant, ty, Value::Text(bytes));
                }
            }
            (Probe::Expansion(index), _) => {
                if let Some(Value::Text(text)) = answer.first().and_then(|text| text.evaluate())
                    && let Ok(name) = String::from_utf8(text)
                    && name != self.model.macros[index].decl.name
                    && name.starts_with(|c: char| c.is_alphabetic() || c == '_')
                    && name.chars().all(|c| c.is_alphanumeric() || c == '_')
                {
                    self.model.macros[index].meaning = Meaning::Name(name);
                }
            }
            (Probe::FunctionInstance(callee, arguments), _) if !failed => {
                self.function_instance(&callee, &arguments, answer)
            }
            (Probe::ClassInstance(decl, arguments), None) => {
                let name = self.model.qualified(&decl, Style::Prose);
                return Err(Error::new(format!(
                    "{}: `{name}<{arguments}>` is not a valid type",
                    self.preset.path.display()
                ))
                .remedy("correct the rule's `instances`"));
            }
            (Probe::ClassInstance(..), Some(ty)) => {
                let ty = self.import(ty);
                self.expose(&ty, 0);
            }
            (Probe::Item(id), Some(ty)) => {
                let ty = self.import(ty);
                let fields = answer.get(1).map(|iterator| iterator.aliased().canonical().fields()).unwrap_or_default();
                let fields: Vec<_> = fields.into_iter().map(|field| self.import(field.ty())).collect();
                let has_buffer = fields.iter().any(|field| matches!(field, Type::Array(..)) || field.is_std("array"));
                let lends = answer.get(2).and_then(integer) == Some(1) && !has_buffer;
                let holds_item = fields.iter().any(|field| field.bare() == ty.decayed());
                let ty = if lends && !holds_item { ty } else { ty.decayed().clone() };
                self.expose_in(&ty, &Scope::Class(id));
                self.model.classes[id.0].item = Some(Item { ty, outlasts_iterator: lends });
            }
            (Probe::StaticMember(variable), Some(ty)) => {
                let ty = self.import(ty);
                self.variable(Variable { ty, ..variable });
            }
            (Probe::Enumerator(outer, _), Some(ty)) => {
                if let (Type::Enum(id), Some(cursor)) = (self.import(ty), ty.canonical().declaration()) {
                    self.model.enums[id.0].enumerators = self.enumerators(cursor, self.model[id].underlying);
                    self.expose_in(&Type::Enum(id), &Scope::Class(outer));
                }
            }
            (Probe::Friend(id, _, leftover), ty) => {
                let is_found = ty.is_some() && self.learn_friend(id, answer[0], &leftover.decl.name);
                self.model.leftovers.extend((!is_found).then_some(leftover));
            }
            (Probe::MemberType(decl), Some(ty)) => {
                let target = self.import(ty);
                if self.model.prose(&target) == self.model.qualified(&decl, Style::Prose) {
                    self.expose_in(&target, &decl.scope);
                } else {
                    self.model.aliases.push(Alias { decl, target });
                }
            }
            (Probe::Operator(id, _), Some(_)) => self.learn_operator(id, answer[0]),
            _ => {}
        }
        Ok(())
    }

    fn learn_class(&mut self, id: ClassId, answer: &[Cursor], failed: bool) {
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
            (Type::Scalar(Scalar::Int128 | Scalar::UnsignedInt128), ..) => {}
            (Type::Scalar(_) | Type::Enum(_), Some(value), _) => self.settle(constant, ty, value),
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
