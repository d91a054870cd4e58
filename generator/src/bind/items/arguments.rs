//! The traits by which a class's objects stand for other arguments: what converts to it, and what it derefs to.

use super::inheritance;
use crate::api::{Accepted, Callable, Conversion, ConversionPath, Impl, Members, Receiver, SelfBy};
use crate::bind::signature::Signatures;
use crate::model::{ClassId, Type};
use crate::rust::Life;

pub(super) fn impls(signatures: &Signatures, id: ClassId, members: &Members) -> Vec<Impl> {
    let own = signatures.conversions().get(&id).into_iter().flatten().cloned();
    let conversions = own.chain(as_itself(signatures, id)).chain(through_deref(signatures, id));
    conversions.map(Impl::Converts).chain(in_context(signatures, id, members)).collect()
}

fn as_itself(signatures: &Signatures, id: ClassId) -> Option<Conversion> {
    let (class, gate) = (signatures.class_type(id), signatures.types.gates.of_class(id));
    let accepted = if signatures.facts.shape(id).is_inline() { Accepted::Any } else { Accepted::References };
    signatures.converts(id).then(|| Conversion {
        from: class.clone(),
        to: class,
        path: ConversionPath::Itself,
        accepted,
        gate,
    })
}

/// A generic parameter gets no deref coercion, so each class that would have had one says so.
fn through_deref(signatures: &Signatures, id: ClassId) -> Vec<Conversion> {
    let (facts, from) = (signatures.facts, signatures.class_type(id));
    let converts_directly = |all: &Vec<Conversion>| all.iter().any(|it| it.from == from);
    let direct = signatures.conversions().iter().filter(|(_, all)| converts_directly(all));
    let mut targets: Vec<_> = direct.map(|(&target, _)| target).chain([id]).collect();
    let (mut found, mut lends_mutably, chain) = (Vec::new(), true, inheritance::deref_chain(facts, id));
    for (steps, &next) in chain.iter().enumerate().skip(1) {
        lends_mutably &= inheritance::first_base(facts, chain[steps - 1]).is_some() && !facts.shape(next).is_inline();

        let through = signatures.class_type(next);
        let by_constructor = signatures.conversions().iter().filter_map(|(&target, all)| {
            let conversion = all.iter().find(|it| it.from == through)?;
            Some((target, conversion.accepted == Accepted::Exclusive, conversion.gate))
        });
        let itself = signatures.converts(next).then(|| (next, false, signatures.types.gates.of_class(next)));
        for (target, is_written, gate) in itself.into_iter().chain(by_constructor) {
            if !targets.contains(&target) && (lends_mutably || !is_written) {
                targets.push(target);
                let accepted = if is_written { Accepted::Exclusive } else { Accepted::References };
                let gate = gate | chain[..=steps].iter().map(|&class| signatures.types.gates.of_class(class)).collect();
                let (to, path) = (signatures.class_type(target), ConversionPath::Through(through.clone()));
                found.push(Conversion { from: from.clone(), to, path, accepted, gate });
            }
        }
    }
    found
}

fn in_context(signatures: &Signatures, id: ClassId, members: &Members) -> Vec<Impl> {
    let facts = signatures.facts;
    let bases = inheritance::ancestors(facts, id).into_iter().map(|ancestor| ancestor.id);
    let tied = bases.chain([id]).filter(|&class| facts.is_tied(&Type::Class(class)));
    let mut impls: Vec<_> = tied.map(|class| Impl::Within(signatures.names.paths.of_class(class).clone())).collect();
    if facts.shape(id).tied {
        impls.push(Impl::InContext(members.callables.iter().filter_map(outliving_object).collect()));
    }
    impls
}

/// The same method, where `'a` is the lifetime of the object's context.
fn outliving_object(method: &Callable) -> Option<Callable> {
    let receiver = method.receiver.clone().filter(|it| matches!(it.by, SelfBy::Shared(Life::Call)))?;
    (method.borrows_context && method.public).then(|| Callable {
        receiver: Some(Receiver { by: SelfBy::Shared(Life::Elided), ..receiver }),
        lifetime: false,
        ..method.clone()
    })
}
