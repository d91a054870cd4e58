//! A function's receiver, parameters and result, each with its way across.

use std::rc::Rc;

use quote::quote;

use super::api::{Callable, Parameter, Receiver, Role};
use super::arguments::Sending;
use super::borrows::{Borrows, Call};
use super::functions::Making;
use super::names::Namer;
use super::results::Lending;
use super::roles::{Purpose, adjusted};
use super::{Binder, Bound, SkipReason, words};
use crate::model::{self, ClassId, Qualifier, Type};
use crate::passing::*;

/// What the body of a generated function calls its own locals.
const LOCALS: [&str; 9] = ["arena", "item", "overrides", "shim", "slot", "status", "this", "value_", "wire"];
/// A pointer from a function with one of these in its name is a position, which may be past the end.
const POSITIONS: [&str; 9] = ["begin", "end", "cbegin", "cend", "rbegin", "rend", "data", "ptr", "buffer"];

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

/// Whether a pointer that the call gives as `ty` stays raw, because the function is named for a position.
pub(super) fn gives_position(call: &Call, ty: &Type) -> bool {
    let (name, to_class) =
        (words::snake(&call.function.decl.name), ty.pointee().is_some_and(|to| to.class().is_some()));
    let mut words = name.rsplit('_').filter(|word| !word.is_empty()).take(if to_class { 1 } else { usize::MAX });
    words.any(|word| POSITIONS.contains(&word)) && !call.rules.flag(|rule| &rule.borrows)
}

impl Binder<'_> {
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

    pub(super) fn exclusive(&self, id: ClassId, life: Life, codec: String) -> Receiver {
        let rust = self.class_tokens(id);
        Receiver {
            declared: quote!(&#life mut self),
            ty: quote!(&#life mut #rust),
            address: quote!(abi::address_mut(self)),
            codec,
        }
    }

    pub(super) fn add_parameters(&self, call: &Call, borrows: &Borrows, callable: &mut Callable) -> Bound<()> {
        let parameters = &call.function.parameters;
        let names = parameter_names(parameters, &[]);
        for (index, purpose) in call.purposes.iter().enumerate() {
            let (parameter, life) = (&parameters[index], borrows.lives[index]);
            let ty = adjusted(&parameter.ty);
            let nullable = parameter.defaults_to_null() && !matches!(ty, Type::Scalar(_));
            let at = Sending {
                whole: Some(index),
                life,
                nullable,
                same_thread: call.rules.flag(|rule| &rule.same_thread),
                callback_names: &parameter.callback_names,
            };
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

    pub(super) fn add_result(&self, call: &Call, borrows: &Borrows, callable: &mut Callable) -> Bound<()> {
        let (function, ty) = (call.function, self.yielded(call.function, call.site));
        let non_null =
            call.rules.get(|rule| &rule.non_null).copied().unwrap_or(
                function.non_null || function.is_constructor() || call.purposes.contains(&Purpose::Allocates),
            );
        let positional = gives_position(call, &ty);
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
