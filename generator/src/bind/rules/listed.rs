//! Which of a function's parameters a key such as `reference` lists.

use crate::bind::guesses;
use crate::model::{Function, Model, Parameter, Scalar};
use crate::preset::{Matched, Rule, is_type, is_type_of};

pub(crate) struct Listed<'m> {
    /// Names, positions from 1, `*` and `return`.
    entries: Vec<&'m str>,
    /// The indexes of the parameters whose types are listed.
    by_type: Vec<usize>,
}

/// Whether a pointer may be to the first of several objects, whose number or end the function also takes.
///
/// ```cpp
/// void sum(size_t count, const Part* left, const Part* right);  // by the name of any parameter
/// void call(unsigned arity, const Part* arguments);             // by the integer beside it
/// bool find(int key, double* value);                            // that is too little for a number that it writes
/// ```
pub(crate) fn may_be_array(model: &Model, function: &Function, index: usize) -> bool {
    let (all, parameter) = (&function.parameters, &function.parameters[index]);
    let Some(to) = parameter.ty.decayed().pointee() else { return false };
    let neighbours = &all[index.saturating_sub(1)..all.len().min(index + 2)];
    let is_beside_integer = neighbours.iter().any(|other| other.ty.scalar().is_some_and(Scalar::is_count));
    let has_bound = guesses::bounds_items(all, index)
        || all.iter().any(|other| guesses::may_measure(&other.name, &other.ty))
        || (is_beside_integer && (to.is_const() || to.class().is_some()));
    parameter.marks.counted_by.is_some() || (has_bound && !to.class().is_some_and(|id| model[id].is_abstract))
}

impl<'m> Listed<'m> {
    pub(super) fn new(
        matched: &Matched<'m>,
        key: fn(&'m Rule) -> &'m Vec<String>,
        model: &Model,
        function: &Function,
    ) -> Self {
        let (types, entries): (Vec<_>, Vec<_>) = matched.list(key).into_iter().partition(|entry| is_type(entry));
        let mut by_type = Vec::new();
        for (index, parameter) in function.parameters.iter().enumerate() {
            for entry in types.iter().filter(|entry| is_type_of(entry, model, parameter)) {
                matched.note_use(entry);
                by_type.push(index);
            }
        }
        Self { entries, by_type }
    }

    pub(super) fn of_names(entries: &'m [String]) -> Self {
        Self { entries: entries.iter().map(String::as_str).collect(), by_type: Vec::new() }
    }

    /// A rule for a type may reach functions that its writer never saw.
    pub(super) fn but_arrays(mut self, model: &Model, function: &Function) -> Self {
        self.by_type.retain(|&index| !may_be_array(model, function, index));
        self
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.by_type.is_empty()
    }

    pub fn names(&self, index: usize, parameter: &Parameter) -> bool {
        self.entries.iter().any(|&name| name == parameter.name || name.parse() == Ok(index + 1))
    }

    /// Whether `*` or its type stands for a parameter.
    pub fn covers(&self, index: usize) -> bool {
        self.entries.contains(&"*") || self.by_type.contains(&index)
    }

    pub fn has_object(&self) -> bool {
        self.entries.contains(&"self")
    }

    pub fn has_result(&self) -> bool {
        self.entries.contains(&"return")
    }
}
