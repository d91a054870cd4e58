//! Which classes and enums get a Rust type, and in which crate.

use std::collections::HashMap;

use super::keys;
use crate::api::{Bound, Manifest, Rejections, Shape, SkipReason};
use crate::bind::rules::{DeclRules, Rulebook};
use crate::model::{ClassId, Decl, Model, Naming, Scope, Type};
use crate::rust::Path;

#[derive(Clone)]
pub(crate) enum Home {
    Own,
    /// The crate of an inherited preset has it. An enum has no shape.
    Inherited(Path, Option<Shape>),
}

pub(crate) struct Homes<'m> {
    model: &'m Model,
    rules: &'m Rulebook<'m>,
    /// For every class and enum.
    homes: HashMap<Type, Bound<Home>>,
}

impl<'m> Homes<'m> {
    pub(super) fn new(
        model: &'m Model,
        rules: &'m Rulebook<'m>,
        inherited: &[Manifest],
        rejections: &Rejections,
    ) -> Self {
        let mut homes = Self { model, rules, homes: HashMap::new() };
        // A class comes after the class around it in the model.
        for ty in model.named_types() {
            let cpp = model.prose(&ty);
            let home = match inherited.iter().find_map(|manifest| manifest.find(&cpp)) {
                Some((path, shape)) => Ok(Home::Inherited(path, shape)),
                None => homes.qualifies(&ty, &cpp).and_then(|()| keys::admitted(rejections, &cpp)).map(|()| Home::Own),
            };
            homes.homes.insert(ty, home);
        }
        homes
    }

    fn qualifies(&self, ty: &Type, cpp: &str) -> Bound<()> {
        let (model, rules) = (self.model, self.rules);
        let (decl, naming, exposed, wanted, is_vocabulary) = match *ty {
            Type::Class(id) => {
                let (class, rules) = (&model[id], &rules[id]);
                (&class.decl, &class.naming, class.exposed, rules.wanted(), rules.vocabulary.is_some())
            }
            Type::Enum(id) => {
                let (item, rules) = (&model[id], &rules[id]);
                (&item.decl, &item.naming, item.exposed, rules.wanted(), rules.is_vocabulary)
            }
            _ => return Err(SkipReason::Unsupported(cpp.to_owned())),
        };
        if !exposed || *naming == Naming::Impossible {
            return Err(SkipReason::Unnameable(cpp.to_owned()));
        }
        self.scope_is_bound(&decl.scope).and(wanted)?;
        match *ty {
            _ if is_vocabulary => Err(SkipReason::Vocabulary(cpp.to_owned())),
            Type::Enum(id) if model[id].underlying.is_none() => Err(SkipReason::Unsupported(cpp.to_owned())),
            _ => Ok(()),
        }
    }

    /// Where a class or an enum is, or why it is nowhere.
    pub fn of(&self, ty: &Type) -> Bound<&Home> {
        match self.homes.get(ty.bare()) {
            Some(home) => home.as_ref().map_err(Clone::clone),
            None => Err(SkipReason::Unsupported(self.model.prose(ty.bare()))),
        }
    }

    /// Fails with the reason for something that uses a class or an enum which has no Rust type.
    pub fn usable(&self, ty: &Type) -> Bound<()> {
        self.of(ty).map(drop).map_err(|reason| match reason {
            // These name the type already.
            SkipReason::Unnameable(_) | SkipReason::Vocabulary(_) | SkipReason::UsesSkipped(..) => reason,
            _ if !self.homes.contains_key(ty.bare()) => reason,
            _ => SkipReason::UsesSkipped(self.model.prose(ty.bare()), Box::new(reason)),
        })
    }

    pub fn is_bound(&self, ty: &Type) -> bool {
        matches!(self.homes.get(ty.bare()), Some(Ok(_)))
    }

    /// Whether this crate defines its Rust type, and so may implement any trait for it.
    pub fn is_own(&self, ty: &Type) -> bool {
        matches!(self.homes.get(ty.bare()), Some(Ok(Home::Own)))
    }

    pub fn is_inherited(&self, ty: &Type) -> bool {
        matches!(self.homes.get(ty.bare()), Some(Ok(Home::Inherited(..))))
    }

    /// How the crate that has a class holds it.
    pub fn inherited_shape(&self, id: ClassId) -> Option<Shape> {
        match self.homes.get(&Type::Class(id))? {
            Ok(Home::Inherited(_, shape)) => *shape,
            Ok(Home::Own) | Err(_) => None,
        }
    }

    pub fn scope_is_bound(&self, scope: &Scope) -> Bound<()> {
        match scope {
            Scope::Class(id) => self.usable(&Type::Class(*id)),
            Scope::Feature(_) => Ok(()),
            Scope::Namespace(path) => match self.rules.skipped_namespace(path) {
                Some(reason) => Err(SkipReason::ByPreset(reason.to_owned())),
                None => Ok(()),
            },
        }
    }

    /// Fails if the declaration's scope is not bound, or if the preset skips it.
    pub fn is_wanted(&self, decl: &Decl, rules: &DeclRules) -> Bound<()> {
        self.scope_is_bound(&decl.scope).and_then(|()| rules.wanted())
    }
}
