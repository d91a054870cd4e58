//! The values that Rust passes just as C does.

use std::rc::Rc;

use tenon_build::Processor;

use crate::api::Bound;
use crate::bind::rules::RuledField;
use crate::bind::safety::Facts;
use crate::bind::signature::Signatures;
use crate::model::{ClassId, Type};
use crate::passing::{Plain, StandIn, Way};
use crate::rust::{RustType, legal};

/// The Rust type that the preset puts in place of a typedef.
pub(crate) fn stand_in(signatures: &Signatures, written: &str) -> Option<RustType> {
    let name = signatures.types.rules.stand_in(written.trim_start_matches("const "))?;
    (!signatures.types.has_shims).then(|| RustType::Item(signatures.names.paths.item(&[], &legal(name))))
}

/// For a parameter or a result, whose type the header has `written` so.
pub(super) fn passing(signatures: &Signatures, ty: &Type, written: &str) -> Bound<Way> {
    let (types, facts) = (signatures.types, signatures.facts);
    let ty = match ty.adjusted() {
        Type::Array(item, _) | Type::Reference(item) => Type::Pointer(item),
        ty => ty,
    };
    let flat = facts.flat(&ty).filter(|flat| flat.copy && is_passed_as_in_c(facts, &ty));
    let flat = flat.ok_or_else(|| types.unsupported(&ty))?;
    let holds_pointer = ty.class().is_some_and(|id| types.own_bytes(id).iter().any(|part| part.pointee().is_some()));
    let (rust, cpp) = (signatures.referent_type(&ty)?, signatures.model.code(&ty));
    let inner = Rc::new(Plain { rust, cpp, raw: flat.raw || holds_pointer });
    Ok(match stand_in(signatures, written) {
        Some(rust) => Rc::new(StandIn { rust, inner }),
        None => inner,
    })
}

/// Rust chooses a small struct's registers by its own fields, and hidden ones count as integers.
fn is_passed_as_in_c(facts: &Facts, ty: &Type) -> bool {
    let Some(id) = ty.class() else { return !matches!(ty.bare(), Type::Std(..)) };
    let (class, public) = (&facts.model[id], facts.types.rules.fields(id));
    let is_open = |ruled: &RuledField| facts.is_pub(ruled) && ruled.field.ty.scalar().is_some();
    let shows_every_field = class.bases.is_empty() && public.len() == class.fields.len() && public.iter().all(is_open);
    let mut scalars = facts.types.own_bytes(id).into_iter().filter_map(Type::scalar);
    let in_registers = !class.fields.is_empty()
        && class.fields.iter().all(|field| field.layout.is_none() || facts.is_aligned(id, field))
        && (shows_every_field || !scalars.any(|scalar| scalar.is_floating()));
    // A crate may be built for another processor than it was generated for.
    in_registers || Processor::ALL.iter().all(|processor| is_passed_as_a_large_struct(facts, id, processor))
}

/// Such a struct goes in memory, unless it has only floats and there are registers for them. Rust must then see them all.
fn is_passed_as_a_large_struct(facts: &Facts, id: ClassId, processor: &Processor) -> bool {
    let size = facts.model[id].layout.map_or(0, |layout| layout.size);
    let is_integer = |part: &&Type| part.scalar().is_some_and(|it| !it.is_floating()) || part.pointee().is_some();
    let goes_in_memory =
        size > processor.largest_floats_in_registers || facts.types.own_bytes(id).iter().any(is_integer);
    size > processor.largest_in_registers && (goes_in_memory || hides_nothing(facts, &Type::Class(id)))
}

fn hides_nothing(facts: &Facts, ty: &Type) -> bool {
    let Some(id) = ty.class() else { return ty.fixed_array().is_none_or(|(item, _)| hides_nothing(facts, item)) };
    let (class, public) = (&facts.model[id], facts.types.rules.fields(id));
    let is_open = |ruled: &RuledField| facts.is_pub(ruled) && hides_nothing(facts, &ruled.field.ty);
    class.bases.is_empty() && public.len() == class.fields.len() && public.iter().all(is_open)
}
