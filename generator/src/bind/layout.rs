//! The Rust fields of an inline class, and the C++ that holds its layout to them.

use super::api::{Check, Inline, Slot};
use super::names::{Namer, Wish};
use super::shapes::Holding;
use super::{Binder, Output, words};
use crate::model::{Access, ClassId, Field, Style, Type};

impl Binder<'_> {
    /// Whether Rust may read and write a field directly.
    pub(super) fn is_pub(&self, id: ClassId, field: &Field) -> bool {
        self.shape(id).holding == Holding::Trivial
            && self.model[id].fields.iter().all(|field| field.access == Access::Public)
            && !field.in_union
            && self.is_aligned(id, field)
            && !self.is_overlaid(id, field)
            && self.is_assignable(&field.ty)
            && self.flat(&field.ty).is_some_and(|flat| flat.copy && !flat.raw)
            && self.is_wanted(&field.decl).is_ok()
            && self.preset.rules.of_decl(self.model, &field.decl).get(|rule| &rule.unsafe_because).is_none()
    }

    pub(super) fn inline(&self, id: ClassId, out: &mut Output) -> Option<(Inline, Check)> {
        let (class, ty) = (&self.model[id], Type::Class(id));
        let layout = class.layout.filter(|_| self.shape(id).is_inline())?;
        let open: Vec<_> = class.fields.iter().map(|field| self.is_pub(id, field)).collect();
        let fields = || class.fields.iter().zip(&open).filter(|(_, open)| **open).map(|(field, _)| field);
        let wish = |field: &Field| {
            let (word, rules) =
                (self.function_word(&field.decl.name), self.preset.rules.of_decl(self.model, &field.decl));
            let key = format!("field {}", self.model.qualified(&field.decl, Style::Prose));
            Wish::real(key, &field.decl.name, word.clone())
                .or(words::suffixed(&word, "field"))
                .renamed(rules.get(|rule| &rule.rename))
        };
        let mut namer = Namer::default();
        let names = namer.grant(&fields().map(wish).collect::<Vec<_>>(), self.input.lock, &mut out.api.lock);
        let mut hidden = |size| Slot::Hidden { name: namer.invent(&["_hidden".into()]), size };

        // Where Rust's own padding gives the same offsets, the type has nothing hidden, and so has a literal.
        let only_padding = class.bases.is_empty() && !open.is_empty() && !open.contains(&false);
        let cpp = self.model.code(&ty);
        let mut conditions = vec![format!("sizeof({cpp}) == {} && alignof({cpp}) == {}", layout.size, layout.align)];
        let (mut slots, mut end) = (Vec::new(), 0u64);
        for (field, name) in fields().zip(names) {
            let (own, rust) = (field.layout?, self.flat(&field.ty)?.rust);
            if field.offset > end && !(only_padding && end.next_multiple_of(own.align) == field.offset) {
                slots.push(hidden(field.offset - end));
            }
            let signature =
                format!("{} {}", self.model.prose(&field.ty), self.model.qualified(&field.decl, Style::Prose));
            slots.push(Slot::Field {
                name,
                docs: Box::new(self.docs(&field.decl, signature)),
                ty: rust,
                offset: field.offset,
            });
            end = field.offset + own.size;
        }
        if layout.size > end && !(only_padding && end.next_multiple_of(layout.align) == layout.size) {
            slots.push(hidden(layout.size - end));
        }
        // With no shims, the accessors of the other fields go by their offsets too.
        let is_reached = |field: &Field| !self.has_shims() && field.access == Access::Public && field.layout.is_some();
        let placed = class.fields.iter().zip(&open).filter(|(field, open)| **open || is_reached(field));
        conditions.extend(
            placed.map(|(field, _)| format!("__builtin_offsetof({cpp}, {}) == {}", field.decl.name, field.offset)),
        );
        let code = format!(
            "static_assert({}, \"the layout differs from the one that was generated for\");\n",
            conditions.join(" && ")
        );
        Some((
            Inline { layout, copy: self.shape(id).holding == Holding::Trivial, slots },
            Check { key: self.model.prose(&ty), code },
        ))
    }
}
