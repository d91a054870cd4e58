//! A virtual method as Rust overrides it, and the function that calls its C++ body.

use std::rc::Rc;

use super::Signatures;
use crate::api::{
    Bound, Call, Callable, Docs, Hazard, Overridden, Override, Parameter, Protection, Receiver, Role, SelfBy,
    SkipReason,
};
use crate::bind::names::parameter_names;
use crate::bind::rules::Ruled;
use crate::bind::types::{Form, Site, Usage, keys};
use crate::model::{Access, ClassId, Dispatch, Function, Prototype, Style, Type};
use crate::passing::{Callback, Needs, OnFailure, Reference};
use crate::rust::{Life, Path, RustType};

fn prototype_of(method: &Function) -> Prototype {
    let decayed = |ty: &Type| if let Type::Array(item, _) = ty { Type::Pointer(item.clone()) } else { ty.adjusted() };
    Prototype {
        result: method.result.clone(),
        parameters: method.parameters.iter().map(|parameter| decayed(&parameter.ty)).collect(),
        variadic: method.variadic,
        noexcept: method.noexcept,
    }
}

impl Signatures<'_> {
    /// For the method with this `index` in the subclass of `class`, whose overrides get the object as a `base`.
    pub fn override_of(&self, ruled: &Ruled, class: ClassId, base: &Path, index: usize) -> Bound<Override> {
        let method = &*ruled.function;
        ruled.rules.wanted()?;
        let site = Site::new(class, Usage::Call);
        let key = keys::function(self.model, method, method.parameters.len(), site) + " from a subclass";
        self.types.admitted(&key)?;
        let has_body = method.dispatch() != Dispatch::Pure;
        if has_body && method.access == Access::Private {
            return Err(SkipReason::Unnameable(self.model.function_name(method, Style::Prose)));
        }
        let prototype = prototype_of(method);
        let kept = self.kept_result(&method.result);
        let returned = Prototype { result: kept.unwrap_or(&method.result).clone(), ..prototype.clone() };
        let mut callback = self.callback(&returned, &method.parameters, ruled.rules.owning.has_result())?;
        // What the C++ body returns may point into the object, and an override's result must last for ever.
        let lends = !self.facts.lent_by(&returned.result).is_empty() && !callback.result.sent().has(Needs::RAW);
        if has_body && lends && !method.result.is_c_string() {
            return Err(SkipReason::CannotBorrow(self.model.prose(&method.result)));
        }

        let cpp = self.overridden(method, &prototype);
        let mutable = !cpp.is_const && !self.facts.shape(class).is_shared();
        let receiver = Receiver {
            class: RustType::Item(base.clone()),
            cpp: format!("{}{}", if cpp.is_const { "const " } else { "" }, self.names.forwarder(class)),
            by: if mutable { SelfBy::Exclusive(Life::Elided) } else { SelfBy::Shared(Life::Elided) },
        };
        let object = Reference::to(receiver.class.clone(), receiver.cpp.clone(), mutable, Life::Elided);
        let (docs, names) =
            (Docs::of(&method.decl, self.model.signature(method)), parameter_names(&method.parameters, &["base"]));
        let inherited = has_body.then(|| {
            let body = Callable { docs: docs.clone(), ..Callable::shim(key, Call::BaseBody(index)).on(receiver) };
            self.body(body, ruled, class, &names, &callback)
        });
        callback.parameters.insert(0, Rc::new(object));
        let may_unwind = self.types.rules[class].is_exception_safe;
        let on_failure = if may_unwind { self.on_exception(ruled) } else { OnFailure::Panic };
        Ok(Override { name: String::new(), docs, parameter_names: names, callback, on_failure, inherited, cpp })
    }

    /// Gives the call of a C++ body the signature that its override has.
    fn body(&self, call: Callable, ruled: &Ruled, class: ClassId, names: &[String], callback: &Callback) -> Callable {
        let ways = names.iter().cloned().zip(callback.parameters.iter().cloned());
        let mut body = Callable {
            parameters: ways.map(|(name, way)| Parameter { name, way, role: Role::Forwarded }).collect(),
            result: (ruled.function.result != Type::Void).then(|| callback.result.clone()),
            on_failure: self.on_exception(ruled),
            noexcept: ruled.function.noexcept,
            protection: Protection {
                locks: self.facts.body_locks(ruled, class),
                turn: ruled.rules.remedies.turn,
                ..Protection::default()
            },
            ..call
        };
        body.hazards.extend(body.takes_raw_pointer().then_some(Hazard::RawPointer));
        body.hazards.extend(self.facts.body_hazards(ruled, class));
        body
    }

    /// The string that a method returns by const reference. An override gives a value, which its object keeps.
    fn kept_result<'t>(&self, result: &'t Type) -> Option<&'t Type> {
        let Type::Reference(to) = result else { return None };
        (to.is_const() && matches!(self.types.form(to), Form::Text { view: false })).then(|| to.bare())
    }

    fn overridden(&self, method: &Function, prototype: &Prototype) -> Overridden {
        Overridden {
            name: method.decl.name.clone(),
            qualified: self.model.qualified(&method.decl, Style::Code),
            parameters: prototype.parameters.iter().map(|ty| self.model.code(ty)).collect(),
            result: self.model.code(&method.result),
            kept: self.kept_result(&method.result).map(|ty| self.model.code(ty)),
            qualifiers: method.qualifiers(),
            is_const: method.method().is_some_and(|method| method.is_const),
            noexcept: method.noexcept,
        }
    }
}
