//! What C++ makes without being asked: default values, and implicit conversions.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::quote;

use super::api::{Callable, Impl};
use super::functions::Making;
use super::generics::identity;
use super::outline::{Outline, has_token};
use super::table::{Offered, Owner};
use super::{Binder, Output};
use crate::model::{ClassId, Function, FunctionKind, Type};
use crate::passing::Way;

/// The forms that a trait may call.
fn plain_forms<'f>(functions: &'f [Offered]) -> impl Iterator<Item = (&'f Function, &'f Callable)> {
    let own = functions.iter().filter(|offered| offered.candidate.site.making == Making::Itself);
    let forms = own.flat_map(|offered| offered.forms.iter().map(|form| (&offered.candidate.function, form)));
    forms.filter(|(_, form)| form.hazards.is_empty() && !form.lifetime)
}

impl Binder<'_> {
    /// `Default`, and `From` for each implicit constructor.
    pub(super) fn conversions_from(
        &self,
        id: ClassId,
        functions: &[Offered],
        owner: &Owner,
        out: &mut Output,
    ) -> Vec<Impl> {
        let (own, inline) = (&owner.path, self.shape(id).is_inline());
        let (mut impls, mut seen) = (Vec::new(), HashSet::from([identity(own), identity(&quote!(&#own))]));
        for (function, form) in plain_forms(functions) {
            let FunctionKind::Constructor { explicit } = function.kind else { continue };
            match form.parameters.as_slice() {
                [] if inline
                    && self.constructs_as_cpp(id)
                    && function.required() == 0
                    && seen.insert(String::new()) =>
                {
                    impls.push(Impl::Default(owner.delegate(form)))
                }
                [only] if !explicit => {
                    let from = function.parameters[0].ty.decayed();
                    // `Owned` is the runtime's, so only a type of this crate may convert to it.
                    let allowed = |rust: &TokenStream| {
                        inline || (self.is_local(from) && identity(rust).trim_start_matches('&').starts_with("crate::"))
                    };
                    if let Some(rust) =
                        self.concrete(from, &only.way).filter(|rust| allowed(rust) && seen.insert(identity(rust)))
                    {
                        out.conversions.entry(id).or_default().push(from.clone());
                        impls.push(Impl::From { from: rust, to: form.success_type(), delegate: owner.delegate(form) });
                    }
                }
                _ => {}
            }
        }
        impls
    }

    /// What a parameter that takes an opaque class by value accepts, by this class's constructors and operators.
    /// `by_value` has the classes that any parameter takes so.
    pub(super) fn arguments_from(
        &self,
        id: ClassId,
        functions: &[Offered],
        by_value: &HashSet<ClassId>,
        owner: &Owner,
        out: &mut Output,
    ) -> Vec<Impl> {
        let mut impls = Vec::new();
        for (function, form) in plain_forms(functions) {
            let (source, from, target) = match (function.kind, form.parameters.as_slice(), &form.receiver) {
                (FunctionKind::Constructor { explicit: false }, [only], _) => {
                    let source = function.parameters[0].ty.decayed();
                    (source.class(), self.concrete(source, &only.way), Some(id))
                }
                (FunctionKind::Method(method), [], Some(receiver))
                    if method.conversion && method.is_const && !method.explicit =>
                {
                    (Some(id), Some(receiver.ty.clone()), function.result.class())
                }
                _ => continue,
            };
            let target = target.filter(|&target| {
                by_value.contains(&target) && source != Some(target) && self.is_local(&Type::Class(target))
            });
            let (Some(from), Some(target)) = (from, target) else { continue };
            let to = self.class_tokens(target);
            let owned = identity(&quote!(abi::Owned<#to>));
            if identity(&form.success_type()) != owned || identity(&from) == owned {
                continue;
            }
            let mut ways = vec![(from.clone(), quote!(self))];
            if let Some(class) =
                source.filter(|&class| !self.shape(class).is_inline()).map(|class| self.class_tokens(class))
                && identity(&from) == identity(&quote!(&#class))
            {
                ways.extend([(quote!(&abi::Owned<#class>), quote!(self)), (quote!(abi::Owned<#class>), quote!(&self))]);
            }
            ways.retain(|(from, _)| out.arguments.insert((target, identity(from))));
            let delegate = owner.delegate(form);
            impls.extend(ways.into_iter().map(|(from, argument)| Impl::Argument {
                from,
                to: to.clone(),
                argument,
                delegate: delegate.clone(),
            }));
        }
        impls
    }

    /// A type that a parameter accepts, with nothing generic in it.
    fn concrete(&self, ty: &Type, way: &Way) -> Option<TokenStream> {
        let declared = way.parameter();
        match Outline::of(&declared) {
            Outline::Bytes => Some(quote!(&str)),
            Outline::Into => Some(self.flat(ty)?.rust),
            _ if has_token(&declared, "static") || has_token(&declared, "impl") => None,
            _ => Some(declared),
        }
    }
}
