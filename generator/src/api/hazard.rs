//! Why a function is `unsafe`. Each hazard prints as a sentence of its `# Safety` section.

use std::fmt;

use super::skip::SkipReason;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Hazard {
    /// The preset says so, in these words.
    ByRule(String),
    RawPointer,
    VariableArguments,
    /// `void f(const char* name, int n);`
    DoubtfulLength,
    /// A class's `deleter` calls it.
    Frees,
    /// `operator=` of a class that has heirs.
    Slices,
    /// C++ may keep a pointer into this argument, and no lifetime can protect it.
    KeepsPointer(String),
    /// The result may point into the object, and its type has no lifetime.
    OutlivesObject,
    /// The result points into what others can change through this argument's copies.
    SharedState(String),
    /// It may free a part of a document, to which a handle may still point.
    FreesNodes,
    /// It may free what a handle points to, and `&` gives more handles to the same.
    FreesAliased,
    /// It may give one object the callbacks that another keeps.
    CopiesClosures,
    /// It follows this iterator.
    Position(String),
    /// The class may rely on what its protected field holds.
    ProtectedWrite,
    InactiveMember,
    ChangesActiveMember,
    GlobalWrite,
    /// A `&&` method of an object that Rust cannot give up.
    MovesFromObject,
    /// A field that may say how long its struct's flexible array is.
    MeasuresArray,
    /// A condition that no shim checks.
    Requires(String),
    /// Its body shows this.
    Seen(Danger),
    /// Tenon cannot tell that it is safe, and no rule vouches for it.
    Unknown(Unread),
    /// It is the form of a function that takes these arguments without `'static`.
    Outlives(Vec<String>),

    // The C++ body of a virtual method, whose signature is the override's and so cannot rule these out.
    BodyKeeps(String),
    BodyLendsText,
    BodySkipped(SkipReason),
}

/// What a body does that nothing in a signature or a shim can rule out.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Danger {
    /// With the function that does it.
    Unchecked(String, &'static str),
    // Each of these names an argument.
    Frees(String),
    Adopts(String),
    Keeps(String),
    CopiedBadly(String),
    // Each of these names a static.
    Races(String),
    Dangling(String),
    FreesLent(String),

    LeavesFreed,
    ChangesConstant,
    Indeterminate,
    BorrowingGuard,
}

/// Code that Tenon has not read, or could not judge.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Unread {
    pub function: String,
    /// What it does. `None` if its body is hidden.
    pub deed: Option<String>,
}

impl fmt::Display for Unread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` {}", self.function, self.deed.as_deref().unwrap_or("has no body that Tenon can read"))
    }
}

impl fmt::Display for Danger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unchecked(function, deed) => write!(f, "`{function}` {deed}. The caller must rule that out."),
            Self::Frees(name) => write!(f, "This may free `{name}`, which nothing may own or use afterwards."),
            Self::Adopts(name) => write!(f, "C++ keeps `{name}` and frees it later, so nothing else may own it."),
            Self::Keeps(name) => {
                write!(f, "C++ keeps a pointer into `{name}`. Make no later call that could use it once it has gone.")
            }
            Self::CopiedBadly(name) => {
                write!(
                    f,
                    "C++ copies `{name}` with its pointers as they are. Only one of the two may be used or freed."
                )
            }
            Self::Races(name) => write!(f, "No other thread may use `{name}` meanwhile."),
            Self::Dangling(name) => write!(f, "The object that `{name}` points to must be alive, and not borrowed."),
            Self::FreesLent(name) => write!(f, "This frees what `{name}` holds, to which no reference may be left."),
            Self::LeavesFreed => write!(f, "This frees what a field points to, so nothing may use or free that again."),
            Self::ChangesConstant => {
                write!(f, "This changes what it is given as const, from which nothing may borrow.")
            }
            Self::Indeterminate => {
                write!(f, "This leaves a field without a value, which must be set before it is read.")
            }
            Self::BorrowingGuard => {
                write!(f, "Objects of this class must be dropped in the reverse order of their making.")
            }
        }
    }
}

impl fmt::Display for Hazard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ByRule(reason) => f.write_str(reason),
            Self::RawPointer => write!(f, "Each raw pointer must be valid for all that the C++ function does with it."),
            Self::VariableArguments => {
                write!(f, "The variable arguments must be of the number and types that the C++ function reads.")
            }
            Self::DoubtfulLength => {
                write!(f, "If the number after a string is its length, it must not exceed the string's.")
            }
            Self::Frees => write!(f, "This frees the object, which nothing may own or use afterwards."),
            Self::Slices => write!(f, "The object must not be the base of another, which would be left half assigned."),
            Self::KeepsPointer(name) => write!(
                f,
                "C++ must keep no pointer into `{name}` after the call. \
                 If it keeps none, `copies` in the preset makes this function safe."
            ),
            Self::OutlivesObject => write!(f, "`self` must outlive the result, which may point into it."),
            Self::SharedState(name) => {
                write!(f, "Nothing may change the state that `{name}` shares or caches while the result is alive.")
            }
            Self::FreesNodes => write!(f, "No handle to what this removes may be used afterwards."),
            Self::CopiesClosures => write!(f, "The object whose callbacks this copies must outlive their use."),
            Self::FreesAliased => write!(f, "No other handle may point to or borrow from what this replaces."),
            Self::Position(name) => write!(f, "`{name}` must still be valid, and in the range that this expects."),
            Self::ProtectedWrite => write!(f, "The value must be one that the class's own code expects."),
            Self::InactiveMember => write!(f, "This must be the member of the union that was last written."),
            Self::ChangesActiveMember => write!(f, "Nothing may use the union as another of its members afterwards."),
            Self::GlobalWrite => write!(f, "No other thread may use the variable meanwhile."),
            Self::MovesFromObject => write!(f, "This moves from the object, which may then only be dropped."),
            Self::MeasuresArray => {
                write!(f, "If the value says how many items end the struct, it must not exceed those that are there.")
            }
            Self::Seen(danger) => danger.fmt(f),
            Self::Unknown(unread) => write!(
                f,
                "{unread}. Check that the call meets the library's preconditions, and that the library keeps no \
                 argument, frees nothing that Rust owns or borrows, and races on no static. A `trust` rule in the \
                 preset vouches for that."
            ),
            Self::Outlives(names) => {
                write!(f, "`{}` must last, unchanged, as long as C++ keeps a pointer to it.", names.join("` and `"))
            }
            Self::BodyKeeps(name) => write!(f, "`{name}` must last as long as C++ keeps a pointer to it."),
            Self::Requires(condition) => write!(f, "`{condition}` must hold."),
            Self::BodyLendsText => {
                write!(f, "The result may point into the object or an argument, and lasts only until that changes.")
            }
            Self::BodySkipped(reason) => write!(f, "The method itself is not bound: {reason}."),
        }
    }
}
