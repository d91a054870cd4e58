//! A class's Rust type, and the traits that it implements.

use super::callable::{Callable, Delegate};
use super::conversion::Conversion;
use super::docs::Docs;
use super::operator::Operand;
use super::values::Members;
use crate::model::Layout;
use crate::preset::Gate;
use crate::rust::{Path, RustType};

pub(crate) struct ClassItem {
    pub path: Path,
    pub docs: Docs,
    /// `None` for an opaque class.
    pub inline: Option<Inline>,
    pub members: Members,
    pub impls: Vec<Impl>,
    pub gate: Gate,
}

/// A class whose bytes Rust holds. Both languages assert its layout.
pub(crate) struct Inline {
    /// What `verify` rejects the layout under.
    pub key: String,
    pub cpp: String,
    pub layout: Layout,
    pub copy: bool,
    pub slots: Vec<Slot>,
    /// The offset of each field that Rust reaches with no shim, by its C++ name.
    pub offsets: Vec<(String, u64)>,
}

pub(crate) enum Slot {
    Field { name: String, docs: Box<Docs>, ty: RustType, offset: u64 },
    Hidden { name: String, size: u64 },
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
        from: RustType,
        to: RustType,
        delegate: Delegate,
    },
    /// A parameter that takes `to` by value also takes `from`.
    Argument {
        from: Operand,
        to: RustType,
        delegate: Delegate,
    },
    Converts(Conversion),
    /// Its objects belong to a context. These methods give what borrows that context, and not their object.
    InContext(Vec<Callable>),
    /// A `Tied` of it can be cloned.
    Duplicate(Callable),
    /// A reference to it stands for a value of this class, which is itself or a base, that belongs to a context.
    Within(Path),
    Inherits {
        base: Path,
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
        target: Path,
        arrow: Callable,
        mutable: bool,
    },
    Debug(Debugging),
    /// `Display`, by that of this base.
    DisplayAs(Path),
}

/// How Rust reaches a base, besides `AsRef`.
#[derive(Clone, Copy)]
pub(crate) struct BaseAccess {
    pub mutable: bool,
    pub deref: bool,
}

pub(crate) enum Debugging {
    Fields,
    Display,
    Name,
}

impl Slot {
    pub fn is_field(&self) -> bool {
        matches!(self, Self::Field { .. })
    }
}

impl Impl {
    /// What it needs beyond its class.
    pub fn gate(&self) -> Gate {
        match self {
            Self::Default(delegate) | Self::From { delegate, .. } | Self::Argument { delegate, .. } => delegate.gate,
            Self::Converts(conversion) => conversion.gate,
            Self::Pointee { arrow, .. } => arrow.gate,
            _ => Gate::default(),
        }
    }
}
