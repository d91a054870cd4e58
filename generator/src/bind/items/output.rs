//! What has been bound so far.

use super::report::Report;
use super::type_sets::TypeSets;
use crate::api::{Module, Modules};
use crate::bind::names::Registry;
use crate::bind::suggestions::Tally;
use crate::model::Model;
use crate::preset::Features;

pub(super) struct Output<'a> {
    pub modules: Modules,
    pub registry: Registry<'a>,
    pub report: Report<'a>,
    pub tally: Tally,
    pub type_sets: TypeSets,
}

impl<'a> Output<'a> {
    pub fn new(model: &'a Model, features: &'a Features, registry: Registry<'a>) -> Self {
        Self {
            modules: Modules::new(),
            registry,
            report: Report::new(model, features),
            tally: Tally::default(),
            type_sets: TypeSets::default(),
        }
    }

    /// Makes the module, and those around it, if they are not there yet.
    pub fn module(&mut self, path: &[String]) -> &mut Module {
        for depth in 0..path.len() {
            self.modules.entry(path[..depth].to_vec()).or_default();
        }
        self.modules.entry(path.to_vec()).or_default()
    }
}
