//! From one C++ function, with some number of its arguments, to the Rust function that calls its shim.

use std::borrow::Cow;
use std::rc::Rc;

use super::Signatures;
use super::parameters::Frame;
use super::results::Receiving;
use crate::api::{Anchor, Bound, Call, Callable, Docs, Note, Receiver, Route, SelfBy, SkipReason};
use crate::bind::names::operator_word;
use crate::bind::rules::Ruled;
use crate::bind::safety::{Borrows, Invocation, Moving, Purpose};
use crate::bind::types::{Site, Usage, keys};
use crate::model::{Function, Scalar, Scope, Type};
use crate::passing::{Bytes, Keeper, OnFailure, SolePointer, Text, Way, WideString};
use crate::protobuf::{self, StringShortcut};
use crate::rust::{Known, Life, RustType};

/// How a call's result crosses.
enum Output {
    Nothing,
    Value(Way),
    /// It is a reference that can be neither borrowed nor copied, and is still of use to `unsafe` code.
    Address(Way),
}

/// Wraps a shim's call in another.
fn around(callable: &mut Callable, wrap: fn(Box<Call>) -> Call) {
    if let Route::Shim(call) = &mut callable.route {
        *call = wrap(Box::new(call.clone()));
    }
}

fn shorten_strings(shortcut: Option<StringShortcut>, callable: &mut Callable) {
    let text = |cpp: &str| -> Way { Rc::new(Text { cpp: cpp.to_owned(), bytes: Bytes::Any, owning: true }) };
    match (shortcut, callable.parameters.last_mut()) {
        (Some(StringShortcut::Argument(cpp)), Some(last)) => last.way = text(cpp),
        (Some(StringShortcut::Result(cpp)), _) => {
            (callable.route, callable.result) = (Route::Shim(Call::Object), Some(text(cpp)));
        }
        (Some(StringShortcut::Argument(_)) | None, _) => {}
    }
}

/// Objects that are made in a list along with one other object most likely point into that one.
///
/// ```cpp
/// Status open(const char* path, std::vector<Table*>* tables, Database** database);
/// ```
fn anchor(call: &Invocation, callable: &Callable) -> Option<Anchor> {
    let is_owning = |(purpose, _): &(&Purpose, _)| **purpose == Purpose::Out { owning: true };
    let purposes = call.purposes.iter().filter(|it| !matches!(it, Purpose::Length | Purpose::RestOfClosure));
    let owning = purposes.zip(callable.parameters.iter().enumerate()).filter(is_owning).map(|(_, indexed)| indexed);
    let (lists, singles): (Vec<_>, Vec<_>) =
        owning.partition(|(_, it)| matches!(it.way.result(), RustType::Known(Known::Vec, _)));
    let mut wholes = singles.iter().map(|(index, _)| Some(*index)).chain(call.owns_result.then_some(None));
    let whole = wholes.next().filter(|_| wholes.next().is_none())?;
    let [(parts, _)] = lists[..] else { return None };
    Some(Anchor { whole, parts })
}

