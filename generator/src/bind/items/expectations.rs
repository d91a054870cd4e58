//! Lists what the bound declarations are, for the crate's build to assert.

use std::collections::{BTreeSet, HashSet};

use super::claims;
use super::contents::Contents;
use crate::api::report::{Entry, Kind};
use crate::api::{Claim, Expectation, SkipCode, value_key};
use crate::bind::types::Types;
use crate::model::{
    Access, ClassId, Decl, Dispatch, Function, Meaning, Model, Naming, Scalar, Style, Type, Value, Variable,
};
use crate::preset::Gate;

struct Gatherer<'a> {
    model: &'a Model,
    types: &'a Types<'a>,
    contents: &'a Contents<'a>,
    pinned: &'a BTreeSet<String>,
    /// By their C++ names, and a callable by its signature.
    bound: HashSet<&'a str>,
    found: Vec<Expectation>,
}

pub(super) fn gather(
    types: &Types,
    contents: &Contents,
    pinned: &BTreeSet<String>,
    report: &[Entry],
) -> Vec<Expectation> {
    let bound = report.iter().filter(|entry| entry.rust.is_some() || entry.code == Some(SkipCode::Private));
    let bound = bound.filter(|entry| entry.kind != Kind::Template);
    let bound = bound.map(|entry| if entry.kind.is_callable() { &*entry.signature } else { &*entry.cpp }).collect();
    let model = types.model;
    let mut gatherer = Gatherer { model, types, contents, pinned, bound, found: Vec::new() };
    gatherer.add_constants();
    gatherer.add_enums();
    gatherer.add_aliases();
    gatherer.add_classes();
    model.class_ids().for_each(|id| gatherer.add_inherited(id));
    for function in model.functions.iter().chain(model.classes.iter().flat_map(|class| &class.methods)) {
        gatherer.add_function(function);
    }
    gatherer.found
}

/// `'\xff'` is -1 on one processor and 255 on another, so a character with its top bit set is compared by its bits.
fn without_sign(expression: String, scalar: Option<Scalar>, value: Value) -> (String, Value) {
    let (unsigned, bits) = match (scalar, &value) {
        (Some(Scalar::Char), &Value::Integer(it)) if (it as i8) < 0 => ("unsigned char", i128::from(it as u8)),
        (Some(Scalar::WideChar), &Value::Integer(it)) if (it as i32) < 0 => ("unsigned", i128::from(it as u32)),
        _ => return (expression, value),
    };
    (format!("static_cast<{unsigned}>({expression})"), Value::Integer(bits))
}

