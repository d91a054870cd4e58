//! What one Rust module holds.

use super::choice::TypeSet;
use super::class::ClassItem;
use super::docs::Docs;
use super::generic::GenericTrait;
use super::operator::OperatorImpl;
use super::subclass::Subclass;
use super::values::{EnumItem, Members};
use crate::preset::Gate;
use crate::rust::{Path, RustType};

#[derive(Default)]
pub(crate) struct Module {
    pub classes: Vec<ClassItem>,
    pub enums: Vec<EnumItem>,
    pub members: Members,
    pub aliases: Vec<AliasItem>,
    pub generic_traits: Vec<GenericTrait>,
    pub type_sets: Vec<TypeSet>,
    pub operators: Vec<OperatorImpl>,
    pub subclass: Option<Subclass>,
}

pub(crate) enum AliasItem {
    /// `pub use`. With no name, it is a glob.
    Use {
        target: Path,
        name: Option<String>,
        gate: Gate,
    },
    Type {
        name: String,
        docs: Docs,
        target: RustType,
        gate: Gate,
    },
}

impl Module {
    /// It has nothing but functions that the preset keeps for itself.
    pub fn is_private(&self) -> bool {
        let Members { constants, callables, generics, .. } = &self.members;
        let has_types = !(self.classes.is_empty() && self.enums.is_empty() && self.aliases.is_empty());
        let has_values = !(constants.is_empty() && generics.is_empty()) || callables.iter().any(|item| item.public);
        !has_types && !has_values && !callables.is_empty()
    }

    /// What the type and the value of this name need.
    pub fn gate_of(&self, name: &str) -> Gate {
        let Members { constants, callables, generics, choosers } = &self.members;
        let aliases = self.aliases.iter().filter_map(|alias| match alias {
            AliasItem::Use { name, gate, .. } => Some((name.as_deref()?, *gate)),
            AliasItem::Type { name, gate, .. } => Some((name.as_str(), *gate)),
        });
        (self.classes.iter().map(|item| (item.path.name(), item.gate)))
            .chain(self.enums.iter().map(|item| (item.path.name(), item.gate)))
            .chain(constants.iter().map(|item| (&*item.name, item.gate)))
            .chain(callables.iter().map(|item| (&*item.name, item.gate)))
            .chain(generics.iter().map(|item| (&*item.signature.name, item.gate)))
            .chain(choosers.iter().map(|item| (&*item.signature.name, item.gate)))
            .chain(aliases)
            .filter_map(|(own, gate)| (own == name).then_some(gate))
            .collect()
    }
}
