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
    InactiveMember,
    ChangesActiveMember,
    GlobalWrite,
    /// A `&&` method of an object that Rust cannot give up.
    MovesFromObject,
    /// A field that may say how long its struct's flexible array is.
    MeasuresArray,

    // The C++ body of a virtual method, whose signature is the override's and so cannot rule these out.
    BodyKeeps(String),
    BodyRequires(String),
    BodyLendsText,
    BodySkipped(SkipReason),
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
            Self::InactiveMember => write!(f, "This must be the member of the union that was last written."),
            Self::ChangesActiveMember => write!(f, "Nothing may use the union as another of its members afterwards."),
            Self::GlobalWrite => write!(f, "No other thread may use the variable meanwhile."),
            Self::MovesFromObject => write!(f, "This moves from the object, which may then only be dropped."),
            Self::MeasuresArray => {
                write!(f, "If the value says how many items end the struct, it must not exceed those that are there.")
            }
            Self::BodyKeeps(name) => write!(f, "`{name}` must last as long as C++ keeps a pointer to it."),
            Self::BodyRequires(condition) => write!(f, "`{condition}` must hold."),
            Self::BodyLendsText => {
                write!(f, "The result may point into the object or an argument, and lasts only until that changes.")
            }
            Self::BodySkipped(reason) => write!(f, "The method itself is not bound: {reason}."),
        }
    }
}
