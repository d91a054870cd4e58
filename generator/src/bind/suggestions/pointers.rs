//! Guesses what the raw pointers in Rust's signatures are for.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use toml::Value;

use crate::api::{Callable, Proposed, Suggestion};
use crate::bind::guesses;
use crate::bind::names::parameter_names;
use crate::bind::rules::may_be_array;
use crate::bind::types::Types;
use crate::model::{ClassId, Function, Model, Style, Type};
use crate::passing::Needs;
use crate::rust::{Known, RustType};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Guess {
    /// `void put(Table* table);`
    Reference(ClassId),
    /// `bool size_of(const char* name, long* size);`
    Out,
    /// `Status open(Db** db);`
    MadeOut(ClassId),
    /// `Cursor* new_cursor();`
    Made { is_method: bool },
}

#[derive(Default)]
struct Sightings {
    calls: usize,
    functions: BTreeSet<String>,
    /// Those of the parameters.
    types: BTreeSet<String>,
}

#[derive(Default)]
pub(super) struct Pointers {
    guesses: BTreeMap<Guess, Sightings>,
    /// The functions that may free an object of each class, or take it over.
    takers: HashMap<ClassId, BTreeSet<String>>,
}

/// The indexes of the parameters that Rust passes as raw pointers.
fn raw_parameters(function: &Function, callable: &Callable) -> Vec<usize> {
    if !callable.takes_raw_pointer() {
        return Vec::new();
    }
    let is_raw = |name: &String| callable.inputs().any(|it| it.name == *name && it.way.sent().has(Needs::RAW));
    let names = parameter_names(&function.parameters, &[]).into_iter().enumerate();
    names.filter(|(_, name)| is_raw(name)).map(|(index, _)| index).collect()
}

/// One of the library's own classes. A pointer to any other is mostly a C handle.
fn object(types: &Types, ty: &Type) -> Option<ClassId> {
    types.plain_class(ty).filter(|&id| types.model[id].in_scope && types.model[id].layout.is_some())
}

/// A C library frees its structs by a function.
fn deletable(types: &Types, pointer: &Type) -> Option<ClassId> {
    let Type::Pointer(to) = pointer else { return None };
    object(types, to)
        .filter(|&id| types.model[id].traits().destructible && !types.model[id].traits().trivially_destructible)
}

impl Pointers {
    pub fn add(&mut self, types: &Types, function: &Function, callable: &Callable) {
        let (model, name) = (types.model, &function.decl.name);
        let pattern = || model.qualified(&function.decl, Style::Family);
        // Beside a buffer, a number is mostly its size, which the function reads first.
        let is_buffer = |ty: &Type| matches!(ty.bare(), Type::Pointer(to) if to.is_bytes()) && !ty.is_c_string();
        let has_buffer = function.parameters.iter().any(|parameter| is_buffer(&parameter.ty));
        let mut found = BTreeMap::<_, Vec<_>>::new();
        for index in raw_parameters(function, callable) {
            let parameter = &function.parameters[index];
            let Type::Pointer(to) = parameter.ty.bare() else { continue };
            let is_number =
                matches!(**to, Type::Enum(_)) || matches!(**to, Type::Scalar(scalar, _) if !scalar.is_byte());
            let listed =
                if to.is_std("vector") { to.parts().pop().and_then(|item| deletable(types, item)) } else { None };
            let guess = match (object(types, to), deletable(types, to), listed) {
                (_, _, Some(id)) if guesses::opens(name) => Guess::MadeOut(id),
                _ if may_be_array(model, function, index) || guesses::names_several(&parameter.name) => continue,
                (Some(id), ..) if guesses::frees(function, &model[id].decl.name) => {
                    self.takers.entry(id).or_default().insert(pattern());
                    continue;
                }
                (Some(id), ..) => Guess::Reference(id),
                (_, Some(id), _) if guesses::opens(name) => Guess::MadeOut(id),
                _ if is_number && !has_buffer => Guess::Out,
                _ => continue,
            };
            found.entry(guess).or_default().push(model.prose(&to.bare().clone().pointer()));
        }
        let is_raw = |ty: RustType| matches!(ty, RustType::Pointer { .. } | RustType::Known(Known::Ptr, _));
        if deletable(types, &function.result).is_some()
            && guesses::makes(name)
            && callable.result.as_ref().is_some_and(|way| is_raw(way.result()))
        {
            found.entry(Guess::Made { is_method: function.method().is_some() }).or_default();
        }
        for (guess, types) in found {
            let sightings = self.guesses.entry(guess).or_default();
            sightings.calls += 1;
            sightings.types.extend(types);
            sightings.functions.insert(pattern());
        }
    }

    /// Another rule is suggested for the `converted` classes, under which they are no objects.
    pub fn suggestions(&self, model: &Model, converted: &HashSet<ClassId>) -> Vec<Suggestion> {
        let is_open = |(guess, _): &(&Guess, _)| !matches!(guess, Guess::Reference(id) if converted.contains(id));
        self.guesses.iter().filter(is_open).map(|(&guess, seen)| self.suggestion(model, guess, seen)).collect()
    }

    fn suggestion(&self, model: &Model, guess: Guess, Sightings { calls, functions, types }: &Sightings) -> Suggestion {
        let rule =
            |patterns: &BTreeSet<String>, settings| Proposed { patterns: patterns.iter().cloned().collect(), settings };
        let (list, name) =
            (Value::from(Vec::from_iter(types.clone())).to_string(), |id| model.class_name(id, Style::Prose));
        let (advice, rules) = match guess {
            Guess::Reference(id) => {
                let all = rule(&["*".into()].into(), vec![("reference", list.clone())]);
                let takers = self.takers.get(&id).map(|takers| rule(takers, vec![("raw", list)]));
                let advice = format!("`{}*` becomes a reference, if no function frees it or takes it over.", name(id));
                (advice, [all].into_iter().chain(takers).collect())
            }
            Guess::Out => (
                "a pointer to a number becomes a result, if the function writes one there and reads none.".into(),
                vec![rule(functions, vec![("out", list)])],
            ),
            Guess::MadeOut(id) => (
                format!("`{}**` becomes an `Owned` result, if the caller must `delete` the object.", name(id)),
                vec![rule(functions, vec![("out", list.clone()), ("owning", list)])],
            ),
            Guess::Made { is_method } => {
                let borrows = is_method.then(|| ("borrows", true.to_string()));
                let settings = [("owning", r#"["return"]"#.into())].into_iter().chain(borrows).collect();
                (
                    "the result becomes an `Owned`, if the caller must `delete` it.".into(),
                    vec![rule(functions, settings)],
                )
            }
        };
        Suggestion { calls: *calls, advice, rules }
    }
}
