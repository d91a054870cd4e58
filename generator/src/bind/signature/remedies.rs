//! What a preset's rules put around a call: checks and guards for each argument of a type, and C++ in its place.

use super::Signatures;
use super::parameters::Frame;
use super::preconditions::{can_be_inspected, mark};
use crate::api::{Bound, Callable, Hazard, Precondition};
use crate::bind::rules::{ByType, Remedies};
use crate::bind::safety::Purpose;
use crate::bind::types::Form;
use crate::model::{Style, Type};

/// How a rule for a type refers to the value of that type.
const ITEM: &str = "{it}";
const CALL: &str = "{call}";

/// The object or one argument of a call.
pub(super) struct Operand {
    /// How a rule's C++ refers to it.
    pub mark: String,
    pub name: String,
    pub ty: Type,
    pub can_be_inspected: bool,
}

impl Signatures<'_> {
    pub(super) fn remedy(&self, frame: &Frame, callable: &mut Callable) -> Bound<()> {
        let (call, parameters) = (frame.call, callable.parameters.clone());
        // The rest of a field's remedies are for its setter.
        if call.is_getter() {
            callable.protection.turn = call.rules.remedies.turn.reading();
            return Ok(());
        }
        let object = call.function.method().and(call.site.class).map(|id| Operand {
            mark: "{}".into(),
            name: "self".into(),
            ty: Type::Class(id),
            can_be_inspected: true,
        });
        let passed = call.function.parameters.iter().zip(&call.purposes).enumerate();
        let arguments = passed.filter(|(_, (_, purpose))| !matches!(purpose, Purpose::Out { .. }));
        let arguments = arguments.map(|(at, (declared, &purpose))| {
            let parameter = parameters.iter().find(|parameter| parameter.name == frame.names[at]);
            let can_be_inspected = parameter.is_some_and(|it| can_be_inspected(it, purpose, &declared.ty));
            let copied = declared.ty.pointee().filter(|to| purpose == Purpose::Slice && self.facts.is_copied_item(to));
            let ty = copied.map_or_else(|| declared.ty.clone(), Type::vector);
            Operand { mark: mark(at), name: frame.names[at].clone(), ty, can_be_inspected }
        });
        let operands: Vec<_> = object.into_iter().chain(arguments).collect();
        self.apply(&call.rules.remedies, &operands, callable, |key, code| {
            self.precondition(frame, &parameters, key, code)
        })
    }

    /// `resolve` finds what the marks in the C++ of a rule's key stand for.
    pub(super) fn apply(
        &self,
        remedies: &Remedies,
        operands: &[Operand],
        callable: &mut Callable,
        resolve: impl Fn(&'static str, &str) -> Bound<Precondition>,
    ) -> Bound<()> {
        // A `requires` condition may rely on these, so they come first.
        let mut checks = Vec::new();
        for operand in operands {
            if let Some((code, condition)) = self.for_each(&remedies.requires_each, &operand.ty, &operand.mark) {
                let text = resolve("requires_each", &condition.replace(ITEM, &operand.name))?.text;
                match operand.can_be_inspected {
                    true => checks.push(Precondition { text, ..resolve("requires_each", &code)? }),
                    false => callable.hazards.push(Hazard::Requires(text)),
                }
            }
            let whole = operand.ty.decayed();
            let guarded = if let Form::List { item, .. } = self.types.form(whole) { item } else { whole.clone() };
            if let Some(guard) = self.entry(&remedies.around_each, &guarded).filter(|_| operand.can_be_inspected) {
                callable.protection.guards.push(resolve("around_each", &guard.replace(ITEM, &operand.mark))?);
            }
        }
        callable.preconditions.splice(..0, checks);
        callable.protection.turn = remedies.turn;
        callable.protection.replacement =
            remedies.call.filter(|code| *code != CALL).map(|code| resolve("call", code)).transpose()?;
        callable.noexcept &= callable.protection.guards.is_empty() && callable.protection.replacement.is_none();
        Ok(())
    }

    /// The C++ for a type, or else for its nearest base. An empty one takes back an earlier rule's.
    fn entry<'r>(&self, table: &ByType<'r>, ty: &Type) -> Option<&'r str> {
        let names = match ty.bare() {
            _ if table.is_empty() => return None,
            Type::Class(id) => {
                self.model.lineage(*id).iter().map(|&id| self.model.class_name(id, Style::Prose)).collect()
            }
            Type::Enum(_) => vec![self.model.prose(ty.bare())],
            _ => Vec::new(),
        };
        names.iter().find_map(|name| table.get(name)).filter(|code| !code.is_empty())
    }

    /// C++ that says whether a condition holds for all that is in `value`, and that condition.
    fn for_each<'r>(&self, table: &ByType<'r>, ty: &Type, value: &str) -> Option<(String, &'r str)> {
        let ty = ty.decayed();
        if let Some(condition) = self.entry(table, ty) {
            return Some((condition.replace(ITEM, value), condition));
        }
        let ty = self.model.as_standard(ty);
        // An inner loop's names hide an outer one's only inside it.
        let (whole, part) = ("whole", "part");
        let within = |ty: &Type, value: String| self.for_each(table, ty, &value);
        let behind = |to: &Type| {
            within(to, format!("(*{value})")).map(|(holds, condition)| (format!("!{value} || ({holds})"), condition))
        };
        let each = |(holds, condition): (String, &'r str)| {
            let body = format!("for (const auto& {part} : {whole}) if (!({holds})) return false; return true;");
            (format!("[&](const auto& {whole}) {{ {body} }}({value})"), condition)
        };
        match self.types.form(ty) {
            Form::Optional(item, _) | Form::Unique(item) | Form::Shared(item) | Form::Counted(item) => behind(&item),
            Form::Plain => behind(ty.pointee()?),
            Form::List { item, .. } => within(&item, part.to_owned()).map(each),
            Form::Map { key, value: mapped, .. } => {
                all_of([within(&key, format!("{part}.first")), within(&mapped, format!("{part}.second"))]).map(each)
            }
            Form::Tuple(items) => {
                all_of(items.iter().enumerate().map(|(at, item)| within(item, format!("std::get<{at}>({value})"))))
            }
            Form::Variant(cases) => all_of(cases.iter().enumerate().map(|(at, case)| {
                let (holds, condition) = within(case, format!("std::get<{at}>({value})"))?;
                Some((format!("{value}.index() != {at} || ({holds})"), condition))
            })),
            Form::Text { .. } | Form::Function(_) | Form::Stream { .. } | Form::Time | Form::Path | Form::Nothing => {
                None
            }
        }
    }
}

/// Joins the C++ for the parts of a value, and keeps the first one's condition.
fn all_of<'r>(parts: impl IntoIterator<Item = Option<(String, &'r str)>>) -> Option<(String, &'r str)> {
    parts.into_iter().flatten().reduce(|(all, condition), (holds, _)| (format!("({all}) && ({holds})"), condition))
}
