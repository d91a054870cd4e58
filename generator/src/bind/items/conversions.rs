//! What C++ makes without being asked: default values, and implicit conversions.

use std::collections::{HashMap, HashSet};

use super::functions::Offered;
use crate::api::{Callable, Delegate, Handing, Impl, Operand};
use crate::bind::signature::Signatures;
use crate::bind::types::Usage;
use crate::model::{ClassId, Function, FunctionKind, Type};
use crate::passing::Way;
use crate::rust::{Distinct, Known, Life, RustType, Trait};

/// The conversions that have been implemented.
#[derive(Default)]
pub(super) struct Conversions {
    /// The C++ types that each class has a `From` for.
    sources: HashMap<ClassId, Vec<Type>>,
    /// The Rust types that a parameter of each opaque class accepts.
    arguments: Distinct<ClassId>,
}

/// An implicit conversion, by a constructor or by an `operator T()`.
struct Implicit {
    /// `None` unless it is from a class.
    source: Option<ClassId>,
    from: RustType,
    target: ClassId,
}

/// The functions that a trait may call.
fn delegable<'f>(functions: &'f [Offered]) -> impl Iterator<Item = (&'f Function, &'f Callable)> {
    let own = functions.iter().filter(|offered| offered.candidate.site.usage == Usage::Call);
    let all = own.flat_map(|offered| offered.callables.iter().map(|callable| (offered.function(), callable)));
    all.filter(|(_, callable)| callable.hazards.is_empty() && !callable.lifetime)
}

/// A type that a parameter accepts, with nothing generic in it.
fn concrete(signatures: &Signatures, ty: &Type, way: &Way) -> Option<RustType> {
    match way.parameter() {
        declared if declared == RustType::any_bytes() => Some(RustType::STR.shared(Life::Elided)),
        RustType::Impl(Trait::Convert, mut class) => Some(class.pop()?.shared(Life::Elided)),
        RustType::Impl(Trait::Into, _) => signatures.flat_type(ty),
        declared => {
            let is_generic = declared.contains(&|part| matches!(part, RustType::Impl(..)));
            (!is_generic && !declared.has_life(|life| life == Life::Static)).then_some(declared)
        }
    }
}

/// Whether it is a type of this crate, or a `&` to one.
fn is_local(ty: &RustType) -> bool {
    match ty {
        RustType::Reference { life: Life::Elided, mutable: false, to } => is_local(to),
        RustType::Item(path) => path.is_own(),
        _ => false,
    }
}

impl Implicit {
    /// For a function of the class `id`.
    fn of(signatures: &Signatures, id: ClassId, function: &Function, callable: &Callable) -> Option<Self> {
        match (function.kind, callable.parameters.as_slice(), &callable.receiver) {
            (FunctionKind::Constructor { explicit: false }, [only], _) => {
                let source = function.parameters[0].ty.decayed();
                Some(Self { source: source.class(), from: concrete(signatures, source, &only.way)?, target: id })
            }
            (FunctionKind::Method(it), [], Some(receiver)) if it.conversion && it.is_const && !it.explicit => {
                Some(Self { source: Some(id), from: receiver.ty(), target: function.result.class()? })
            }
            _ => None,
        }
    }

    /// What converts from a reference to an opaque class also converts from its owner.
    fn operands(&self, signatures: &Signatures) -> Vec<Operand> {
        let mut operands = vec![Operand { ty: self.from.clone(), handing: Handing::AsIs }];
        if let Some(source) = self.source.filter(|&class| !signatures.facts.shape(class).is_inline())
            && let Some(class) = signatures.names.paths.of(&Type::Class(source)).cloned().map(RustType::Item)
            && self.from == class.clone().shared(Life::Elided)
        {
            let owned = Known::Owned.of(class);
            operands.push(Operand { ty: owned.clone().shared(Life::Elided), handing: Handing::AsIs });
            operands.push(Operand { ty: owned, handing: Handing::Borrowed });
        }
        operands
    }
}

impl Conversions {
    pub fn sources_of(&self, id: ClassId) -> &[Type] {
        self.sources.get(&id).map_or(&[], Vec::as_slice)
    }

    /// `Default`, and `From` for each implicit constructor.
    pub fn by_constructors(&mut self, signatures: &Signatures, id: ClassId, functions: &[Offered]) -> Vec<Impl> {
        let (path, own) = (signatures.names.paths.of_class(id), signatures.class_type(id));
        let is_inline = signatures.facts.shape(id).is_inline();
        let mut needs_default = is_inline && signatures.types.constructs_as_cpp(id);
        let (mut impls, mut seen) = (Vec::new(), Distinct::default());
        seen.insert(&own);
        seen.insert(&own.shared(Life::Elided));
        for (function, callable) in delegable(functions) {
            let FunctionKind::Constructor { explicit } = function.kind else { continue };
            let delegate = Delegate::to(path, callable);
            match callable.parameters.as_slice() {
                [] if needs_default && function.required() == 0 => {
                    needs_default = false;
                    impls.push(Impl::Default(delegate));
                }
                [only] if !explicit => {
                    let source = function.parameters[0].ty.decayed();
                    let Some(from) = concrete(signatures, source, &only.way) else { continue };
                    // `Owned` is the runtime's, so only a type of this crate may convert to it.
                    let is_allowed = is_inline || (signatures.types.homes.is_own(source) && is_local(&from));
                    if is_allowed && seen.insert(&from) {
                        self.sources.entry(id).or_default().push(source.clone());
                        impls.push(Impl::From { from, to: callable.success_type(), delegate });
                    }
                }
                _ => {}
            }
        }
        impls
    }

    /// What a parameter that takes an opaque class by value accepts, by this class's constructors and operators.
    /// `by_value` has the classes that any parameter takes so.
    pub fn of_arguments(
        &mut self,
        signatures: &Signatures,
        id: ClassId,
        functions: &[Offered],
        by_value: &HashSet<ClassId>,
    ) -> Vec<Impl> {
        let mut impls = Vec::new();
        for (function, callable) in delegable(functions) {
            let Some(implicit) = Implicit::of(signatures, id, function, callable) else { continue };
            let target = implicit.target;
            let is_own = signatures.types.homes.is_own(&Type::Class(target));
            if !is_own || !by_value.contains(&target) || implicit.source == Some(target) {
                continue;
            }
            let to = signatures.class_type(target);
            let owned = Known::Owned.of(to.clone());
            if callable.success_type() != owned || implicit.from == owned {
                continue;
            }
            let delegate = Delegate::to(signatures.names.paths.of_class(id), callable);
            for from in implicit.operands(signatures) {
                if self.arguments.insert_for(target, &from.ty) {
                    impls.push(Impl::Argument { from, to: to.clone(), delegate: delegate.clone() });
                }
            }
        }
        impls
    }
}
