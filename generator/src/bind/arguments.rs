//! Chooses how a value is sent to C++.

use std::rc::Rc;

use quote::{format_ident, quote};

use super::forms::{Form, ListKind, fixed_len};
use super::lifecycle::Duty;
use super::results::Lending;
use super::shapes::Holding;
use super::{Binder, Bound, SkipReason};
use crate::model::{Access, FunctionKind, Parameter, Type};
use crate::passing::*;

/// Where a sent value stands.
#[derive(Clone, Copy)]
pub(super) struct Sending<'a> {
    /// Its index among the parameters, unless it is only a part of one.
    pub whole: Option<usize>,
    pub life: Life,
    /// Its default is null, so null is allowed.
    pub nullable: bool,
    pub same_thread: bool,
    pub callback_names: &'a [String],
}

impl Sending<'_> {
    pub fn part(life: Life) -> Self {
        Self { whole: None, life, nullable: false, same_thread: false, callback_names: &[] }
    }

    fn is_generic(self) -> bool {
        self.whole.is_some() && self.life == Life::Elided
    }
}

impl Binder<'_> {
    pub(super) fn send(&self, ty: &Type, at: Sending) -> Bound<Way> {
        match ty.bare() {
            Type::Reference(to) if matches!(**to, Type::Function(_)) && at.whole.is_some() => {
                Ok(Rc::new(Kept { inner: self.send_pointer(&Type::Pointer(to.clone()), to, at)?, around: ("*", "") }))
            }
            Type::Reference(to) if !to.is_const() => self.send_writable(to, false, at),
            Type::Reference(to) if self.is_object(to) => match self.flat(to) {
                Some(flat) if at.is_generic() && self.is_convertible(to) => {
                    Ok(self.inline_value(to, flat, Accepts::IntoReference))
                }
                _ => self.send_reference(to, false, at.life),
            },
            Type::Reference(to) if at.whole.is_none() || matches!(self.form(to), Form::Unique(_)) => {
                Err(self.unsupported(ty))
            }
            Type::Reference(to) | Type::RValue(to) => self.send(to, at),
            Type::Array(..) if at.whole.is_some() => self.send_reference(ty, false, at.life),
            Type::Pointer(to) => self.send_pointer(ty, to, at),
            _ => self.send_value(ty.bare(), at),
        }
    }

    /// A const reference to it is a Rust reference, where one to anything else is a value.
    pub(super) fn is_object(&self, ty: &Type) -> bool {
        self.is_plain(ty)
            && !matches!(ty.bare(), Type::Scalar(_) | Type::Enum(_) | Type::Pointer(_))
            && !ty.is_std("complex")
    }

    /// An inline class that a number or an enum converts to, so that a parameter takes `impl Into`.
    pub(super) fn is_convertible(&self, ty: &Type) -> bool {
        let converts = |function: &crate::model::Function| {
            let implicit =
                function.access == Access::Public && function.kind == FunctionKind::Constructor { explicit: false };
            implicit
                && function.required() == 1
                && matches!(function.parameters[0].ty.decayed(), Type::Scalar(_) | Type::Enum(_))
        };
        ty.class().is_some_and(|id| {
            self.shape(id).is_inline() && self.shape(id).copyable && self.model[id].methods.iter().any(converts)
        })
    }

    pub(super) fn send_reference(&self, to: &Type, pointer: bool, life: Life) -> Bound<Way> {
        let referent = self.referent(to)?;
        let mutable = !to.is_const() && !to.class().is_some_and(|id| self.shape(id).is_shared());
        Ok(Rc::new(Reference {
            pointer,
            raw: referent.raw,
            ..Reference::to(referent.rust, self.model.code(to), mutable, life)
        }))
    }

    pub(super) fn send_writable(&self, to: &Type, pointer: bool, at: Sending) -> Bound<Way> {
        match self.form(to) {
            Form::Plain => self.send_reference(to, pointer, at.life),
            Form::Stream { writes } if at.whole.is_some() => Ok(Rc::new(Stream { writes, pointer })),
            _ if at.whole.is_some() => self.edited(to, pointer),
            _ => Err(self.unsupported(&to.clone().reference())),
        }
    }

    /// A string or container that is copied in and back.
    pub(super) fn edited(&self, ty: &Type, pointer: bool) -> Bound<Way> {
        let inner: Way = match self.form(ty) {
            Form::Text { view } => Rc::new(Text { cpp: self.model.code(ty), bytes: Bytes::Vector, owning: !view }),
            Form::List { kind: ListKind::View, .. } | Form::Function(_) | Form::Stream { .. } => {
                return Err(self.unsupported(&ty.clone().reference()));
            }
            _ if !self.targets(ty).is_empty()
                && self.contents(ty).iter().any(|part| {
                    part.class().is_none_or(|id| self.shape(id).view) && !self.targets(part).is_empty()
                }) =>
            {
                return Err(self.unsupported(&ty.clone().reference()));
            }
            _ => self.receive(ty, &Lending::copying())?,
        };
        Ok(Rc::new(InOut { cpp: self.model.code(ty), inner, pointer }))
    }

    fn send_pointer(&self, ty: &Type, to: &Type, at: Sending) -> Bound<Way> {
        if ty.is_c_string() {
            return Ok(match at.is_generic() && !at.nullable {
                true => Rc::new(CStringCopy),
                false => self.or_null(ty, Rc::new(CStrRef { life: at.life }), at.nullable),
            });
        }
        if let Type::Function(prototype) = to
            && let Some((rust, false)) = self.function_pointer(prototype)
        {
            let rust = if at.nullable { quote!(Option<#rust>) } else { rust };
            return Ok(Rc::new(Plain { rust, cpp: self.model.code(ty.bare()), raw: false }));
        }
        let edited = (self.is_edited(to) && at.whole.is_some()).then(|| self.send_writable(to, true, at).ok());
        edited.flatten().map_or_else(|| self.plain(ty), Ok)
    }

    /// A number, an enum or a raw pointer.
    pub(super) fn plain(&self, ty: &Type) -> Bound<Way> {
        let flat = self.referent(ty)?;
        Ok(Rc::new(Plain { rust: flat.rust, cpp: self.model.code(ty.bare()), raw: flat.raw }))
    }

    pub(super) fn or_null(&self, pointer: &Type, inner: Way, nullable: bool) -> Way {
        if nullable {
            Rc::new(Optional { cpp: self.model.code(pointer.bare()), inner, absence: Absence::Null })
        } else {
            inner
        }
    }

    pub(super) fn inline_value(&self, ty: &Type, flat: super::rust_types::Flat, accepts: Accepts) -> Way {
        Rc::new(Value {
            rust: flat.rust,
            cpp: self.model.code(ty.bare()),
            storage: Storage::Inline,
            accepts,
            trivial: flat.copy,
            raw: flat.raw,
        })
    }

    /// A class, or an array, that Rust is able to own.
    pub(super) fn class_value(&self, ty: &Type, accepts: Accepts, borrows: Option<Life>) -> Bound<Way> {
        if let Some(flat) = self.flat(ty) {
            let accepts = if flat.copy && matches!(accepts, Accepts::Reference(_) | Accepts::Move) {
                Accepts::Copy
            } else {
                accepts
            };
            return Ok(self.inline_value(ty, flat, accepts));
        }
        self.on_heap(ty, accepts, borrows)
    }

    pub(super) fn on_heap(&self, ty: &Type, accepts: Accepts, borrows: Option<Life>) -> Bound<Way> {
        let rust = self.ownable(ty)?;
        let global = ty.class().is_some_and(|id| !self.model[id].traits().plain_new);
        let storage =
            Storage::Heap { global, borrows: borrows.filter(|_| ty.class().is_some_and(|id| self.shape(id).view)) };
        Ok(Rc::new(Value { rust, cpp: self.model.code(ty.bare()), storage, accepts, trivial: false, raw: false }))
    }

    /// The Rust type of a class that Rust can destroy.
    pub(super) fn ownable(&self, ty: &Type) -> Bound<proc_macro2::TokenStream> {
        let rust = self.referent(ty)?.rust;
        match ty.class() {
            Some(id) if self.model[id].traits.is_none() => Err(SkipReason::Incomplete(self.model.prose(ty.bare()))),
            Some(id) if !self.shape(id).ownable => match self.admitted(&self.duty_key(id, Duty::Destroy)) {
                Err(reason @ SkipReason::NotExported(_)) => Err(reason),
                _ => Err(SkipReason::NotOwnable(self.model.prose(ty.bare()))),
            },
            _ => Ok(rust),
        }
    }

    fn send_class(&self, ty: &Type, at: Sending) -> Bound<Way> {
        let Some(shape) = ty.class().map(|id| self.shape(id)) else { return self.class_value(ty, Accepts::Move, None) };
        let accepts = match shape.holding {
            Holding::Trivial if at.is_generic() && (self.is_convertible(ty) || self.has_conversions(ty)) => {
                Accepts::Into
            }
            Holding::Trivial => Accepts::Move,
            _ if shape.keeps && shape.copyable => Accepts::Reference(at.life),
            _ if shape.keeps => return Err(self.unsupported(ty)),
            _ if !shape.copyable => Accepts::Move,
            Holding::Relocatable if at.is_generic() => Accepts::Into,
            Holding::Opaque if at.is_generic() => Accepts::Either,
            _ => Accepts::Reference(at.life),
        };
        self.class_value(ty, accepts, None)
    }

    /// Whether another class converts to this one.
    fn has_conversions(&self, ty: &Type) -> bool {
        let converts = |function: &crate::model::Function| {
            function.kind == FunctionKind::Constructor { explicit: false }
                && function.required() == 1
                && function.parameters[0].ty.decayed() != ty.bare()
        };
        ty.class().is_some_and(|id| self.model[id].methods.iter().any(converts))
    }

    fn send_value(&self, ty: &Type, at: Sending) -> Bound<Way> {
        let (cpp, part) = (self.model.code(ty), Sending::part(at.life));
        let parts = |types: &[Type]| types.iter().map(|ty| self.send(ty, part)).collect::<Bound<Vec<_>>>();
        Ok(match self.form(ty) {
            Form::Plain if matches!(ty, Type::Scalar(_) | Type::Enum(_)) => self.plain(ty)?,
            Form::Plain => self.send_class(ty, at)?,
            Form::Text { view } => {
                let bytes = match at.whole {
                    None => Bytes::Slice(at.life),
                    Some(_) if at.life == Life::Elided => Bytes::Any,
                    Some(_) => Bytes::Tied(at.life),
                };
                Rc::new(Text { cpp, bytes, owning: !view })
            }
            Form::List { kind: ListKind::Set(_), .. } | Form::Map { .. } if self.targets(ty).is_empty() => {
                self.receive(ty, &Lending::copying())?
            }
            Form::List { item, kind } => {
                let flat = self.flat(&item).filter(|_| self.is_plain(&item) && !item.is_c_string());
                let flat = flat.filter(|_| kind != ListKind::Array).filter(|flat| {
                    kind == ListKind::View || flat.copy || item.class().is_some_and(|id| self.shape(id).copyable)
                });
                let mutable = kind == ListKind::View && !item.is_const();
                if mutable && flat.is_none() {
                    return Err(self.unsupported(ty));
                }
                let flat = flat.map(|flat| FlatItem { rust: flat.rust, mutable, raw: flat.raw });
                let (item_cpp, item) = (self.model.code(&item), self.send(&item, part)?);
                Rc::new(List {
                    cpp,
                    item_cpp,
                    item,
                    flat,
                    view: kind == ListKind::View,
                    life: at.life,
                    gives: Gives::Vector,
                    len: fixed_len(ty),
                })
            }
            Form::Optional(item, absence) => Rc::new(Optional { cpp, inner: self.send(&item, part)?, absence }),
            Form::Tuple(items) => Rc::new(Tuple { cpp, items: parts(&items)? }),
            Form::Variant(cases) if cases.len() <= Variant::MOST_CASES => {
                Rc::new(Variant { cpp, cases: parts(&cases)? })
            }
            Form::Unique(_) | Form::Shared(_) | Form::Counted(_) => {
                self.or_null(ty, self.owner(ty, None)?, at.nullable)
            }
            Form::Function(prototype) if at.whole.is_some() => {
                let named = at.callback_names.iter().zip(&prototype.parameters);
                let declared: Vec<_> = named.map(|(name, ty)| Parameter::new(name, ty.clone())).collect();
                let (callback, generic) =
                    (self.callback(&prototype, &declared, false)?, format_ident!("R{}", at.whole.unwrap_or(0)));
                Rc::new(Closure { cpp, callback, generic, same_thread: at.same_thread, life: Life::Static })
            }
            Form::Time => Rc::new(Time { cpp }),
            Form::Path => Rc::new(Path { generic: at.whole.is_some() }),
            Form::Nothing => Rc::new(Nothing { cpp }),
            _ => return Err(self.unsupported(ty)),
        })
    }
}
