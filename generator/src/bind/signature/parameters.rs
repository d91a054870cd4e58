//! A function's Rust parameters, each by its purpose.

use std::rc::Rc;

use super::Signatures;
use super::arguments::Sending;
use super::results::Receiving;
use crate::api::{Bound, Misfit, Parameter, Role, SkipReason};
use crate::bind::names::{parameter_names, variadic_name};
use crate::bind::safety::{Borrows, Invocation, Origin, Purpose};
use crate::model::{Scalar, Type};
use crate::passing::{Argument, CountedPointer, Kept, PassedAs, PointerAndLength, Variadic, Way};

/// A call with its lifetimes, and the Rust names of its parameters.
pub(super) struct Frame<'c> {
    pub call: &'c Invocation<'c>,
    pub borrows: Borrows,
    pub names: Vec<String>,
    one_of: Vec<Argument>,
}

impl<'c> Frame<'c> {
    pub fn new(call: &'c Invocation, borrows: Borrows) -> Self {
        let names = parameter_names(&call.function.parameters, &[]);
        let argument = |origin: &Origin| match *origin {
            Origin::Object => Argument::Receiver,
            Origin::Parameter(index) => Argument::Named(names[index].clone()),
        };
        Self { call, one_of: borrows.one_of.iter().map(argument).collect(), borrows, names }
    }

    /// For the result, and for what comes back through an out parameter.
    pub fn receiving(&self) -> Receiving<'_> {
        Receiving { one_of: &self.one_of, ..Receiving::with(self.borrows.lending) }
    }
}

/// What a pointer or a reference leads to. For a reference to a pointer, it is the pointer's.
fn pointee(ty: &Type) -> &Type {
    ty.decayed().pointee().or(ty.pointee()).unwrap_or(ty)
}

impl Signatures<'_> {
    pub(super) fn parameters(&self, frame: &Frame) -> Bound<Vec<Parameter>> {
        let function = frame.call.function;
        let mut parameters = Vec::new();
        for index in 0..frame.call.purposes.len() {
            parameters.extend(self.parameter(frame, index)?);
        }
        if function.variadic {
            let scalars = function.parameters.iter().filter_map(|parameter| parameter.ty.scalar());
            let way = Rc::new(Variadic { named_floats: scalars.filter(|scalar| scalar.is_floating()).count() });
            parameters.push(Parameter { name: variadic_name(&frame.names), way, role: Role::In });
        }
        Ok(parameters)
    }

    /// `None` for a length, which the slice before it stands for.
    fn parameter(&self, frame: &Frame, index: usize) -> Bound<Option<Parameter>> {
        let (call, declared) = (frame.call, &frame.call.function.parameters[index]);
        let (name, ty) = (frame.names[index].clone(), declared.ty.adjusted());
        let at = Sending {
            whole: Some(index),
            life: frame.borrows.lives[index],
            nullable: declared.may_be_null() && !matches!(ty, Type::Scalar(_)),
            threads: call.rules.threads,
            callback_names: &declared.callback_names,
        };
        let way = match call.purposes[index] {
            Purpose::Length => return Ok(None),
            Purpose::Out { owning } => return self.out_parameter(frame, name, &ty, owning).map(Some),
            Purpose::Ordinary | Purpose::Doubtful => self.send(&ty, at)?,
            Purpose::Several => self.plain(ty.decayed())?,
            Purpose::Slice => self.slice(&ty, &call.function.parameters[index + 1].ty, at),
            Purpose::Allocates => {
                self.send_reference(pointee(&ty), matches!(ty.decayed(), Type::Pointer(_)), at.life)?
            }
            Purpose::Reference => self.pointer_as_reference(&ty, at)?,
            Purpose::Owning => self.owning(&ty, None, at.nullable)?,
            Purpose::Keeps => self.kept_alive(call, &ty)?,
        };
        let way: Way = match ty {
            Type::Reference(_) if frame.borrows.kept[index] => {
                Rc::new(Kept { inner: way, passed_as: PassedAs::Itself })
            }
            Type::RValue(_) if frame.borrows.kept[index] => Rc::new(Kept { inner: way, passed_as: PassedAs::Moved }),
            _ => way,
        };
        let is_converted = matches!(&ty, Type::Reference(to) if to.is_const() && !self.types.is_object(to));
        Ok(Some(Parameter { name, way, role: if is_converted { Role::Constant } else { Role::In } }))
    }

    fn slice(&self, pointer: &Type, length: &Type, at: Sending) -> Way {
        let item = pointee(pointer);
        Rc::new(PointerAndLength {
            item: self.flat_type(item).filter(|_| !item.scalar().is_some_and(Scalar::is_byte)),
            pointer_cpp: self.model.code(pointer.decayed()),
            length_cpp: self.model.code(length),
            life: at.life,
        })
    }

    fn pointer_as_reference(&self, pointer: &Type, at: Sending) -> Bound<Way> {
        let to = pointee(pointer);
        if self.types.is_plain(to) {
            Ok(self.or_null(pointer.decayed(), self.send_reference(to, true, at.life)?, at.nullable))
        } else if to.is_const() {
            let inner = self.send(to, Sending { nullable: false, ..at })?;
            Ok(Rc::new(Kept { inner, passed_as: PassedAs::Address }))
        } else {
            self.send_writable(to, true, at)
        }
    }

    /// It is sent in a `shared_ptr`, of which the result's owner keeps a copy.
    fn kept_alive(&self, call: &Invocation, ty: &Type) -> Bound<Way> {
        if !matches!(&call.yields[..], [made] if self.facts.is_class(made, |shape| !shape.is_inline())) {
            return Err(SkipReason::Misapplied("keeps", Misfit::ResultNotOpaque));
        }
        let passed_as = if matches!(ty.decayed(), Type::Pointer(_)) { PassedAs::RawPointer } else { PassedAs::Pointee };
        Ok(Rc::new(Kept { inner: self.counted(pointee(ty), CountedPointer::Standard)?, passed_as }))
    }

    fn out_parameter(&self, frame: &Frame, name: String, ty: &Type, owning: bool) -> Bound<Parameter> {
        let call = frame.call;
        let (to, pointer) = if let Type::Reference(to) = ty { (&**to, false) } else { (pointee(ty), true) };
        // With a status to say that the call worked, a pointer that it gives is taken to be set.
        let non_null = call.rules.non_null.unwrap_or(self.types.status(call.function, call.site).is_some());
        let way = match owning {
            true => self.owning(to, frame.borrows.lending.borrows, !non_null)?,
            false => self.receive(to, Receiving { non_null, ..frame.receiving() })?,
        };
        Ok(Parameter { name, way, role: Role::Out { cpp: self.model.code(to), pointer } })
    }
}
