//! Chooses how a value is received from C++.

use std::rc::Rc;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::arguments::Sending;
use super::forms::{Form, ListKind, Order, fixed_len, pair};
use super::shapes::Sharing;
use super::{Binder, Bound, SkipReason, roles};
use crate::model::{ClassId, Parameter, Prototype, Scalar, Type};
use crate::passing::*;

/// What a received value may borrow.
#[derive(Clone)]
pub(super) struct Lending {
    /// `None` if nothing can be borrowed, so that what is referred to must be copied.
    pub life: Option<Life>,
    pub mutable: bool,
    /// Of an owned object that is a view.
    pub borrows: Option<Life>,
    pub one_of: Vec<TokenStream>,
    pub non_null: bool,
    /// A pointer may be past the end of something, or to the first of several objects.
    pub positional: bool,
}

impl Lending {
    pub fn copying() -> Self {
        Self { life: None, mutable: false, borrows: None, one_of: Vec::new(), non_null: false, positional: false }
    }

    pub fn during(life: Life, mutable: bool) -> Self {
        Self { life: Some(life), mutable, borrows: Some(life), ..Self::copying() }
    }
}

/// Whether a value that is received is about to die, or stays where it is.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Moved,
    Stays { writable: bool },
}

impl Binder<'_> {
    pub(super) fn receive(&self, ty: &Type, lending: &Lending) -> Bound<Way> {
        match ty.bare() {
            Type::Reference(to) if self.is_plain(to) && !matches!(to.bare(), Type::Pointer(_)) => {
                self.receive_reference(to, lending)
            }
            // Any later call may change a global string or container.
            Type::Reference(to) if !to.is_const() && lending.life == Some(Life::Static) => {
                self.receive_value(to, Fate::Stays { writable: false }, &Lending::copying())
            }
            Type::Reference(to) => self.receive_value(to.bare(), Fate::Stays { writable: !to.is_const() }, lending),
            Type::RValue(to) => self.receive(to, lending),
            _ => self.receive_value(ty.bare(), Fate::Moved, lending),
        }
    }

    fn lend(&self, to: &Type, pointer: bool, life: Life, lending: &Lending) -> Bound<Way> {
        let mutable = lending.mutable && !to.is_const() && !to.class().is_some_and(|id| self.shape(id).is_shared());
        let referent = self.referent(to)?;
        // Through `&mut`, safe code could store a pointer that C++ later follows.
        let reference = Reference::to(referent.rust, self.model.code(to), mutable && !referent.raw, life);
        Ok(Rc::new(Reference { pointer, raw: referent.raw, one_of: lending.one_of.clone(), ..reference }))
    }

    fn receive_reference(&self, to: &Type, lending: &Lending) -> Bound<Way> {
        let copy = self.referent(to)?.copy && !matches!(to, Type::Array(..));
        match lending.life {
            // C++ may change it while Rust looks.
            Some(_) if copy && !to.is_const() && !lending.mutable => self.receive(to, lending),
            Some(life) => self.lend(to, false, life, lending),
            None if copy => self.receive(to, lending),
            None => match to.class().filter(|&id| !self.may_be_a_base(id)).map(|id| self.shape(id)) {
                Some(shape) if shape.copyable && !shape.view && (to.is_const() || shape.sharing == Sharing::Handle) => {
                    self.receive(to, lending)
                }
                _ => Err(SkipReason::CannotBorrow(self.model.prose(&to.clone().reference()))),
            },
        }
    }

    /// A reference to such a class may be to one of its heirs, which a copy would cut down.
    fn may_be_a_base(&self, id: ClassId) -> bool {
        self.model[id].traits().polymorphic && self.derived.contains_key(&id)
    }

    fn receive_pointer(&self, ty: &Type, to: &Type, lending: &Lending) -> Bound<Way> {
        let is_bytes = to.scalar().is_some_and(Scalar::is_byte);
        let is_stable = to.is_const() || lending.mutable || to.class().is_some();
        let inner: Way = match lending.life {
            _ if lending.positional => return self.plain(ty),
            Some(life) if ty.is_c_string() => Rc::new(CStrRef { life }),
            None if ty.is_c_string() => Rc::new(CStringCopy),
            // With nothing to borrow from, a writable object is as likely new as eternal.
            Some(Life::Static) if !to.is_const() && !to.class().is_some_and(|id| self.shape(id).is_shared()) => {
                return self.plain(ty);
            }
            Some(life)
                if !is_bytes && is_stable && self.is_plain(to) && self.referent(to).is_ok_and(|flat| !flat.raw) =>
            {
                self.lend(to, true, life, lending)?
            }
            _ => return self.plain(ty),
        };
        Ok(self.or_null(ty, inner, !lending.non_null))
    }

    /// A smart pointer that is not null.
    pub(super) fn owner(&self, ty: &Type, borrows: Option<Life>) -> Bound<Way> {
        let (to, codec) = match self.form(ty) {
            Form::Unique(to) => return self.sole(&to, format!("tenon::Unique<{}>", self.model.code(&to)), borrows),
            Form::Shared(to) => (to.clone(), format!("tenon::SharedPtr<{}>", self.model.code(&to))),
            Form::Counted(to) => {
                let retainer = ty.class().map(|id| self.retainer(id)).unwrap_or_default();
                (
                    to.clone(),
                    format!("tenon::Counted<{}, {}, {retainer}>", self.model.code(ty.bare()), self.model.code(&to)),
                )
            }
            _ => return Err(self.unsupported(ty)),
        };
        // Rust's reference to anything else would not see C++ change it.
        if !self.is_plain(&to) || (!to.is_const() && to.class().is_none_or(|id| self.shape(id).is_inline())) {
            return Err(self.unsupported(ty));
        }
        Ok(Rc::new(Counted { rust: self.referent(&to)?.rust, codec }))
    }

    fn sole(&self, to: &Type, codec: String, borrows: Option<Life>) -> Bound<Way> {
        if !self.is_plain(to) || matches!(to, Type::Array(..)) {
            return Err(SkipReason::Unsupported(format!("std::unique_ptr<{}>", self.model.prose(to))));
        }
        Ok(Rc::new(Sole {
            rust: self.ownable(to)?,
            codec,
            borrows: borrows.filter(|_| to.class().is_some_and(|id| self.shape(id).view)),
        }))
    }

    /// A raw pointer that carries ownership.
    pub(super) fn owning(&self, ty: &Type, borrows: Option<Life>, nullable: bool) -> Bound<Way> {
        let misapplied =
            || SkipReason::Misapplied("owning", format!("`{}` is not a pointer to a class", self.model.prose(ty)));
        let (to, id) = if let Type::Pointer(to) = ty.bare() {
            (to, to.class().ok_or_else(misapplied)?)
        } else {
            return Err(misapplied());
        };
        let cpp = self.model.code(to);
        let inner = match self.deleter(id) {
            Some(deleter) => Rc::new(Sole {
                rust: self.referent(to)?.rust,
                codec: format!("tenon::OwningWith<{cpp}, {deleter}>"),
                borrows,
            }),
            None => self.sole(to, format!("tenon::Owning<{cpp}>"), borrows)?,
        };
        Ok(self.or_null(ty, inner, nullable))
    }

    /// Whether Rust's type for it has `Ord` and `Hash` that agree with C++'s.
    fn is_key(&self, ty: &Type) -> bool {
        matches!(self.form(ty), Form::Text { view: false })
            || matches!(ty.bare(), Type::Enum(_))
            || ty.scalar().is_some_and(|scalar| !scalar.is_floating())
    }

    fn receive_value(&self, ty: &Type, fate: Fate, lending: &Lending) -> Bound<Way> {
        let cpp = self.model.code(ty);
        let inner_lending = Lending { non_null: false, positional: false, ..lending.clone() };
        let part = |item: &Type, fate| match fate {
            Fate::Stays { .. } if matches!(item, Type::Reference(_)) => self.receive(item, &inner_lending),
            Fate::Stays { .. } if self.is_plain(item) && self.flat(item).is_some_and(|flat| flat.copy) => {
                self.receive(item, &inner_lending)
            }
            Fate::Stays { .. } => self.receive(&item.clone().constant().reference(), &inner_lending),
            Fate::Moved => self.receive(item, &inner_lending),
        };
        let parts = |types: &[Type]| types.iter().map(|item| part(item, fate)).collect::<Bound<Vec<_>>>();
        Ok(match self.form(ty) {
            Form::Plain => match ty {
                Type::Scalar(_) | Type::Enum(_) => self.plain(ty)?,
                Type::Pointer(to) => self.receive_pointer(ty, to, lending)?,
                Type::Array(..) => return Err(self.unsupported(ty)),
                _ if ty.class().is_some_and(|id| self.shape(id).copyable) => {
                    self.class_value(ty, Accepts::Reference(Life::Elided), lending.borrows)?
                }
                _ => self.class_value(ty, Accepts::Move, lending.borrows)?,
            },
            Form::Text { view } => {
                let borrowed = lending.life.filter(|_| view || fate != Fate::Moved);
                Rc::new(Text { cpp, bytes: borrowed.map_or(Bytes::Any, Bytes::View), owning: !view })
            }
            Form::List { item, kind } => {
                let fate = if kind == ListKind::View { Fate::Stays { writable: !item.is_const() } } else { fate };
                let flat = self.flat(&item).filter(|_| {
                    self.is_plain(&item) && !item.is_c_string() && !matches!(kind, ListKind::Set(_) | ListKind::Array)
                });
                let lent = lending.life.filter(|_| {
                    fate != Fate::Moved && flat.is_some() && matches!(kind, ListKind::Vector | ListKind::View)
                });
                let gives = match (kind, lent) {
                    (_, Some(life)) => Gives::Slice(life),
                    (ListKind::Set(order), _) if self.is_key(&item) => Gives::Set(collection(order, "Set")),
                    (ListKind::View, _) if flat.as_ref().is_some_and(|flat| flat.copy) => Gives::Short,
                    _ => Gives::Vector,
                };
                let mutable = lent.is_some() && lending.mutable && fate == Fate::Stays { writable: true };
                let each = match (&flat, &gives) {
                    (Some(flat), _) if flat.raw => self.plain(&item).or_else(|_| self.receive(&item, lending))?,
                    (Some(_), Gives::Slice(_)) => self.receive(&item, lending)?,
                    (Some(_), _) | (_, Gives::Set(_)) if fate != Fate::Moved => {
                        self.receive(&item.clone().constant().reference(), &Lending::copying())?
                    }
                    _ => part(&item, fate)?,
                };
                let flat = flat.map(|flat| FlatItem { mutable: mutable && !flat.raw, rust: flat.rust, raw: flat.raw });
                Rc::new(List {
                    cpp,
                    item_cpp: self.model.code(&item),
                    item: each,
                    flat,
                    view: kind == ListKind::View,
                    life: Life::Elided,
                    gives,
                    len: fixed_len(ty).filter(|_| kind == ListKind::Array),
                })
            }
            Form::Map { key, value, order } => {
                let keyed = self.is_key(&key);
                let key_way = if keyed { self.receive(&key, &Lending::copying())? } else { part(&key, fate)? };
                let entry =
                    Tuple { cpp: self.model.code(&pair(&key, &value)), items: vec![key_way, part(&value, fate)?] };
                match keyed {
                    true => Rc::new(Map { cpp, rust: collection(order, "Map"), entry }),
                    false => Rc::new(List {
                        cpp,
                        item_cpp: entry.cpp.clone(),
                        item: Rc::new(entry),
                        flat: None,
                        view: false,
                        life: Life::Elided,
                        gives: Gives::Vector,
                        len: None,
                    }),
                }
            }
            Form::Optional(item, absence) => Rc::new(Optional { cpp, inner: part(&item, fate)?, absence }),
            Form::Tuple(items) => Rc::new(Tuple { cpp, items: parts(&items)? }),
            Form::Variant(cases) if cases.len() <= Variant::MOST_CASES => {
                Rc::new(Variant { cpp, cases: parts(&cases)? })
            }
            Form::Unique(to) if fate != Fate::Moved => {
                let life = lending
                    .life
                    .filter(|_| self.is_plain(&to))
                    .ok_or_else(|| SkipReason::CannotBorrow(self.model.prose(ty)))?;
                self.or_null(
                    &Type::Pointer(Box::new(to.clone())),
                    self.lend(&to, true, life, lending)?,
                    !lending.non_null,
                )
            }
            Form::Unique(_) | Form::Shared(_) | Form::Counted(_) => {
                self.or_null(ty, self.owner(ty, lending.borrows)?, !lending.non_null)
            }
            Form::Function(prototype) => self.receive_function(ty, &prototype, lending)?,
            Form::Time => Rc::new(Time { cpp }),
            Form::Path => Rc::new(Path { generic: false }),
            Form::Nothing => Rc::new(Nothing { cpp }),
            _ => return Err(self.unsupported(ty)),
        })
    }

    fn receive_function(&self, ty: &Type, prototype: &Prototype, lending: &Lending) -> Bound<Way> {
        // It may have captured a reference to whatever made it.
        let life = lending.life.ok_or_else(|| SkipReason::CannotBorrow(self.model.prose(ty)))?;
        let parameters = prototype.parameters.iter().map(|parameter| match parameter {
            Type::Reference(to) if to.is_const() && !self.is_object(to) => self.send(to, Sending::part(Life::Elided)),
            _ => self.send(parameter, Sending::part(Life::Elided)),
        });
        let parameters = parameters.collect::<Bound<Vec<_>>>()?;
        if life == Life::Elided
            || parameters.iter().any(|way| way.sent().has(Needs::RAW))
            || !self.targets(&prototype.result).is_empty()
        {
            return Err(self.unsupported(ty));
        }
        let callback =
            Callback { parameters, result: self.receive_or_nothing(&prototype.result, &Lending::copying())? };
        Ok(Rc::new(Closure {
            cpp: self.model.code(ty),
            callback,
            generic: format_ident!("R"),
            same_thread: true,
            life,
        }))
    }

    fn receive_or_nothing(&self, ty: &Type, lending: &Lending) -> Bound<Way> {
        if *ty == Type::Void { Ok(Rc::new(Nothing { cpp: "void".into() })) } else { self.receive(ty, lending) }
    }

    /// Rust code that C++ calls. It borrows its arguments for the call, and what it returns must be its own or last for ever.
    ///
    /// `declared` is its parameters as the header names them, if it does.
    pub(super) fn callback(&self, prototype: &Prototype, declared: &[Parameter], owning: bool) -> Bound<Callback> {
        let parameter = |(index, ty): (usize, &Type)| {
            let counted = prototype.parameters.get(index + 1).and_then(Type::scalar).is_some_and(Scalar::is_count);
            let counted = counted || (index < declared.len() && roles::bounds_text(declared, index));
            let positional =
                matches!(ty.bare(), Type::Pointer(to) if counted || (to.class().is_none() && !ty.is_c_string()));
            match ty.bare() {
                // Rust would point the view at a copy that ends with the callback.
                Type::Reference(to) | Type::Pointer(to) if self.is_edited(to) && !self.lent_by(to).is_empty() => {
                    self.plain(ty).map_err(|_| self.unsupported(ty))
                }
                Type::Reference(to) if self.is_edited(to) => self.edited(to, false),
                Type::Pointer(to) if self.is_edited(to) && !counted => {
                    self.edited(to, true).or_else(|_| self.plain(ty))
                }
                Type::Reference(to) if to.is_const() && !self.is_object(to) && self.is_plain(to) => {
                    self.receive(to, &Lending::during(Life::Elided, true))
                }
                _ => self.receive(ty, &Lending { positional, ..Lending::during(Life::Elided, true) }),
            }
        };
        let parameters = prototype.parameters.iter().enumerate().map(parameter).collect::<Bound<_>>()?;
        let ty = &prototype.result;
        let writable = ty.pointee().is_some_and(|to| !to.is_const());
        let lending = Lending {
            non_null: ty.is_c_string(),
            positional: writable,
            borrows: None,
            ..Lending::during(Life::Static, false)
        };
        let result = if owning { self.owning(ty, None, true)? } else { self.receive_or_nothing(ty, &lending)? };
        let dangles = matches!(ty, Type::Reference(to) if writable || !self.is_plain(to) || matches!(to.bare(), Type::Pointer(_)))
            || matches!(ty, Type::RValue(_));
        // Rust's result would be a shared slice, to which C++ then writes.
        let is_written =
            !self.is_plain(ty) && !result.sent().has(Needs::RAW) && self.lent_by(ty).iter().any(|to| !to.is_const());
        if prototype.variadic
            || dangles
            || is_written
            || result.sent().has(Needs::SCRATCH)
            || matches!(self.form(ty), Form::Function(_))
        {
            return Err(self.unsupported(&Type::Function(Box::new(prototype.clone()))));
        }
        Ok(Callback { parameters, result })
    }
}

fn collection(order: Order, kind: &str) -> TokenStream {
    let name = format_ident!("{}{kind}", if order == Order::Sorted { "BTree" } else { "Hash" });
    quote!(::std::collections::#name)
}
