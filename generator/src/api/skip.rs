//! Why a declaration has no Rust.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::model::{Decl, LeftoverKind, Model, Style};

pub(crate) type Bound<T> = Result<T, SkipReason>;

/// What `verify` has found not to compile or link, by key.
pub(crate) type Rejections = BTreeMap<String, SkipReason>;

/// What `verify` rejects a constant's value under.
pub(crate) fn value_key(model: &Model, decl: &Decl) -> String {
    format!("the value of {}", model.qualified(decl, Style::Prose))
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SkipReason {
    ByPreset(String),
    /// A class that crosses as one of Rust's own types.
    Vocabulary(String),
    /// It uses, or is a member of, this type, which has none.
    UsesSkipped(String, Box<SkipReason>),
    Unnameable(String),
    Unsupported(String),
    Incomplete(String),
    NotOwnable(String),
    Abstract,
    /// Its result or its object would keep a pointer to this argument's temporary.
    KeepsTemporary(String),
    /// The result points into something that Rust cannot borrow, and cannot be copied.
    CannotBorrow(String),
    Ambiguous,
    HiddenByMacro,
    NoRustOperator,
    NamesNothing,
    NameTaken,
    /// A preset key that does not fit the declaration, and why.
    Misapplied(&'static str, Misfit),
    NoInstances,
    /// For the members of an instance that is beyond a limit.
    SpareInstance,
    Leftover(LeftoverKind),
    /// Libclang and the real compiler give it different values.
    DependsOnCompiler,
    FunctionLikeMacro,
    NotConstant,
    ThreadLocal,
    NeedsShim,
    /// Only the preset's own Rust may call it, by this path.
    Private(String),
    DoesNotCompile(String),
    NotExported(String),
    /// Only the libraries of this feature define what it needs. A function takes that feature's gate instead.
    OnlyWithFeature(String),
    /// It is inline, and the crate has no shims to compile it in.
    DefinedInHeader,
}

/// Why a preset key does not fit. A string names the parameter or the type.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Misfit {
    NotWritable(String),
    NotPointer(String),
    NotPointerToClass(String),
    NotPointerToObject(String),
    NotPointerOrReferenceToClass(String),
    ReadOnce(String),
    ResultNotOpaque,
    NoStatusCode,
    NoShims,
}

/// A reason as the report stores it. Users' scripts match these, so one may be added but never renamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum SkipCode {
    ByPreset,
    Private,
    MisappliedRule,
    NotExported,
    DoesNotCompile,
    NeedsShim,
    RustType,
    Unnameable,
    UnsupportedType,
    UnsupportedDeclaration,
    Incomplete,
    NotOwnable,
    Abstract,
    KeepsTemporary,
    CannotBorrow,
    ThreadLocal,
    NoInstances,
    Ambiguous,
    HiddenByMacro,
    NamesNothing,
    NameTaken,
    DependsOnCompiler,
    FunctionLikeMacro,
    NotConstant,
}

impl SkipReason {
    /// For what needs another declaration, this is the code of that one's reason.
    pub fn code(&self) -> SkipCode {
        match self {
            Self::UsesSkipped(_, reason) => reason.code(),
            Self::ByPreset(_) => SkipCode::ByPreset,
            Self::Private(_) => SkipCode::Private,
            Self::Misapplied(..) => SkipCode::MisappliedRule,
            Self::NotExported(_) | Self::OnlyWithFeature(_) => SkipCode::NotExported,
            Self::DoesNotCompile(_) => SkipCode::DoesNotCompile,
            Self::NeedsShim | Self::DefinedInHeader => SkipCode::NeedsShim,
            Self::Vocabulary(_) => SkipCode::RustType,
            Self::Unnameable(_) => SkipCode::Unnameable,
            Self::Unsupported(_) => SkipCode::UnsupportedType,
            Self::Leftover(_) | Self::NoRustOperator => SkipCode::UnsupportedDeclaration,
            Self::Incomplete(_) => SkipCode::Incomplete,
            Self::NotOwnable(_) => SkipCode::NotOwnable,
            Self::Abstract => SkipCode::Abstract,
            Self::KeepsTemporary(_) => SkipCode::KeepsTemporary,
            Self::CannotBorrow(_) => SkipCode::CannotBorrow,
            Self::ThreadLocal => SkipCode::ThreadLocal,
            Self::NoInstances | Self::SpareInstance => SkipCode::NoInstances,
            Self::Ambiguous => SkipCode::Ambiguous,
            Self::HiddenByMacro => SkipCode::HiddenByMacro,
            Self::NamesNothing => SkipCode::NamesNothing,
            Self::NameTaken => SkipCode::NameTaken,
            Self::DependsOnCompiler => SkipCode::DependsOnCompiler,
            Self::FunctionLikeMacro => SkipCode::FunctionLikeMacro,
            Self::NotConstant => SkipCode::NotConstant,
        }
    }

