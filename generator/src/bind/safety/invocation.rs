//! One way to call one function, as the analyses see it.

use super::Facts;
use super::closures::UserPair;
use super::purposes::Purpose;
use crate::api::{Bound, Sharing};
use crate::bind::guesses;
use crate::bind::rules::{FunctionRules, Ruled};
use crate::bind::types::{MadeIn, Site, Usage};
use crate::evidence::{Conduct, Keep, Party};
use crate::model::{Argument, ClassId, Function, Qualifier, Type};
use crate::passing::Keeper;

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
    /// The parameters that are one closure, and what keeps that.
    pub closure: Option<(UserPair, Keeper)>,
    may_be_new: bool,
    pub conduct: Option<&'c Conduct>,
    /// The preset says that it keeps no argument, and its body does not show otherwise.
    pub copies: bool,
    /// Its result is a raw pointer to a new object, by a rule or by its body.
    pub owns_result: bool,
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
    /// Whether a pointer that the call gives stays raw, because it may be past the end, unterminated or new.
    pub fn gives_position(&self) -> bool {
        let name = &self.function.decl.name;
        let is_seen = self.conduct.is_some_and(|conduct| conduct.gives.is_position || conduct.gives.is_new);
        is_seen || (!self.rules.borrows && (guesses::gives_position(name, &self.result) || self.may_be_new))
    }

    pub fn is_getter(&self) -> bool {
        self.site.usage == Usage::Getter
    }
}

fn as_value(ty: &Type, owning: bool) -> Type {
    match ty.bare() {
        Type::Pointer(to) if owning => Type::Std("unique_ptr".into(), vec![Argument::Type((**to).clone())]),
        Type::Std(..) if owning => ty.with_parts(&mut |item| as_value(item, true)),
        _ => ty.clone(),
    }
}

impl<'t> Facts<'t> {
    /// A call with the first `count` arguments.
    pub fn invocation<'c>(&self, ruled: &'c Ruled, count: usize, site: Site) -> Bound<Invocation<'c>>
    where
        't: 'c,
    {
        let (function, rules) = (&*ruled.function, &*ruled.rules);
        rules.wanted()?;
        let conduct = self.bodies.of(function, site);
        let mut purposes = self.purposes(&function.parameters[..count], rules, conduct)?;
        let pair = UserPair::of(self.types, ruled).filter(|pair| pair.first() + 1 < count && site.usage == Usage::Call);
        let closure = pair.map(|pair| (self.bodies.keeper(ruled, &pair), pair)).map(|(keeper, pair)| (pair, keeper));
        if let Some((pair, _)) = &closure {
            purposes[pair.first()..][..2].copy_from_slice(&[Purpose::Closure, Purpose::RestOfClosure]);
        }
        let result = self.yielded(function, site);
        let outs = function.parameters.iter().zip(&purposes).filter_map(|(parameter, purpose)| {
            let Purpose::Out { owning } = purpose else { return None };
            Some(as_value(parameter.ty.decayed().pointee().or(parameter.ty.pointee())?, *owning))
        });
        let made = result
            .pointee()
            .filter(|_| matches!(result.bare(), Type::Pointer(_)))
            .and_then(|to| self.types.plain_class(to));
        let is_new = function.method().is_some()
            && conduct.is_some_and(|it| it.gives.is_new && !it.gives.is_undeletable && !it.is_opaque);
        let owns_result = rules.owning.has_result()
            || (is_new && made.is_some_and(|id| self.shape(id).ownable && !self.shape(id).is_shared()));
        let may_be_new = conduct.is_none_or(|conduct| conduct.gives.is_hidden)
            && guesses::makes(&function.decl.name)
            && made.is_some_and(|id| self.shape(id).sharing != Sharing::Declared)
            && !rules.copies
            && rules.allocates.is_empty();
        let yields = [as_value(&result, owns_result)].into_iter().chain(outs).collect();
        let is_kept = |keep: &Keep| keep.kept != Party::Object && !keep.is_indirect && !keep.is_adopted;
        let copies =
            rules.copies && (rules.safe.is_some() || !conduct.is_some_and(|conduct| conduct.keeps.iter().any(is_kept)));
        let conduct = conduct.filter(|_| rules.safe.is_none());
        Ok(Invocation {
            function,
            rules,
            site,
            purposes,
            result,
            yields,
            closure,
            may_be_new,
            conduct,
            copies,
            owns_result,
        })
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
    pub(super) fn full_invocation<'c>(&self, ruled: &'c Ruled) -> Bound<Invocation<'c>>
    where
        't: 'c,
    {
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
