//! The crate as `bind` decided it, ready to be written.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use serde::{Deserialize, Serialize};

use super::lock::Lock;
use super::manifest::Manifest;
use super::report::Entry;
use crate::model::Layout;
use crate::passing::{Callback, OnFailure, Way};
use crate::preset::{Gate, Status};

#[derive(Default)]
pub(crate) struct Api {
    pub modules: BTreeMap<Vec<String>, Module>,
    pub support: Support,
    pub report: Vec<Entry>,
    pub lock: Lock,
    pub manifest: Manifest,
}

impl Api {
    /// Whether users have no use for a module, or for any inside it.
    pub fn is_private(&self, path: &[String]) -> bool {
        let mut below = self.modules.range(path.to_vec()..).take_while(|(inner, _)| inner.starts_with(path));
        below.all(|(_, module)| module.is_private())
    }

    /// Makes the module, and those around it, if they are not there yet.
    pub fn module(&mut self, path: &[String]) -> &mut Module {
        for depth in 0..path.len() {
            self.modules.entry(path[..depth].to_vec()).or_default();
        }
        self.modules.entry(path.to_vec()).or_default()
    }
}

/// Where a type is. Names are plain here, without `r#`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RustPath {
    /// Set if it is in an inherited preset's crate.
    #[serde(rename = "crate")]
    pub other_crate: Option<String>,
    pub module: Vec<String>,
    pub name: String,
}

#[derive(Default)]
pub(crate) struct Module {
    pub classes: Vec<ClassItem>,
    pub enums: Vec<EnumItem>,
    pub members: Members,
    pub aliases: Vec<AliasItem>,
    pub generic_traits: Vec<GenericTrait>,
    pub operators: Vec<OperatorImpl>,
    pub subclass: Option<Subclass>,
}

impl Module {
    /// It has nothing but functions that the preset keeps for itself.
    pub fn is_private(&self) -> bool {
        let Members { constants, callables, generics } = &self.members;
        let has_types = !(self.classes.is_empty() && self.enums.is_empty() && self.aliases.is_empty());
        let has_values = !(constants.is_empty() && generics.is_empty()) || callables.iter().any(|item| item.public);
        !has_types && !has_values && !callables.is_empty()
    }

    /// What the type and the value of this name need.
    pub fn gate_of(&self, name: &str) -> Gate {
        let Members { constants, callables, generics } = &self.members;
        let aliases = self.aliases.iter().filter_map(|alias| match alias {
            AliasItem::Use { name, gate, .. } => Some((name.as_ref()?, *gate)),
            AliasItem::Type { name, gate, .. } => Some((name, *gate)),
        });
        (self.classes.iter().map(|item| (&item.name, item.gate)))
            .chain(self.enums.iter().map(|item| (&item.name, item.gate)))
            .chain(constants.iter().map(|item| (&item.name, item.gate)))
            .chain(callables.iter().map(|item| (&item.name, item.gate)))
            .chain(generics.iter().map(|item| (&item.name, item.gate)))
            .chain(aliases)
            .filter_map(|(own, gate)| (own == name).then_some(gate))
            .collect()
    }
}

/// What a class and a namespace can both hold.
#[derive(Default)]
pub(crate) struct Members {
    pub constants: Vec<Constant>,
    pub callables: Vec<Callable>,
    pub generics: Vec<Generic>,
}

#[derive(Clone, Default)]
pub(crate) struct Docs {
    pub signature: String,
    pub header: String,
    pub comment: Option<String>,
    /// The C++ name, for search.
    pub alias: String,
    pub deprecated: bool,
    /// A sentence of Tenon's own.
    pub note: Option<String>,
}

/// One Rust function and the shim that it calls.
#[derive(Clone)]
pub(crate) struct Callable {
    /// The same from run to run, for the name lock and for rejections.
    pub key: String,
    pub name: String,
    pub public: bool,
    pub docs: Docs,
    pub receiver: Option<Receiver>,
    pub parameters: Vec<Parameter>,
    pub result: Option<Way>,
    /// The C++ expression: what stands before and after the arguments.
    pub call: (String, String),
    pub route: Route,
    pub preconditions: Vec<Precondition>,
    pub status: Option<Status>,
    pub on_failure: OnFailure,
    pub noexcept: bool,
    /// Why it is unsafe, if it is.
    pub hazards: Vec<String>,
    /// Its signature uses `'a`.
    pub lifetime: bool,
    /// The result takes over the shim's temporaries.
    pub attaches: bool,
    /// The result's memory is zeroed first.
    pub zeroes: bool,
    pub gate: Gate,
}

