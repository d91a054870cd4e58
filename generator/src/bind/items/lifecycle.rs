//! The traits by which a class's objects are copied, shared, caught and destroyed.

use std::rc::Rc;

use crate::api::{Call, Callable, Holding, Impl, Protection, Shape};
use crate::bind::guesses;
use crate::bind::signature::Signatures;
use crate::bind::types::keys::{self, Duty};
use crate::model::code::Special;
use crate::model::{ClassId, Scalar, Type};
use crate::passing::{Accepts, CountedPointer, OnFailure, Plain, Way};

struct Lifecycle<'a> {
    signatures: &'a Signatures<'a>,
    id: ClassId,
    ty: Type,
    cpp: String,
    shape: Shape,
}

pub(super) fn impls(signatures: &Signatures, id: ClassId) -> Vec<Impl> {
    let (model, rules) = (signatures.model, &signatures.types.rules[id]);
    let (ty, shape) = (Type::Class(id), signatures.facts.shape(id));
    let mut impls = vec![rules.send.then_some(Impl::Send), rules.sync.then_some(Impl::Sync)];
    if signatures.types.has_shims {
        let class = Lifecycle { signatures, id, cpp: model.code(&ty), ty, shape };
        impls.extend([class.destroy(), class.copy()]);
        if shape.is_inline() {
            impls.extend([signatures.facts.can_clone(id).then_some(Impl::FromReference), class.boxing()]);
        } else {
            impls.push(Some(Impl::Native(class.size())));
        }
        impls.extend([class.array(), class.share(), class.catch()]);
    } else if !shape.is_inline() {
        impls.push(Some(Impl::Opaque(model[id].layout.map(|layout| layout.size))));
    }
    impls.into_iter().flatten().collect()
}

fn address(cpp: &str) -> Way {
    Rc::new(Plain::address(cpp))
}

fn locking(shim: Callable, locks: bool) -> Callable {
    Callable { protection: Protection { locks, ..Protection::default() }, ..shim }
}

impl Lifecycle<'_> {
    /// `None` if it is not `wanted`, or did not compile.
    fn shim(&self, wanted: bool, duty: Duty, call: Call) -> Option<Callable> {
        let key = keys::duty(self.signatures.model, self.id, duty);
        let is_made = wanted && self.signatures.types.admitted(&key).is_ok();
        is_made.then(|| Callable { name: format!("{duty:?}").to_lowercase(), ..Callable::shim(key, call) })
    }

    fn count(&self) -> Option<Way> {
        self.signatures.plain(&Type::number(Scalar::Size)).ok()
    }

    fn value(&self) -> Option<Way> {
        self.signatures.class_value(&self.ty, Accepts::Move, None).ok()
    }

    fn destroy(&self) -> Option<Impl> {
        let wanted = self.shape.ownable && !self.signatures.model[self.id].traits().trivially_destructible;
        let shim = self.shim(wanted, Duty::Destroy, Call::Destroy)?.on(self.signatures.plain_receiver(self.id, false));
        let noexcept = !self.signatures.model[self.id].traits().throws_when_destroyed;
        let shim = locking(Callable { noexcept, ..shim }, self.signatures.facts.locks_to_destroy(self.id));
        Some(if self.shape.is_inline() { Impl::Drop(shim) } else { Impl::Proof(shim) })
    }

    fn copy(&self) -> Option<Impl> {
        let wanted = self.shape.copyable && self.shape.holding != Holding::Trivial;
        let shim = self.shim(wanted, Duty::Copy, Call::Object)?.on(self.signatures.plain_receiver(self.id, true));
        let judgement = self.signatures.facts.judge_special(self.id, Special::Copy);
        let mut shim = locking(shim.giving(self.value()?), judgement.locks);
        // No call can change the bytes of an inline object while Rust has a reference to it.
        if !self.shape.is_inline() {
            shim.protection.turn = self.signatures.types.rules[self.id].turn.reading();
        }
        Some(match self.shape.holding {
            _ if !judgement.hazards.is_empty() => Impl::Proof(shim),
            Holding::Opaque if self.shape.tied => Impl::Duplicate(shim),
            // `ToOwned` would lose a view's lifetime.
            Holding::Opaque if self.shape.view => Impl::Proof(shim),
            Holding::Opaque => Impl::ToOwned(shim),
            Holding::Trivial | Holding::Relocatable => Impl::Clone(shim),
        })
    }

    fn boxing(&self) -> Option<Impl> {
        let owner = self.signatures.on_heap(&self.ty, Accepts::Move, None).ok()?;
        Some(Impl::IntoOwned(self.shim(true, Duty::Box, Call::Argument)?.taking("value", self.value()?).giving(owner)))
    }

    fn size(&self) -> Option<Callable> {
        let is_complete = self.signatures.model[self.id].traits.is_some();
        Some(self.shim(is_complete, Duty::Size, Call::SizeOf(self.cpp.clone()))?.giving(self.count()?))
    }

    fn array(&self) -> Option<Impl> {
        let traits = self.signatures.model[self.id].traits();
        let call = Call::NewArray { class: self.cpp.clone(), global: !traits.plain_new };
        let facts = self.signatures.facts;
        let [made, destroyed] =
            [Special::Default, Special::Destroy].map(|special| facts.judge_special(self.id, special));
        let is_safe = made.hazards.is_empty() && destroyed.hazards.is_empty() && !traits.throws_when_destroyed;
        let class = &self.signatures.model[self.id];
        let is_plain = (class.has_members || class.arguments.is_none())
            && !facts.is_guard(self.id)
            && !facts
                .bodies
                .special(self.id, Special::Default)
                .is_some_and(|it| it.leaves_unset && facts.bodies.leaves_unset(self.id));
        let shim =
            self.shim(self.shape.ownable && traits.default_constructible && is_safe && is_plain, Duty::Array, call)?;
        let shim = locking(shim, made.locks);
        let shim = shim.taking("len", self.count()?).giving(Rc::new(Plain::owned_wire()));
        Some(Impl::Element(Callable { noexcept: false, on_failure: OnFailure::Return, ..shim }))
    }

    fn share(&self) -> Option<Impl> {
        let is_shared = self.shape.in_shared_ptr || (self.shape.is_shared() && !self.shape.tied);
        let wanted = is_shared && self.signatures.types.counter(self.id).is_none();
        let shim = self.shim(wanted, Duty::Share, Call::Share(self.cpp.clone()))?;
        let shared = self.signatures.counted(&self.ty, CountedPointer::Standard).ok()?;
        Some(Impl::Share(Callable {
            noexcept: false,
            ..shim.taking("object", address("tenon::OwnedWire")).giving(shared)
        }))
    }

    /// Any class can be thrown, but a shim for each would be mostly waste.
    fn catch(&self) -> Option<Impl> {
        let (class, rules) = (&self.signatures.model[self.id], &self.signatures.types.rules[self.id]);
        let is_thrown = class.traits().exception
            || (class.traits.is_some() && guesses::is_thrown(&class.decl.name))
            || rules.status.is_some()
            || rules.message.is_some();
        let wanted = is_thrown && self.signatures.facts.can_be_downcast_to(self.id);
        let shim = self.shim(wanted, Duty::Catch, Call::FindException(self.cpp.clone()))?;
        Some(Impl::Exception(shim.taking("failure", address("void")).giving(address("void"))))
    }
}