impl Gatherer<'_> {
    fn is_bound(&self, decl: &Decl) -> bool {
        self.bound.contains(&*self.model.qualified(decl, Style::Prose))
    }

    fn is_pinned(&self, decl: &Decl) -> bool {
        self.pinned.contains(&decl.header) || self.model.namespace(&decl.scope) == ["std"]
    }

    /// Pinned headers differ only between processors. A shim then adapts to a signature, and asserts a layout itself.
    fn may_change(&self, decl: &Decl) -> bool {
        !self.is_pinned(decl) || (!self.types.has_shims && self.model.namespace(&decl.scope) != ["std"])
    }

    fn add(&mut self, decl: &Decl, subject: String, gate: Gate, claim: Claim) {
        // A macro would rewrite the claim.
        let mut words = subject.split(|c: char| !c.is_alphanumeric() && c != '_');
        if decl.scope.class().is_some() && words.any(|word| self.model.shadowed.contains(word)) {
            return;
        }
        self.found.push(Expectation { subject, claim, gate, is_pinned: self.is_pinned(decl) });
    }

    fn add_value(&mut self, decl: &Decl, gate: Gate, key: String, expression: String, ty: &Type, value: Value) {
        if self.types.admitted(&key).is_ok() {
            let subject = format!("the value of {}", expression.trim_start_matches("::"));
            let scalar = if let Type::Enum(id) = ty { self.model[*id].underlying } else { ty.scalar() };
            let (expression, value) = without_sign(expression, scalar, value);
            self.add(decl, subject, gate, Claim::Value { key, expression, value });
        }
    }

    /// `found` is the type that the headers give `decl`.
    fn add_type(&mut self, decl: &Decl, found: String, ty: &Type, wrap: fn(String) -> String) {
        if self.may_change(decl) {
            self.insist_on_type(decl, found, ty, wrap);
        }
    }

    fn insist_on_type(&mut self, decl: &Decl, found: String, ty: &Type, wrap: fn(String) -> String) {
        if self.model.can_name(ty) {
            let subject = format!("the type of {}", self.model.qualified(decl, Style::Prose));
            let claim = Claim::SameType { found: wrap(found), expected: wrap(self.model.code(ty)) };
            self.add(decl, subject, self.types.gates.of_data(decl, ty), claim);
        }
    }

    fn add_constants(&mut self) {
        let model = self.model;
        for variable in &model.variables {
            let (decl, name) = (&variable.decl, model.qualified(&variable.decl, Style::Code));
            if self.is_bound(decl) {
                self.add_type(decl, format!("decltype({name})"), &variable.ty, std::convert::identity);
                if let Some(value) = variable.value.clone() {
                    self.add_value(
                        decl,
                        self.types.gates.of_decl(decl),
                        value_key(model, decl),
                        name,
                        &variable.ty,
                        value,
                    );
                }
            }
        }
        for item in &model.macros {
            if let Meaning::Constant(ty, value) = &item.meaning
                && self.is_bound(&item.decl)
            {
                let (decl, name) = (&item.decl, item.decl.name.clone());
                self.add_type(decl, format!("decltype(({name}))"), ty, |ty| format!("std::decay_t<{ty}>"));
                self.add_value(decl, self.types.gates.of_decl(decl), value_key(model, decl), name, ty, value.clone());
            }
        }
    }

    fn add_enums(&mut self) {
        let model = self.model;
        for id in model.enum_ids().filter(|&id| model[id].exposed) {
            let (item, ty) = (&model[id], Type::Enum(id));
            let gate = self.types.gates.of_type(&ty);
            let is_named = item.naming != Naming::Impossible;
            if is_named && !self.bound.contains(&*model.prose(&ty)) {
                continue;
            }
            if let Some(underlying) = item.underlying.filter(|_| is_named) {
                let found = format!("std::underlying_type_t<{}>", model.code(&ty));
                self.add_type(&item.decl, found, &Type::number(underlying), std::convert::identity);
            }
            for one in &item.enumerators {
                let (decl, value) = (Decl { name: one.name.clone(), ..item.decl.clone() }, Value::Integer(one.value));
                if is_named {
                    self.add_value(
                        &decl,
                        gate,
                        model.prose(&ty),
                        format!("{}::{}", model.code(&ty), one.name),
                        &ty,
                        value,
                    );
                } else if self.is_bound(&decl) {
                    self.add_value(
                        &decl,
                        gate,
                        value_key(model, &decl),
                        model.qualified(&decl, Style::Code),
                        &ty,
                        value,
                    );
                }
            }
        }
    }

    fn add_aliases(&mut self) {
        for alias in &self.model.aliases {
            // A shim would cut a number short in silence.
            let is_number = alias.target.scalar().is_some();
            if (self.may_change(&alias.decl) || is_number) && self.is_bound(&alias.decl) {
                let found = self.model.qualified(&alias.decl, Style::Code);
                self.insist_on_type(&alias.decl, found, &alias.target, std::convert::identity);
            }
        }
    }

    /// Fields decide what an object may point to, even private ones, and those of its bases and members.
    fn add_classes(&mut self) {
        let model = self.model;
        let is_bound = |&id: &ClassId| self.bound.contains(&*model.class_name(id, Style::Prose));
        let mut pending: Vec<_> =
            model.class_ids().filter(|&id| self.may_change(&model[id].decl)).filter(is_bound).collect();
        let mut reached: BTreeSet<_> = pending.iter().copied().collect();
        while let Some(id) = pending.pop() {
            let parts = model[id].bases.iter().map(|base| &base.ty).chain(model[id].fields.iter().map(|it| &it.ty));
            pending.extend(parts.filter_map(Type::class).filter(|&part| reached.insert(part)));
        }
        for id in reached {
            let (class, gate) = (&model[id], self.types.gates.of_class(id));
            let Some(layout) = class.layout.filter(|_| self.may_change(&class.decl)) else { continue };
            if class.naming == Naming::Impossible {
                continue;
            }
            let is_shadowed = class.fields.iter().any(|field| model.shadowed.contains(&field.decl.name));
            let (code, trivially_copyable) = (model.code(&Type::Class(id)), class.traits().trivially_copyable);
            let subject = format!("the layout of {}", model.class_name(id, Style::Prose));
            let premises = claims::premises(self.types, id);
            let order = claims::field_order(model, id, &premises);
            self.add(&class.decl, subject, gate, Claim::Layout { class: code, layout, trivially_copyable, premises });
            for field in class.fields.iter().filter(|field| !field.decl.name.is_empty() && model.can_name(&field.ty)) {
                let subject = format!("the type of {}", model.qualified(&field.decl, Style::Prose));
                let claim = Claim::Field { name: model.qualified(&field.decl, Style::Code), ty: model.code(&field.ty) };
                self.add(&field.decl, subject, gate, claim);
            }
            for claim in order.into_iter().filter(|_| !is_shadowed) {
                let subject = format!("the order of the fields of {}", model.class_name(id, Style::Prose));
                self.add(&class.decl, subject, gate, claim);
            }
        }
    }

    /// Rust goes straight to a base's member, and so would miss a new one of the heir's that hides it.
    fn add_inherited(&mut self, id: ClassId) {
        let (model, class) = (self.model, &self.model[id]);
        if !self.may_change(&class.decl) || !self.bound.contains(&*model.class_name(id, Style::Prose)) {
            return;
        }
        let (heir, gate) = (model.class_name(id, Style::Code), self.types.gates.of_class(id));
        let mut seen = HashSet::new();
        for owner in model.lineage(id) {
            let (base, mut members) = (model.code(&Type::Class(owner)), Vec::new());
            for method in model[owner].methods.iter().filter(|it| seen.insert(&*it.decl.name) && owner != id) {
                // A new override is called all the same.
                let is_plain = method.dispatch() == Dispatch::Direct && method.instance.is_none();
                if is_plain && method.method().is_some() && self.bound.contains(&*model.signature(method)) {
                    members.push((
                        &method.decl,
                        format!("tenon::Member<{base}, {}>", claims::function_type(model, method)),
                    ));
                }
            }
            for field in model[owner].fields.iter().filter(|it| seen.insert(&*it.decl.name) && owner != id) {
                if field.layout.is_some() && self.is_bound(&field.decl) {
                    members.push((&field.decl, format!("tenon::Member<{base}, {}>", model.code(&field.ty))));
                }
            }
            let subject = |decl: &Decl| format!("what {}::{} names", model.class_name(id, Style::Prose), decl.name);
            for (decl, pointer_type) in members {
                let claim = Claim::Inherited { heir: heir.clone(), name: decl.name.clone(), pointer_type };
                self.add(&Decl { scope: decl.scope.clone(), ..class.decl.clone() }, subject(decl), gate, claim);
            }
            let statics = self.contents.of_class(owner).into_iter().flat_map(|declared| &declared.variables);
            for Variable { decl, .. } in statics.filter(|it| seen.insert(&*it.decl.name) && owner != id) {
                if self.is_bound(decl) {
                    let claim = Claim::SameType {
                        found: format!("tenon::At<&{heir}::{}>", decl.name),
                        expected: format!("tenon::At<&{}>", model.qualified(decl, Style::Code)),
                    };
                    self.add(&Decl { scope: decl.scope.clone(), ..class.decl.clone() }, subject(decl), gate, claim);
                }
            }
        }
    }

    fn add_function(&mut self, function: &Function) {
        let (model, decl) = (self.model, &function.decl);
        if !self.may_change(decl) || function.access != Access::Public || function.adapter.is_some() {
            return;
        }
        let types: Vec<_> =
            function.parameters.iter().map(|parameter| &parameter.ty).chain([&function.result]).collect();
        let subject = model.signature(function);
        if !self.bound.contains(&*subject) || !types.iter().all(|ty| model.can_name(ty)) {
            return;
        }
        let arguments = function.instance.iter().flat_map(|instance| &instance.arguments).filter_map(|it| it.ty());
        let gates = &self.types.gates;
        let gate = gates.of_decl(decl) | types.into_iter().chain(arguments).map(|ty| gates.of_type(ty)).collect();
        for claim in claims::of_function(model, function) {
            self.add(decl, subject.clone(), gate, claim);
        }
    }
}
