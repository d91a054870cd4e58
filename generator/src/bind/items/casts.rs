//! The traits by which a class becomes its bases, its heirs, or what its `operator->` leads to.

use std::rc::Rc;

use super::inheritance::{self, Pointee};
use crate::api::{BaseAccess, Call, Callable, Impl};
use crate::bind::signature::Signatures;
use crate::bind::types::keys;
use crate::model::{ClassId, Model, Type};
use crate::passing::Plain;

pub(super) fn impls(signatures: &Signatures, id: ClassId) -> Vec<Impl> {
    let facts = signatures.facts;
    let first = inheritance::first_base(facts, id);
    let ancestors = inheritance::ancestors(facts, id).into_iter().map(|ancestor| ancestor.id);
    let mut impls: Vec<_> = ancestors.map(|base| inherits(signatures, id, base, first == Some(base))).collect();
    if signatures.model[id].traits().polymorphic {
        impls.push(Impl::Downcasts(!facts.shape(id).is_shared()));
    }
    impls.extend(inheritance::pointee(facts, id).map(|pointee| points_to(signatures, id, &pointee)));
    impls
}

fn shim(model: &Model, from: ClassId, to: ClassId, call: Call) -> Callable {
    Callable { name: "cast".into(), ..Callable::shim(keys::cast(model, from, to), call) }
}

fn inherits(signatures: &Signatures, id: ClassId, base: ClassId, deref: bool) -> Impl {
    let Signatures { model, types, facts, names, .. } = *signatures;
    let cpp = |id| model.code(&Type::Class(id));
    let address = |id| Rc::new(Plain::address(&cpp(id)));
    let cast = |from, to, call| shim(model, from, to, call).taking("object", address(from)).giving(address(to));
    let downcast = cast(base, id, Call::Downcast(cpp(id)));
    let can_downcast = model[base].traits().polymorphic && types.admitted(&downcast.key).is_ok();
    // Only an inline class's size is asserted.
    let size = |id: ClassId| model[id].layout.filter(|_| facts.shape(id).is_inline()).map(|layout| layout.size);
    Impl::Inherits {
        base: names.paths.of_class(base).clone(),
        upcast: cast(id, base, Call::Argument),
        in_place: size(id).is_some() && size(id) == size(base),
        downcast: can_downcast.then(|| Box::new(downcast)),
        access: BaseAccess { mutable: !facts.shape(base).is_inline(), deref },
    }
}

fn points_to(signatures: &Signatures, id: ClassId, pointee: &Pointee) -> Impl {
    let Signatures { model, types, facts, names, .. } = *signatures;
    let address = Plain::address(&model.code(&Type::Class(pointee.class).constant()));
    let arrow = shim(model, id, pointee.class, Call::Arrow).on(signatures.plain_receiver(id, true));
    Impl::Pointee {
        target: names.paths.of_class(pointee.class).clone(),
        arrow: Callable {
            noexcept: false,
            gate: types.gates.of_class(pointee.class),
            preconditions: signatures.checks_on_object(id, &pointee.checks),
            ..arrow.giving(Rc::new(address))
        },
        // Copies of a wrapper may reach one object.
        mutable: !pointee.is_const && !facts.shape(id).copyable && !facts.shape(pointee.class).is_shared(),
    }
}
