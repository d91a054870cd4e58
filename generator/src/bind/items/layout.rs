//! The Rust fields of an inline class.

use crate::api::{Holding, Inline, Slot};
use crate::bind::names::{Ledger, Namer};
use crate::bind::rules::RuledField;
use crate::bind::signature::Signatures;
use crate::model::{ClassId, Type};

/// `None` for an opaque class.
pub(super) fn inline(signatures: &Signatures, id: ClassId, ledger: &mut Ledger) -> Option<Inline> {
    let Signatures { model, types, facts, .. } = *signatures;
    let (ty, shape) = (Type::Class(id), facts.shape(id));
    let layout = model[id].layout.filter(|_| shape.is_inline())?;
    // With no shims, the accessors of the other fields go by their offsets too.
    let is_reached = |ruled: &&RuledField| facts.is_pub(ruled) || (!types.has_shims && ruled.field.layout.is_some());
    let reached = types.rules.fields(id).iter().filter(is_reached);
    Some(Inline {
        key: model.prose(&ty),
        cpp: model.code(&ty),
        layout,
        copy: shape.holding == Holding::Trivial,
        slots: slots(signatures, id, ledger)?,
        offsets: reached.map(|ruled| (ruled.field.decl.name.clone(), ruled.field.offset)).collect(),
    })
}

/// The `pub` fields, with hidden bytes between them.
fn slots(signatures: &Signatures, id: ClassId, ledger: &mut Ledger) -> Option<Vec<Slot>> {
    let (class, names) = (&signatures.model[id], signatures.names);
    let open: Vec<_> = signatures.types.rules.fields(id).iter().filter(|it| signatures.facts.is_pub(it)).collect();
    let wishes: Vec<_> = open.iter().map(|ruled| names.field_wish(&ruled.field.decl, &ruled.rules)).collect();
    let mut namer = Namer::default();
    let granted = namer.grant(&wishes, ledger);

    // Where Rust's own padding gives the same offsets, the type has nothing hidden, and so has a literal.
    let only_padding = class.bases.is_empty() && !open.is_empty() && open.len() == class.fields.len();
    let mut gap = |from: u64, to: u64, align: u64| {
        let is_padding = only_padding && from.next_multiple_of(align) == to;
        (to > from && !is_padding).then(|| Slot::Hidden { name: namer.invent(&["_hidden".into()]), size: to - from })
    };
    let (mut slots, mut end) = (Vec::new(), 0);
    for (RuledField { field, .. }, name) in open.into_iter().zip(granted) {
        let (own, ty) = (field.layout?, signatures.flat_type(&field.ty)?);
        slots.extend(gap(end, field.offset, own.align));
        let docs = Box::new(signatures.data_docs(&field.decl, &field.ty));
        slots.push(Slot::Field { name, docs, ty, offset: field.offset });
        end = field.offset + own.size;
    }
    let whole = class.layout?;
    slots.extend(gap(end, whole.size, whole.align));
    Some(slots)
}
