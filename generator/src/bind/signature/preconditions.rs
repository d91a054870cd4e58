//! The conditions that a shim checks before its call.

use super::Signatures;
use super::parameters::Frame;
use crate::api::{Bound, Misfit, Parameter, Precondition, SkipReason};
use crate::bind::safety::Purpose;
use crate::model::Type;
use crate::passing::Needs;
use crate::protobuf;

impl Signatures<'_> {
    pub(super) fn preconditions(&self, frame: &Frame, parameters: &[Parameter]) -> Bound<Vec<Precondition>> {
        let size = protobuf::index_bound(self.model, frame.call.function);
        let in_range = size.map(|size| format!("0 <= {{1}} && {{1}} < {{}}.{size}()"));
        let conditions = frame.call.rules.requires.iter().copied().chain(in_range.as_deref());
        conditions.filter_map(|condition| self.precondition(frame, parameters, condition).transpose()).collect()
    }

    /// `None` if the condition is on an argument that this call leaves to its default.
    fn precondition(&self, frame: &Frame, parameters: &[Parameter], condition: &str) -> Bound<Option<Precondition>> {
        let (call, function) = (frame.call, frame.call.function);
        let mut text = condition.replace("{}", "self");
        let mut arguments = Vec::new();
        for (index, declared) in function.parameters.iter().enumerate() {
            let mark = format!("{{{}}}", index + 1);
            if !condition.contains(&mark) {
                continue;
            }
            let Some(&purpose) = call.purposes.get(index) else { return Ok(None) };
            let name = &frame.names[index];
            let parameter = parameters.iter().find(|parameter| parameter.name == *name);
            if !parameter.is_some_and(|parameter| can_be_read_twice(parameter, purpose, &declared.ty)) {
                return Err(SkipReason::Misapplied("requires", Misfit::ReadOnce(declared.name.clone())));
            }
            if !declared.name.is_empty() {
                text = text.replace(&mark, &declared.name);
            }
            arguments.push((mark, name.clone()));
        }
        let object = function.method().zip(call.site.class);
        let object = object.map(|(method, class)| self.object(&function.decl, class, method.is_const));
        Ok(Some(Precondition { condition: condition.to_owned(), object, arguments, text }))
    }
}

/// The check makes the argument from its wire, and then the call does so again.
fn can_be_read_twice(parameter: &Parameter, purpose: Purpose, ty: &Type) -> bool {
    let way = &parameter.way;
    let is_moved = way.sent().has(Needs::MUTABLE) && !matches!(ty.bare(), Type::Reference(_) | Type::Pointer(_));
    let has_local = way.declare(&parameter.name).is_some();
    matches!(purpose, Purpose::Ordinary | Purpose::Reference) && !is_moved && !has_local
}
