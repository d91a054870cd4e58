//! Functions that one language gives the other to call later.

use std::rc::Rc;

use super::Signatures;
use super::arguments::Sending;
use super::results::Receiving;
use crate::api::{Bound, SkipReason};
use crate::bind::guesses;
use crate::bind::safety::Lending;
use crate::model::{Parameter, Prototype, Scalar, Type};
use crate::passing::{Callback, Closure, Needs, Nothing, Way};
use crate::rust::{Life, Threads};

impl Signatures<'_> {
    /// Rust code that C++ calls. It borrows its arguments for the call, and what it returns must be its own or last
    /// for ever.
    ///
    /// `declared` is its parameters as the header names them, if it does.
    pub(super) fn callback(&self, prototype: &Prototype, declared: &[Parameter], owning: bool) -> Bound<Callback> {
        let parameter = |(index, ty)| {
            let has_count = prototype.parameters.get(index + 1).and_then(Type::scalar).is_some_and(Scalar::is_count);
            let is_one_end = index < declared.len() && guesses::bounds_text(declared, index);
            let is_freed = self.facts.is_freed_by_another(&prototype.parameters, index);
            let lending = if is_freed { Lending::NOTHING } else { Lending::exclusive(Life::Elided) };
            self.callback_parameter(ty, lending, has_count || is_one_end)
        };
        let parameters = prototype.parameters.iter().enumerate().map(parameter).collect::<Bound<_>>()?;

        let ty = &prototype.result;
        let lending = Lending { borrows: None, ..Lending::shared(Life::Static) };
        let positional = ty.pointee().is_some_and(|to| !to.is_const());
        let at = Receiving { non_null: ty.is_c_string(), positional, ..Receiving::with(lending) };
        let result = if owning { self.owning(ty, None, true)? } else { self.receive_or_nothing(ty, at)? };
        if prototype.variadic || !self.can_return(ty, &result) {
            return Err(self.types.unsupported(&Type::Function(Box::new(prototype.clone()))));
        }
        Ok(Callback { parameters, result })
    }

    /// A pointer `is_several` if the parameter after it may be its count or its end.
    fn callback_parameter(&self, ty: &Type, lending: Lending, is_several: bool) -> Bound<Way> {
        let at = Receiving::with(lending);
        match ty.bare() {
            // Rust would point the view at a copy that ends with the callback.
            Type::Reference(to) | Type::Pointer(to)
                if self.types.is_edited(to) && !self.facts.lent_by(to).is_empty() =>
            {
                self.plain(ty).map_err(|_| self.types.unsupported(ty))
            }
            Type::Reference(to) if self.types.is_edited(to) => self.edited(to, false),
            Type::Reference(to) if to.is_const() && !self.types.is_object(to) && self.types.is_plain(to) => {
                self.receive(to, at)
            }
            Type::Pointer(to) if self.types.is_edited(to) && !is_several => {
                self.edited(to, true).or_else(|_| self.plain(ty))
            }
            Type::Pointer(to) if self.facts.is_pointer_to_text(ty) && !is_several => {
                Ok(self.behind_pointer(ty, self.receive(&(**to).clone().reference(), at)?))
            }
            Type::Pointer(to) => {
                let positional = is_several || (to.class().is_none() && !ty.is_c_string());
                self.receive(ty, Receiving { positional, ..at })
            }
            _ => self.receive(ty, at),
        }
    }

    /// Whether what Rust code returns as `way` is still there when C++ uses it.
    fn can_return(&self, ty: &Type, way: &Way) -> bool {
        let dangles = match ty {
            Type::Reference(to) => !to.is_const() || !self.types.is_plain(to) || matches!(to.bare(), Type::Pointer(_)),
            Type::RValue(_) => true,
            _ => way.sent().has(Needs::SCRATCH),
        };
        // Rust's result would be a shared slice, to which C++ then writes.
        let is_written = !self.types.is_plain(ty)
            && !way.sent().has(Needs::RAW)
            && self.facts.lent_by(ty).iter().any(|to| !to.is_const());
        !dangles && !is_written && !self.types.form(ty).is_function()
    }

    /// A `std::function` that Rust calls.
    pub(super) fn receive_closure(&self, ty: &Type, prototype: &Prototype, lending: Lending) -> Bound<Way> {
        // It may have captured a reference to whatever made it.
        let life = lending.life.ok_or_else(|| SkipReason::CannotBorrow(self.model.prose(ty)))?;
        let send = |parameter: &Type| match parameter {
            Type::Reference(to) if to.is_const() && !self.types.is_object(to) => {
                self.send(to, Sending::part(Life::Elided))
            }
            _ => self.send(parameter, Sending::part(Life::Elided)),
        };
        let parameters = prototype.parameters.iter().map(send).collect::<Bound<Vec<_>>>()?;
        let takes_raw = parameters.iter().any(|way| way.sent().has(Needs::RAW));
        if life == Life::Elided || takes_raw || self.facts.targets.has_any(&prototype.result) {
            return Err(self.types.unsupported(ty));
        }
        let result = self.receive_or_nothing(&prototype.result, Receiving::with(Lending::NOTHING))?;
        let callback = Callback { parameters, result };
        Ok(Rc::new(Closure { cpp: self.model.code(ty), callback, position: 0, threads: Threads::Same, life }))
    }

    fn receive_or_nothing(&self, ty: &Type, at: Receiving) -> Bound<Way> {
        if *ty == Type::Void { Ok(Rc::new(Nothing { cpp: self.model.code(ty) })) } else { self.receive(ty, at) }
    }
}
