//! The passings that work in both directions: numbers, raw pointers, classes by value, and pointers that own.

use std::rc::Rc;

use super::Signatures;
use crate::api::{Bound, Misfit, Receiver, SelfBy, SkipReason};
use crate::bind::safety::Flat;
use crate::bind::types::keys::{self, Duty};
use crate::bind::types::{Form, ListKind, Owners};
use crate::model::{ClassId, Method, Qualifier, Type};
use crate::passing::{
    Absence, Accepts, Counted, CountedPointer, List, Optional, Owner, Plain, Sole, SolePointer, Storage, Time,
    TimeKind, Value, Way,
};
use crate::rust::{Life, RustType};

impl Signatures<'_> {
    /// A number, an enum or a raw pointer.
    pub fn plain(&self, ty: &Type) -> Bound<Way> {
        let raw = self.facts.referent(ty)?.raw;
        Ok(Rc::new(Plain { rust: self.referent_type(ty)?, cpp: self.model.code(ty.bare()), raw }))
    }

    pub(super) fn time(&self, ty: &Type) -> Way {
        let kind = if ty.is_std("chrono::time_point") { TimeKind::Moment } else { TimeKind::Duration };
        Rc::new(Time { cpp: self.model.code(ty.bare()), kind })
    }

    /// An `Option` of what a const pointer points to, which crosses as `inner`.
    pub(super) fn behind_pointer(&self, pointer: &Type, inner: Way) -> Way {
        Rc::new(Optional { cpp: self.model.code(pointer.bare()), inner, absence: Absence::Pointer })
    }

    /// An `Option` of what a pointer is when it is not null, if it may be.
    pub(super) fn or_null(&self, pointer: &Type, inner: Way, nullable: bool) -> Way {
        match nullable {
            true => Rc::new(Optional { cpp: self.model.code(pointer.bare()), inner, absence: Absence::Null }),
            false => inner,
        }
    }

    pub fn receiver(&self, id: ClassId, method: Method, life: Life) -> Receiver {
        let shape = self.facts.shape(id);
        let by = if method.qualifier == Qualifier::RValue && shape.is_inline() {
            SelfBy::Value
        } else if method.is_const || shape.is_shared() {
            SelfBy::Shared(life)
        } else {
            SelfBy::Exclusive(life)
        };
        let object = if method.is_const { Type::Class(id).constant() } else { Type::Class(id) };
        Receiver { class: self.class_type(id), cpp: self.model.code(&object), by }
    }

    /// For a method that no header declares, and that borrows nothing.
    pub fn plain_receiver(&self, id: ClassId, is_const: bool) -> Receiver {
        self.receiver(id, Method::plain(is_const), Life::Elided)
    }

    /// A class, or an array, that Rust is able to own. Only a view `borrows`.
    pub fn class_value(&self, ty: &Type, accepts: Accepts, borrows: Option<Life>) -> Bound<Way> {
        let Some(Flat { copy, raw }) = self.facts.flat(ty) else { return self.on_heap(ty, accepts, borrows) };
        let accepts = match accepts {
            Accepts::Reference(_) | Accepts::Move if copy => Accepts::Copy,
            other => other,
        };
        let (rust, cpp) = (self.referent_type(ty)?, self.model.code(ty.bare()));
        Ok(Rc::new(Value { rust, cpp, storage: Storage::Inline, accepts, trivial: copy, raw }))
    }

    pub fn on_heap(&self, ty: &Type, accepts: Accepts, borrows: Option<Life>) -> Bound<Way> {
        let (rust, cpp) = (self.ownable(ty)?, self.model.code(ty.bare()));
        let global = ty.class().is_some_and(|id| !self.model[id].traits().plain_new);
        let zeroed = ty.class().is_some_and(|id| self.facts.is_zeroed(id));
        let storage = Storage::Heap { global, zeroed, owner: self.owner(ty, borrows) };
        Ok(Rc::new(Value { rust, cpp, storage, accepts, trivial: false, raw: false }))
    }

    fn owner(&self, ty: &Type, borrows: Option<Life>) -> Owner {
        match borrows {
            _ if self.facts.is_tied(ty) => Owner::Tied(borrows.unwrap_or(Life::Static)),
            Some(life) if self.facts.is_class(ty, |shape| shape.view) => Owner::Borrowing(life),
            _ => Owner::Owned,
        }
    }

    /// The Rust type of a class that Rust can destroy.
    fn ownable(&self, ty: &Type) -> Bound<RustType> {
        let rust = self.referent_type(ty)?;
        let Some(id) = ty.class() else { return Ok(rust) };
        let name = || self.model.prose(ty.bare());
        if self.model[id].traits.is_none() {
            return Err(SkipReason::Incomplete(name()));
        }
        if self.facts.shape(id).ownable {
            return Ok(rust);
        }
        match self.types.admitted(&keys::duty(self.model, id, Duty::Destroy)) {
            Err(reason @ (SkipReason::NotExported(_) | SkipReason::OnlyWithFeature(_))) => Err(reason),
            _ => Err(SkipReason::NotOwnable(name())),
        }
    }

    /// A smart pointer that is not null.
    pub(super) fn smart_pointer(&self, ty: &Type, borrows: Option<Life>) -> Bound<Way> {
        match self.types.form(ty).pointee() {
            Some((to, Owners::One)) => {
                let [_, deleter] = ty.bare().parts()[..] else { return self.sole(to, SolePointer::Unique, borrows) };
                // A deleter that points to something could outlive it.
                let is_usable = self.model.can_name(ty) && !self.facts.targets.has_any(deleter);
                let pointer = SolePointer::UniqueWith(self.model.code(ty.bare()));
                let borrows = borrows.filter(|_| self.facts.is_class(to, |shape| shape.view));
                if is_usable { self.specially_freed(to, pointer, borrows) } else { Err(self.types.unsupported(ty)) }
            }
            // Rust's reference to anything else would not see C++ change it.
            Some((to, Owners::Several))
                if self.types.is_plain(to)
                    && (to.is_const() || self.facts.is_class(to, |shape| !shape.is_inline())) =>
            {
                let own = ty.class().filter(|&id| !self.model[id].extends_shared_ptr());
                let library =
                    |id| CountedPointer::Library { cpp: self.model.code(ty.bare()), retainer: self.names.retainer(id) };
                self.counted(to, own.map_or(CountedPointer::Standard, library))
            }
            Some((_, Owners::Several)) | None => Err(self.types.unsupported(ty)),
        }
    }

    pub fn counted(&self, to: &Type, pointer: CountedPointer) -> Bound<Way> {
        Ok(Rc::new(Counted { rust: self.referent_type(to)?, cpp: self.model.code(to), pointer }))
    }

    fn sole(&self, to: &Type, pointer: SolePointer, borrows: Option<Life>) -> Bound<Way> {
        if !self.types.is_plain(to) || matches!(to, Type::Array(..)) {
            return Err(SkipReason::Unsupported(format!("std::unique_ptr<{}>", self.model.prose(to))));
        }
        Ok(Rc::new(Sole {
            rust: self.ownable(to)?,
            cpp: self.model.code(to),
            pointer,
            owner: self.pointed_owner(to, borrows),
        }))
    }

    /// The owner of an object that is freed by something other than its class's destructor.
    pub(super) fn specially_freed(&self, class: &Type, pointer: SolePointer, borrows: Option<Life>) -> Bound<Way> {
        let owner = borrows.map_or(Owner::Owned, Owner::Borrowing);
        Ok(Rc::new(Sole { rust: self.referent_type(class)?, cpp: self.model.code(class), pointer, owner }))
    }

    /// C++ may take such an object over, which a `Tied` does not allow.
    fn pointed_owner(&self, class: &Type, borrows: Option<Life>) -> Owner {
        borrows.filter(|_| self.facts.is_class(class, |shape| shape.view)).map_or(Owner::Owned, Owner::Borrowing)
    }

    /// A raw pointer that carries ownership, or a list of them.
    pub(super) fn owning(&self, ty: &Type, borrows: Option<Life>, nullable: bool) -> Bound<Way> {
        if let Form::List { item, kind: ListKind::Vector | ListKind::Linked } = self.types.form(ty) {
            let each = self.owning(&item, borrows, false)?;
            return Ok(Rc::new(List::of_items(self.model.code(ty), self.model.code(&item), each)));
        }
        let to = ty.pointee().filter(|_| matches!(ty.bare(), Type::Pointer(_)));
        let Some((to, id)) = to.and_then(|to| Some((to, to.class()?))) else {
            return Err(SkipReason::Misapplied("owning", Misfit::NotPointerToClass(self.model.prose(ty))));
        };
        let inner = match self.types.rules[id].deleter {
            Some(_) => self.specially_freed(to, SolePointer::RawWithDeleter(self.names.deleter(id)), borrows)?,
            None => self.sole(to, SolePointer::Raw, borrows)?,
        };
        Ok(self.or_null(ty, inner, nullable))
    }
}
