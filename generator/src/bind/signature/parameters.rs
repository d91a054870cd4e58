//! A function's Rust parameters, each by its purpose.

use std::rc::Rc;

use super::Signatures;
use super::arguments::Sending;
use super::results::Receiving;
use crate::api::{Bound, Misfit, Parameter, Role, SkipReason};
use crate::bind::names::{parameter_names, variadic_name};
use crate::bind::safety::{Borrows, Invocation, Origin, Purpose};
use crate::model::{Prototype, Scalar, Type};
use crate::passing::{
    Argument, CopiesAndLength, CountedPointer, Implicit, Kept, PassedAs, PointerAndLength, Reference, UserFunction,
    Variadic, Way, WideString, Within,
};
use crate::rust::Life;

/// A call with its lifetimes, and the Rust names of its parameters.
pub(super) struct Frame<'c> {
    pub call: &'c Invocation<'c>,
    pub borrows: Borrows,
    pub names: Vec<String>,
    /// The arguments that have defaults are set by name.
    pub is_named: bool,
    one_of: Vec<Argument>,
}

impl<'c> Frame<'c> {
    pub fn new(call: &'c Invocation, borrows: Borrows) -> Self {
        let names = parameter_names(&call.function.parameters, &[]);
        let argument = |origin: &Origin| match *origin {
            Origin::Object => Argument::Receiver,
            Origin::Parameter(index) => Argument::Named(names[index].clone()),
        };
        Self { call, one_of: borrows.one_of.iter().map(argument).collect(), borrows, names, is_named: false }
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
            match frame.is_named && index >= function.required() {
                true => parameters.push(self.named_parameter(frame, index)?),
                false => parameters.extend(self.parameter(frame, index)?),
            }
        }
        if function.variadic {
            let scalars = function.parameters.iter().filter_map(|parameter| parameter.ty.scalar());
            let way = Rc::new(Variadic { named_floats: scalars.filter(|scalar| scalar.is_floating()).count() });
            parameters.push(Parameter { name: variadic_name(&frame.names), way, role: Role::In });
        }
        Ok(parameters)
    }

    /// `None` if the parameter before it stands for it, as a slice does for its length.
    fn parameter(&self, frame: &Frame, index: usize) -> Bound<Option<Parameter>> {
        let (call, declared) = (frame.call, &frame.call.function.parameters[index]);
        let (name, ty) = (frame.names[index].clone(), declared.ty.adjusted());
        let at = Sending {
            whole: Some(index),
            life: frame.borrows.lives[index],
            nullable: declared.may_be_null() && !matches!(ty, Type::Scalar(..)),
            threads: self.facts.closure_threads(call),
            callback_names: &declared.callback_names,
        };
        let way = match call.purposes[index] {
            Purpose::Length | Purpose::RestOfClosure => return Ok(None),
            Purpose::Closure => return self.user_function(frame, at),
            Purpose::MaybeText => self.behind_pointer(&ty, self.send(pointee(&ty), Sending::part(at.life))?),
            Purpose::Out { owning } => return self.out_parameter(frame, name, &ty, owning).map(Some),
            Purpose::Ordinary => match ty.wide_unit().filter(|_| !at.nullable) {
                Some(unit) => Rc::new(WideString { unit }),
                None => self.ordinary(call, &ty, at)?,
            },
            Purpose::Doubtful => self.send(&ty, at)?,
            Purpose::Several => self.plain(ty.decayed())?,
            Purpose::Slice if self.facts.is_copied_item(pointee(&ty)) => {
                let list = pointee(&ty).vector();
                let length_cpp = self.model.code(&call.function.parameters[index + 1].ty);
                Rc::new(CopiesAndLength { list: self.send(&list, at)?, length_cpp })
            }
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

    fn user_function(&self, frame: &Frame, at: Sending) -> Bound<Option<Parameter>> {
        let Some((pair, keeper)) = &frame.call.closure else { return Ok(None) };
        let declared = &frame.call.function.parameters[pair.function];
        let names = declared.callback_names.iter().enumerate().filter(|(index, _)| *index != pair.position);
        let names: Vec<_> = names.map(|(_, name)| name.clone()).collect();
        let mut whole = Prototype { noexcept: false, ..pair.prototype.clone() };
        whole.parameters.insert(pair.position, Type::Void.pointer());
        let cpp = self.model.code(&Type::Function(Box::new(whole)));
        let closure = self.closure(cpp, &pair.prototype, pair.function, Sending { callback_names: &names, ..at })?;
        let way = UserFunction {
            closure,
            position: pair.position,
            is_user_first: pair.user < pair.function,
            keeper: *keeper,
        };
        Ok(Some(Parameter { name: frame.names[pair.function].clone(), way: Rc::new(way), role: Role::In }))
    }

    /// How some classes are sent depends on the rest of the call.
    fn ordinary(&self, call: &Invocation, ty: &Type, at: Sending) -> Bound<Way> {
        let object = if let Type::Reference(to) = ty { (**to).clone() } else { ty.clone().constant() };
        let Some(id) = self.types.plain_class(&object) else { return self.send(ty, at) };
        let (is_reference, cpp) = (matches!(ty, Type::Reference(_)), self.model.code(&object));
        // A generic function infers its `T` from this argument.
        let mut inferred = call.function.instance.iter().flat_map(|instance| &instance.arguments);
        let may_be_generic = !inferred.any(|argument| argument.ty() == Some(object.bare()));
        let is_lent = may_be_generic && (is_reference || self.facts.shape(id).copyable);
        if is_reference && self.facts.is_context(&object) && self.facts.shares_context(call) {
            Ok(Rc::new(Reference::to(self.referent_type(&object)?, cpp, false, at.life)))
        } else if is_lent && at.life == Life::Call && self.facts.is_tied(&object) && self.facts.borrows_context(call) {
            Ok(Rc::new(Within { rust: self.referent_type(&object)?, cpp }))
        } else if is_reference && may_be_generic && object.is_const() && at.life == Life::Elided && self.converts(id) {
            Ok(Rc::new(Implicit { rust: self.referent_type(&object)?, cpp: self.model.code(object.bare()) }))
        } else {
            self.send(ty, at)
        }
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

    pub(super) fn pointer_as_reference(&self, pointer: &Type, at: Sending) -> Bound<Way> {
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
