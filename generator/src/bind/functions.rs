//! From one C++ function to the Rust functions that call it: one without its defaulted arguments, and one with them.

use std::rc::Rc;

use quote::{ToTokens, quote};

use super::api::{Callable, Docs, Parameter, Receiver, Role, Route};
use super::arguments::Sending;
use super::borrows::{Borrows, Call};
use super::forms::Form;
use super::names::Namer;
use super::results::Lending;
use super::roles::{Purpose, adjusted};
use super::{Binder, Bound, SkipReason, operators, words};
use crate::model::{self, ClassId, Decl, Function, FunctionKind, Qualifier, Scope, Style, Type};
use crate::passing::*;
use crate::preset::{Errors, Gate, Matched, Status};

/// What the body of a generated function calls its own locals.
const LOCALS: [&str; 9] = ["arena", "item", "overrides", "shim", "slot", "status", "this", "value_", "wire"];
/// A pointer from a function with one of these in its name is a position, which may be past the end.
const POSITIONS: [&str; 9] = ["begin", "end", "cbegin", "cend", "rbegin", "rend", "data", "ptr", "buffer"];

/// Where a function is bound.
#[derive(Clone, Copy)]
pub(super) struct Site<'s> {
    /// The class that offers it, which may have inherited it.
    pub class: Option<ClassId>,
    pub making: Making<'s>,
    /// A status is only a value here, as when it is a field.
    pub plain_status: bool,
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
        Self { class: Some(id), making, plain_status: false }
    }

    pub fn of(function: &Function) -> Self {
        Self {
            class: if let Scope::Class(id) = function.decl.scope { Some(id) } else { None },
            making: Making::Itself,
            plain_status: false,
        }
    }
}

impl Callable {
    /// A shim that Tenon needs for itself. It has no name, and cannot throw unless a passing does.
    pub(super) fn internal(key: String, before: String, after: &str) -> Self {
        Self {
            key,
            name: String::new(),
            public: true,
            docs: Docs::default(),
            receiver: None,
            parameters: Vec::new(),
            result: None,
            call: (before, after.to_owned()),
            route: Route::Shim,
            preconditions: Vec::new(),
            status: None,
            on_failure: OnFailure::Panic,
            noexcept: true,
            hazards: Vec::new(),
            lifetime: false,
            attaches: false,
            zeroes: false,
            gate: Gate::default(),
        }
    }

    pub(super) fn taking(mut self, name: &str, way: Way) -> Self {
        self.parameters.push(Parameter { name: name.to_owned(), way, role: Role::In });
        self
    }

    pub(super) fn giving(self, way: Way) -> Self {
        Self { result: Some(way), ..self }
    }

    /// The parameters that Rust passes.
    pub fn inputs(&self) -> impl Iterator<Item = &Parameter> {
        self.parameters.iter().filter(|parameter| !matches!(parameter.role, Role::Out { .. }))
    }

    pub(super) fn is_raw(&self) -> bool {
        self.inputs().any(|parameter| parameter.way.sent().has(Needs::RAW))
    }

    /// Whether a raw pointer goes in or comes out.
    pub(super) fn has_raw_pointer(&self) -> bool {
        self.is_raw() || self.result.as_ref().is_some_and(|way| way.result().to_string().starts_with("* "))
    }

    /// What it returns on success.
    pub fn yields(&self) -> Vec<&Way> {
        let outs = self.parameters.iter().filter(|parameter| matches!(parameter.role, Role::Out { .. }));
        self.result.iter().chain(outs.map(|parameter| &parameter.way)).collect()
    }

