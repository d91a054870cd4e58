//! Which functions a class offers: its own, those that C++ implies, and those that it inherits.

use std::rc::Rc;

use super::api::{Callable, Docs};
use super::forms::Form;
use super::functions::{Making, Site};
use super::names::Wish;
use super::overloads::Origin;
use super::results::Lending;
use super::shapes::Sharing;
use super::table::{Candidate, Table};
use super::{Binder, api};
use crate::model::{Access, ClassId, Decl, Field, Function, FunctionKind, Item, Method, Parameter, Scope, Style, Type};
use crate::passing::{Gives, Life, List, Range, Way};

/// Whether it is a constructor from the class itself: `Some(true)` for a move.
pub(super) fn copies_or_moves(function: &Function, id: ClassId) -> Option<bool> {
    let first = &function.parameters.first()?.ty;
    (function.is_constructor() && function.required() <= 1 && *first.decayed() == Type::Class(id))
        .then_some(matches!(first, Type::RValue(_)))
}

impl Binder<'_> {
    fn member_decl(&self, id: ClassId, name: &str) -> Decl {
        Decl { scope: Scope::Class(id), name: name.to_owned(), comment: None, ..self.model[id].decl.clone() }
    }

    pub(super) fn implied_constructor(&self, id: ClassId, parameters: Vec<Parameter>) -> Function {
        Function::implied(
            self.member_decl(id, &self.model[id].decl.name),
            FunctionKind::Constructor { explicit: true },
            parameters,
            Type::Void,
        )
    }

    pub(super) fn candidates(&self, id: ClassId, has_members: bool) -> Vec<Candidate<'static>> {
        let (class, shape) = (&self.model[id], self.shape(id));
        let candidate = |function, origin, reported| Candidate {
            function,
            site: Site::class(id, Making::Itself),
            origin,
            reported,
        };
        let public = |id: ClassId| self.model[id].methods.iter().filter(|method| method.access == Access::Public);
        let mut candidates = Vec::new();
        for method in public(id) {
            match copies_or_moves(method, id) {
                Some(false) if shape.copyable && !shape.view => {}
                Some(_) => candidates.push(candidate(method.clone(), Origin::Tried, class.in_scope)),
                None => candidates.push(candidate(method.clone(), Origin::Own, class.in_scope)),
            }
        }
        let traits = class.traits();
        if (has_members || traits.trivially_constructible)
            && traits.default_constructible
            && !public(id).any(|method| method.is_constructor() && method.required() == 0)
        {
            candidates.push(candidate(
                self.implied_constructor(id, Vec::new()),
                Origin::Own,
                class.in_scope && !class.decl.name.is_empty(),
            ));
        }
        if has_members
            && !shape.is_inline()
            && shape.copyable
            && traits.assignable
            && !public(id).any(|method| method.operator() == Some("="))
        {
            let other = Parameter::new("other", Type::Class(id).constant().reference());
            let assign = Function::implied(
                self.member_decl(id, "operator="),
                FunctionKind::Method(Method::plain(false)),
                vec![other],
                Type::Void,
            );
            candidates.push(candidate(assign, Origin::Inherited, false));
        }
        let forwarded = self.forwarded_constructors(id);
        if !forwarded.is_empty() {
            // The pointee's constructors are the ones that people mean, so they keep their names.
            let wrapping =
                candidates.iter_mut().filter(|known| known.function.is_constructor() && known.function.required() > 0);
            wrapping.for_each(|known| known.origin = known.origin.max(Origin::Inherited));
        }
        for forwarded in forwarded {
            let same = |known: &Candidate| {
                known.function.is_constructor()
                    && self.model.overload(&known.function, known.function.required())
                        == self.model.overload(&forwarded, forwarded.required())
            };
            if !candidates.iter().any(same) {
                candidates.push(candidate(forwarded, Origin::Own, false));
            }
        }
        for ancestor in self.ancestors(id) {
            let wanted = |method: &&Function| match method.kind {
                FunctionKind::Static => true,
                FunctionKind::Method(own) if method.operator() != Some("=") => {
                    if own.is_const {
                        ancestor.readers
                    } else {
                        ancestor.writers
                    }
                }
                _ => false,
            };
            let inherited =
                public(ancestor.id).filter(wanted).filter(|method| !self.is_hidden(&ancestor, &method.decl.name));
            candidates.extend(inherited.map(|method| candidate(method.clone(), Origin::Inherited, false)));
        }
        candidates
    }

    /// A wrapper whose constructor takes any arguments is taken to pass them on to its pointee's.
    fn forwarded_constructors(&self, id: ClassId) -> Vec<Function> {
        let lineage = self.model.lineage(id);
        let Some((wrapper, (target, _))) = lineage.iter().find_map(|&class| Some((class, self.pointee(class)?))) else {
            return Vec::new();
        };
        let forwards = |template: &crate::model::Template| {
            template.decl.scope == Scope::Class(wrapper)
                && template.decl.name == self.model[wrapper].decl.name
                && template.signature.contains("...")
        };
        let constructors = self.model[target]
            .methods
            .iter()
            .filter(|method| method.is_constructor() && method.access == Access::Public && method.instance.is_none());
        let usable = constructors.filter(|method| {
            !method.parameters.is_empty()
                && copies_or_moves(method, target).is_none()
                && self.model.templates.iter().any(forwards)
        });
        let forward = |method: &Function| {
            let mut parameters = method.parameters.clone();
            // With no arguments, the wrapper's own default constructor is called.
            parameters[0].default = None;
            self.implied_constructor(id, parameters)
        };
        usable.map(forward).collect()
    }

    /// Brace initialisation, for an aggregate that has no Rust literal.
    pub(super) fn aggregate(&self, id: ClassId, inline: Option<&api::Inline>) -> Option<Candidate<'static>> {
        let class = &self.model[id];
        let has_literal =
            inline.is_some_and(|inline| inline.slots.iter().all(|slot| matches!(slot, api::Slot::Field { .. })));
        let plain = class.fields.iter().all(|field| !field.in_union && !matches!(field.ty, Type::Array(..)));
        let parameters = class.fields.iter().map(Field::as_parameter).collect();
        (class.traits().aggregate && class.bases.is_empty() && !class.fields.is_empty() && plain && !has_literal).then(
            || Candidate {
                function: self.implied_constructor(id, parameters),
                site: Site::class(id, Making::Aggregate),
                origin: Origin::Inherited,
                reported: false,
            },
        )
    }

    /// `iter()`. What others may change meanwhile cannot be borrowed, and gets `items()`, a copy.
    pub(super) fn add_iteration(&self, table: &mut Table, id: ClassId) -> Option<()> {
        let Item { ty: item, outlasts_iterator } = self.model[id].item.as_ref().filter(|_| self.has_shims())?;
        let object = Type::Class(id).constant();
        let walked = self.contents(item.decayed()).into_iter().chain([item.decayed().clone()]).map(Type::constant);
        let walked: Vec<_> = walked.collect();
        // An iterator that gives copies of what is behind a counted pointer is taken to hold a count of its own.
        let is_counted =
            |cache: &Type| item.pointee().is_none() && matches!(self.form(cache), Form::Shared(_) | Form::Counted(_));
        let refills = |cache: &Type| !is_counted(cache) && self.reaches(cache.pointee().unwrap_or(cache), &walked);
        let is_shared = self.shape(id).sharing != Sharing::None || self.caches(&object).into_iter().any(refills);
        let cpp = self.model.code(&object);
        let mut owned = Vec::new();
        self.owned_in(item, false, &mut owned);
        let lending = match *outlasts_iterator && !is_shared {
            true => Lending::during(Life::Elided, false),
            // Even a copy of a view points into what the original did.
            false if owned.iter().any(|(class, _)| self.shape(*class).view) => return None,
            false => Lending::copying(),
        };
        let gate = self.gate(item);
        let (name, way): (_, Way) = if !is_shared {
            ("iter", Rc::new(Range { cpp, item: self.receive(item, &lending).ok()? }))
        } else {
            let (cpp, item_cpp, item) =
                (self.model.code(&Type::Class(id)), self.model.code(item), self.receive(item, &lending).ok()?);
            (
                "items",
                Rc::new(List {
                    cpp,
                    item_cpp,
                    item,
                    flat: None,
                    view: false,
                    life: Life::Elided,
                    gives: Gives::Vector,
                    len: None,
                }),
            )
        };
        let key = format!("{name} of {}", self.model.class_name(id, Style::Prose));
        self.admitted(&key).ok()?;
        let docs = Docs { note: Some("The items from `begin()` to `end()`.".into()), ..Docs::default() };
        let receiver = Some(self.receiver(id, Method::plain(true), Life::Elided));
        let callable = Callable {
            docs,
            receiver,
            noexcept: false,
            gate,
            ..Callable::internal(key, "self.lift()".into(), "").giving(way)
        };
        table.add_accessor(
            callable,
            Wish { hides: true, ..Wish::invented(String::new(), [name.to_owned(), format!("{name}_all")]) },
            None,
        );
        Some(())
    }
}
