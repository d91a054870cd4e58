//! The fields of a C struct, which Rust reaches by their offsets.

use std::rc::Rc;

use crate::api::{Bound, Callable, FieldAccess, Hazard, Misfit, Route, SkipReason};
use crate::bind::rules::RuledField;
use crate::bind::signature::{Accessors, Signatures};
use crate::bind::types::keys;
use crate::model::ClassId;
use crate::passing::Reference;
use crate::rust::Life;

/// For a field that `class` has. A setter is safe, because whatever function is given the struct is not.
pub(crate) fn field_accessors(signatures: &Signatures, ruled: &RuledField, class: ClassId) -> Bound<Accessors> {
    let (model, types, facts) = (signatures.model, signatures.types, signatures.facts);
    let (field, ty) = (ruled.field, &ruled.field.ty);
    if class != ruled.class || !facts.shape(class).is_inline() || !facts.is_copy(ty) || field.layout.is_none() {
        return Err(SkipReason::NeedsShim);
    }
    if !ruled.rules.requires.is_empty() {
        return Err(SkipReason::Misapplied("requires", Misfit::NoShims));
    }
    let accessor = |suffix: &str, access| {
        let inactive = (field.in_union && access != FieldAccess::Write).then_some(Hazard::InactiveMember);
        let key = keys::data(model, &field.decl, None) + suffix;
        Callable {
            receiver: Some(signatures.plain_receiver(class, access == FieldAccess::Read)),
            docs: signatures.data_docs(&field.decl, ty),
            hazards: ruled.rules.hazard.clone().into_iter().chain(inactive).collect(),
            gate: types.gates.of_data(&field.decl, ty),
            ..Callable::new(key, Route::Field { offset: field.offset, access })
        }
    };
    let value = signatures.plain(ty)?;
    let mut accessors = vec![(FieldAccess::Read, accessor("", FieldAccess::Read).giving(value.clone()))];
    if types.is_assignable(ty) {
        if types.is_object(ty) && facts.is_aligned(class, field) && !facts.is_pub(ruled) {
            let reference = Reference::to(value.result(), model.code(ty), true, Life::Elided);
            accessors.push((FieldAccess::Lend, accessor(" &", FieldAccess::Lend).giving(Rc::new(reference))));
        }
        accessors.push((FieldAccess::Write, accessor(" =", FieldAccess::Write).taking("value", value)));
    }
    Ok(accessors)
}
