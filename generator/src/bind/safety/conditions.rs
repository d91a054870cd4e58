//! What must hold before a call, as C++ in which `{}` is the object and `{1}` the first argument.

use super::Facts;
use super::invocation::Invocation;
use crate::bind::guesses::{self, Demand};
use crate::bind::types::Form;
use crate::evidence::{Argument, Verdict};
use crate::model::{Access, ClassId, Function, Scalar, Type};
use crate::protobuf;

/// The standard containers that wrap another.
const ADAPTERS: [&str; 3] = ["priority_queue", "queue", "stack"];

/// What a class's fields show of the items that it holds.
#[derive(Default)]
struct Storage {
    /// Those of its arrays and lists, and what its pointers point to.
    items: Vec<Type>,
    can_grow: bool,
    has_map: bool,
    /// It points to a map, as a value that may be an array or an object does.
    is_behind_map: bool,
}

impl Storage {
    fn add(&mut self, items: Vec<Type>, can_grow: bool) {
        self.items.extend(items);
        self.can_grow |= can_grow;
    }
}

impl Facts<'_> {
    /// A rule that says what a function needs takes the place of what a container's method is taken to need.
    pub fn conditions(&self, call: &Invocation) -> Vec<String> {
        let mut conditions: Vec<_> = call.rules.requires.iter().map(|&condition| condition.to_owned()).collect();
        let is_ruled = !conditions.is_empty() || call.rules.hazard.is_some();
        match protobuf::index_bound(self.model, call.function) {
            Some(size) => conditions.push(below(size)),
            None if is_ruled || call.is_getter() || self.is_all_checked(call) => {}
            None => conditions.extend(self.container_condition(call.function)),
        }
        conditions.extend(self.position_condition(call).filter(|_| !is_ruled));
        conditions
    }

    /// Whether its body is all read, and each of its needs is met or can be checked, so that none need be guessed.
    /// One that goes straight to an item keeps the guess, since `size()` may be less than what is allocated.
    fn is_all_checked(&self, call: &Invocation) -> bool {
        let arguments = vec![Argument::Value { is_readable: true }; call.function.parameters.len()];
        call.conduct.filter(|conduct| conduct.doubt.is_none() && !conduct.goes_straight_to_item()).is_some_and(
            |conduct| {
                self.bodies
                    .evidence
                    .verdicts(conduct, &arguments, false)
                    .iter()
                    .all(|it| matches!(it, Verdict::Check(_)))
            },
        )
    }

    /// C++'s containers leave these checks to the caller, and classes that are modelled on them do too.
    ///
    /// ```cpp
    /// int& operator[](size_t i);  // needs i < size()
    /// int& front();               // needs !empty()
    /// ```
    fn container_condition(&self, function: &Function) -> Option<String> {
        let id = function.decl.scope.class().filter(|_| function.method().is_some())?;
        let (demand, storage) = (guesses::demand(function)?, self.storage(id));
        // The `length` of a few numbers is more likely their magnitude.
        let lengths = guesses::LENGTH_METHODS.into_iter().filter(|_| storage.can_grow);
        let is_integer = |scalar: Scalar| !scalar.is_floating() && scalar != Scalar::Bool;
        let size = self.query(function, guesses::SIZE_METHODS.into_iter().chain(lengths), is_integer);
        let is_map = (storage.has_map && storage.items.is_empty())
            || storage.is_behind_map
            || self.methods(id).any(|method| guesses::LOOKUP_METHODS.contains(&method.decl.name.as_str()));
        match demand {
            Demand::Index if is_map => None,
            Demand::Index => size.map(below),
            // The `top` of a rectangle is no item.
            Demand::Item if !storage.can_grow && storage.items.is_empty() => None,
            Demand::Item if self.can_wait(id) || self.can_say_none(&function.result, &storage) => None,
            Demand::Item => match self.query(function, guesses::EMPTY_METHODS, |scalar| scalar == Scalar::Bool) {
                Some(empty) => Some(format!("!{{}}.{empty}()")),
                None => size.map(|size| format!("{{}}.{size}() > 0")),
            },
        }
    }

    fn storage(&self, id: ClassId) -> Storage {
        use Form::*;
        let mut storage = Storage::default();
        for part in self.types.own_bytes(id) {
            match self.types.form(part) {
                Map { .. } => (storage.has_map, storage.can_grow) = (true, true),
                Text { .. } | List { .. } | Unique(_) | Shared(_) | Counted(_) => {
                    storage.add(self.types.contents(part), true)
                }
                Plain if part.fixed_array().is_some() => storage.add(self.types.contents(part), false),
                Plain if ADAPTERS.iter().any(|name| part.is_std(name)) => storage.add(self.types.contents(part), true),
                Plain if part.pointee().is_some_and(|to| matches!(self.types.form(to), Map { .. })) => {
                    storage.is_behind_map = true;
                }
                Plain => storage.add(Vec::from_iter(part.pointee().cloned()), part.pointee().is_some()),
                Optional(..) | Tuple(_) | Variant(_) | Function(_) | Stream { .. } | Time | Path | Nothing => {}
            }
        }
        storage
    }

    /// Whether a result has a value for "there is none", and is not just an item that happens to have one.
    ///
    /// ```cpp
    /// std::optional<int> pop();  // of a std::deque<int>: it checks for itself
    /// Node* back();              // of a std::vector<Node*>: it does not
    /// ```
    fn can_say_none(&self, result: &Type, storage: &Storage) -> bool {
        let form = self.types.form(result);
        let has_none = matches!(result.bare(), Type::Pointer(_) | Type::Scalar(Scalar::Bool, _))
            || matches!(form, Form::Optional(..))
            || form.pointee().is_some();
        has_none && !storage.items.iter().any(|item| item.bare() == result.bare())
    }

    fn methods(&self, id: ClassId) -> impl Iterator<Item = &Function> {
        let all = self.model.lineage(id).into_iter().flat_map(|class| &self.model[class].methods);
        all.filter(|method| method.access == Access::Public)
    }

    /// The first of these names that `caller` can call on its object with no arguments, and that gives such a number.
    fn query(
        &self,
        caller: &Function,
        names: impl IntoIterator<Item = &'static str>,
        gives: fn(Scalar) -> bool,
    ) -> Option<&'static str> {
        let (id, is_const) = (caller.decl.scope.class()?, caller.method()?.is_const);
        let fits = |method: &Function| {
            // In a template's instance, `auto` has no type until the method is used.
            let is_deduced = matches!(&method.result, Type::Other(text) if text == "auto");
            method.method().is_none_or(|method| method.is_const || !is_const)
                && method.required() == 0
                && (is_deduced || method.result.decayed().scalar().is_some_and(gives))
        };
        names.into_iter().find(|name| self.methods(id).any(|method| method.decl.name == *name && fits(method)))
    }

    /// The `pop` of a queue between threads waits for an item.
    fn can_wait(&self, id: ClassId) -> bool {
        let waits = |part: &&Type| part.is_std("condition_variable") || part.is_std("condition_variable_any");
        self.types.own_bytes(id).iter().any(waits)
    }
}

fn below(size: &str) -> String {
    format!("0 <= {{1}} && {{1}} < {{}}.{size}()")
}
