//! The types of Rust signatures. Decisions look at these, and never at the tokens that they print as.

use tenon_build::Processor;

use super::path::Path;
use crate::model::Scalar;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum RustType {
    /// `i32`, `bool` or `str`.
    Primitive(&'static str),
    /// `c_char`, which is another name for a primitive. The processor says which.
    Char,
    /// The same for `wchar_t`.
    WideChar,
    /// A generated class, enum or alias.
    Item(Path),
    /// A type of the standard library or of the runtime, with its arguments.
    Known(Known, Vec<RustType>),
    /// The runtime's owner of an object that points into something else.
    Borrowing(Life, Box<RustType>),
    /// The same for one that points only into its context.
    Tied(Life, Box<RustType>),
    Reference {
        life: Life,
        mutable: bool,
        to: Box<RustType>,
    },
    Pointer {
        mutable: bool,
        to: Box<RustType>,
    },
    Array(Box<RustType>, u64),
    Slice(Box<RustType>),
    Tuple(Vec<RustType>),
    Function(Box<FunctionPointer>),
    /// `Box<dyn Fn(parameters) -> result + 'life>`.
    BoxedClosure {
        parameters: Vec<RustType>,
        result: Box<RustType>,
        life: Life,
    },
    /// `impl Trait<arguments>`.
    Impl(Trait, Vec<RustType>),
    /// The parameter of a generic function.
    T,
    SelfType,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Known {
    Option,
    Result,
    Vec,
    BTreeMap,
    BTreeSet,
    HashMap,
    HashSet,
    CStr,
    CString,
    CVoid,
    Duration,
    SystemTime,
    Poll,
    Path,
    PathBuf,
    DynBufRead,
    DynWrite,

    // The runtime's.
    BStr,
    BString,
    Complex,
    /// Its argument is the `&mut` that it stands for.
    Edit,
    Error,
    Owned,
    OwnedWire,
    Ptr,
    Raw,
    Shared,
    ShortVec,
    SignedDuration,
    Snapshot,
    VarArg,
    /// It is named for how many arguments it has.
    Variant,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Trait {
    AsRef,
    Into,
    /// The runtime's, for an opaque class that is taken by value.
    Argument,
    /// The runtime's, for a const reference to a class that other types convert to.
    Convert,
    /// The runtime's, for a value whose context the result borrows.
    Within,
    /// The runtime's, for a list of numbers or just one.
    Numbers,
    OptionalNumbers,
    /// The runtime's, for a list of objects or of references to them.
    Objects,
    /// The runtime's, for an optional object that a number converts to.
    OrNone,
    /// The runtime's. Its argument is a set of types.
    OneOf,
    /// Its argument is its item. It borrows the receiver.
    Iterator,
    /// Its arguments are its parameters, and it returns the type parameter of this name.
    Fn(String, Threads),
    /// The trait of a subclass.
    Overrides(Path, Threads),
}

/// Where C++ may call Rust code that it keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Threads {
    Any,
    Same,
    /// On the same thread, and only during the call.
    Scoped,
}

/// `extern "C" fn(…)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FunctionPointer {
    pub is_unsafe: bool,
    pub parameters: Vec<RustType>,
    pub variadic: bool,
    pub result: Option<RustType>,
}

/// How long a borrow lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Life {
    Elided,
    /// `'a`: as long as the function's result.
    Call,
    Static,
}

/// The Rust type that has a C++ number's size and sign.
pub(crate) fn primitive_name(scalar: Scalar) -> &'static str {
    use Scalar::*;
    match scalar {
        Bool => "bool",
        Size => "usize",
        Difference => "isize",
        Float => "f32",
        Double => "f64",
        _ => {
            let names = [["u8", "i8"], ["u16", "i16"], ["u32", "i32"], ["u64", "i64"], ["u128", "i128"]];
            names[(scalar.bits() / 8).ilog2() as usize][usize::from(scalar.is_signed())]
        }
    }
}

impl From<Scalar> for RustType {
    fn from(scalar: Scalar) -> Self {
        match scalar {
            Scalar::Char => Self::Char,
            Scalar::WideChar => Self::WideChar,
            _ => Self::Primitive(primitive_name(scalar)),
        }
    }
}

impl From<Known> for RustType {
    fn from(known: Known) -> Self {
        Self::Known(known, Vec::new())
    }
}

impl Known {
    pub fn of(self, argument: RustType) -> RustType {
        RustType::Known(self, vec![argument])
    }
}

impl Trait {
    /// `impl Trait<argument>`.
    pub fn of(self, argument: RustType) -> RustType {
        RustType::Impl(self, vec![argument])
    }
}

impl RustType {
    pub const UNIT: Self = Self::Tuple(Vec::new());
    pub const BOOL: Self = Self::Primitive("bool");
    pub const BYTE: Self = Self::Primitive("u8");
    pub const STR: Self = Self::Primitive("str");

    /// `impl AsRef<[u8]>`.
    pub fn any_bytes() -> Self {
        Trait::AsRef.of(Self::BYTE.slice())
    }

    pub fn reference(self, life: Life, mutable: bool) -> Self {
        Self::Reference { life, mutable, to: Box::new(self) }
    }

    /// Behind `&`.
    pub fn shared(self, life: Life) -> Self {
        self.reference(life, false)
    }

    pub fn slice(self) -> Self {
        Self::Slice(Box::new(self))
    }

    /// `Result<Self, Error>`.
    pub fn or_error(self) -> Self {
        Self::Known(Known::Result, vec![self, Known::Error.into()])
    }

    pub fn is_reference(&self) -> bool {
        matches!(self, Self::Reference { .. })
    }

    pub fn is_exclusive_reference(&self) -> bool {
        matches!(self, Self::Reference { mutable: true, .. })
    }

