//! How objects are made, copied, shared and destroyed.

use std::collections::BTreeSet;
use std::rc::Rc;

use quote::quote;

use super::api::{Callable, Impl, Support};
use super::functions::Making;
use super::shapes::Holding;
use super::{Binder, words};
use crate::model::{Argument, ClassId, Function, Method, Scalar, Scope, Style, Type};
use crate::passing::{Accepts, Counted, Life, OnFailure, Plain, Way};
use crate::preset::Gate;

#[derive(Clone, Copy, Debug)]
pub(super) enum Duty {
    Destroy,
    Copy,
    Size,
    Box,
    Array,
    Share,
    Catch,
}

/// An address that Rust has no type for.
pub(super) fn address(cpp: &str) -> Way {
    Rc::new(Plain { rust: quote!(Raw), cpp: format!("{cpp}*"), raw: true })
}

impl Binder<'_> {
    pub(super) fn duty_key(&self, id: ClassId, duty: Duty) -> String {
        format!("{duty:?} {}", self.model.class_name(id, Style::Prose))
    }

    /// The counted pointer through which a class, or one of its bases, is held.
    fn counter(&self, id: ClassId) -> Option<ClassId> {
        self.model.lineage(id).iter().find_map(|class| self.counters.get(class).copied())
    }

    /// For a class that must be made in a shared pointer: that pointer, and what stands around the arguments.
    pub(super) fn made_as(&self, id: ClassId, making: Making) -> Option<(Type, String, &'static str)> {
        let class = Type::Class(id);
        let cpp = match making {
            Making::Itself => self.model.code(&class),
            Making::Subclass(name) => name.to_owned(),
            Making::Aggregate => return None,
        };
        let shared = Type::Std("shared_ptr".into(), vec![Argument::Type(class)]);
        let Some(pointer) = self.counter(id).filter(|_| !self.shape(id).is_inline()) else {
            return self.shares_from_this(id).then(|| (shared, format!("std::shared_ptr<{cpp}>(new {cpp}("), "))"));
        };
        let pointer_cpp = format!("{}<{cpp}>", self.model.qualified(&self.model[pointer].decl, Style::Code));
        let made = match self.rules[pointer.0].get(|rule| &rule.counted).and_then(|counted| counted.make.as_ref()) {
            Some(make) => format!("({pointer_cpp}::{make}("),
            None => format!("{pointer_cpp}(new {cpp}("),
        };
        // The model has the pointer to this very class only if the API mentions it.
        let exact = making == Making::Itself && self.model[pointer].type_argument(0) == Some(&Type::Class(id));
        Some(if exact {
            (Type::Class(pointer), made, "))")
        } else {
            (shared, format!("tenon::as_shared({made}"), ")))")
        })
    }

    /// A name for C++ that Tenon writes about a class, which no other crate's can share.
    pub(super) fn support_name(&self, role: &str, id: ClassId, style: Style) -> String {
        format!(
            "Tenon{role}_{}_{}",
            self.preset.identifier(),
            words::of_text(&self.model.class_name(id, style).replace("::", " in "))
        )
    }

    pub(super) fn retainer(&self, pointer: ClassId) -> String {
        self.support_name("Retain", pointer, Style::Family)
    }

    pub(super) fn deleter(&self, id: ClassId) -> Option<String> {
        self.rules[id.0].get(|rule| &rule.deleter).map(|_| self.support_name("Deleter", id, Style::Prose))
    }

    /// Whether the `deleter` of a function's class, or of its parameter's, calls it.
    pub(super) fn is_deleter(&self, function: &Function) -> bool {
        let own = if let Scope::Class(id) = function.decl.scope { Some(id) } else { None };
        let classes =
            own.into_iter().chain(function.parameters.iter().filter_map(|parameter| parameter.ty.pointee()?.class()));
        let mut deleters = classes.filter_map(|id| self.rules[id.0].get(|rule| &rule.deleter));
        deleters.any(|deleter| {
            deleter.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == function.decl.name)
        })
    }

    pub(super) fn support(&self) -> Support {
        if !self.has_shims() {
            return Support::default();
        }
        let (mut definitions, mut messages) = (BTreeSet::new(), Vec::new());
        for id in self.model.class_ids().filter(|&id| self.model[id].exposed && self.model.can_name(&Type::Class(id))) {
            let (rules, cpp) = (&self.rules[id.0], self.model.code(&Type::Class(id)));
            if let Some(support) = crate::protobuf::support(self.model, id) {
                definitions.insert((self.class_gate(id), support.to_owned()));
            }
            if let Some(counted) = rules.get(|rule| &rule.counted) {
                let call =
                    counted.retain.as_ref().map_or_else(|| "Counted".to_owned(), |retain| format!("Counted::{retain}"));
                definitions.insert((Gate::default(), format!("struct {} {{ template <class Counted, class Object> static Counted from(Object* object) {{ return {call}(object); }} }};\n", self.retainer(id))));
            }
            if let Some((name, text)) = self.deleter(id).zip(rules.get(|rule| &rule.deleter)) {
                let call = text.replace("{}", &format!("(*static_cast<{cpp}*>(object))"));
                definitions.insert((
                    self.class_gate(id),
                    format!("struct {name} {{ static void destroy(void* object) noexcept {{ {call}; }} }};\n"),
                ));
            }
            messages.extend(
                rules
                    .get(|rule| &rule.message)
                    .map(|message| (self.model.ancestors(id).len(), cpp, message.clone(), self.class_gate(id))),
            );
        }
        // A derived class must be caught before its base.
        messages.sort_by(|a, b| b.cmp(a));
        Support {
            definitions: definitions.into_iter().collect(),
            messages: messages.into_iter().map(|(_, ty, message, gate)| (gate, ty, message)).collect(),
        }
    }

    pub(super) fn lifecycle(&self, id: ClassId) -> Vec<Impl> {
        let (class, ty, shape, rules) = (&self.model[id], Type::Class(id), self.shape(id), &self.rules[id.0]);
        let (traits, cpp) = (class.traits(), self.model.code(&ty));
        let threads = [(rules.flag(|rule| &rule.send), Impl::Send), (rules.flag(|rule| &rule.sync), Impl::Sync)];
        let mut impls: Vec<_> = threads.into_iter().filter_map(|(holds, item)| holds.then_some(item)).collect();
        if !self.has_shims() {
            impls.extend((!shape.is_inline()).then(|| Impl::Opaque(class.layout.map(|layout| layout.size))));
            return impls;
        }
        let duty = |duty, wanted: bool, before: String, after| {
            let key = self.duty_key(id, duty);
            (wanted && self.admitted(&key).is_ok()).then(|| Callable {
                name: format!("{duty:?}").to_lowercase(),
                ..Callable::internal(key, before, after)
            })
        };
        let on = |is_const, callable: Callable| Callable {
            receiver: Some(self.receiver(id, Method::plain(is_const), Life::Elided)),
            ..callable
        };
        let size = || self.plain(&Type::Scalar(Scalar::Size)).ok();

        let destroy = duty(
            Duty::Destroy,
            shape.ownable && !traits.trivially_destructible,
            "std::destroy_at(std::addressof(self.lift()))".into(),
            "",
        );
        impls.extend(destroy.map(|destroy| on(false, destroy)).map(if shape.is_inline() {
            Impl::Drop
        } else {
            Impl::Proof
        }));
        let copy = duty(Duty::Copy, shape.copyable && shape.holding != Holding::Trivial, "self.lift()".into(), "");
        impls.extend(
            copy.zip(self.class_value(&ty, Accepts::Move, None).ok())
                .map(|(copy, way)| on(true, copy.giving(way)))
                .map(match shape.holding {
                    Holding::Opaque if shape.view => Impl::Proof,
                    Holding::Opaque => Impl::ToOwned,
                    _ => Impl::Clone,
                }),
        );
        if shape.is_inline() {
            impls.extend(shape.copyable.then_some(Impl::FromReference));
            let boxed = duty(Duty::Box, true, String::new(), "").zip(self.class_value(&ty, Accepts::Move, None).ok());
            impls.extend(
                boxed
                    .zip(self.on_heap(&ty, Accepts::Move, None).ok())
                    .map(|((call, value), owner)| Impl::IntoOwned(call.taking("value", value).giving(owner))),
            );
        } else {
            impls.push(Impl::Native(
                duty(Duty::Size, class.traits.is_some(), format!("sizeof({cpp})"), "")
                    .zip(size())
                    .map(|(call, size)| call.giving(size)),
            ));
        }

        let make_array = format!("tenon::own_array{}<{cpp}>(", if traits.plain_new { "" } else { "_global" });
        let array = duty(Duty::Array, shape.ownable && traits.default_constructible, make_array, ")").zip(size());
        impls.extend(array.map(|(call, size)| {
            let wire = Rc::new(Plain { rust: quote!(abi::OwnedWire), cpp: "tenon::OwnedWire".into(), raw: false });
            Impl::Element(Callable {
                noexcept: false,
                on_failure: OnFailure::Return,
                ..call.taking("len", size).giving(wire)
            })
        }));
        let share = duty(
            Duty::Share,
            (shape.in_shared_ptr || shape.is_shared()) && self.counter(id).is_none(),
            format!("tenon::share<{cpp}>("),
            ")",
        );
        impls.extend(share.zip(self.referent(&ty).ok()).map(|(call, flat)| {
            let shared = Rc::new(Counted { rust: flat.rust, codec: format!("tenon::SharedPtr<{cpp}>") });
            Impl::Share(Callable {
                noexcept: false,
                ..call.taking("object", address("tenon::OwnedWire")).giving(shared)
            })
        }));
        // Any class can be thrown, but a shim for each would be mostly waste.
        let named_so = words::snake(&class.decl.name)
            .split('_')
            .any(|word| ["error", "exception", "fault", "failure"].contains(&word));
        let thrown = traits.exception
            || (named_so && class.traits.is_some())
            || rules.get(|rule| &rule.status).is_some()
            || rules.get(|rule| &rule.message).is_some();
        let catch = duty(Duty::Catch, thrown, format!("tenon::find_exception<{cpp}>("), ")");
        impls
            .extend(catch.map(|call| Impl::Exception(call.taking("failure", address("void")).giving(address("void")))));
        impls
    }
}
