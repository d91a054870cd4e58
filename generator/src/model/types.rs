//! C++ types, with every alias resolved.

use tenon_build::{Processor, Target};

use super::{ClassId, EnumId, Written};

const VA_LIST_ITEM: &str = "remove_extent_t";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    Void,
    Scalar(Scalar, Written),
    Enum(EnumId),
    Class(ClassId),
    /// A class of the standard library, by its name inside `std`, without defaulted arguments.
    Std(String, Vec<Argument>),
    /// Never around an array: its elements are `const` instead.
    Const(Box<Type>),
    Pointer(Box<Type>),
    Reference(Box<Type>),
    RValue(Box<Type>),
    Array(Box<Type>, Option<u64>),
    Function(Box<Prototype>),
    /// An iterator of the standard library, with the item that it points to. It has no portable name.
    Iterator(Box<Type>),
    /// Anything else, as it was written.
    Other(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Prototype {
    pub result: Type,
    pub parameters: Vec<Type>,
    pub variadic: bool,
    pub noexcept: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Argument {
    Type(Type),
    /// A constant or a template, as C++.
    Value(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Scalar {
    Bool,
    Char,
    SignedChar,
    UnsignedChar,
    Byte,
    Char16,
    Char32,
    WideChar,
    Short,
    UnsignedShort,
    Int,
    Unsigned,
    Long,
    UnsignedLong,
    LongLong,
    UnsignedLongLong,
    Int128,
    UnsignedInt128,
    /// Written as `size_t` or `uintptr_t`.
    Size,
    /// Written as `ptrdiff_t`, `ssize_t` or `intptr_t`.
    Difference,
    Float,
    Double,
}

impl Scalar {
    pub fn is_floating(self) -> bool {
        matches!(self, Self::Float | Self::Double)
    }

    pub fn is_wide_character(self) -> bool {
        matches!(self, Self::Char16 | Self::Char32 | Self::WideChar)
    }

    pub fn is_byte(self) -> bool {
        matches!(self, Self::Char | Self::SignedChar | Self::UnsignedChar | Self::Byte)
    }

    /// Wide enough to count things.
    pub fn is_count(self) -> bool {
        use Scalar::*;
        matches!(self, Int | Unsigned | Long | UnsignedLong | LongLong | UnsignedLongLong | Size | Difference)
    }

    pub fn bits(self) -> u32 {
        use Scalar::*;
        match self {
            Bool => 1,
            Char | SignedChar | UnsignedChar | Byte => 8,
            Char16 | Short | UnsignedShort => 16,
            Char32 | Int | Unsigned | Float => 32,
            LongLong | UnsignedLongLong | Double => 64,
            WideChar => Target::WCHAR_BITS,
            Long | UnsignedLong => Target::LONG_BITS,
            Size | Difference => Target::POINTER_BITS,
            Int128 | UnsignedInt128 => 128,
        }
    }

    /// The type that has the same values on a processor, if the sign of this one depends on that.
    pub fn on(self, processor: Processor) -> Self {
        match self {
            Self::Char if !processor.char_is_signed => Self::UnsignedChar,
            Self::WideChar if !processor.wchar_is_signed => Self::Unsigned,
            _ => self,
        }
    }

    /// `char` and `wchar_t` count as signed, until [`on`](Self::on) has replaced them.
    pub fn is_signed(self) -> bool {
        use Scalar::*;
        matches!(self, Char | SignedChar | WideChar | Short | Int | Long | LongLong | Int128 | Difference)
    }
}

impl Type {
    pub const fn number(scalar: Scalar) -> Self {
        Self::Scalar(scalar, Written::Plainly)
    }

    /// What a `va_list` is an array of, which is how the model has it whatever the processor makes of it.
    pub fn va_list_item() -> Self {
        Self::Std(VA_LIST_ITEM.into(), vec![Argument::Value("std::va_list".into())])
    }

    pub fn is_va_list_item(&self) -> bool {
        self.is_std(VA_LIST_ITEM)
    }

    pub fn constant(self) -> Self {
        match self {
            Self::Array(element, len) => Self::Array(Box::new(element.constant()), len),
            Self::Const(_) | Self::Reference(_) | Self::RValue(_) | Self::Function(_) => self,
            _ => Self::Const(Box::new(self)),
        }
    }

    pub fn reference(self) -> Self {
        match self {
            Self::Reference(_) => self,
            _ => Self::Reference(Box::new(self)),
        }
    }

    pub fn pointer(self) -> Self {
        Self::Pointer(Box::new(self))
    }

    /// A `std::vector` of it.
    pub fn vector(&self) -> Self {
        Self::Std("vector".into(), vec![Argument::Type(self.bare().clone())])
    }

    pub fn is_const(&self) -> bool {
        match self {
            Self::Array(element, _) => element.is_const(),
            _ => matches!(self, Self::Const(_)),
        }
    }

    /// Without `const`.
    pub fn bare(&self) -> &Self {
        match self {
            Self::Const(inner) => inner,
            _ => self,
        }
    }

    /// Without a reference or `const`.
    pub fn decayed(&self) -> &Self {
        match self {
            Self::Reference(inner) | Self::RValue(inner) => inner.bare(),
            _ => self.bare(),
        }
    }

    /// What a pointer or a reference leads to, with its `const`.
    pub fn pointee(&self) -> Option<&Self> {
        match self.bare() {
            Self::Pointer(inner) | Self::Reference(inner) | Self::RValue(inner) => Some(inner),
            _ => None,
        }
    }

    pub fn class(&self) -> Option<ClassId> {
        match self.bare() {
            Self::Class(id) => Some(*id),
            _ => None,
        }
    }

    pub fn scalar(&self) -> Option<Scalar> {
        match self.bare() {
            Self::Scalar(scalar, _) => Some(*scalar),
            _ => None,
        }
    }

    pub fn is_std(&self, name: &str) -> bool {
        matches!(self.bare(), Self::Std(own, _) if own == name)
    }

    /// `void` or a kind of `char`: a pointer to it may be to any bytes.
    pub fn is_bytes(&self) -> bool {
        *self.bare() == Self::Void || self.scalar().is_some_and(Scalar::is_byte)
    }

    /// As a parameter's type: an array of unknown length, or a function, is a pointer.
    pub fn adjusted(&self) -> Self {
        match self {
            Self::Array(item, None) => Self::Pointer(item.clone()),
            Self::Function(_) => self.clone().pointer(),
            _ => self.clone(),
        }
    }

    /// The item and the length of a `T[N]`, or of a `std::array` that is not empty.
    pub fn fixed_array(&self) -> Option<(&Self, u64)> {
        match self.bare() {
            Self::Array(item, len) => Some((item, (*len)?)),
            Self::Std(name, arguments) if name == "array" => match arguments.as_slice() {
                [Argument::Type(item), Argument::Value(len)] => Some((item, len.parse().ok().filter(|&len| len > 0)?)),
                _ => None,
            },
            _ => None,
        }
    }

    pub fn is_c_string(&self) -> bool {
        matches!(self.bare(), Self::Pointer(to) if to.is_const() && to.scalar() == Some(Scalar::Char))
    }

    /// The unit of a `const wchar_t*`, or of its kin for UTF-16 and UTF-32.
    pub fn wide_unit(&self) -> Option<Scalar> {
        let Self::Pointer(to) = self.bare() else { return None };
        to.scalar().filter(|unit| to.is_const() && matches!(unit, Scalar::WideChar | Scalar::Char16 | Scalar::Char32))
    }

    /// With each type that it is directly built from changed.
    pub fn with_parts(&self, change: &mut dyn FnMut(&Self) -> Self) -> Self {
        let mut ty = self.clone();
        ty.parts_mut().into_iter().for_each(|part| *part = change(part));
        ty
    }

    pub fn parts_mut(&mut self) -> Vec<&mut Self> {
        match self {
            Self::Const(inner)
            | Self::Pointer(inner)
            | Self::Reference(inner)
            | Self::RValue(inner)
            | Self::Array(inner, _) => vec![&mut **inner],
            Self::Std(_, arguments) => arguments.iter_mut().filter_map(Argument::ty_mut).collect(),
            Self::Function(prototype) => prototype.parameters.iter_mut().chain([&mut prototype.result]).collect(),
            _ => Vec::new(),
        }
    }

    /// The types that this one is directly built from. A class's template arguments are not among them.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Const(inner)
            | Self::Pointer(inner)
            | Self::Reference(inner)
            | Self::RValue(inner)
            | Self::Array(inner, _) => vec![inner],
            Self::Std(_, arguments) => arguments.iter().filter_map(Argument::ty).collect(),
            Self::Function(prototype) => prototype.parameters.iter().chain([&prototype.result]).collect(),
            _ => Vec::new(),
        }
    }
}

impl Argument {
    pub fn ty(&self) -> Option<&Type> {
        match self {
            Self::Type(ty) => Some(ty),
            Self::Value(_) => None,
        }
    }

    pub fn ty_mut(&mut self) -> Option<&mut Type> {
        match self {
            Self::Type(ty) => Some(ty),
            Self::Value(_) => None,
        }
    }
}
