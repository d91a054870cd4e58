//! Gathers the report.

use std::collections::HashMap;

use crate::api::report::{Entry, Kind, template_name};
use crate::api::{Bound, Callable, SkipReason};
use crate::bind::types::Types;
use crate::model::{Decl, Function, FunctionKind, Leftover, LeftoverKind, Model, Style};
use crate::preset::{Features, Gate};
use crate::protobuf;

/// A line of the report that waits for its outcome.
pub(super) struct Line {
    pub cpp: String,
    pub signature: String,
    pub kind: Kind,
}

impl Line {
    pub fn of(model: &Model, decl: &Decl, signature: String, kind: Kind) -> Self {
        Self { cpp: model.qualified(decl, Style::Prose), signature, kind }
    }
}

pub(super) struct Report<'m> {
    model: &'m Model,
    features: &'m Features,
    pub entries: Vec<Entry>,
}

impl<'m> Report<'m> {
    pub fn new(model: &'m Model, features: &'m Features) -> Self {
        Self { model, features, entries: Vec::new() }
    }

    /// `outcome` has the Rust path. What a class only repeats from its base has no line.
    pub fn add(&mut self, line: impl Into<Option<Line>>, outcome: Bound<String>) {
        if let Some(Line { cpp, signature, kind }) = line.into() {
            self.entries.push(Entry::new(cpp, signature, kind, outcome));
        }
    }

    /// The same for what is there only with the features of `gate`.
    pub fn add_gated(&mut self, line: impl Into<Option<Line>>, gate: Gate, outcome: Bound<String>) {
        let count = self.entries.len();
        self.add(line, outcome);
        self.gate_from(count, gate);
    }

    fn gate_from(&mut self, first: usize, gate: Gate) {
        for entry in self.entries[first..].iter_mut().filter(|entry| entry.rust.is_some()) {
            entry.features = self.features.names(gate).into_iter().map(str::to_owned).collect();
        }
    }

    /// For a line that was added as bound.
    pub fn withdraw(&mut self, line: Line, reason: SkipReason) {
        self.entries.retain(|entry| entry.signature != line.signature);
        self.add(line, Err(reason));
    }

    pub fn add_function(&mut self, function: &Function, outcome: Bound<String>) {
        let model = self.model;
        let kind = match function.kind {
            FunctionKind::Free | FunctionKind::Friend => Kind::Function,
            FunctionKind::Constructor { .. } => Kind::Constructor,
            FunctionKind::Static | FunctionKind::Method(_) => Kind::Method,
        };
        let in_container = function.decl.scope.class().is_some_and(|id| protobuf::is_container(model, id));
        // An instance that Tenon only tried is not something that the headers declare.
        let is_declared = function.instance.as_ref().is_none_or(|instance| instance.declared);
        if in_container && matches!(outcome, Err(SkipReason::ByPreset(_))) {
            // It is one declaration, and is left out of every instance alike.
            let cpp = model.function_name(function, Style::Family);
            self.add(Line { signature: format!("{cpp}(…)"), cpp, kind }, outcome);
        } else if outcome.is_ok() || is_declared {
            let cpp = model.function_name(function, Style::Prose);
            self.add(Line { cpp, signature: model.signature(function), kind }, outcome);
        }
    }

    /// For a function that is bound as `callable`, with the fewest arguments.
    pub fn add_bound(&mut self, function: &Function, callable: &Callable, outcome: Bound<String>) {
        let count = self.entries.len();
        self.add_function(function, outcome);
        let added = self.entries.split_off(count);
        self.entries.extend(added.into_iter().map(|entry| entry.of(callable)));
        self.gate_from(count, callable.gate);
    }

    /// A template counts as bound when one of its instances is.
    pub fn add_templates(&mut self, types: &Types) {
        let mut first_instance = HashMap::new();
        for entry in &self.entries {
            if let (Some(rust), Some(name)) = (&entry.rust, template_name(&entry.cpp)) {
                let without_argument = rust.split("::<").next().unwrap_or(rust);
                first_instance.entry(name.to_owned()).or_insert_with(|| without_argument.to_owned());
            }
        }
        for (index, template) in self.model.templates.iter().enumerate() {
            let line = Line::of(self.model, &template.decl, template.signature.clone(), Kind::Template);
            let rules = types.rules.template(index);
            let instance = match template.overload.is_none() && rules.is_vocabulary {
                true => Err(SkipReason::Vocabulary(line.cpp.clone())),
                false => first_instance.get(&line.cpp).cloned().ok_or(SkipReason::NoInstances),
            };
            self.add(line, types.homes.scope_is_bound(&template.decl.scope).and(rules.wanted()).and(instance));
        }
    }

    /// The kinds of declaration that Tenon never binds.
    pub fn add_leftovers(&mut self, types: &Types) {
        for Leftover { decl, signature, kind } in &self.model.leftovers {
            let reported_as = match kind {
                LeftoverKind::VariableTemplate
                | LeftoverKind::Concept
                | LeftoverKind::FriendTemplate
                | LeftoverKind::Specialisation => Kind::Template,
                LeftoverKind::Friend => Kind::Function,
                LeftoverKind::MemberUsing | LeftoverKind::EnumUsing => Kind::Alias,
            };
            let outcome = types.homes.is_wanted(decl, &types.rules.of_decl(decl)).and(Err(SkipReason::Leftover(*kind)));
            self.add(Line::of(self.model, decl, signature.clone(), reported_as), outcome);
        }
    }
}
