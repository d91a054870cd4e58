//! Which constructors may convert an argument, with no word from the caller.

use super::Facts;
use crate::api::{Danger, Hazard};
use crate::bind::rules::Ruled;
use crate::bind::types::Site;
use crate::evidence::Holder;
use crate::model::{Access, ClassId, Function, FunctionKind, Type};

/// The parameter of a constructor that C++ may call to convert another type.
pub(crate) fn implicit_source(function: &Function) -> Option<&Type> {
    let is_implicit = function.kind == FunctionKind::Constructor { explicit: false } && function.required() == 1;
    let source = &function.parameters.first().filter(|_| is_implicit && function.access == Access::Public)?.ty;
    (source.decayed().class() != function.decl.scope.class()).then_some(source)
}

impl Facts<'_> {
    /// Whether a const object of this class writes to what it was made from.
    ///
    /// ```cpp
    /// class Output { public: Output(Image& image); void resize(int size) const; };
    /// ```
    pub fn is_output(&self, id: ClassId) -> bool {
        let methods = &self.model[id].methods;
        let is_written = |ty: &Type| matches!(ty, Type::Reference(to) if !to.is_const());
        let changes_itself = |function: &Function| {
            let is_plain = function.instance.is_none() && function.operator().is_none();
            is_plain && function.access == Access::Public && function.method().is_some_and(|it| !it.is_const)
        };
        !self.shape(id).tied
            && methods.iter().filter_map(implicit_source).any(is_written)
            && !methods.iter().any(changes_itself)
    }

    /// An output that is also made from a const object casts that `const` away.
    pub(super) fn output_hazard(&self, function: &Function) -> Option<Hazard> {
        let id = function.decl.scope.class().filter(|_| function.is_constructor())?;
        let source = function.parameters.first()?.ty.pointee().filter(|to| to.is_const())?;
        let is_twin = |other: &Function| {
            let first = other.parameters.first().filter(|_| other.is_constructor());
            first.is_some_and(|first| first.ty.pointee() == Some(source.bare()) && !matches!(first.ty, Type::RValue(_)))
        };
        (self.model[id].methods.iter().any(is_twin) && self.is_output(id))
            .then_some(Hazard::Seen(Danger::ChangesConstant))
    }

    /// Whether a constructor needs no `unsafe`, check or lock, and keeps its argument only in its object.
    pub fn converts_safely(&self, ruled: &Ruled) -> bool {
        let Ok(call) = self.invocation(ruled, 1, Site::of(&ruled.function)) else { return false };
        let (judgement, rules) = (self.judge(&call, |_| false), call.rules);
        let keeps_elsewhere = call.conduct.is_some_and(|it| it.keeps.iter().any(|keep| keep.holder == Holder::Static));
        let is_ruled = rules.hazard.is_some() || rules.private || !rules.requires.is_empty();
        judgement.hazards.is_empty() && judgement.checks.is_empty() && !judgement.locks && !keeps_elsewhere && !is_ruled
    }
}
