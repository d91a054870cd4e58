//! From one C++ function to the Rust functions that call it: one without its defaulted arguments, and one with them.

use quote::ToTokens;

use super::api::{Callable, Docs};
use super::borrows::Call;
use super::forms::Form;
use super::roles::Purpose;
use super::signature::parameter_names;
use super::{Binder, Bound, SkipReason, operators, words};
use crate::model::{self, ClassId, Decl, Function, Scope, Style, Type};
use crate::passing::{Life, OnFailure};
use crate::preset::{Errors, Matched, Status};

/// Where a function is bound.
#[derive(Clone, Copy)]
pub(super) struct Site<'s> {
    /// The class that offers it, which may have inherited it.
    pub class: Option<ClassId>,
    pub making: Making<'s>,
    /// It only reads a field or a variable, so a status is a value like any other.
    pub is_getter: bool,
}

/// What a constructor makes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Making<'s> {
    Itself,
    Aggregate,
    /// The C++ class, of this name, that forwards to Rust.
    Subclass(&'s str),
}

impl<'s> Site<'s> {
    pub fn class(id: ClassId, making: Making<'s>) -> Self {
        Self { class: Some(id), making, is_getter: false }
    }

    pub fn of(function: &Function) -> Self {
        Self {
            class: if let Scope::Class(id) = function.decl.scope { Some(id) } else { None },
            making: Making::Itself,
            is_getter: false,
        }
    }
}

pub(super) const RAW_HAZARD: &str = "Each raw pointer must be valid for all that the C++ function does with it.";