    pub fn only_gates(&self) -> bool {
        matches!(self, Self::OnlyWithFeature(_))
    }

    /// The other declaration that the code is about, if it is about another.
    pub fn culprit(&self) -> Option<&str> {
        match self {
            Self::UsesSkipped(name, reason) => reason.culprit().or(Some(name)),
            Self::NotOwnable(class) | Self::Incomplete(class) => Some(class),
            _ => None,
        }
    }
}

impl fmt::Display for SkipReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ByPreset(reason) => write!(f, "skipped by the preset: {reason}"),
            Self::Vocabulary(ty) => write!(f, "`{ty}` crosses as one of Rust's own types"),
            Self::UsesSkipped(ty, reason) => write!(f, "needs `{ty}`: {reason}"),
            Self::Unnameable(ty) => write!(f, "`{ty}` cannot be named outside its header"),
            Self::Unsupported(ty) => write!(f, "`{ty}` is not supported here"),
            Self::Incomplete(ty) => write!(f, "`{ty}` is only declared"),
            Self::NotOwnable(ty) => write!(f, "`{ty}` has no destructor that Rust can call"),
            Self::Abstract => write!(f, "the class is abstract"),
            Self::KeepsTemporary(name) => write!(f, "it may keep a pointer to `{name}`, which lasts only for the call"),
            Self::CannotBorrow(ty) => write!(f, "its `{ty}` may point into a temporary or into shared state"),
            Self::Ambiguous => write!(f, "a call is ambiguous with another overload"),
            Self::HiddenByMacro => write!(f, "a macro of the same name hides it"),
            Self::NamesNothing => write!(f, "what it names is not bound"),
            Self::NameTaken => write!(f, "the module has an item of its own with this name"),
            Self::NoRustOperator => write!(f, "this operator means nothing in Rust"),
            Self::Misapplied(key, why) => write!(f, "the preset's `{key}` does not fit: {why}"),
            Self::NoInstances => write!(f, "no instance of this template is mentioned, listed or usable"),
            Self::SpareInstance => write!(f, "only an alias or another instance mentions it, and no rule lists it"),
            Self::Leftover(kind) => f.write_str(match kind {
                LeftoverKind::VariableTemplate => "variable templates are not bound",
                LeftoverKind::EnumUsing => "enumerators are reached through their own enum",
                LeftoverKind::Specialisation => "this specialisation is bound only if `instances` lists it",
                LeftoverKind::Concept => "a concept means nothing in Rust",
                LeftoverKind::FriendTemplate => "a friend that is a template is not bound",
                LeftoverKind::Friend => "no call to this friend was found for the instance",
                LeftoverKind::MemberUsing => {
                    "a class's `using` is followed only to fields, plain methods and constructors"
                }
            }),
            Self::DependsOnCompiler => write!(f, "its value depends on the compiler"),
            Self::FunctionLikeMacro => write!(f, "the macro takes arguments, and no rule gives their types"),
            Self::NotConstant => write!(f, "the macro is neither a constant nor the name of something bound"),
            Self::ThreadLocal => write!(f, "it is thread-local and cannot be copied"),
            Self::NeedsShim => write!(f, "it is no C function or plain field, and this crate has no shims"),
            Self::Private(path) => write!(f, "the preset keeps it for its ext/, as `{path}`"),
            Self::DoesNotCompile(message) => write!(f, "does not compile: {message}"),
            Self::NotExported(symbol) => write!(f, "not exported: {symbol}"),
            Self::OnlyWithFeature(name) => write!(f, "not exported: only a library of the feature `{name}` defines it"),
            Self::DefinedInHeader => write!(f, "not exported: the header defines it, and this crate has no shims"),
        }
    }
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotWritable(name) => write!(f, "`{name}` is not a pointer or reference to something writable"),
            Self::NotPointer(name) => write!(f, "`{name}` is not a pointer"),
            Self::NotPointerToClass(name) => write!(f, "`{name}` is not a pointer to a class"),
            Self::NotPointerToObject(name) => write!(f, "`{name}` is not a pointer to one object"),
            Self::NotPointerOrReferenceToClass(name) => write!(f, "`{name}` is not a pointer or reference to a class"),
            Self::ReadOnce(name) => write!(f, "`{name}` can be read only once"),
            Self::ResultNotOpaque => write!(f, "the result is not an opaque class by value"),
            Self::NoShims => write!(f, "a crate with `link = \"symbols\"` has no C++ to check it in"),
            Self::NoStatusCode => write!(
                f,
                "its `success` must be an enumerator, its `describe` a function from a code to text, \
                 and its `pending` another enumerator, from a function that returns it"
            ),
        }
    }
}
