//! The instances of function templates that Tenon tries unasked. None may add a class to the API.

use std::rc::Rc;

use super::callee::Callee;
use super::functors::FunctorUse;
use super::importer::Importer;
use super::probe::Probe;
use crate::model::{Access, ClassId, Function, InstanceRole, Naming, Type};

/// Tried for a function template with one type parameter, if the preset lists nothing.
const USUAL: [&str; 5] = ["bool", "int", "long", "double", "std::string"];
/// Tried too if it only gives a `T`, as `as<T>()` does.
const RESULTS: [&str; 3] = ["unsigned", "unsigned long", "float"];
/// Tried too if it converts a vector of `T`, as are the library's structs of numbers.
const ITEMS: [&str; 5] = ["unsigned char", "signed char", "unsigned short", "short", "float"];
const MOST_STRUCTS: usize = 48;

#[derive(Default)]
pub(super) struct Guessed {
    /// Those that mention an instance of a class which nothing else has mentioned so far.
    pub waiting: Vec<Function>,
    /// The constructors that are still to be tried for the library's structs.
    pub of_lists: Vec<Rc<Callee>>,
    /// The templates that may take a functor.
    pub of_functors: Vec<(Rc<Callee>, FunctorUse)>,
}

/// What a template with one type parameter is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Likeness {
    Ordinary,
    /// `template <class T> T as() const;`
    Getter,
    /// `template <class T> Input(const std::vector<T>& items);`
    ListConversion,
    /// `template <class Key> Node operator[](const Key& key);`
    Subscript,
    /// `template <class Visitor> void each(Visitor visit);`
    Functor,
    /// Any other operator but `=` and `<<`.
    Operator,
}

impl Likeness {
    pub fn arguments(self) -> Vec<&'static str> {
        match self {
            Self::Ordinary => USUAL.to_vec(),
            Self::Getter => [&USUAL[..], &RESULTS].concat(),
            Self::ListConversion => [&USUAL[..], &ITEMS].concat(),
            Self::Subscript => vec!["std::string", "int"],
            Self::Functor | Self::Operator => Vec::new(),
        }
    }

    pub fn role(self, arguments: &str) -> InstanceRole {
        match self {
            Self::Subscript => InstanceRole::Subscript,
            _ if USUAL.contains(&arguments) => InstanceRole::Ordinary,
            Self::ListConversion => InstanceRole::Conversion,
            Self::Functor => InstanceRole::Closure,
            Self::Ordinary | Self::Getter | Self::Operator => InstanceRole::Ordinary,
        }
    }
}

impl Importer<'_> {
    /// Whether a function mentions an instance that would get a Rust type for its sake alone.
    pub(super) fn breeds(&self, function: &Function) -> bool {
        let mut pending: Vec<_> = function.parameters.iter().map(|it| &it.ty).chain([&function.result]).collect();
        while let Some(ty) = pending.pop() {
            pending.extend(ty.parts());
            let Some(id) = self.model.as_standard(ty).class() else { continue };
            let mut around = std::iter::successors(Some(id), |&class| self.model[class].decl.scope.class());
            let Some(instance) = around.find(|&class| self.model[class].arguments.is_some()) else { continue };
            let rules = self.preset.rules.of_class(&self.model, instance);
            if rules.is_vocabulary() || rules.get(|rule| &rule.status).is_some() {
                pending.extend(self.model[instance].arguments.iter().flatten().filter_map(|it| it.ty()));
            } else if !self.model[instance].exposed {
                return true;
            }
        }
        false
    }

    /// Goes on with what had to wait until all the classes were known.
    pub(super) fn resume_guesses(&mut self) {
        let (waiting, ready) = std::mem::take(&mut self.guessed.waiting).into_iter().partition(|it| self.breeds(it));
        self.guessed.waiting = waiting;
        Vec::into_iter(ready).for_each(|function| self.add_instance(function));

        let constructors = std::mem::take(&mut self.guessed.of_lists);
        let is_named = |&id: &ClassId| {
            let class = &self.model[id];
            let is_aliased = || {
                self.model.aliases.iter().any(|alias| alias.target == Type::Class(id) && !self.is_skipped(&alias.decl))
            };
            let is_outermost = class.decl.scope.class().is_none() && class.naming == Naming::Direct;
            class.has_members && is_outermost && (class.arguments.is_none() || is_aliased())
        };
        let classes = self.model.class_ids().filter(|_| !constructors.is_empty()).filter(is_named).map(Type::Class);
        let mut structs: Vec<_> = classes.filter(|ty| self.is_numbers(ty)).collect();
        structs.sort_by_key(|ty| ty.class().and_then(|id| self.model[id].layout).map(|layout| layout.size));
        for ty in structs.iter().take(MOST_STRUCTS) {
            let probe = |callee: &Rc<Callee>| Probe::FunctionInstance(callee.clone(), self.model.code(ty));
            self.probes.extend(constructors.iter().map(probe));
        }
    }

    fn is_numbers(&self, ty: &Type) -> bool {
        match ty {
            Type::Scalar(..) => true,
            Type::Array(item, Some(_)) => self.is_numbers(item),
            Type::Class(id) => {
                let class = &self.model[*id];
                let is_open = class.fields.iter().all(|field| field.access == Access::Public);
                let mut parts =
                    class.bases.iter().map(|it| &it.ty).chain(class.fields.iter().map(|it| &it.ty)).peekable();
                is_open
                    && !class.traits().polymorphic
                    && parts.peek().is_some()
                    && parts.all(|part| self.is_numbers(part))
            }
            _ => false,
        }
    }
}
