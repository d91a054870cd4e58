//! The crate as `bind` decided it, ready to be written. It is all data: `emit` makes the Rust and the C++ from it.

mod call;
mod callable;
mod choice;
mod class;
mod conversion;
mod docs;
mod expectation;
mod generic;
mod hazard;
mod lock;
pub(crate) mod manifest;
mod module;
mod operator;
pub(crate) mod rejected;
pub(crate) mod report;
mod shape;
mod skip;
mod subclass;
mod suggestion;
mod support;
mod values;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use call::{Call, Construction, DefaultArgument, Object, Place, Precondition};
pub(crate) use callable::{
    Anchor, Callable, Delegate, FieldAccess, Grounds, Occupant, Parameter, Protection, Receiver, Role, Route, SelfBy,
    Symbol,
};
pub(crate) use choice::{Alternative, Chooser, Making, Member, TypeSet};
pub(crate) use class::{BaseAccess, ClassItem, Debugging, Impl, Inline, Slot};
pub(crate) use conversion::{Accepted, Conversion, ConversionPath, SourceKind};
pub(crate) use docs::{Docs, Note};
pub(crate) use expectation::{Claim, Expectation, Premises};
pub(crate) use generic::{Generic, GenericInstance, GenericSignature, GenericTrait};
pub(crate) use hazard::{Danger, Hazard, Unread};
pub(crate) use lock::Lock;
pub(crate) use manifest::Manifest;
pub(crate) use module::{AliasItem, Module};
pub(crate) use operator::{Handing, Implementor, Operand, OperatorImpl, OperatorKind};
pub(crate) use shape::{Holding, Shape, Sharing};
pub(crate) use skip::{Bound, Misfit, Rejections, SkipCode, SkipReason, value_key};
pub(crate) use subclass::{Forwarder, Overridden, Override, Subclass};
pub(crate) use suggestion::{Proposed, Suggestion};
pub(crate) use support::{Definition, Message, Support};
pub(crate) use values::{Constant, Description, EnumItem, Literal, Members, StatusCode};

pub(crate) struct Api {
    pub modules: Modules,
    pub support: Support,
    pub expectations: Vec<Expectation>,
    pub report: Vec<report::Entry>,
    /// Those that would change the most calls come first.
    pub suggestions: Vec<Suggestion>,
    pub lock: Lock,
    pub manifest: Manifest,
    /// For each inherited crate, the features that this one needs of it, if that is known.
    pub inherited_features: Vec<Option<BTreeSet<String>>>,
}

/// By their paths from the root.
pub(crate) type Modules = BTreeMap<Vec<String>, Module>;

impl Api {
    /// Whether users have no use for a module, or for any inside it.
    pub fn is_private(&self, path: &[String]) -> bool {
        let mut below = self.modules.range(path.to_vec()..).take_while(|(inner, _)| inner.starts_with(path));
        below.all(|(_, module)| module.is_private())
    }
}
