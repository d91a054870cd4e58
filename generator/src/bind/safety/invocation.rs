//! One way to call one function, as the analyses see it.

use super::Facts;
use super::purposes::Purpose;
use crate::api::Bound;
use crate::bind::guesses;
use crate::bind::rules::{FunctionRules, Ruled};
use crate::bind::types::{MadeIn, Site, Usage};
use crate::model::{Argument, ClassId, Function, Qualifier, Type};

pub(crate) struct Invocation<'c> {
    pub function: &'c Function,
    pub rules: &'c FunctionRules<'c>,
    pub site: Site,
    /// One for each argument that is passed. The parameters after those get their defaults.
    pub purposes: Vec<Purpose>,
    /// What the call gives, which for a constructor is the object.
    pub result: Type,
    /// The result and the out parameters, as values. A pointer that owns is a `unique_ptr` here.
    pub yields: Vec<Type>,
}

/// What a `&&` method does to Rust's object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Moving {
    /// It takes an inline value.
    Value,
    /// It takes the object's one owner.
    Owner,
    /// The object is left behind: others own it too, or its owner has a lifetime.
    InPlace,
}

impl Invocation<'_> {
    /// Whether a pointer that the call gives stays raw, because the function is named for a position.
    pub fn gives_position(&self) -> bool {
        guesses::gives_position(&self.function.decl.name, &self.result) && !self.rules.borrows
    }

    pub fn is_getter(&self) -> bool {
        self.site.usage == Usage::Getter
    }
}

fn as_value(ty: &Type, owning: bool) -> Type {
    match ty.bare() {
        Type::Pointer(to) if owning => Type::Std("unique_ptr".into(), vec![Argument::Type((**to).clone())]),
        _ => ty.clone(),
    }
}

impl Facts<'_> {
    /// A call with the first `count` arguments.
    pub fn invocation<'c>(&self, ruled: &'c Ruled, count: usize, site: Site) -> Bound<Invocation<'c>> {
        let (function, rules) = (&*ruled.function, &*ruled.rules);
        rules.wanted()?;
        let purposes = self.purposes(&function.parameters[..count], rules)?;
        let result = self.yielded(function, site);
        let outs = function.parameters.iter().zip(&purposes).filter_map(|(parameter, purpose)| {
            let Purpose::Out { owning } = purpose else { return None };
            Some(as_value(parameter.ty.decayed().pointee().or(parameter.ty.pointee())?, *owning))
        });
        let yields = [as_value(&result, rules.owning.has_result())].into_iter().chain(outs).collect();
        Ok(Invocation { function, rules, site, purposes, result, yields })
    }

    /// `None` unless the call may move from its object.
    pub fn moving(&self, call: &Invocation) -> Option<Moving> {
        call.function.method().filter(|method| method.qualifier == Qualifier::RValue && !method.is_const)?;
        Some(match self.shape(call.site.class?) {
            shape if shape.is_inline() => Moving::Value,
            shape if shape.ownable && !shape.view && !shape.is_shared() => Moving::Owner,
            _ => Moving::InPlace,
        })
    }

    /// A call with every argument, where the function is declared.
    pub(super) fn full_invocation<'c>(&self, ruled: &'c Ruled) -> Bound<Invocation<'c>> {
        self.invocation(ruled, ruled.function.parameters.len(), Site::of(&ruled.function))
    }

    pub(super) fn yielded(&self, function: &Function, site: Site) -> Type {
        match site.class.filter(|_| function.is_constructor()) {
            Some(id) => self.made_in(id, site.usage).map_or(Type::Class(id), |made_in| made_in.pointer_to(id)),
            None => self.types.returned(function, site),
        }
    }

    /// The pointer in which a constructor makes its object. A class that Rust holds inline has no count of its own.
    pub fn made_in(&self, id: ClassId, usage: Usage) -> Option<MadeIn> {
        let made_in = self.types.made_in(id, usage)?;
        match self.shape(id).is_inline() {
            true => self.types.shares_from_this(id).then_some(MadeIn::SharedPtr),
            false => Some(made_in),
        }
    }
}