impl<'m> Binder<'m> {
    pub(super) fn function_rules(&self, function: &Function) -> Bound<Matched<'m>> {
        let rules = self.preset.rules.of_function(self.model, function);
        rules.get(|rule| &rule.skip).map_or(Ok(rules.clone()), |reason| Err(SkipReason::ByPreset(reason.clone())))
    }

    pub(super) fn docs(&self, decl: &Decl, signature: String) -> Docs {
        Docs {
            signature,
            header: decl.header.clone(),
            comment: decl.comment.clone(),
            alias: decl.name.clone(),
            deprecated: decl.deprecated,
            note: None,
        }
    }

    /// The numbers of arguments that it is bound with.
    pub(super) fn counts(function: &Function) -> Vec<usize> {
        let (required, all) = (function.required(), function.parameters.len());
        if required == all || function.variadic { vec![all] } else { vec![required, all] }
    }

    pub(super) fn key(&self, function: &Function, count: usize, site: Site) -> String {
        let own = self.model.function_name(function, Style::Prose) + &self.model.overload(function, count);
        match (site.making, site.class) {
            (Making::Subclass(_), _) => own + " for a subclass",
            (Making::Aggregate, _) => own + " from fields",
            (_, Some(id)) if function.decl.scope != Scope::Class(id) => {
                format!("{own} in {}", self.model.class_name(id, Style::Prose))
            }
            _ => own,
        }
    }

    /// The status that a function returns, and the value inside it. A status class's own members give it as it is.
    pub(super) fn status(&self, function: &Function, site: Site) -> Option<(&'m Status, Type)> {
        let ty = function.result.bare();
        let rules = match ty {
            _ if site.is_getter => return None,
            Type::Class(id) if function.decl.scope != Scope::Class(*id) => self.rules[id.0].clone(),
            Type::Enum(id) if function.operator().is_none() => {
                self.preset.rules.of_decl(self.model, &self.model[*id].decl)
            }
            _ => return None,
        };
        let status = rules.get(|rule| &rule.status)?;
        let value = status.value.as_ref().and(ty.class()).and_then(|id| self.model[id].type_argument(0));
        Some((status, value.cloned().unwrap_or(Type::Void)))
    }

    /// The C++ type of what a call gives.
    pub(super) fn yielded(&self, function: &Function, site: Site) -> Type {
        match (site.class, self.status(function, site)) {
            (Some(id), _) if function.is_constructor() => {
                self.made_as(id, site.making).map_or(Type::Class(id), |made| made.0)
            }
            (_, Some((_, value))) => value,
            // `operator<<` gives its stream back only so that calls chain.
            _ if matches!(self.form(function.result.decayed()), Form::Stream { .. })
                && function.parameters.iter().any(|parameter| parameter.ty == function.result) =>
            {
                Type::Void
            }
            _ => function.result.clone(),
        }
    }

    pub(super) fn with_call<T>(
        &self,
        function: &Function,
        count: usize,
        site: Site,
        then: impl FnOnce(&Call) -> Bound<T>,
    ) -> Bound<T> {
        let rules = self.function_rules(function)?;
        let purposes = self.purposes(&function.parameters[..count], &rules)?;
        let owned = |ty: &Type, owning: bool| match ty.bare() {
            Type::Pointer(to) if owning => Type::Std("unique_ptr".into(), vec![model::Argument::Type((**to).clone())]),
            _ => ty.clone(),
        };
        let outs = function.parameters.iter().zip(&purposes).filter_map(|(parameter, purpose)| match purpose {
            Purpose::Out { owning } => {
                Some(owned(parameter.ty.decayed().pointee().or(parameter.ty.pointee())?, *owning))
            }
            _ => None,
        });
        let result = owned(&self.yielded(function, site), rules.list(|rule| &rule.owning).contains(&"return"));
        let yields: Vec<_> = [result].into_iter().chain(outs).collect();
        let names: Vec<_> = parameter_names(&function.parameters, &[])
            .iter()
            .map(|name| words::ident(name).to_token_stream())
            .collect();
        then(&Call { function, site, purposes: &purposes, names: &names, yields: &yields, rules: &rules })
    }

    pub(super) fn on_exception(&self, function: &Function, rules: &Matched) -> OnFailure {
        let by_default = function.noexcept || self.preset.errors == Errors::Panic;
        if *rules.get(|rule| &rule.infallible).unwrap_or(&by_default) { OnFailure::Panic } else { OnFailure::Return }
    }

    /// Binds a function with its first `count` parameters.
    pub(super) fn callable(&self, function: &Function, count: usize, site: Site) -> Bound<Callable> {
        let key = self.key(function, count, site);
        self.scope_is_bound(&site.class.map_or_else(|| function.decl.scope.clone(), Scope::Class))?;
        if !self.has_shims() {
            // A library knows no default arguments.
            return if count == function.parameters.len() {
                self.c_function(function, site)
            } else {
                Err(SkipReason::NeedsShim)
            };
        }
        self.with_call(function, count, site, |call| {
            if function.operator().is_some() && operators::word(self.model, function).is_none() {
                return Err(SkipReason::NoRustOperator);
            }
            let mut borrows = self.borrows(call)?;
            let alone = count == 0 && borrows.receiver == Life::Call;
            if alone && !matches!(self.form(function.result.decayed()), Form::Function(_)) {
                borrows.receiver = Life::Elided;
                borrows.lending.life = borrows.lending.life.and(Some(Life::Elided));
                borrows.lending.borrows = borrows.lending.borrows.and(Some(Life::Elided));
            }
            let (before, after) = self.expression(function, site)?;
            let mut callable = Callable {
                noexcept: function.noexcept,
                attaches: borrows.attaches,
                public: !call.rules.flag(|rule| &rule.private),
                ..Callable::internal(key.clone(), before, after)
            };
            callable.gate = self.function_gate(function, site);
            callable.docs = self.docs(&function.decl, self.model.signature(function));
            callable.docs.note =
                (count < function.parameters.len()).then(|| "C++ fills in the default arguments.".to_owned());
            callable.lifetime = borrows.receiver == Life::Call || borrows.lives.contains(&Life::Call);
            callable.receiver = function.method().zip(site.class).map(|(method, id)| {
                let receiver = self.receiver(id, method, borrows.receiver);
                if call.rules.flag(|rule| &rule.exclusive) {
                    self.exclusive(id, borrows.receiver, receiver.codec)
                } else {
                    receiver
                }
            });
            self.add_parameters(call, &borrows, &mut callable)?;
            self.add_result(call, &borrows, &mut callable)?;

            callable.preconditions = self.preconditions(call, &callable)?;
            let checks = callable.preconditions.iter().map(|condition| format!("It checks that `{}`.", condition.text));
            callable.docs.note =
                callable.docs.note.take().into_iter().chain(checks).reduce(|note, check| note + " " + &check);
            callable.status = self.status(function, site).map(|(status, _)| status.clone());
            callable.on_failure =
                if callable.status.is_none() { self.on_exception(function, call.rules) } else { OnFailure::Return };
            let slices = function.operator() == Some("=")
                && site.class.is_some_and(|id| self.derived.contains_key(&id) && !self.shape(id).is_inline());
            let hazards = [
                call.rules.get(|rule| &rule.unsafe_because).cloned(),
                callable.is_raw().then(|| RAW_HAZARD.into()),
                function.variadic.then(|| {
                    "The variable arguments must be of the number and types that the C++ function reads.".into()
                }),
                call.purposes
                    .contains(&Purpose::Doubtful)
                    .then(|| "If the number after a string is its length, it must not exceed the string's.".into()),
                self.is_deleter(function)
                    .then(|| "This frees the object, which nothing may own or use afterwards.".into()),
                slices.then(|| "The object must not be the base of another, which would be left half assigned.".into()),
            ];
            callable.hazards = hazards.into_iter().flatten().chain(borrows.hazards).collect();
            self.admitted(&key).map(|()| callable)
        })
    }
}