/// How a Rust function does its work.
#[derive(Clone)]
pub(crate) enum Route {
    Shim,
    /// It calls a C function, which may return this status `code`.
    Symbol {
        symbol: Symbol,
        code: Option<TokenStream>,
    },
    Field {
        offset: u64,
        access: FieldAccess,
    },
    /// It makes a value whose every byte is zero.
    Zeroed,
}

#[derive(Clone)]
pub(crate) struct Symbol {
    pub name: String,
    /// The feature whose libraries have it, unless the preset's own do.
    pub feature: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FieldAccess {
    Read,
    Lend,
    Write,
}

/// What makes an enum a C API's status.
pub(crate) struct StatusCode {
    pub success: i128,
    pub description: Option<Description>,
}

/// The function that gives a code's text: as its result, or else through its second parameter.
pub(crate) struct Description {
    pub symbol: Symbol,
    pub by_pointer: bool,
}

#[derive(Clone)]
pub(crate) struct Precondition {
    pub code: String,
    /// As people read it.
    pub text: String,
}

#[derive(Clone)]
pub(crate) struct Receiver {
    /// As Rust declares it: `&self`, `&'a mut self`, …
    pub declared: TokenStream,
    /// The same as an ordinary parameter's type.
    pub ty: TokenStream,
    pub address: TokenStream,
    pub codec: String,
}

#[derive(Clone)]
pub(crate) struct Parameter {
    pub name: String,
    pub way: Way,
    pub role: Role,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Role {
    In,
    /// Converted, and passed as a const reference.
    Constant,
    /// Declared in the type in which a callback receives it.
    Forwarded,
    /// A local of this C++ type, which becomes part of the result.
    Out {
        cpp: String,
        pointer: bool,
    },
}

/// A function over the instances of a template.
pub(crate) struct Generic {
    pub name: String,
    pub docs: Docs,
    pub bound: TokenStream,
    pub shape: GenericShape,
    pub gate: Gate,
}

/// The signature that a template's instances share, in terms of `T`.
#[derive(Clone)]
pub(crate) struct GenericShape {
    /// The name of the trait's method.
    pub method: String,
    pub receiver: Option<Receiver>,
    pub parameters: Vec<(String, TokenStream)>,
    pub result: TokenStream,
    pub lifetime: bool,
    pub hazards: Vec<String>,
}

pub(crate) struct GenericTrait {
    pub name: String,
    /// The template's C++ name.
    pub cpp: String,
    pub supertrait: TokenStream,
    pub shapes: Vec<GenericShape>,
    /// Each type, with the function that it calls for each shape.
    pub instances: Vec<(Gate, TokenStream, Vec<TokenStream>)>,
    pub gate: Gate,
}

pub(crate) struct Constant {
    pub name: String,
    pub docs: Docs,
    pub ty: TokenStream,
    pub value: TokenStream,
    pub gate: Gate,
}

pub(crate) struct EnumItem {
    pub name: String,
    pub path: TokenStream,
    pub docs: Docs,
    pub integer: TokenStream,
    pub enumerators: Vec<Constant>,
    /// The bit operators that it gets from Rust, by their C++ symbols.
    pub bit_operators: Vec<&'static str>,
    pub code: Option<StatusCode>,
    pub gate: Gate,
}

pub(crate) enum AliasItem {
    /// `pub use`. With no name, it is a glob.
    Use {
        target: TokenStream,
        name: Option<String>,
        gate: Gate,
    },
    Type {
        name: String,
        docs: Docs,
        target: TokenStream,
        gate: Gate,
    },
}

pub(crate) struct ClassItem {
    pub name: String,
    pub path: TokenStream,
    pub docs: Docs,
    /// `None` for an opaque class.
    pub inline: Option<Inline>,
    pub members: Members,
    pub impls: Vec<Impl>,
    pub checks: Vec<Check>,
    pub gate: Gate,
}

pub(crate) struct Inline {
    pub layout: Layout,
    pub copy: bool,
    pub slots: Vec<Slot>,
}

pub(crate) enum Slot {
    Field { name: String, docs: Box<Docs>, ty: TokenStream, offset: u64 },
    Hidden { name: String, size: u64 },
}

/// C++ that is no shim, and stands or falls by itself.
pub(crate) struct Check {
    pub key: String,
    pub code: String,
}

/// A bound function that a trait's method calls.
#[derive(Clone)]
pub(crate) struct Delegate {
    pub path: TokenStream,
    pub on_failure: OnFailure,
    pub gate: Gate,
}

pub(crate) enum Impl {
    Send,
    Sync,
    /// An opaque class, and the shim for its size if it has one.
    Native(Option<Callable>),
    /// The same where there are no shims, with its size.
    Opaque(Option<u64>),
    /// A shim that nothing calls. It shows that the class can be copied or destroyed.
    Proof(Callable),
    Drop(Callable),
    Clone(Callable),
    ToOwned(Callable),
    /// An inline class that can be made from a reference.
    FromReference,
    IntoOwned(Callable),
    Element(Callable),
    Share(Callable),
    Exception(Callable),
    Default(Delegate),
    From {
        from: TokenStream,
        to: TokenStream,
        delegate: Delegate,
    },
    /// A parameter that takes `to` by value also takes `from`.
    Argument {
        from: TokenStream,
        to: TokenStream,
        /// In terms of `self`.
        argument: TokenStream,
        delegate: Delegate,
    },
    Inherits {
        base: TokenStream,
        upcast: Callable,
        /// The base is all of the object, so `upcast` only proves that C++ allows the cast.
        in_place: bool,
        downcast: Option<Box<Callable>>,
        access: BaseAccess,
    },
    /// It is polymorphic, so it gets `downcast_ref`, and `downcast_mut` if this is set.
    Downcasts(bool),
    /// `Deref` through `operator->`.
    Pointee {
        target: TokenStream,
        arrow: Callable,
        mutable: bool,
    },
    Debug(Debugging),
    /// `Display`, by that of this base.
    DisplayAs(TokenStream),
}

/// How Rust reaches a base, besides `AsRef`.
#[derive(Clone, Copy)]
pub(crate) struct BaseAccess {
    pub mutable: bool,
    pub deref: bool,
}

impl Impl {
    /// What it needs beyond its class.
    pub fn gate(&self) -> Gate {
        match self {
            Self::Default(delegate) | Self::From { delegate, .. } | Self::Argument { delegate, .. } => delegate.gate,
            Self::Pointee { arrow, .. } => arrow.gate,
            _ => Gate::default(),
        }
    }
}

pub(crate) enum Debugging {
    Fields,
    Display,
    Name,
}

pub(crate) struct OperatorImpl {
    pub kind: OperatorKind,
    pub left: TokenStream,
    pub right: TokenStream,
    pub output: TokenStream,
    pub delegate: Delegate,
    /// In terms of `self` and `other`.
    pub arguments: Vec<TokenStream>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) enum OperatorKind {
    /// The trait's name and its method's.
    Binary(&'static str, &'static str),
    Assign(&'static str, &'static str),
    Unary(&'static str, &'static str),
    Equal,
    Less,
    Index,
    IndexMut,
    Display,
}

pub(crate) struct Subclass {
    pub cpp: String,
    pub class: TokenStream,
    pub trait_name: String,
    pub base_name: String,
    pub base: TokenStream,
    pub upcast: Callable,
    pub forwarder: Forwarder,
    pub methods: Vec<Override>,
    pub constructors: Vec<Callable>,
    pub gate: Gate,
}

/// The C++ class whose virtual methods call the trait's.
pub(crate) struct Forwarder {
    pub key: String,
    pub name: String,
    pub base: String,
}

pub(crate) struct Override {
    pub name: String,
    pub docs: Docs,
    pub parameter_names: Vec<String>,
    pub callback: Callback,
    pub on_failure: OnFailure,
    /// The C++ body, unless the method is pure.
    pub inherited: Option<Callable>,
    pub cpp: Overridden,
}

/// A virtual method as C++ spells it.
pub(crate) struct Overridden {
    pub name: String,
    pub qualified: String,
    pub parameters: Vec<String>,
    pub result: String,
    /// What follows the parameters, such as ` const &`.
    pub qualifiers: String,
    pub is_const: bool,
    pub noexcept: bool,
}

/// What the preset's own C++ becomes, at the top of each file of shims.
#[derive(Default)]
pub(crate) struct Support {
    pub definitions: Vec<(Gate, String)>,
    /// An exception's type, and the expression for its message, with `{}` for it.
    pub messages: Vec<(Gate, String, String)>,
}