    /// Whether a lifetime that passes a test is written anywhere in it. `'_` counts as `Life::Elided`.
    pub fn has_life(&self, test: impl Fn(Life) -> bool) -> bool {
        self.contains(&|ty| ty.written_life().is_some_and(&test))
    }

    fn written_life(&self) -> Option<Life> {
        match self {
            Self::Reference { life, .. } => Some(*life).filter(|life| *life != Life::Elided),
            Self::Borrowing(life, _) | Self::Tied(life, _) | Self::BoxedClosure { life, .. } => Some(*life),
            Self::Impl(Trait::Iterator, _) => Some(Life::Elided),
            Self::Impl(Trait::Fn(_, Threads::Scoped), _) => None,
            Self::Impl(Trait::Fn(..) | Trait::Overrides(..), _) => Some(Life::Static),
            Self::Impl(Trait::Within, _) => Some(Life::Call),
            Self::Impl(Trait::AsRef | Trait::Into | Trait::Argument | Trait::Convert, _) => None,
            Self::Impl(Trait::Numbers | Trait::OptionalNumbers | Trait::Objects | Trait::OrNone | Trait::OneOf, _) => {
                None
            }
            Self::Primitive(_)
            | Self::Char
            | Self::WideChar
            | Self::Item(_)
            | Self::Known(..)
            | Self::T
            | Self::SelfType => None,
            Self::Pointer { .. } | Self::Array(..) | Self::Slice(_) | Self::Tuple(_) | Self::Function(_) => None,
        }
    }

    /// Whether it, or any type inside it, passes a test.
    pub fn contains(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.clone().parts_mut().into_iter().any(|part| part.contains(test))
    }

    /// With `to` wherever it has `from`.
    pub fn replaced(&self, from: &Self, to: &Self) -> Self {
        if self == from {
            return to.clone();
        }
        let mut ty = self.clone();
        for part in ty.parts_mut() {
            *part = part.replaced(from, to);
        }
        ty
    }

    /// With `'static` for the lifetime of each reference and owner.
    pub fn made_static(&self) -> Self {
        let mut ty = self.clone();
        if let Self::Reference { life, .. } | Self::Borrowing(life, _) | Self::Tied(life, _) = &mut ty {
            *life = Life::Static;
        }
        for part in ty.parts_mut() {
            *part = part.made_static();
        }
        ty
    }

    /// With `'a` for each reference that has no lifetime, as a field of a struct needs.
    pub fn made_named(&self) -> Self {
        let mut ty = self.clone();
        if let Self::Reference { life: life @ Life::Elided, .. } = &mut ty {
            *life = Life::Call;
        }
        if !matches!(ty, Self::Function(_)) {
            ty.parts_mut().into_iter().for_each(|part| *part = part.made_named());
        }
        ty
    }

    /// The type behind a `&` that lasts for the call.
    pub fn lent(&self) -> Option<&Self> {
        if let Self::Reference { life: Life::Elided, mutable: false, to } = self { Some(to) } else { None }
    }

    /// The items' type, for such a `&` to a slice.
    pub fn lent_items(&self) -> Option<&Self> {
        if let Self::Slice(item) = self.lent()? { Some(item) } else { None }
    }

    /// The type inside an `Option`.
    pub fn present(&self) -> Option<&Self> {
        if let Self::Known(Known::Option, inner) = self { inner.first() } else { None }
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, Self::Char | Self::WideChar)
            || matches!(self, Self::Primitive(name) if name.starts_with(['i', 'u']))
    }

    /// What it is to rustc on a processor, where `c_char` is only another name for `i8` or `u8`.
    pub fn on(&self, processor: Processor) -> Self {
        let resolved =
            |ty: Self, alias: Scalar| ty.replaced(&alias.into(), &Self::Primitive(primitive_name(alias.on(processor))));
        [Scalar::Char, Scalar::WideChar].into_iter().fold(self.clone(), resolved)
    }

    /// Whether they are one type on any processor.
    pub fn may_be(&self, other: &Self) -> bool {
        Processor::ALL.into_iter().any(|processor| self.on(processor) == other.on(processor))
    }

    fn parts_mut(&mut self) -> Vec<&mut Self> {
        match self {
            Self::Primitive(_) | Self::Char | Self::WideChar | Self::Item(_) | Self::T | Self::SelfType => Vec::new(),
            Self::Known(_, parts) | Self::Tuple(parts) | Self::Impl(_, parts) => parts.iter_mut().collect(),
            Self::Reference { to, .. } | Self::Pointer { to, .. } => vec![to],
            Self::Borrowing(_, part) | Self::Tied(_, part) | Self::Array(part, _) | Self::Slice(part) => vec![part],
            Self::Function(pointer) => pointer.parameters.iter_mut().chain(&mut pointer.result).collect(),
            Self::BoxedClosure { parameters, result, .. } => parameters.iter_mut().chain([&mut **result]).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_type_is_replaced_at_any_depth() {
        let of = |item: RustType| Known::Option.of(item.slice().shared(Life::Call)).or_error();
        assert_eq!(of(RustType::BYTE).replaced(&RustType::BYTE, &RustType::T), of(RustType::T));
        assert_eq!(of(RustType::BOOL).replaced(&RustType::BYTE, &RustType::T), of(RustType::BOOL));
    }

    #[test]
    fn only_a_lifetime_that_is_written_counts() {
        let any = |_| true;
        assert!(!RustType::STR.shared(Life::Elided).has_life(any));
        assert!(RustType::Borrowing(Life::Elided, Box::new(RustType::T)).has_life(any));
        assert!(Known::Option.of(RustType::STR.shared(Life::Static)).has_life(|life| life == Life::Static));
    }
}
