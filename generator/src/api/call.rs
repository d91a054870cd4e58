//! What a shim does with its arguments. Its strings are C++ names and types, and `emit::call` writes the expression.

use super::conversion::SourceKind;
use crate::model::Adapter;

#[derive(Clone, Debug)]
pub(crate) enum Call {
    /// A free or static function, by its qualified name.
    Function {
        name: String,
        template_arguments: String,
    },
    /// A function that only argument-dependent lookup finds.
    Friend(String),
    Method {
        object: Object,
        name: String,
        template_arguments: String,
    },
    /// `operator T()`, to this type.
    Conversion {
        object: Object,
        to: String,
    },
    /// A function whose signature is not the one that its header declares.
    Adapted {
        adapter: Adapter,
        object: Option<Object>,
        name: String,
    },
    /// A constructor of this class.
    Construct(String, Construction),
    /// The C++ body of the virtual method that has this index in its subclass.
    BaseBody(usize),

    /// Gives a field or a variable as it is.
    Read(Place),
    /// Gives a copy of one, as this type.
    Copy(Place, String),
    Assign(Place),
    AssignArray(Place),

    /// The address of the reference that another call gives.
    AddressOf(Box<Call>),
    /// Whether the ordering that `<=>` gives is "less".
    IsLess(Box<Call>),
    /// `++` or `--`, with the `int` that marks the postfix form.
    Postfix(Box<Call>),

    /// Gives the object itself, for the result's passing to copy or to walk.
    Object,
    /// Gives the one argument, for the result's passing to convert.
    Argument,
    /// The object's `operator->`.
    Arrow,
    /// The object's destructor.
    Destroy,

    // Each string below is a class.
    SizeOf(String),
    /// A copy of the object, with the argument in the field of this name.
    With(String, String),
    /// Makes one in the frame of another shim, which calls this one.
    Convert(String, SourceKind),
    /// `global` is set if the class forbids a plain `new`.
    NewArray {
        class: String,
        global: bool,
    },
    /// Moves an object from its Rust owner into a `shared_ptr`.
    Share(String),
    /// Gives the exception inside an error, if it is of the class.
    FindException(String),
    /// A `dynamic_cast` of the one argument.
    Downcast(String),
}

/// The shim's `self`.
#[derive(Clone, Debug)]
pub(crate) struct Object {
    /// The base to cast it to, with its `const`, if the member is inherited.
    pub base: Option<String>,
    /// The method is `&&`.
    pub moved: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Place {
    Field(Object, String),
    /// By its qualified name.
    Variable(String),
}

#[derive(Clone, Debug)]
pub(crate) enum Construction {
    Value,
    Braces,
    New,
    SharedPtr,
    /// In the library's own counted pointer.
    Counted {
        /// The pointer's template.
        template: String,
        /// Its static function that stands in for `new`.
        make: Option<String>,
        /// The result is a `std::shared_ptr` that holds the count.
        as_shared: bool,
    },
}

/// What a shim checks before its call, or other C++ that refers to its arguments.
#[derive(Clone)]
pub(crate) struct Precondition {
    /// C++ in which `{}` is the object and `{1}` the first argument.
    pub condition: String,
    pub object: Option<Object>,
    /// Each mark of an argument in it, with the Rust name of that parameter.
    pub arguments: Vec<(String, String)>,
    /// The same for the arguments that the call leaves out.
    pub defaults: Vec<DefaultArgument>,
    /// The fields that it reads, private ones too, each of which it writes as `{m1}`, `{m2}` and so on.
    pub members: Vec<String>,
    /// As people read it.
    pub text: String,
}

#[derive(Clone)]
pub(crate) struct DefaultArgument {
    pub mark: String,
    /// Its type and its expression, in C++.
    pub ty: String,
    pub value: String,
    /// The function's namespace, in which the expression's names are looked up.
    pub namespace: Vec<String>,
}
