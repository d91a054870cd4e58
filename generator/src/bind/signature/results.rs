//! Chooses how a value is received from C++.

use std::rc::Rc;

use super::Signatures;
use crate::api::{Bound, Sharing, SkipReason};
use crate::bind::safety::{Lending, PointerResult, Walk};
use crate::bind::types::{Form, ListKind, Order, fixed_len, pair};
use crate::model::{ClassId, Type};
use crate::passing::*;
use crate::rust::{Known, Life, RustType};

/// Where a received value stands.
#[derive(Clone, Copy)]
pub(super) struct Receiving<'a> {
    pub lending: Lending,
    /// If not empty, a reference must be to one of these.
    pub one_of: &'a [Argument],
    pub non_null: bool,
    /// A pointer may be past the end of something, or to the first of several objects.
    pub positional: bool,
}

impl Receiving<'_> {
    pub fn with(lending: Lending) -> Self {
        Self { lending, one_of: &[], non_null: false, positional: false }
    }
}

/// Whether a value that is received is about to die, or stays where it is.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Moved,
    Stays { writable: bool },
}

impl Signatures<'_> {
    pub(super) fn receive(&self, ty: &Type, at: Receiving) -> Bound<Way> {
        match ty.bare() {
            Type::Reference(to) if self.types.is_plain(to) && !matches!(to.bare(), Type::Pointer(_)) => {
                self.receive_reference(to, at)
            }
            // Any later call may change a global string or container.
            Type::Reference(to) if !to.is_const() && at.lending.life == Some(Life::Static) => {
                self.receive_value(to, Fate::Stays { writable: false }, Receiving::with(Lending::NOTHING))
            }
            Type::Reference(to) => self.receive_value(to.bare(), Fate::Stays { writable: !to.is_const() }, at),
            Type::RValue(to) => self.receive(to, at),
            _ => self.receive_value(ty.bare(), Fate::Moved, at),
        }
    }

    /// As a value that borrows nothing.
    pub(super) fn receive_copy(&self, ty: &Type) -> Bound<Way> {
        self.receive(ty, Receiving::with(Lending::NOTHING))
    }

    /// The Rust type of such a value, if it is no null pointer.
    pub fn owned_type(&self, ty: &Type) -> Bound<RustType> {
        Ok(self.receive(ty, Receiving { non_null: true, ..Receiving::with(Lending::NOTHING) })?.result())
    }

    /// The items of a class that has `begin()` and `end()`.
    pub fn receive_items(&self, id: ClassId, item: &Type, walk: &Walk) -> Bound<Way> {
        let class = Type::Class(id);
        Ok(match walk {
            Walk::Lazy(lending) => {
                let item = self.receive(item, Receiving::with(*lending))?;
                Rc::new(Range { cpp: self.model.code(&class.constant()), item })
            }
            Walk::Copied(lending) => {
                let each = self.receive(item, Receiving::with(*lending))?;
                Rc::new(List::of_items(self.model.code(&class), self.model.code(item), each))
            }
        })
    }

    fn lend(&self, to: &Type, pointer: bool, life: Life, at: Receiving) -> Bound<Way> {
        let raw = self.facts.referent(to)?.raw;
        // Through `&mut`, safe code could store a pointer that C++ later follows.
        let mutable = at.lending.mutable && !to.is_const() && !self.facts.is_shared(to) && !raw;
        let reference = Reference::to(self.referent_type(to)?, self.model.code(to), mutable, life);
        Ok(Rc::new(Reference { pointer, raw, one_of: at.one_of.to_vec(), ..reference }))
    }

    fn receive_reference(&self, to: &Type, at: Receiving) -> Bound<Way> {
        let is_copy = self.facts.referent(to)?.copy && !matches!(to, Type::Array(..));
        match at.lending.life {
            // C++ may change it while Rust looks.
            Some(_) if is_copy && !to.is_const() && !at.lending.mutable => self.receive(to, at),
            Some(life) => self.lend(to, false, life, at),
            None if self.facts.is_tied(to) && at.lending.borrows.is_some() => self.receive(to, at),
            None if is_copy || self.copy_will_do(to) => self.receive(to, at),
            None => Err(SkipReason::CannotBorrow(self.model.prose(&to.clone().reference()))),
        }
    }

    /// Whether a copy of an object is as good as a reference to it.
    fn copy_will_do(&self, object: &Type) -> bool {
        let Some(id) = object.class() else { return false };
        // The reference may be to an heir, which a copy would cut down.
        let may_be_base = self.model[id].traits().polymorphic && self.types.has_heirs(id);
        let shape = self.facts.shape(id);
        !may_be_base && shape.copyable && !shape.view && (object.is_const() || shape.sharing == Sharing::Handle)
    }

    fn receive_pointer(&self, ty: &Type, to: &Type, at: Receiving) -> Bound<Way> {
        let inner: Way = match self.facts.pointer_result(ty, to, at.lending) {
            _ if at.positional => return self.plain(ty),
            PointerResult::Raw => return self.plain(ty),
            PointerResult::BorrowedText(life) => Rc::new(CStrRef { life }),
            PointerResult::CopiedText => Rc::new(CStringCopy),
            PointerResult::Reference(life) => self.lend(to, true, life, at)?,
        };
        Ok(self.or_null(ty, inner, !at.non_null))
    }

    fn receive_value(&self, ty: &Type, fate: Fate, at: Receiving) -> Bound<Way> {
        let cpp = self.model.code(ty);
        let parts = |types: &[Type]| types.iter().map(|item| self.receive_part(item, fate, at)).collect::<Bound<_>>();
        Ok(match self.types.form(ty) {
            Form::Plain => self.receive_plain(ty, at)?,
            Form::Text { view } => {
                let borrowed = at.lending.life.filter(|_| view || fate != Fate::Moved);
                Rc::new(Text { cpp, bytes: borrowed.map_or(Bytes::Any, Bytes::View), owning: !view })
            }
            Form::List { item, kind } => self.receive_list(ty, &item, kind, fate, at)?,
            Form::Map { key, value, order } => self.receive_map(cpp, [&key, &value], order, fate, at)?,
            Form::Optional(item, absence) => {
                Rc::new(Optional { cpp, inner: self.receive_part(&item, fate, at)?, absence })
            }
            Form::Tuple(items) => Rc::new(Tuple { cpp, items: parts(&items)? }),
            Form::Variant(cases) if cases.len() <= Variant::MOST_CASES => {
                Rc::new(Variant { cpp, cases: parts(&cases)? })
            }
            Form::Unique(to) if fate != Fate::Moved => {
                let life = at.lending.life.filter(|_| self.types.is_plain(&to));
                let life = life.ok_or_else(|| SkipReason::CannotBorrow(self.model.prose(ty)))?;
                self.or_null(&to.clone().pointer(), self.lend(&to, true, life, at)?, !at.non_null)
            }
            Form::Unique(_) | Form::Shared(_) | Form::Counted(_) => {
                self.or_null(ty, self.smart_pointer(ty, at.lending.borrows)?, !at.non_null)
            }
            Form::Function(prototype) => self.receive_closure(ty, &prototype, at.lending)?,
            Form::Time => self.time(ty),
            Form::Path => Rc::new(FilePath { generic: false }),
            Form::Nothing => Rc::new(Nothing { cpp }),
            Form::Variant(_) | Form::Stream { .. } => return Err(self.types.unsupported(ty)),
        })
    }

    fn receive_plain(&self, ty: &Type, at: Receiving) -> Bound<Way> {
        match ty {
            Type::Scalar(..) | Type::Enum(_) => self.plain(ty),
            Type::Pointer(to) => self.receive_pointer(ty, to, at),
            Type::Array(..) => Err(self.types.unsupported(ty)),
            _ if self.facts.is_class(ty, |shape| shape.copyable) => {
                self.class_value(ty, Accepts::Reference(Life::Elided), at.lending.borrows)
            }
            _ => self.class_value(ty, Accepts::Move, at.lending.borrows),
        }
    }

    /// An item of a container, a tuple or an optional. One that stays is taken by const reference.
    fn receive_part(&self, item: &Type, fate: Fate, whole: Receiving) -> Bound<Way> {
        let at = Receiving { non_null: false, positional: false, ..whole };
        let is_copy = self.types.is_plain(item) && self.facts.is_copy(item);
        if fate == Fate::Moved || is_copy || matches!(item, Type::Reference(_)) {
            self.receive(item, at)
        } else {
            self.receive(&item.clone().constant().reference(), at)
        }
    }

    fn receive_list(&self, ty: &Type, item: &Type, kind: ListKind, fate: Fate, at: Receiving) -> Bound<Way> {
        let view = kind == ListKind::View;
        let fate = if view { Fate::Stays { writable: !item.is_const() } } else { fate };
        let flat = self.flat_item(item, false).filter(|_| !matches!(kind, ListKind::Set(_) | ListKind::Array));
        let is_slice = fate != Fate::Moved && flat.is_some() && (view || kind == ListKind::Vector);
        let lent = at.lending.life.filter(|_| is_slice);
        let gives = match (kind, lent) {
            (_, Some(life)) => Gives::Slice(life),
            (ListKind::Set(Order::Sorted), _) if self.is_key(item) => Gives::Set(Known::BTreeSet),
            (ListKind::Set(Order::Hashed), _) if self.is_key(item) => Gives::Set(Known::HashSet),
            (ListKind::View, _) if flat.is_some() && self.facts.is_copy(item) => Gives::Short,
            _ => Gives::Vector,
        };
        let each = match (&flat, &gives) {
            (Some(flat), _) if flat.raw => self.plain(item)?,
            (Some(_), Gives::Slice(_)) => self.receive(item, at)?,
            (Some(_), _) | (_, Gives::Set(_)) if fate != Fate::Moved => {
                self.receive_copy(&item.clone().constant().reference())?
            }
            _ => self.receive_part(item, fate, at)?,
        };
        let mutable = lent.is_some() && at.lending.mutable && fate == Fate::Stays { writable: true };
        let flat = flat.map(|flat| FlatItem { mutable: mutable && !flat.raw, ..flat });
        let len = fixed_len(ty).filter(|_| kind == ListKind::Array);
        Ok(Rc::new(List { flat, view, gives, len, ..List::of_items(self.model.code(ty), self.model.code(item), each) }))
    }

    /// As Rust's own map if the key allows, and otherwise as a vector of pairs.
    fn receive_map(
        &self,
        cpp: String,
        [key, value]: [&Type; 2],
        order: Order,
        fate: Fate,
        at: Receiving,
    ) -> Bound<Way> {
        let is_key = self.is_key(key);
        let key_way = if is_key { self.receive_copy(key)? } else { self.receive_part(key, fate, at)? };
        let items = vec![key_way, self.receive_part(value, fate, at)?];
        let entry = Tuple { cpp: self.model.code(&pair(key, value)), items };
        Ok(match order {
            _ if !is_key => Rc::new(List::of_items(cpp, entry.cpp.clone(), Rc::new(entry))),
            Order::Sorted => Rc::new(Map { cpp, rust: Known::BTreeMap, entry }),
            Order::Hashed => Rc::new(Map { cpp, rust: Known::HashMap, entry }),
        })
    }

    /// Whether Rust's type for it has `Ord` and `Hash` that agree with C++'s.
    fn is_key(&self, ty: &Type) -> bool {
        use Form::*;
        match self.types.form(ty) {
            Plain => matches!(ty.bare(), Type::Enum(_)) || ty.scalar().is_some_and(|scalar| !scalar.is_floating()),
            Text { view } => !view,
            List { .. } | Map { .. } | Optional(..) | Tuple(_) | Variant(_) => false,
            Unique(_) | Shared(_) | Counted(_) | Function(_) | Stream { .. } | Time | Path | Nothing => false,
        }
    }
}
