//! The conditions that a shim checks before its call.

use super::Signatures;
use super::parameters::Frame;
use crate::api::{
    Bound, Callable, DefaultArgument, Hazard, Misfit, Object, Occupant, Parameter, Precondition, Protection, SkipReason,
};
use crate::bind::safety::{Origin, Purpose};
use crate::evidence::Check;
use crate::model::{ClassId, Type};
use crate::passing::Needs;
use crate::rust::{RustType, Trait};

/// How a condition refers to the argument with this index.
pub(super) fn mark(index: usize) -> String {
    format!("{{{}}}", index + 1)
}

/// A condition, with each argument named as in C++, or else as in Rust.
fn with_names(condition: &str, frame: &Frame) -> String {
    let parameters = frame.call.function.parameters.iter().zip(&frame.names);
    let names = parameters.map(|(declared, rust)| if declared.name.is_empty() { rust } else { &declared.name });
    names.enumerate().fold(condition.to_owned(), |text, (at, name)| text.replace(&mark(at), name))
}

/// A condition on no argument.
fn on_object(condition: &str, object: Option<Object>) -> Precondition {
    let text = condition.replace("{}", "self");
    Precondition {
        condition: condition.to_owned(),
        object,
        arguments: Vec::new(),
        defaults: Vec::new(),
        members: Vec::new(),
        text,
    }
}

impl Signatures<'_> {
    pub(super) fn preconditions(&self, frame: &Frame, parameters: &[Parameter]) -> Bound<Vec<Precondition>> {
        let mut conditions = self.facts.conditions(frame.call);
        // A field's condition on its new value is the setter's.
        conditions.retain(|condition| !(frame.call.is_getter() && condition.contains(&mark(0))));
        conditions.iter().map(|condition| self.precondition(frame, parameters, "requires", condition)).collect()
    }

    /// Adds what the function's body calls for: checks, a lock, and the hazards that those leave.
    pub(super) fn protect(&self, frame: &Frame, callable: &mut Callable) -> Bound<()> {
        let call = frame.call;
        let is_readable = |index: usize| {
            let parameter = callable.parameters.iter().find(|parameter| parameter.name == frame.names[index]);
            let (declared, purpose) = (&call.function.parameters[index].ty, call.purposes.get(index));
            parameter.zip(purpose).is_some_and(|(parameter, &purpose)| can_be_read_twice(parameter, purpose, declared))
        };
        let judgement = self.facts.judge(call, is_readable);
        let is_unsafe = !callable.hazards.is_empty();
        for check in &judgement.checks {
            let text = with_names(&check.text, frame);
            // The caller of a function that is `unsafe` anyway answers for what a check would catch.
            if is_unsafe {
                callable.hazards.push(Hazard::Requires(text));
            } else {
                let precondition = self.precondition(frame, &callable.parameters, "requires", &check.condition)?;
                callable.preconditions.push(Precondition { members: check.members.clone(), text, ..precondition });
            }
        }
        let occupant = |origin: &Origin| {
            if let Origin::Parameter(index) = origin { Some(frame.names[*index].clone()) } else { None }
        };
        let [occupies, needs_vacant] = [&judgement.occupies, &judgement.needs_vacant]
            .map(|all| all.iter().map(occupant).collect::<Vec<Occupant>>());
        callable.protection = Protection { locks: judgement.locks, occupies, needs_vacant, ..Protection::default() };
        callable.grounds = judgement.grounds;
        callable.hazards.extend(judgement.hazards);
        Ok(())
    }

    /// For a shim that takes a const object of this class, and nothing else.
    pub fn checks_on_object(&self, id: ClassId, checks: &[Check]) -> Vec<Precondition> {
        let object = || Some(self.object(&self.model[id].decl, id, true));
        let precondition = |check: &Check| Precondition {
            members: check.members.clone(),
            text: check.text.clone(),
            ..on_object(&check.condition, object())
        };
        checks.iter().map(precondition).collect()
    }

    /// `key` is that of the rule which has the C++.
    pub(super) fn precondition(
        &self,
        frame: &Frame,
        parameters: &[Parameter],
        key: &'static str,
        condition: &str,
    ) -> Bound<Precondition> {
        let (call, function) = (frame.call, frame.call.function);
        let object = function.method().zip(call.site.class);
        let mut check = on_object(condition, object.map(|(it, class)| self.object(&function.decl, class, it.is_const)));
        for (index, declared) in function.parameters.iter().enumerate().filter(|(at, _)| condition.contains(&mark(*at)))
        {
            let (mark, name) = (mark(index), &frame.names[index]);
            if !declared.name.is_empty() {
                check.text = check.text.replace(&mark, &declared.name);
            }
            let Some(&purpose) = call.purposes.get(index) else {
                let (ty, value) =
                    (self.model.code(declared.ty.decayed()), declared.default.clone().unwrap_or_default());
                let namespace = self.model.namespace(&function.decl.scope).to_vec();
                check.defaults.push(DefaultArgument { mark, ty, value, namespace });
                continue;
            };
            let parameter = parameters.iter().find(|parameter| parameter.name == *name);
            if !parameter.is_some_and(|parameter| can_be_inspected(parameter, purpose, &declared.ty)) {
                return Err(SkipReason::Misapplied(key, Misfit::ReadOnce(declared.name.clone())));
            }
            check.arguments.push((mark, name.clone()));
        }
        Ok(check)
    }
}

/// For a setter, whose one argument is the `value` of type `ty`.
pub(super) fn of_setter(
    key: &'static str,
    condition: &str,
    object: Option<Object>,
    value: &Parameter,
    ty: &Type,
) -> Bound<Precondition> {
    let mut check = on_object(condition, object);
    if condition.contains(&mark(0)) {
        if !can_be_inspected(value, Purpose::Ordinary, ty) {
            return Err(SkipReason::Misapplied(key, Misfit::ReadOnce(value.name.clone())));
        }
        check.text = check.text.replace(&mark(0), &value.name);
        check.arguments.push((mark(0), value.name.clone()));
    }
    Ok(check)
}

/// The check makes the argument from its wire, and then the call does so again.
fn can_be_read_twice(parameter: &Parameter, purpose: Purpose, ty: &Type) -> bool {
    let way = &parameter.way;
    let is_moved = way.sent().has(Needs::MUTABLE) && !matches!(ty.bare(), Type::Reference(_) | Type::Pointer(_));
    let has_local =
        way.declare(&parameter.name).is_some() && !matches!(way.parameter(), RustType::Impl(Trait::Convert, _));
    matches!(purpose, Purpose::Ordinary | Purpose::Reference) && !is_moved && !has_local
}

/// A rule's C++ can also look at an object that the call will move, at a local that it edits, and at an output.
pub(super) fn can_be_inspected(parameter: &Parameter, purpose: Purpose, ty: &Type) -> bool {
    can_be_read_twice(parameter, purpose, ty) || parameter.is_out() || parameter.way.in_place(&parameter.name).is_some()
}
