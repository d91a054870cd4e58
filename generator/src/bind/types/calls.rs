//! Where a function is bound, and the C++ type that a call of it gives.

use super::Types;
use crate::model::{Argument, ClassId, Function, Scope, Type};
use crate::preset::Status;

#[derive(Clone, Copy)]
pub(crate) struct Site {
    /// The class that offers the function, which may have inherited it.
    pub class: Option<ClassId>,
    pub usage: Usage,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Usage {
    Call,
    /// The function stands for reading a field or a variable, so a status is a value like any other.
    Getter,
    /// The constructor stands for brace initialisation.
    Aggregate,
    /// The object is of the C++ class that forwards to Rust: a constructor makes one, and a method runs its own body.
    Subclass,
}

impl Site {
    pub fn new(class: ClassId, usage: Usage) -> Self {
        Self { class: Some(class), usage }
    }

    /// An ordinary call, where it is declared.
    pub fn of(function: &Function) -> Self {
        Self { class: function.decl.scope.class(), usage: Usage::Call }
    }
}

/// The pointer in which an object must be made, because its class counts on being in one.
#[derive(Clone, Copy)]
pub(crate) enum MadeIn {
    SharedPtr,
    /// This counted pointer, which is to the very class.
    Counted(ClassId),
    /// Another instance of this one's template. The model lacks it, so a `shared_ptr` carries it.
    CountedAsShared(ClassId),
}

impl MadeIn {
    pub fn pointer_to(self, class: ClassId) -> Type {
        match self {
            Self::Counted(pointer) => Type::Class(pointer),
            Self::SharedPtr | Self::CountedAsShared(_) => {
                Type::Std("shared_ptr".into(), vec![Argument::Type(Type::Class(class))])
            }
        }
    }
}

impl<'m> Types<'m> {
    /// For a class that Rust does not hold inline.
    pub fn made_in(&self, id: ClassId, usage: Usage) -> Option<MadeIn> {
        if usage == Usage::Aggregate {
            return None;
        }
        let Some(pointer) = self.counter(id) else { return self.shares_from_this(id).then_some(MadeIn::SharedPtr) };
        let is_exact = usage != Usage::Subclass && self.model[pointer].type_argument(0) == Some(&Type::Class(id));
        Some(if is_exact { MadeIn::Counted(pointer) } else { MadeIn::CountedAsShared(pointer) })
    }

    /// Whether its default constructor is bound as what it is, or only zeroes the bytes that C++ would set.
    pub fn constructs_as_cpp(&self, id: ClassId) -> bool {
        self.has_shims || self.model[id].traits().trivially_constructible
    }

    /// How to read the status that a function returns. A status class's own members give it as it is.
    pub fn status(&self, function: &Function, site: Site) -> Option<&'m Status> {
        match *function.result.bare() {
            _ if site.usage == Usage::Getter => None,
            Type::Class(id) if function.decl.scope != Scope::Class(id) => self.rules[id].status,
            Type::Enum(id) if function.operator().is_none() => self.rules[id].status,
            _ => None,
        }
    }

    /// What is left of a function's result for Rust to receive.
    ///
    /// ```cpp
    /// StatusOr<int> count();                          // int
    /// std::ostream& operator<<(std::ostream&, Point); // void: the stream is only for chaining
    /// ```
    pub fn returned(&self, function: &Function, site: Site) -> Type {
        let result = &function.result;
        if let Some(status) = self.status(function, site) {
            let value = status.value.as_ref().and(result.class()).and_then(|id| self.model[id].type_argument(0));
            return value.cloned().unwrap_or(Type::Void);
        }
        let is_given = function.parameters.iter().any(|parameter| parameter.ty == *result);
        if is_given && self.form(result.decayed()).is_stream() { Type::Void } else { result.clone() }
    }
}
