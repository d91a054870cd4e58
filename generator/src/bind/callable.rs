//! Builds a callable a part at a time, and answers questions about it.

use quote::quote;

use super::api::{Callable, Docs, Parameter, Role, Route};
use super::outline::Outline;
use crate::passing::{Needs, OnFailure, Way};
use crate::preset::Gate;

impl Callable {
    /// A shim that Tenon needs for itself. It has no name, and cannot throw unless a passing does.
    pub(super) fn internal(key: String, before: String, after: &str) -> Self {
        Self {
            key,
            name: String::new(),
            public: true,
            docs: Docs::default(),
            receiver: None,
            parameters: Vec::new(),
            result: None,
            call: (before, after.to_owned()),
            route: Route::Shim,
            preconditions: Vec::new(),
            status: None,
            on_failure: OnFailure::Panic,
            noexcept: true,
            hazards: Vec::new(),
            lifetime: false,
            attaches: false,
            zeroes: false,
            gate: Gate::default(),
        }
    }

    pub(super) fn taking(mut self, name: &str, way: Way) -> Self {
        self.parameters.push(Parameter { name: name.to_owned(), way, role: Role::In });
        self
    }

    pub(super) fn giving(self, way: Way) -> Self {
        Self { result: Some(way), ..self }
    }

    /// The parameters that Rust passes.
    pub fn inputs(&self) -> impl Iterator<Item = &Parameter> {
        self.parameters.iter().filter(|parameter| !matches!(parameter.role, Role::Out { .. }))
    }

    pub(super) fn is_raw(&self) -> bool {
        self.inputs().any(|parameter| parameter.way.sent().has(Needs::RAW))
    }

    /// Whether a raw pointer goes in or comes out.
    pub(super) fn has_raw_pointer(&self) -> bool {
        self.is_raw() || self.result.as_ref().is_some_and(|way| Outline::of(&way.result()) == Outline::Raw)
    }

    /// What it returns on success.
    pub fn yields(&self) -> Vec<&Way> {
        let outs = self.parameters.iter().filter(|parameter| matches!(parameter.role, Role::Out { .. }));
        self.result.iter().chain(outs.map(|parameter| &parameter.way)).collect()
    }

    pub fn success_type(&self) -> proc_macro2::TokenStream {
        let types: Vec<_> = self.yields().iter().map(|way| way.result()).collect();
        if let [only] = &types[..] { only.clone() } else { quote!((#(#types),*)) }
    }
}
