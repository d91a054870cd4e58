//! Functions, methods and constructors.

use super::{Access, Argument, ClassId, Decl, Type};

#[derive(Clone, Debug)]
pub(crate) struct Function {
    pub decl: Decl,
    pub kind: FunctionKind,
    pub access: Access,
    pub parameters: Vec<Parameter>,
    pub result: Type,
    /// The result as the header wrote it.
    pub written_result: String,
    pub variadic: bool,
    pub noexcept: bool,
    pub non_null: bool,
    pub instance: Option<Instance>,
    pub linkage: Linkage,
    /// Set if Tenon gave it this signature, in place of one that the header declares.
    pub adapter: Option<Adapter>,
    /// What [`code`](super::code) knows it by, if a header declares it.
    pub identity: Option<String>,
    /// Those of its object.
    pub marks: Marks,
}

/// What attributes say of a parameter, or of a method's object.
#[derive(Clone, Debug, Default)]
pub(crate) struct Marks {
    /// `lifetimebound`: the result may point into it.
    pub lent: bool,
    /// `lifetime_capture_by`: something keeps a pointer to it.
    pub captured: bool,
    /// `noescape`: nothing does.
    pub released: bool,
    /// `counted_by`: the parameter that has its length.
    pub counted_by: Option<String>,
    /// `_Nullable`, or `_Nonnull`.
    pub nullable: Option<bool>,
}

/// How a call with a plain signature reaches what the header declares. Each text names a C++ function.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Adapter {
    /// `around_result(object.name(around_arguments(arguments)))`
    Method { around_arguments: Option<&'static str>, around_result: Option<&'static str> },
    /// `function(object, arguments)`, or `function(arguments)` if there is no object.
    Function(&'static str),
    /// `NAME(arguments)`, which the preprocessor expands.
    Macro,
    /// Through the class that forwards to a Rust subclass, since the method is protected.
    Protected,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Linkage {
    /// Whoever calls it compiles it.
    Inline,
    /// With its symbol.
    C(String),
    Cpp,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FunctionKind {
    Free,
    /// Only argument-dependent lookup finds it.
    Friend,
    Static,
    Constructor {
        explicit: bool,
    },
    Method(Method),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Method {
    pub is_const: bool,
    pub qualifier: Qualifier,
    pub dispatch: Dispatch,
    /// `operator T()`.
    pub conversion: bool,
    pub explicit: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Qualifier {
    None,
    LValue,
    RValue,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Dispatch {
    Direct,
    Virtual,
    Pure,
    Final,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Transfer {
    Copy,
    Move,
}

#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    /// Empty if it has none.
    pub name: String,
    /// An array keeps its length.
    pub ty: Type,
    /// The type as the header wrote it.
    pub written: String,
    /// As the header wrote it.
    pub default: Option<String>,
    /// The same with its names qualified, if code outside the function can evaluate it.
    pub default_code: Option<String>,
    /// Its default may point into a temporary.
    pub has_computed_default: bool,
    /// If it is a `std::function`, the names that the header gives to that function's parameters.
    pub callback_names: Vec<String>,
    pub marks: Marks,
}

/// What makes a function an instance of a template.
#[derive(Clone, Debug)]
pub(crate) struct Instance {
    /// An index into the model's templates.
    pub template: usize,
    pub arguments: Vec<Argument>,
    /// The preset or an explicit specialisation names these very arguments. Any other instance was only tried.
    pub declared: bool,
    pub role: InstanceRole,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum InstanceRole {
    Ordinary,
    /// It is a constructor that was tried only so that a list of its argument converts to the class.
    Conversion,
    /// Its template takes any functor, and its argument is the `std::function` that fits.
    Closure,
    /// It is one more overload of a subscript, for a key of its argument's type.
    Subscript,
}

impl Function {
    pub fn is_instance_for(&self, role: InstanceRole) -> bool {
        self.instance.as_ref().is_some_and(|instance| instance.role == role)
    }

    /// One that no header declares as such, and C++ offers all the same.
    pub fn implied(decl: Decl, kind: FunctionKind, parameters: Vec<Parameter>, result: Type) -> Self {
        Self {
            decl,
            kind,
            access: Access::Public,
            parameters,
            result,
            written_result: String::new(),
            variadic: false,
            noexcept: false,
            non_null: false,
            instance: None,
            linkage: Linkage::Inline,
            adapter: None,
            identity: None,
            marks: Marks::default(),
        }
    }

    /// A const method that stands for reading something.
    pub fn getter(decl: Decl, result: Type) -> Self {
        Self::implied(decl, FunctionKind::Method(Method::plain(true)), Vec::new(), result)
    }

    pub fn method(&self) -> Option<Method> {
        match self.kind {
            FunctionKind::Method(method) => Some(method),
            _ => None,
        }
    }

    pub fn is_constructor(&self) -> bool {
        matches!(self.kind, FunctionKind::Constructor { .. })
    }

    pub fn dispatch(&self) -> Dispatch {
        self.method().map_or(Dispatch::Direct, |method| method.dispatch)
    }

    /// What it does with its argument, if it is a constructor from that class itself.
    pub fn transfer(&self, class: ClassId) -> Option<Transfer> {
        let first = &self.parameters.first()?.ty;
        let is_from_itself = self.is_constructor() && self.required() <= 1 && *first.decayed() == Type::Class(class);
        is_from_itself.then_some(if matches!(first, Type::RValue(_)) { Transfer::Move } else { Transfer::Copy })
    }

    /// How many parameters have no default.
    pub fn required(&self) -> usize {
        self.parameters.iter().rposition(|parameter| parameter.default.is_none()).map_or(0, |last| last + 1)
    }

    /// The symbol of an operator, such as `+=`.
    pub fn operator(&self) -> Option<&str> {
        let symbol = self.decl.name.strip_prefix("operator")?;
        let identifier = symbol.is_empty() || symbol.starts_with(|c: char| c.is_alphanumeric() || c == '_');
        (!identifier && !self.method().is_some_and(|method| method.conversion)).then(|| symbol.trim())
    }
}

impl Method {
    pub fn plain(is_const: bool) -> Self {
        Self { is_const, qualifier: Qualifier::None, dispatch: Dispatch::Direct, conversion: false, explicit: false }
    }
}

impl Parameter {
    pub fn new(name: &str, ty: Type) -> Self {
        Self {
            name: name.to_owned(),
            ty,
            written: String::new(),
            default: None,
            default_code: None,
            has_computed_default: false,
            callback_names: Vec::new(),
            marks: Marks::default(),
        }
    }

    /// Whether null is a value that the function expects.
    pub fn may_be_null(&self) -> bool {
        self.marks.nullable == Some(true)
            || matches!(self.default.as_deref(), Some("nullptr" | "0" | "__null" | "NULL" | "{}"))
    }
}
