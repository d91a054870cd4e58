//! Chooses how a value is sent to C++.

use std::rc::Rc;

use super::Signatures;
use crate::api::{Bound, Holding};
use crate::bind::types::{Form, ListKind, Owners, fixed_len};
use crate::model::{Function, FunctionKind, Parameter, Prototype, Type};
use crate::passing::*;
use crate::rust::{Known, Life, RustType, Threads};

/// Where a sent value stands.
#[derive(Clone, Copy)]
pub(super) struct Sending<'a> {
    /// Its index among the parameters, unless it is only a part of one.
    pub whole: Option<usize>,
    pub life: Life,
    /// Its default is null, so null is allowed.
    pub nullable: bool,
    pub threads: Threads,
    pub callback_names: &'a [String],
}

impl Sending<'_> {
    pub fn part(life: Life) -> Self {
        Self { whole: None, life, nullable: false, threads: Threads::Any, callback_names: &[] }
    }

    /// Whether its Rust type may be an `impl`.
    fn may_be_generic(self) -> bool {
        self.whole.is_some() && self.life == Life::Elided
    }
}

impl Signatures<'_> {
    pub(super) fn send(&self, ty: &Type, at: Sending) -> Bound<Way> {
        match ty.bare() {
            Type::Reference(to) if matches!(**to, Type::Function(_)) && at.whole.is_some() => {
                let inner = self.send_pointer(&Type::Pointer(to.clone()), to, at)?;
                Ok(Rc::new(Kept { inner, passed_as: PassedAs::Pointee }))
            }
            Type::Reference(to) if !to.is_const() => self.send_writable(to, false, at),
            Type::Reference(to) if self.types.is_object(to) => {
                let converts = at.may_be_generic() && self.facts.is_convertible(to) && self.facts.flat(to).is_some();
                match converts {
                    true => self.class_value(to, Accepts::IntoReference, None),
                    false => self.send_reference(to, false, at.life),
                }
            }
            // A `const std::unique_ptr<T>&` would take the object, and not give it back.
            Type::Reference(to)
                if at.whole.is_none() || matches!(self.types.form(to).pointee(), Some((_, Owners::One))) =>
            {
                Err(self.types.unsupported(ty))
            }
            Type::Reference(to) | Type::RValue(to) => self.send(to, at),
            Type::Array(..) if at.whole.is_some() => self.send_reference(ty, false, at.life),
            Type::Pointer(to) => self.send_pointer(ty, to, at),
            _ => self.send_value(ty.bare(), at),
        }
    }

    /// A Rust reference, which C++ gets as a `pointer` or as a reference.
    pub(super) fn send_reference(&self, to: &Type, pointer: bool, life: Life) -> Bound<Way> {
        let raw = self.facts.referent(to)?.raw;
        let mutable = !to.is_const() && !self.facts.is_shared(to);
        let reference = Reference::to(self.referent_type(to)?, self.model.code(to), mutable, life);
        Ok(Rc::new(Reference { pointer, raw, ..reference }))
    }

    pub(super) fn send_writable(&self, to: &Type, pointer: bool, at: Sending) -> Bound<Way> {
        if self.types.is_plain(to) {
            self.send_reference(to, pointer, at.life)
        } else if at.whole.is_none() {
            Err(self.types.unsupported(&to.clone().reference()))
        } else if let Form::Stream { writes } = self.types.form(to) {
            Ok(Rc::new(Stream { writes, pointer }))
        } else {
            self.edited(to, pointer)
        }
    }

    /// A string or container that is copied in and back.
    pub(super) fn edited(&self, ty: &Type, pointer: bool) -> Bound<Way> {
        Ok(Rc::new(InOut { cpp: self.model.code(ty), inner: self.edited_copy(ty)?, pointer }))
    }

    /// How that copy crosses, both ways.
    pub(super) fn edited_copy(&self, ty: &Type) -> Bound<Way> {
        use Form::*;
        let cpp = self.model.code(ty);
        let inner: Option<Way> = match self.types.form(ty) {
            Text { view } => Some(Rc::new(crate::passing::Text { cpp, bytes: Bytes::Vector, owning: !view })),
            List { kind: ListKind::View, .. } | Function(_) | Stream { .. } => None,
            List { item, .. } if self.flat_item(&item, false).is_some_and(|it| it.raw) => Some(self.receive_copy(ty)?),
            List { .. } | Map { .. } | Optional(..) | Tuple(_) | Variant(_) | Unique(_)
                if self.facts.holds_borrows(ty) =>
            {
                None
            }
            List { .. } | Map { .. } | Optional(..) | Tuple(_) | Variant(_) | Unique(_) => Some(self.receive_copy(ty)?),
            Plain | Shared(_) | Counted(_) | Time | Path | Nothing => Some(self.receive_copy(ty)?),
        };
        inner.ok_or_else(|| self.types.unsupported(&ty.clone().reference()))
    }

    fn send_pointer(&self, ty: &Type, to: &Type, at: Sending) -> Bound<Way> {
        if ty.is_c_string() {
            return Ok(match at.may_be_generic() && !at.nullable {
                true => Rc::new(CStringCopy),
                false => self.or_null(ty, Rc::new(CStrRef { life: at.life }), at.nullable),
            });
        }
        if let Type::Function(prototype) = to
            && let Some((pointer, false)) = self.function_pointer(prototype)
        {
            let function = RustType::Function(Box::new(pointer));
            let rust = if at.nullable { Known::Option.of(function) } else { function };
            return Ok(Rc::new(Plain { rust, cpp: self.model.code(ty.bare()), raw: false }));
        }
        if self.types.is_edited(to) && at.whole.is_some() {
            return self.send_writable(to, true, at).or_else(|_| self.plain(ty));
        }
        self.plain(ty)
    }

    fn send_class(&self, ty: &Type, at: Sending) -> Bound<Way> {
        let Some(shape) = ty.class().map(|id| self.facts.shape(id)) else {
            return self.class_value(ty, Accepts::Move, None);
        };
        let accepts = match shape.holding {
            Holding::Trivial if at.may_be_generic() && self.has_conversions(ty) => Accepts::Into,
            Holding::Trivial => Accepts::Move,
            // A move would take it out of the owner that keeps others alive for it.
            _ if (shape.keeps || shape.tied) && shape.copyable => Accepts::Reference(at.life),
            _ if shape.keeps || shape.tied => return Err(self.types.unsupported(ty)),
            _ if !shape.copyable => Accepts::Move,
            Holding::Relocatable if at.may_be_generic() => Accepts::Into,
            Holding::Opaque if at.may_be_generic() => Accepts::Either,
            Holding::Relocatable | Holding::Opaque => Accepts::Reference(at.life),
        };
        self.class_value(ty, accepts, None)
    }

    /// Whether another type converts to this class.
    pub(super) fn has_conversions(&self, ty: &Type) -> bool {
        let converts = |function: &Function| {
            function.kind == FunctionKind::Constructor { explicit: false }
                && function.required() == 1
                && function.parameters[0].ty.decayed() != ty.bare()
        };
        ty.class().is_some_and(|id| self.model[id].methods.iter().any(converts))
    }

    fn send_value(&self, ty: &Type, at: Sending) -> Bound<Way> {
        let (cpp, part) = (self.model.code(ty), Sending::part(at.life));
        let parts = |types: &[Type]| types.iter().map(|ty| self.send(ty, part)).collect::<Bound<Vec<_>>>();
        Ok(match self.types.form(ty) {
            Form::Plain if matches!(ty, Type::Scalar(..) | Type::Enum(_)) => self.plain(ty)?,
            Form::Plain => self.send_class(ty, at)?,
            Form::Text { view } => {
                let bytes = match at.whole {
                    None => Bytes::Slice(at.life),
                    Some(_) if at.life == Life::Elided => Bytes::Any,
                    Some(_) => Bytes::Tied(at.life),
                };
                Rc::new(Text { cpp, bytes, owning: !view })
            }
            // These are sent as the same Rust collections as they are received in.
            Form::List { kind: ListKind::Set(_), .. } | Form::Map { .. } if !self.facts.targets.has_any(ty) => {
                self.receive_copy(ty)?
            }
            Form::List { item, kind } => self.send_list(ty, &item, kind, at.life)?,
            Form::Optional(item, absence) => Rc::new(Optional { cpp, inner: self.send(&item, part)?, absence }),
            Form::Tuple(items) => Rc::new(Tuple { cpp, items: parts(&items)? }),
            Form::Variant(cases) if cases.len() <= Variant::MOST_CASES => {
                Rc::new(Variant { cpp, cases: parts(&cases)? })
            }
            Form::Unique(_) | Form::Shared(_) | Form::Counted(_) => {
                self.or_null(ty, self.smart_pointer(ty, None)?, at.nullable)
            }
            Form::Function(prototype) => self.send_closure(ty, &prototype, at)?,
            Form::Time => self.time(ty),
            Form::Path => Rc::new(FilePath { generic: at.whole.is_some() }),
            Form::Nothing => Rc::new(Nothing { cpp }),
            Form::Map { .. } | Form::Variant(_) | Form::Stream { .. } => return Err(self.types.unsupported(ty)),
        })
    }

    fn send_list(&self, ty: &Type, item: &Type, kind: ListKind, life: Life) -> Bound<Way> {
        let view = kind == ListKind::View;
        let mutable = view && !item.is_const();
        // A container that owns its items copies them out of Rust's slice.
        let is_usable = view || self.facts.is_copy(item) || self.facts.is_class(item, |shape| shape.copyable);
        let flat = self.flat_item(item, mutable).filter(|_| is_usable && kind != ListKind::Array);
        if mutable && flat.is_none() {
            return Err(self.types.unsupported(ty));
        }
        let each = self.send(item, Sending::part(life))?;
        let list = List::of_items(self.model.code(ty), self.model.code(item), each);
        Ok(Rc::new(List { flat, view, life, len: fixed_len(ty), ..list }))
    }

    /// For the items of which a Rust slice has C++'s layout.
    pub(super) fn flat_item(&self, item: &Type, mutable: bool) -> Option<FlatItem> {
        let raw = self.facts.flat(item).filter(|_| self.types.is_plain(item) && !item.is_c_string())?.raw;
        Some(FlatItem { rust: self.flat_type(item)?, mutable, raw })
    }

    fn send_closure(&self, ty: &Type, prototype: &Prototype, at: Sending) -> Bound<Way> {
        let position = at.whole.ok_or_else(|| self.types.unsupported(ty))?;
        Ok(Rc::new(self.closure(self.model.code(ty), prototype, position, at)?))
    }

    /// For the parameter at this `position`.
    pub(super) fn closure(&self, cpp: String, prototype: &Prototype, position: usize, at: Sending) -> Bound<Closure> {
        let named = at.callback_names.iter().zip(&prototype.parameters);
        let declared: Vec<_> = named.map(|(name, ty)| Parameter::new(name, ty.clone())).collect();
        let callback = self.callback(prototype, &declared, false)?;
        Ok(Closure { cpp, callback, position, threads: at.threads, life: Life::Static })
    }
}
