//! Which parameters are one closure, and for how long C++ may call it.

use super::Facts;
use super::conduct::Bodies;
use super::invocation::Invocation;
use crate::bind::guesses;
use crate::bind::rules::Ruled;
use crate::bind::types::{Site, Types, Usage};
use crate::evidence::{Holder, Keep, Party};
use crate::model::{ClassId, Function, InstanceRole, Prototype, Type};
use crate::passing::Keeper;
use crate::rust::Threads;

/// A function pointer, and the `void*` beside it that is handed back to it.
///
/// ```cpp
/// void each(void (*visit)(int value, void* user), void* user);
/// ```
pub(crate) struct UserPair {
    pub function: usize,
    pub user: usize,
    /// Without the `void*`.
    pub prototype: Prototype,
    /// Where that was among its parameters.
    pub position: usize,
}

fn only<T>(items: impl Iterator<Item = T>) -> Option<T> {
    let mut items = Vec::from_iter(items);
    items.pop().filter(|_| items.is_empty())
}

fn prototype_of(ty: &Type) -> Option<Prototype> {
    let Type::Pointer(to) = ty.adjusted() else { return None };
    if let Type::Function(prototype) = *to { Some(*prototype) } else { None }
}

impl UserPair {
    pub fn of(types: &Types, Ruled { function, rules }: &Ruled) -> Option<Self> {
        let is_user = |ty: &Type| *ty.bare() == Type::Void.pointer();
        let parameters = || function.parameters.iter().enumerate();
        let (index, mut prototype) = only(parameters().filter_map(|(at, it)| Some((at, prototype_of(&it.ty)?))))?;
        let (user, _) = only(parameters().filter(|(_, parameter)| is_user(&parameter.ty)))?;
        let (position, _) = only(prototype.parameters.iter().enumerate().filter(|(_, ty)| is_user(ty)))?;
        prototype.parameters.remove(position);

        let is_plain = |ty: &Type| ty.class().is_none() && types.is_plain(ty) && !matches!(ty, Type::RValue(_));
        let is_c = !prototype.variadic && prototype.parameters.iter().all(is_plain) && is_plain(&prototype.result);
        let is_raw =
            [index, user].iter().any(|&at| rules.raw.covers(at) || rules.raw.names(at, &function.parameters[at]));
        let is_counted = |id| function.is_constructor() && types.made_in(id, Usage::Call).is_some();
        let disposes = prototype.parameters.is_empty() && guesses::disposes(&function.parameters[index].name);
        let fits =
            types.has_shims && is_c && !is_raw && !disposes && !function.decl.scope.class().is_some_and(is_counted);
        (fits && index.abs_diff(user) == 1 && !matches!(prototype.result, Type::Reference(_))).then_some(Self {
            function: index,
            user,
            prototype,
            position,
        })
    }

    pub fn first(&self) -> usize {
        self.function.min(self.user)
    }
}

impl Bodies<'_> {
    /// What keeps the closure once the call has returned. Hidden code is judged by its name and by its object.
    pub(super) fn keeper(self, Ruled { function, rules }: &Ruled, pair: &UserPair) -> Keeper {
        let conduct = self.of(function, Site::of(function));
        let is_kept = |keep: &&Keep| keep.kept == Party::Parameter(pair.user);
        let holders: Vec<_> = conduct.iter().flat_map(|it| &it.keeps).filter(is_kept).map(|keep| keep.holder).collect();
        let is_read = conduct.is_some_and(|conduct| conduct.doubt.is_none());
        let may_keep = guesses::may_call_later(&function.decl.name) || function.is_constructor();
        match function.method() {
            _ if holders.is_empty() && (rules.copies || is_read || !may_keep) => Keeper::Nobody,
            _ if holders.iter().any(|holder| matches!(holder, Holder::Static | Holder::Given(Party::Parameter(_)))) => {
                Keeper::Library
            }
            _ if function.is_constructor() => Keeper::Result,
            Some(_) if !holders.contains(&Holder::Result) => Keeper::Object,
            _ => Keeper::Library,
        }
    }

    /// Whether its objects keep closures, which are freed with them. So they are neither moved nor copied.
    pub fn keeps_closures(self, id: ClassId) -> bool {
        let keeps = |ruled: &Ruled| {
            let keeper = UserPair::of(self.types, ruled).map(|pair| self.keeper(ruled, &pair));
            ruled.rules.skip.is_none() && matches!(keeper, Some(Keeper::Object | Keeper::Result))
        };
        self.types.classes_inside(id).any(|class| self.types.rules.methods(class).iter().any(keeps))
    }
}

impl Facts<'_> {
    /// Where a call's closure may run. One that is only lent to the call may borrow, and need not be `Send`.
    pub fn closure_threads(&self, call: &Invocation) -> Threads {
        let function = call.function;
        let is_lent = match call.closure {
            Some((_, keeper)) => keeper == Keeper::Nobody,
            None => function.is_instance_for(InstanceRole::Closure) && !self.may_keep_functor(call, function),
        };
        let is_free = !call.rules.has_thread_rule && !guesses::may_use_threads(&function.decl.name);
        if is_lent && (is_free || call.rules.threads == Threads::Same) { Threads::Scoped } else { call.rules.threads }
    }

    /// A kept closure is freed with its object, and would be lost to another that has copied its pointers.
    ///
    /// ```cpp
    /// void Horn::copy_from(const Horn& other) { listener = other.listener, user = other.user; }
    /// ```
    pub(super) fn may_copy_closures(&self, call: &Invocation) -> bool {
        let (function, operands) = (call.function, self.operands(call));
        let classes = operands.iter().map(|&(_, id)| id).chain(call.result.class());
        let may_copy = match call.conduct.filter(|_| !call.is_opaque()) {
            Some(conduct) => conduct.keeps.iter().any(|keep| keep.is_indirect),
            None => function.operator() == Some("=") || guesses::copies_state(&function.decl.name),
        };
        may_copy && call.rules.safe.is_none() && classes.filter(|&id| self.bodies.keeps_closures(id)).count() > 1
    }

    fn may_keep_functor(&self, call: &Invocation, function: &Function) -> bool {
        let has_room = |ty: &Type| {
            self.types.form(ty).is_function()
                || ty.class().is_some_and(|id| self.has_hidden_storage(id) && !self.is_tied(ty))
        };
        let object = call.site.class.filter(|_| function.method().is_some_and(|method| !method.is_const));
        guesses::may_call_later(&function.decl.name)
            || has_room(&call.result)
            || object.is_some_and(|id| has_room(&Type::Class(id)))
    }
}
