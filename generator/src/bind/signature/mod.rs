//! How each argument and result crosses, and so the Rust function that one C++ function becomes.

mod accessors;
mod arguments;
mod callbacks;
mod calls;
mod function;
mod implicit;
mod named;
mod objects;
mod overrides;
mod parameters;
mod preconditions;
mod relaxed;
mod remedies;
mod results;
mod rust_types;
mod variants;

pub(super) use accessors::Accessors;

use super::names::Names;
use super::rules::Ruled;
use super::safety::Facts;
use super::types::Types;
use crate::model::Model;
use crate::passing::OnFailure;
use crate::preset::Errors;

pub(super) struct Signatures<'a> {
    pub model: &'a Model,
    pub types: &'a Types<'a>,
    pub facts: &'a Facts<'a>,
    pub names: &'a Names<'a>,
    errors: Errors,
    implicits: implicit::Implicits,
}

impl<'a> Signatures<'a> {
    pub fn new(facts: &'a Facts<'a>, names: &'a Names<'a>, errors: Errors) -> Self {
        let plain =
            Self { model: facts.model, types: facts.types, facts, names, errors, implicits: Default::default() };
        Self { implicits: plain.find_implicits(), ..plain }
    }

    fn on_exception(&self, Ruled { function, rules }: &Ruled) -> OnFailure {
        let panics = rules.infallible.unwrap_or(function.noexcept || self.errors == Errors::Panic);
        if panics { OnFailure::Panic } else { OnFailure::Return }
    }
}