    pub fn success_type(&self) -> proc_macro2::TokenStream {
        let types: Vec<_> = self.yields().iter().map(|way| way.result()).collect();
        if let [only] = &types[..] { only.clone() } else { quote!((#(#types),*)) }
    }
}

pub(super) const RAW_HAZARD: &str = "Each raw pointer must be valid for all that the C++ function does with it.";

/// Distinct Rust names for a function's parameters.
pub(super) fn parameter_names(parameters: &[model::Parameter], reserved: &[&str]) -> Vec<String> {
    let mut namer = Namer::reserving(LOCALS.into_iter().chain(reserved.iter().copied()));
    let name = |(index, parameter): (usize, &model::Parameter)| {
        let word = parameter.name.trim_start_matches('_');
        let word = if word.is_empty() || word.starts_with(|c: char| c.is_ascii_digit()) {
            format!("arg{index}")
        } else {
            words::snake(word)
        };
        namer.invent(&[word.clone(), word + "_"])
    };
    parameters.iter().enumerate().map(name).collect()
}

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
    fn status(&self, function: &Function, site: Site) -> Option<(&'m Status, Type)> {
        let ty = function.result.bare();
        let rules = match ty {
            _ if site.plain_status => return None,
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
            let infallible = call
                .rules
                .get(|rule| &rule.infallible)
                .copied()
                .unwrap_or(function.noexcept || self.preset.errors == Errors::Panic);
            callable.on_failure =
                if infallible && callable.status.is_none() { OnFailure::Panic } else { OnFailure::Return };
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

    pub(super) fn receiver(&self, id: ClassId, method: model::Method, life: Life) -> Receiver {
        let class = Type::Class(id);
        let rust = self.class_tokens(id);
        let codec = format!("tenon::Ref<{}>", self.model.code(&if method.is_const { class.constant() } else { class }));
        let (declared, ty, address) = match () {
            () if method.qualifier == Qualifier::RValue && self.shape(id).is_inline() => {
                (quote!(mut self), rust, quote!(abi::address_mut(&mut self)))
            }
            () if method.is_const || self.shape(id).is_shared() => {
                (quote!(&#life self), quote!(&#life #rust), quote!(abi::address(self)))
            }
            () => return self.exclusive(id, life, codec),
        };
        Receiver { declared, ty, address, codec }
    }

    fn exclusive(&self, id: ClassId, life: Life, codec: String) -> Receiver {
        let rust = self.class_tokens(id);
        Receiver {
            declared: quote!(&#life mut self),
            ty: quote!(&#life mut #rust),
            address: quote!(abi::address_mut(self)),
            codec,
        }
    }

    /// The object as the class that declares a member.
    pub(super) fn object(&self, declared_in: &Scope, site_class: ClassId, is_const: bool) -> String {
        match declared_in {
            Scope::Class(base) if *base != site_class => {
                format!(
                    "static_cast<{}{}&>(self.lift())",
                    if is_const { "const " } else { "" },
                    self.model.code(&Type::Class(*base))
                )
            }
            _ => "self.lift()".into(),
        }
    }

    /// The call. Parentheses keep a function-like macro of the same name from expanding.
    fn expression(&self, function: &Function, site: Site) -> Bound<(String, &'static str)> {
        if let Some((before, after)) = &function.spelling {
            let object = site
                .class
                .zip(function.method())
                .map(|(id, method)| self.object(&function.decl.scope, id, method.is_const));
            return Ok((before.replace("{}", &object.unwrap_or_default()), after));
        }
        let arguments = function
            .instance
            .as_ref()
            .map(|instance| self.model.arguments(&instance.arguments, Style::Code))
            .unwrap_or_default();
        let name = &function.decl.name;
        let before = match (function.kind, site.class) {
            (FunctionKind::Constructor { .. }, Some(id)) => return self.construction(id, site.making),
            (FunctionKind::Method(method), Some(id)) => {
                let object = self.object(&function.decl.scope, id, method.is_const);
                let object =
                    if method.qualifier == Qualifier::RValue { format!("std::move({object})") } else { object };
                let name = if method.conversion {
                    format!("operator tenon::Same<{}>", self.model.code(&function.result))
                } else {
                    format!("{name} {arguments}")
                };
                format!("({object}.{})(", name.trim_end())
            }
            (FunctionKind::Friend, _) => format!("{name}("),
            _ => format!(
                "({})(",
                format!("{} {arguments}", self.model.qualified(&function.decl, Style::Code)).trim_end()
            ),
        };
        Ok((before, ")"))
    }

    fn construction(&self, id: ClassId, making: Making) -> Bound<(String, &'static str)> {
        let class = self.model.code(&Type::Class(id));
        Ok(match (making, self.made_as(id, making)) {
            (Making::Subclass(name), None) => (format!("new {name}("), ")"),
            (Making::Subclass(_), Some((_, before, after))) => (before, after),
            _ if self.model[id].is_abstract => return Err(SkipReason::Abstract),
            (Making::Aggregate, _) => (class + "{", "}"),
            (_, Some((_, before, after))) => (before, after),
            (_, None) => (class + "(", ")"),
        })
    }

    fn add_parameters(&self, call: &Call, borrows: &Borrows, callable: &mut Callable) -> Bound<()> {
        let parameters = &call.function.parameters;
        let names = parameter_names(parameters, &[]);
        for (index, purpose) in call.purposes.iter().enumerate() {
            let (parameter, life) = (&parameters[index], borrows.lives[index]);
            let ty = adjusted(&parameter.ty);
            let nullable = parameter.defaults_to_null() && !matches!(ty, Type::Scalar(_));
            let at =
                Sending { whole: Some(index), life, nullable, same_thread: call.rules.flag(|rule| &rule.same_thread) };
            let to = ty.decayed().pointee().or(ty.pointee()).unwrap_or(&ty);
            let pointer = matches!(ty.decayed(), Type::Pointer(_));
            let mut role = if matches!(&ty, Type::Reference(to) if to.is_const() && !self.is_object(to)) {
                Role::Constant
            } else {
                Role::In
            };
            let mut way: Way = match *purpose {
                Purpose::Length => continue,
                Purpose::Ordinary | Purpose::Doubtful => self.send(&ty, at)?,
                Purpose::Several => self.plain(ty.decayed())?,
                Purpose::Slice => Rc::new(PointerAndLength {
                    item: self
                        .flat(to)
                        .filter(|_| !to.scalar().is_some_and(model::Scalar::is_byte))
                        .map(|flat| flat.rust),
                    pointer_cpp: self.model.code(ty.decayed()),
                    length_cpp: self.model.code(&parameters[index + 1].ty),
                    life,
                }),
                Purpose::Allocates => self.send_reference(to, pointer, life)?,
                Purpose::Reference if self.is_plain(to) => {
                    self.or_null(ty.decayed(), self.send_reference(to, true, life)?, nullable)
                }
                Purpose::Reference if to.is_const() => Rc::new(Kept {
                    inner: self.send(to, Sending { nullable: false, ..at })?,
                    around: ("std::addressof(", ")"),
                }),
                Purpose::Reference => self.send_writable(to, true, at)?,
                Purpose::Owning => self.owning(&ty, None, nullable)?,
                Purpose::Keeps => {
                    if !matches!(call.yields, [made] if made.class().is_some_and(|id| !self.shape(id).is_inline())) {
                        return Err(SkipReason::Misapplied(
                            "keeps",
                            "the result is not an opaque class by value".into(),
                        ));
                    }
                    callable.attaches = true;
                    let shared = Rc::new(Counted {
                        rust: self.referent(to)?.rust,
                        codec: format!("tenon::SharedPtr<{}>", self.model.code(to)),
                    });
                    Rc::new(Kept { inner: shared, around: if pointer { ("", ".get()") } else { ("*", "") } })
                }
                Purpose::Out { owning } => {
                    let to = if matches!(ty, Type::Reference(_)) { ty.pointee().unwrap_or(to) } else { to };
                    role = Role::Out { cpp: self.model.code(to), pointer: !matches!(ty, Type::Reference(_)) };
                    // With a status to say that the call worked, a pointer that it gives is taken to be set.
                    let non_null = call
                        .rules
                        .get(|rule| &rule.non_null)
                        .copied()
                        .unwrap_or(self.status(call.function, call.site).is_some());
                    let lending = Lending { non_null, ..borrows.lending.clone() };
                    if owning { self.owning(to, lending.borrows, !non_null)? } else { self.receive(to, &lending)? }
                }
            };
            if borrows.kept[index] && matches!(ty, Type::Reference(_) | Type::RValue(_)) {
                way = Rc::new(Kept {
                    inner: way,
                    around: if matches!(ty, Type::RValue(_)) { ("std::move(", ")") } else { ("", "") },
                });
            }
            callable.parameters.push(Parameter { name: names[index].clone(), way, role });
        }
        if call.function.variadic {
            let named_floats = parameters
                .iter()
                .filter(|parameter| parameter.ty.scalar().is_some_and(model::Scalar::is_floating))
                .count();
            let name = Namer::reserving(names.iter().map(String::as_str))
                .invent(&["arguments".into(), "variable_arguments".into()]);
            callable.parameters.push(Parameter { name, way: Rc::new(Variadic { named_floats }), role: Role::In });
        }
        Ok(())
    }

    fn add_result(&self, call: &Call, borrows: &Borrows, callable: &mut Callable) -> Bound<()> {
        let (function, ty) = (call.function, self.yielded(call.function, call.site));
        let non_null =
            call.rules.get(|rule| &rule.non_null).copied().unwrap_or(
                function.non_null || function.is_constructor() || call.purposes.contains(&Purpose::Allocates),
            );
        let (name, to_class) = (words::snake(&function.decl.name), ty.pointee().is_some_and(|to| to.class().is_some()));
        let positional = name
            .rsplit('_')
            .filter(|word| !word.is_empty())
            .take(if to_class { 1 } else { usize::MAX })
            .any(|word| POSITIONS.contains(&word));
        let positional = positional && !call.rules.flag(|rule| &rule.borrows);
        let lending = Lending { non_null, positional, ..borrows.lending.clone() };
        callable.zeroes = function.is_constructor() && self.flat(&ty).is_some();
        callable.result = Some(match call.site.making {
            _ if ty == Type::Void => return Ok(()),
            Making::Subclass(_) if ty.class().is_some() => Rc::new(Sole {
                rust: self.referent(&ty)?.rust,
                codec: format!("tenon::OwningAs<{}>", self.model.code(&ty)),
                borrows: lending.borrows,
            }),
            _ if call.rules.list(|rule| &rule.owning).contains(&"return") => {
                self.owning(&ty, lending.borrows, !non_null)?
            }
            _ => match (self.receive(&ty, &lending), &ty) {
                // What can be neither borrowed nor copied is still of use to `unsafe` code.
                (Err(SkipReason::CannotBorrow(_)), Type::Reference(to))
                    if self.is_plain(to) && callable.status.is_none() =>
                {
                    callable.call = (format!("std::addressof({}", callable.call.0), format!("{})", callable.call.1));
                    self.plain(&Type::Pointer(to.clone()))?
                }
                (way, _) => way?,
            },
        });
        Ok(())
    }
}
