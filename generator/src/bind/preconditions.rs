//! The conditions that a shim checks before its call.

use super::api::{Callable, Precondition, Role};
use super::borrows::Call;
use super::roles::Purpose;
use super::skip::SkipReason;
use super::{Binder, Bound};
use crate::model::Type;
use crate::passing::Needs;

impl Binder<'_> {
    /// A condition on an argument that this form leaves to its default is left out.
    pub(super) fn preconditions(&self, call: &Call, callable: &Callable) -> Bound<Vec<Precondition>> {
        let function = call.function;
        let in_range = crate::protobuf::index_bound(self.model, function)
            .map(|size| format!("0 <= {{1}} && {{1}} < {{}}.{size}()"));
        let mut found = Vec::new();
        'conditions: for written in call.rules.list(|rule| &rule.requires).into_iter().chain(in_range.as_deref()) {
            let (mut code, mut text) = (written.to_owned(), written.replace("{}", "self"));
            if let Some(id) = call.site.class.filter(|_| callable.receiver.is_some()) {
                let is_const = function.method().is_some_and(|method| method.is_const);
                code = code.replace("{}", &self.object(&function.decl.scope, id, is_const));
            }
            for (index, parameter) in function.parameters.iter().enumerate() {
                let mark = format!("{{{}}}", index + 1);
                if !written.contains(&mark) {
                    continue;
                }
                let Some(before) = call.purposes.get(..=index) else { continue 'conditions };
                let position = before.iter().filter(|purpose| **purpose != Purpose::Length).count() - 1;
                let (role, way) = (&callable.parameters[position].role, &callable.parameters[position].way);
                let is_moved = way.sent().has(Needs::MUTABLE)
                    && !matches!(parameter.ty.bare(), Type::Reference(_) | Type::Pointer(_));
                let is_whole =
                    matches!(before[index], Purpose::Ordinary | Purpose::Reference) && way.declare("").is_none();
                if is_moved || !is_whole || matches!(role, Role::Out { .. }) {
                    return Err(SkipReason::Misapplied(
                        "requires",
                        format!("`{}` can be read only once", parameter.name),
                    ));
                }
                code = code.replace(&mark, &way.argument(&format!("a{position}")));
                text = text.replace(&mark, if parameter.name.is_empty() { &mark } else { &parameter.name });
            }
            found.push(Precondition { code, text });
        }
        Ok(found)
    }
}