impl Signatures<'_> {
    /// Binds a function with its first `count` parameters.
    pub fn function(&self, ruled: &Ruled, count: usize, site: Site) -> Bound<Callable> {
        let function = &*ruled.function;
        let key = keys::function(self.model, function, count, site);
        let bind = |ruled| self.shim(key, ruled, count, site, self.call(function, site));
        match function.operator() {
            // Rust cannot hold an ordering of C++'s, and needs only to know which side is less.
            Some("<=>") => {
                let function = Cow::Owned(Function { result: Type::number(Scalar::Bool), ..function.clone() });
                let mut less = bind(&Ruled { function, rules: ruled.rules.clone() })?;
                around(&mut less, Call::IsLess);
                Ok(less)
            }
            // The `int` only marks the postfix form.
            Some("++" | "--") if count + usize::from(function.method().is_some()) == 2 => {
                let mut postfix = bind(ruled)?;
                postfix.parameters.pop();
                around(&mut postfix, Call::Postfix);
                Ok(postfix)
            }
            _ => {
                let mut callable = bind(ruled)?;
                let named = (count == function.required()).then(|| self.named(ruled, site, &callable));
                callable.variants.extend(named.flatten().map(|named| ("named", named)));
                Ok(callable)
            }
        }
    }

    /// Fails unless the class that offers a function, or else the namespace that declares it, is bound.
    pub fn site_is_bound(&self, function: &Function, site: Site) -> Bound<()> {
        self.types.homes.scope_is_bound(&site.class.map_or_else(|| function.decl.scope.clone(), Scope::Class))
    }

    /// The function whose shim makes `expression`. If that has failed, the reasons that come before it still count.
    pub(super) fn shim(
        &self,
        key: String,
        ruled: &Ruled,
        count: usize,
        site: Site,
        expression: Bound<Call>,
    ) -> Bound<Callable> {
        self.shim_naming(key, ruled, count, site, expression, false)
    }

    pub(super) fn shim_naming(
        &self,
        key: String,
        ruled: &Ruled,
        count: usize,
        site: Site,
        expression: Bound<Call>,
        is_named: bool,
    ) -> Bound<Callable> {
        let function = &*ruled.function;
        self.site_is_bound(function, site)?;
        let call = self.facts.invocation(ruled, count, site)?;
        if function.operator().is_some() && operator_word(self.model, function).is_none() {
            return Err(SkipReason::NoRustOperator);
        }
        let mut frame = Frame::new(&call, self.elided(&call, self.facts.borrows(&call)?));
        frame.is_named = is_named;
        let status = self.types.status(function, site);
        let admission = self.types.admitted_with(&key);
        let mut callable = Callable {
            public: !ruled.rules.private,
            noexcept: function.noexcept,
            receiver: self.declared_receiver(&call, frame.borrows.receiver),
            status: status.cloned(),
            on_failure: if status.is_some() { OnFailure::Return } else { self.on_exception(ruled) },
            lifetime: frame.borrows.has_lifetime(),
            borrows_context: self.facts.borrows_context(&call),
            attaches: frame.borrows.attaches
                || call.purposes.contains(&Purpose::Keeps)
                || matches!(call.closure, Some((_, Keeper::Result))),
            zeroes: function.is_constructor() && self.facts.flat(&call.result).is_some(),
            gate: self.types.gates.of_function(function, site) | admission.clone().unwrap_or_default(),
            ..Callable::shim(key, expression?)
        };
        callable.parameters = self.parameters(&frame)?;
        match self.output(&frame)? {
            Output::Nothing => {}
            Output::Value(way) => callable.result = Some(way),
            Output::Address(way) => {
                callable.result = Some(way);
                around(&mut callable, Call::AddressOf);
            }
        }
        shorten_strings(protobuf::string_shortcut(self.model, function), &mut callable);
        callable.anchor = anchor(&call, &callable);
        callable.preconditions = self.preconditions(&frame, &callable.parameters)?;
        callable.hazards = self.facts.hazards(&call, &frame.borrows, callable.takes_raw_pointer());
        self.protect(&frame, &mut callable)?;
        self.remedy(&frame, &mut callable)?;
        callable.docs = self.docs(&call, &callable);
        match is_named {
            true => callable.docs.notes.insert(0, Note::Named),
            false => callable.variants = self.variants(frame, &callable),
        }
        admission.map(|_| callable)
    }

    /// Where `self` is all that there is to borrow from, Rust lets the lifetime be left out. A closure's cannot be,
    /// nor one that another signature repeats.
    fn elided(&self, call: &Invocation, borrows: Borrows) -> Borrows {
        let is_alone = call.purposes.is_empty() && borrows.receiver == Life::Call;
        let is_view = self.facts.is_class(&call.result, |shape| shape.view);
        let is_repeated = self.facts.borrows_context(call) || (is_view && call.function.operator().is_some());
        if is_alone && !is_repeated && !self.types.form(call.function.result.decayed()).is_function() {
            Borrows { receiver: Life::Elided, lending: borrows.lending.during(Life::Elided), ..borrows }
        } else {
            borrows
        }
    }

    fn declared_receiver(&self, call: &Invocation, life: Life) -> Option<Receiver> {
        let receiver = self.receiver(call.site.class?, call.function.method()?, life);
        Some(match self.facts.moving(call) {
            Some(Moving::Owner) => Receiver { by: SelfBy::Owner, ..receiver },
            Some(Moving::InPlace) | None if call.rules.exclusive => {
                Receiver { by: SelfBy::Exclusive(life), ..receiver }
            }
            None if self.facts.is_context(&Type::Class(call.site.class?)) && self.facts.shares_context(call) => {
                Receiver { by: SelfBy::Shared(life), ..receiver }
            }
            Some(Moving::Value | Moving::InPlace) | None => receiver,
        })
    }

    fn output(&self, frame: &Frame) -> Bound<Output> {
        let (call, lending) = (frame.call, frame.borrows.lending);
        let (function, ty) = (call.function, &call.result);
        let is_new = function.is_constructor() || call.purposes.contains(&Purpose::Allocates);
        let non_null = call.rules.non_null.unwrap_or(function.non_null || is_new);
        if *ty == Type::Void {
            return Ok(Output::Nothing);
        }
        if call.site.usage == Usage::Subclass && ty.class().is_some() {
            return self.specially_freed(ty, SolePointer::Subclass, lending.borrows).map(Output::Value);
        }
        if call.owns_result {
            return self.owning(ty, lending.borrows, !non_null).map(Output::Value);
        }
        if let Some(unit) = ty.wide_unit().filter(|_| !call.gives_position() && !call.rules.raw.has_result()) {
            return Ok(Output::Value(self.or_null(ty, Rc::new(WideString { unit }), !non_null)));
        }
        let at = Receiving { non_null, positional: call.gives_position(), ..frame.receiving() };
        match (self.receive(ty, at), ty) {
            (Err(SkipReason::CannotBorrow(_)), Type::Reference(to)) if self.types.is_plain(to) => {
                self.plain(&Type::Pointer(to.clone())).map(Output::Address)
            }
            (way, _) => Ok(Output::Value(self.without_lost_writes(frame, way?))),
        }
    }

    fn docs(&self, call: &Invocation, callable: &Callable) -> Docs {
        let has_defaults = call.purposes.len() < call.function.parameters.len();
        let notes = has_defaults.then_some(Note::Defaults).into_iter().chain(callable.notes()).collect();
        Docs { notes, ..Docs::of(&call.function.decl, self.model.signature(call.function)) }
    }
}
