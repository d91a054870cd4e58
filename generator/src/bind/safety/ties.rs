//! What a call does with values that belong to a context, and with that context.

use super::Facts;
use super::invocation::Invocation;
use super::sources::{Origin, Source};
use crate::api::{Hazard, Sharing};
use crate::bind::guesses;
use crate::evidence::Check;
use crate::model::{ClassId, Style, Type};

impl Facts<'_> {
    pub fn is_tied(&self, ty: &Type) -> bool {
        self.is_class(ty, |shape| shape.tied)
    }

    pub fn is_context(&self, ty: &Type) -> bool {
        ty.class().is_some_and(|id| self.types.contexts.is_context(id))
    }

    /// The object and the arguments that are classes, by value or by reference.
    pub(super) fn operands(&self, call: &Invocation) -> Vec<(Origin, ClassId)> {
        let object = call.function.method().and(call.site.class).map(|id| (Origin::Object, id));
        let passed = call.function.parameters.iter().enumerate().take(call.purposes.len());
        let arguments = passed.filter_map(|(at, it)| Some((Origin::Parameter(at), it.ty.decayed().class()?)));
        object.into_iter().chain(arguments).collect()
    }

    fn tied_results(&self, call: &Invocation) -> Vec<ClassId> {
        let owned = call.yields.iter().flat_map(|ty| self.owned_in(ty)).map(|owned| owned.class);
        owned.filter(|&id| self.shape(id).tied).collect()
    }

    fn tied_operands(&self, call: &Invocation) -> Vec<ClassId> {
        self.operands(call).into_iter().map(|(_, id)| id).filter(|&id| self.shape(id).tied).collect()
    }

    /// A value with no destructor holds no count, so what it points to may be freed under it.
    fn has_no_count(&self, id: &ClassId) -> bool {
        self.model[*id].traits().trivially_destructible
    }

    /// Whether all that the result can borrow is a context.
    pub fn borrows_context(&self, call: &Invocation) -> bool {
        call.yields.iter().all(|ty| self.is_tied_or_free(ty)) && !self.tied_results(call).is_empty()
    }

    fn is_tied_or_free(&self, ty: &Type) -> bool {
        match self.types.plain_class(ty) {
            Some(id) => self.shape(id).tied || !self.shape(id).view,
            None => {
                let form = self.types.form(ty);
                let refers = ty.pointee().is_some() || form.is_view() || form.is_function();
                !refers && self.types.contents(ty).iter().all(|part| self.is_tied_or_free(part))
            }
        }
    }

    /// Whether a call takes a context as `&`, though C++ changes it. It must if the context's values are to be alive.
    pub fn shares_context(&self, call: &Invocation) -> bool {
        let (name, results) = (&call.function.decl.name, self.tied_results(call));
        let starts_afresh =
            (guesses::removes(name) || guesses::loads(name)) && results.iter().any(|id| self.has_no_count(id));
        !self.tied_operands(call).is_empty() || (!results.is_empty() && !starts_afresh)
    }

    pub(super) fn freeing_hazard(&self, call: &Invocation) -> Option<Hazard> {
        let has_handle = || self.tied_operands(call).iter().any(|id| self.has_no_count(id));
        let removes =
            !call.is_getter() && !call.function.is_constructor() && guesses::removes(&call.function.decl.name);
        (removes && call.rules.safe.is_none() && has_handle()).then_some(Hazard::FreesNodes)
    }

    /// A handle that `&` gives has twins, so what one of them frees may be in use through another.
    ///
    /// ```cpp
    /// class Node { Data* data; public: Node child(int index) const; void prune() { data->children.clear(); } };
    /// ```
    pub(super) fn aliasing_hazard(&self, call: &Invocation) -> Option<Hazard> {
        let conduct = call.conduct.filter(|_| call.rules.safe.is_none())?;
        let class_of = |origin: &Origin| match *origin {
            Origin::Object => call.site.class.filter(|_| call.function.method().is_some()),
            Origin::Parameter(at) => call.function.parameters.get(at)?.ty.decayed().class(),
        };
        // What is shared, as a tied value is, lends nothing that could be freed.
        let only_points = |&id: &ClassId| {
            self.shape(id).view && self.shape(id).sharing == Sharing::None && self.model[id].traits().trivially_copyable
        };
        let has_twins = |id| {
            let methods = self.model.classes.iter().flat_map(|class| &class.methods);
            let mut givers = methods.chain(&self.model.functions).filter(|it| it.result.class() == Some(id));
            givers.any(|it| !it.is_constructor() && it.method().is_none_or(|method| method.is_const))
        };
        conduct.reshapes.iter().filter_map(class_of).filter(only_points).any(has_twins).then_some(Hazard::FreesAliased)
    }

    /// The field by which a value points to its context, as C++ names it.
    fn context_field(&self, id: ClassId) -> Option<String> {
        let pointer = Type::Class(self.types.contexts.of(id)?).pointer();
        let mut fields = self.model.lineage(id).into_iter().flat_map(|class| &self.model[class].fields);
        fields.find(|field| *field.ty.bare() == pointer).map(|field| self.model.qualified(&field.decl, Style::Code))
    }

    /// Values that know their context are checked to have the same one. A function that is also given a context is
    /// taken to move values between contexts.
    pub(super) fn context_checks(&self, call: &Invocation) -> Vec<Check> {
        let operands = self.operands(call);
        let tied = operands.iter().filter_map(|&(origin, id)| Some((origin, id, self.context_field(id)?)));
        let is_context = |&&(_, id): &&(Origin, ClassId)| self.types.contexts.is_context(id);
        match operands.iter().find(is_context) {
            Some((Origin::Parameter(_), _)) => Vec::new(),
            Some((Origin::Object, context)) => {
                let own = tied.filter(|(_, id, _)| self.is_in(*id, *context));
                own.map(|(origin, _, field)| Check::in_context(origin, field)).collect()
            }
            None => {
                let tied: Vec<_> = tied.collect();
                let context = |id| self.types.contexts.of(id);
                let pairs = tied.windows(2).filter(|pair| context(pair[0].1) == context(pair[1].1));
                pairs.map(|pair| Check::same_context([0, 1].map(|at| (pair[at].0, pair[at].2.clone())))).collect()
            }
        }
    }

    fn is_in(&self, id: ClassId, context: ClassId) -> bool {
        self.types.contexts.of(id).is_some_and(|own| self.model.lineage(context).contains(&own))
    }

    /// Whether a source and every object that could keep it are checked to be of one context, which outlasts them.
    pub(super) fn is_kept_in_context(&self, call: &Invocation, source: &Source) -> bool {
        let operands = self.operands(call);
        let is_checked = |&(origin, id): &(Origin, ClassId)| {
            self.context_field(id).is_some() || (origin == Origin::Object && self.types.contexts.is_context(id))
        };
        operands.iter().any(|&(origin, _)| origin == source.origin)
            && operands.len() > 1
            && operands.iter().all(is_checked)
    }

    /// A handle's method works on its document, and does not point the handle to another.
    pub(super) fn is_passed_back(&self, call: &Invocation, source: &Source, holder: &Source) -> bool {
        let reseats = call.function.operator().is_some() || call.function.decl.name == "swap";
        self.is_tied(&source.referent)
            && holder.is_object()
            && (self.is_tied(&holder.referent) || self.is_context(&holder.referent))
            && !reseats
    }

    /// What stays where it is while the context of this source is borrowed: all that its values point to.
    pub(super) fn steady_targets(&self, source: &Type) -> Vec<Type> {
        let Some(id) = source.class().filter(|_| self.is_tied(source) || self.is_context(source)) else {
            return Vec::new();
        };
        let context = self.types.contexts.of(id).unwrap_or(id);
        let family = self.model.class_ids().filter(|&class| class == id || self.is_in(class, context));
        let tied = family.filter(|&class| self.shape(class).tied);
        tied.flat_map(|class| self.targets.of_class(class)).map(|target| target.bare().clone()).collect()
    }
}
