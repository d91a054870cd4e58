//! Getters and setters, for fields and for variables.

use std::rc::Rc;

use super::arguments::Sending;
use super::remedies::Operand;
use super::variants::IN_PLACE;
use super::{Signatures, preconditions};
use crate::api::{Bound, Call, Callable, Docs, FieldAccess, Hazard, Note, Parameter, Place, Protection};
use crate::bind::rules::{DeclRules, RuledField};
use crate::bind::safety::{Purpose, Reading};
use crate::bind::types::{Site, Usage, keys};
use crate::model::code::Special;
use crate::model::{ClassId, Decl, Function, FunctionKind, Method, Style, Type, Variable};
use crate::passing::{Accepts, Needs, OnFailure, Relaxed, Takes, Way};
use crate::rust::Life;

pub(crate) type Accessors = Vec<(FieldAccess, Callable)>;

/// A field or a variable, as one class or module offers it.
struct Datum<'d> {
    key: String,
    decl: &'d Decl,
    ty: &'d Type,
    rules: &'d DeclRules<'d>,
    callback_names: &'d [String],
    class: Option<ClassId>,
}

impl Signatures<'_> {
    /// The docs of a field or a variable.
    pub fn data_docs(&self, decl: &Decl, ty: &Type) -> Docs {
        Docs::of(decl, format!("{} {}", self.model.prose(ty), self.model.qualified(decl, Style::Prose)))
    }

    /// For a field that `class` has or inherits.
    pub fn field_accessors(&self, ruled: &RuledField, class: ClassId) -> Bound<Accessors> {
        let RuledField { field, rules, .. } = ruled;
        let (decl, ty) = (&field.decl, &field.ty);
        let key = keys::data(self.model, decl, Some(class));
        let datum = Datum { key, decl, ty, rules, callback_names: &field.callback_names, class: Some(class) };
        let place = |is_const| Place::Field(self.object(decl, class, is_const), decl.name.clone());
        let method = |is_const| FunctionKind::Method(Method::plain(is_const));

        let reading = self.facts.field_reading(ruled);
        let read = self.read(place(true), &reading);
        let mut accessors = vec![(FieldAccess::Read, self.getter(&datum, method(true), &reading, read)?)];
        let is_pub = class == ruled.class && self.facts.is_pub(ruled);
        if !is_pub && self.facts.lends_for_writing(ruled, class) {
            let (datum, reading) =
                (Datum { key: format!("{} &", datum.key), ..datum }, Reading::Reference(ty.clone().reference()));
            let lender = self.getter(&datum, method(false), &reading, Call::Read(place(false)));
            accessors.extend(lender.map(|lender| (FieldAccess::Lend, lender)));
        }
        let twin = self.to_twin(&ty.clone().reference(), None).filter(|_| self.facts.lends_container(ruled, class));
        let in_place = twin.and_then(|twin| {
            let datum = Datum { key: format!("{} in place", datum.key), ..datum };
            self.getter(&datum, method(false), &Reading::Reference(twin), Call::Read(place(false))).ok()
        });
        let in_place = in_place.filter(|it| it.result_type().is_exclusive_reference());
        accessors[0].1.variants.extend(in_place.map(|it| (IN_PLACE, it)));
        let setter = self.setter(&datum, place(false))?;
        accessors.extend(setter.map(|setter| (FieldAccess::Write, setter.on(self.plain_receiver(class, false)))));

        for (access, accessor) in &mut accessors {
            accessor.hazards.extend(self.facts.field_hazard(ruled, *access));
            if *access == FieldAccess::Write {
                accessor.variants.extend(self.unchecked_setter(&datum, accessor).map(|it| ("unchecked", it)));
            }
        }
        Ok(accessors)
    }

    /// The method that copies an object with a pointer field set, so that the copy borrows what that points to.
    pub fn with_field(&self, RuledField { class, field, rules, .. }: &RuledField) -> Option<Callable> {
        let (id, to) = (*class, field.ty.pointee().filter(|_| rules.borrows && self.facts.shape(*class).copyable)?);
        let key = format!("{} in a copy", keys::data(self.model, &field.decl, Some(id)));
        self.types.admitted(&key).ok()?;
        let copy = Callable::shim(key, Call::With(self.model.code(&Type::Class(id)), field.decl.name.clone()))
            .on(self.receiver(id, Method::plain(true), Life::Call))
            .taking("value", self.send_reference(to, true, Life::Call).ok()?)
            .giving(self.on_heap(&Type::Class(id), Accepts::Move, Some(Life::Call)).ok()?);
        let (judgement, docs) = (self.facts.judge_special(id, Special::Copy), self.data_docs(&field.decl, &field.ty));
        Some(Callable {
            docs: Docs { notes: vec![Note::Borrowed], ..docs },
            hazards: rules.hazard.clone().into_iter().chain(judgement.hazards).collect(),
            gate: self.types.gates.of_data(&field.decl, &field.ty),
            lifetime: true,
            noexcept: false,
            ..copy
        })
    }

    pub fn variable_accessors(&self, key: String, variable: &Variable, rules: &DeclRules) -> Bound<Accessors> {
        let (decl, ty) = (&variable.decl, &variable.ty);
        let datum = Datum { key, decl, ty, rules, callback_names: &[], class: decl.scope.class() };
        let place = Place::Variable(self.model.qualified(decl, Style::Code));
        let kind = if datum.class.is_some() { FunctionKind::Static } else { FunctionKind::Free };

        let reading = self.facts.variable_reading(variable)?;
        let read = match &reading {
            Reading::Copy(value) if self.types.is_object(value) => Call::Read(place.clone()),
            _ => self.read(place.clone(), &reading),
        };
        let mut accessors = vec![(FieldAccess::Read, self.getter(&datum, kind, &reading, read)?)];
        if let Some(mut setter) = self.setter(&datum, place)? {
            setter.hazards.extend(self.facts.variable_write_hazard(variable));
            accessors.push((FieldAccess::Write, setter));
        }
        let is_contested =
            !variable.thread_local && self.facts.bodies.evidence.is_changed(&self.model.qualified(decl, Style::Family));
        accessors.iter_mut().for_each(|(_, accessor)| accessor.protection.locks |= is_contested);
        Ok(accessors)
    }

    /// A copy needs no address, which a bit-field or a constant that is only declared does not have.
    fn read(&self, place: Place, reading: &Reading) -> Call {
        match reading {
            Reading::Copy(ty) | Reading::RawPointer(ty) => Call::Copy(place, self.model.code(ty)),
            Reading::Reference(_) | Reading::FirstItem(_) | Reading::Text(_) => Call::Read(place),
        }
    }

    /// It is bound as a function of this `kind` that returns what is read.
    fn getter(&self, datum: &Datum, kind: FunctionKind, reading: &Reading, read: Call) -> Bound<Callable> {
        self.types.admitted_with(&datum.key)?;
        let (result, is_raw) = match reading {
            Reading::Copy(ty) | Reading::Reference(ty) | Reading::Text(ty) => (ty, false),
            Reading::RawPointer(ty) | Reading::FirstItem(ty) => (ty, true),
        };
        let function = Function::implied(datum.decl.clone(), kind, Vec::new(), result.clone());
        let ruled = self.types.rules.of_function(Function { noexcept: true, ..function });
        let site = Site { class: datum.class, usage: Usage::Getter };
        let mut getter = self.shim(datum.key.clone(), &ruled, 0, site, Ok(read))?;
        if is_raw {
            getter.result = Some(self.plain(result)?);
        }
        Ok(Callable { on_failure: OnFailure::Panic, docs: self.data_docs(datum.decl, datum.ty), ..getter })
    }

    fn setter(&self, datum: &Datum, place: Place) -> Bound<Option<Callable>> {
        let (key, ty) = (format!("{} =", datum.key), datum.ty);
        let (true, Ok(linked)) = (self.types.is_assignable(ty), self.types.admitted_with(&key)) else {
            return Ok(None);
        };
        // A value that points into the shim's temporaries cannot be stored.
        let way = self.new_value(datum, self.facts.stored_life(ty)).ok();
        let Some(way) = way.filter(|way| !way.sent().has(Needs::SCRATCH)) else { return Ok(None) };
        let object = match &place {
            Place::Field(object, _) => Some(object.clone()),
            Place::Variable(_) => None,
        };
        let call = if matches!(ty, Type::Array(..)) { Call::AssignArray(place) } else { Call::Assign(place) };
        let raw = way.sent().has(Needs::RAW).then_some(Hazard::RawPointer);
        let setter = Callable::shim(key, call).taking("value", way);
        let value = setter.parameters[0].clone();
        let resolve = |key, code: &str| preconditions::of_setter(key, code, object.clone(), &value, ty);
        let preconditions = datum.rules.requires.iter().map(|it| resolve("requires", it)).collect::<Bound<_>>()?;
        let judgement = self.facts.judge_copy(ty, datum.class, datum.rules.is_trusted);
        let mut setter = Callable {
            protection: Protection { locks: judgement.locks, ..Protection::default() },
            docs: self.data_docs(datum.decl, ty),
            preconditions,
            noexcept: self.facts.is_copy(ty),
            hazards: datum.rules.hazard.clone().into_iter().chain(raw).chain(judgement.hazards).collect(),
            gate: self.types.gates.of_data(datum.decl, ty) | linked,
            ..setter
        };
        let can_be_inspected = preconditions::can_be_inspected(&value, Purpose::Ordinary, ty);
        let operands =
            [Operand { mark: preconditions::mark(0), name: value.name.clone(), ty: ty.clone(), can_be_inspected }];
        self.apply(&datum.rules.remedies, &operands, &mut setter, resolve)?;
        setter.docs.notes = setter.notes();
        Ok(Some(setter))
    }

    /// The `unsafe` form of a setter that asks for `'static`, which takes a plain borrow.
    fn unchecked_setter(&self, datum: &Datum, setter: &Callable) -> Option<Callable> {
        let value = setter.parameters.first().filter(|it| it.way.parameter().has_life(|life| life == Life::Static))?;
        let way = self.new_value(datum, Life::Call).ok()?;
        way.parameter().has_life(|life| life == Life::Call).then(|| Callable {
            parameters: vec![Parameter { way, ..value.clone() }],
            hazards: [setter.hazards.clone(), vec![Hazard::Outlives(vec![value.name.clone()])]].concat(),
            lifetime: true,
            shares_shim: true,
            ..setter.clone()
        })
    }

    /// How a setter takes its argument. Any pointer can be set to null.
    fn new_value(&self, Datum { ty, rules, callback_names, .. }: &Datum, life: Life) -> Bound<Way> {
        let nullable = matches!(ty, Type::Pointer(_)) || self.types.form(ty).pointee().is_some();
        let at = Sending { whole: Some(0), life, nullable, threads: rules.threads, callback_names };
        let converted = |inner| Rc::new(Relaxed { inner, takes: Takes::Into }) as Way;
        match ty {
            Type::Pointer(to) if rules.is_reference(self.model, ty) => {
                Ok(converted(self.or_null(ty, self.send_reference(to, true, life)?, true)))
            }
            Type::Pointer(_) if ty.is_c_string() => self.send(ty, at).map(converted),
            Type::Pointer(to) if !matches!(**to, Type::Function(_)) => self.plain(ty),
            Type::Array(..) => self.send_reference(&(*ty).clone().constant(), false, life),
            _ => self.send(ty, at),
        }
    }
}
