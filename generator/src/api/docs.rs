//! What an item's doc comment is made from.

use std::fmt;

use crate::model::Decl;

#[derive(Clone, Default)]
pub(crate) struct Docs {
    pub signature: String,
    pub header: String,
    pub comment: Option<String>,
    /// The C++ name, for search.
    pub alias: String,
    pub deprecated: bool,
    pub notes: Vec<Note>,
}

/// A sentence of Tenon's own.
#[derive(Clone)]
pub(crate) enum Note {
    Defaults,
    Named,
    /// With the overloads' names.
    Chooses(String, Vec<String>),
    Checks(String),
    Locks,
    Replaced(String),
    RunsAlone,
    Zeroed,
    Items,
    Subclass,
    Borrowed,
}

impl Docs {
    pub fn of(decl: &Decl, signature: String) -> Self {
        Self {
            signature,
            header: decl.header.clone(),
            comment: decl.comment.clone(),
            alias: decl.name.clone(),
            deprecated: decl.deprecated,
            notes: Vec::new(),
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Defaults => write!(f, "C++ fills in the default arguments."),
            Self::Named => write!(f, "`named!` sets any of the default arguments, and C++ fills in the others."),
            Self::Chooses(parameter, names) => {
                write!(f, "By the type of `{parameter}`, it calls one of these: `{}`.", names.join("`, `"))
            }
            Self::Checks(condition) => write!(f, "It checks that `{condition}`."),
            Self::Locks => write!(f, "It holds the lock that keeps threads from racing on the library's statics."),
            Self::Replaced(code) => write!(f, "It runs `{code}`."),
            Self::RunsAlone => write!(f, "Other threads' calls wait for it."),
            Self::Zeroed => write!(f, "Every byte is zero."),
            Self::Items => write!(f, "The items from `begin()` to `end()`."),
            Self::Borrowed => write!(f, "Makes a copy in which this field points to `value`."),
            Self::Subclass => write!(f, "Makes an object whose virtual methods are those of `overrides`."),
        }
    }
}
