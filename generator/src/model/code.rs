//! Function bodies, reduced to the few constructs that `evidence` understands.
//!
//! Every object is reached by its address, and a reference is a pointer. A call takes the address of each argument,
//! and makes its result in a local variable of the caller's.

use std::collections::HashMap;
use std::ops::{Index, Range};

use super::Scalar;

#[derive(Default)]
pub(crate) struct Program {
    pub routines: Vec<Routine>,
    pub members: Vec<Member>,
    pub statics: Vec<Static>,
    /// By a function's identity, or by [`Special::key`].
    pub by_key: HashMap<String, RoutineId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct RoutineId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct MemberId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct StaticId(pub u32);

/// A function, a special member that C++ implies, or the initialiser of a global.
#[derive(Default)]
pub(crate) struct Routine {
    pub name: String,
    /// The identity of its class.
    pub class: Option<String>,
    pub role: Role,
    pub parameters: Vec<(Sort, Passed)>,
    /// The code that makes each parameter's default, and gives its address.
    pub defaults: Vec<(usize, Code)>,
    pub result: Sort,
    pub body: Body,
    /// Its result is a pointer or a reference to a class of the library's own.
    pub gives_object: bool,
    /// What `delete` would take its result for, if that is a pointer.
    pub deletion: Allocation,
    pub is_virtual: bool,
    pub overriders: Vec<RoutineId>,
    pub noexcept: bool,
    pub noreturn: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Role {
    #[default]
    Function,
    Method(Passed),
    Constructor,
    Destructor,
}

#[derive(Default)]
pub(crate) enum Body {
    #[default]
    Hidden,
    Pure,
    Read(Code),
}

/// What C++ does with an object, whether its class spells that out or not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Special {
    Default,
    Copy,
    Move,
    Assign,
    MoveAssign,
    Destroy,
}

impl Special {
    pub fn key(self, class: &str) -> String {
        format!("{self:?} {class}")
    }
}

/// How memory was made, or what a way of freeing it takes it for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Allocation {
    pub allocator: Option<Allocator>,
    /// Stands for the class of its object. A virtual destructor frees any, and so has none.
    pub class: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Allocator {
    New,
    NewArray,
    Malloc,
}

impl Allocation {
    pub const fn by(allocator: Allocator) -> Self {
        Self { allocator: Some(allocator), class: None }
    }

    /// What is not known clashes with nothing.
    pub fn clashes(self, other: Self) -> bool {
        self.allocator.zip(other.allocator).is_some_and(|(own, other)| own != other)
            || self.class.zip(other.class).is_some_and(|(own, other)| own != other)
    }
}

/// A field.
#[derive(Default)]
pub(crate) struct Member {
    /// The identity of its class.
    pub class: String,
    pub name: String,
    /// The identities of the classes whose objects it owns.
    pub held: Vec<String>,
    /// As in `&Class::name`, if a shim can write that.
    pub path: Option<String>,
    pub is_public: bool,
    pub is_mutable: bool,
    /// It is a raw or a smart pointer.
    pub is_pointer: bool,
    /// Safe Rust can set it to null, if it is public.
    pub is_settable: bool,
    /// It is in a union, and not just any bytes make a valid one.
    pub is_variant: bool,
}

/// A global, a static member, or a function's own static.
pub(crate) struct Static {
    pub name: String,
    pub is_const: bool,
    pub thread_local: bool,
}

/// All that matters of a type.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Sort {
    pub kind: Kind,
    /// It may hold a pointer to what it does not own.
    pub points: bool,
    /// It may hold a counted pointer.
    pub counts: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Kind {
    #[default]
    Void,
    Number(Scalar),
    Pointer,
    /// A pointer to `const char`.
    TextPointer,
    Reference,
    Array(Option<u64>),
    Object,
    Standard(Family),
}

/// The standard library's classes, by how they behave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Family {
    Text,
    TextView,
    /// `span` and `initializer_list`.
    View,
    /// `vector`, `deque` and the adapters.
    Vector,
    Linked,
    Array(u64),
    Map,
    Optional,
    Unique,
    Shared,
    /// It holds other values, and checks every access: `pair`, `variant`, `any`, `weak_ptr`.
    Holder,
    Function,
    Iterator,
    Stream,
    /// Several threads may use it: an atomic, a mutex.
    Synchronised,
    Lock,
    /// `shared_lock`.
    ReadLock,
    /// Nothing that can be done with it is unsafe: an exception, a duration, a path.
    Inert,
    Unknown,
}

impl Sort {
    pub const REFERENCE: Self = Self { kind: Kind::Reference, points: true, counts: false };
    pub const POINTER: Self = Self { kind: Kind::Pointer, ..Self::REFERENCE };
    /// An object of which nothing is known.
    pub const ANY: Self = Self { kind: Kind::Object, points: true, counts: true };

    pub const fn number(scalar: Scalar) -> Self {
        Self { kind: Kind::Number(scalar), points: false, counts: false }
    }

    pub fn family(self) -> Option<Family> {
        if let Kind::Standard(family) = self.kind { Some(family) } else { None }
    }

    pub fn is_number(self) -> bool {
        matches!(self.kind, Kind::Number(_))
    }

    pub fn is_pointer(self) -> bool {
        matches!(self.kind, Kind::Pointer | Kind::TextPointer)
    }

    /// Whether it is loaded and stored whole.
    pub fn is_scalar(self) -> bool {
        self.is_number() || self.is_pointer() || self.kind == Kind::Reference
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Passed {
    Value,
    Const,
    Mutable,
    Moved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    Less,
    AtMost,
    Equal,
    Differs,
    And,
    Or,
}

/// An expression or a statement.
#[derive(Clone)]
pub(crate) enum Code {
    Integer(i128),
    Float(f64),
    Null,

    // Addresses.
    /// Of something that lasts for ever: a string literal, or a function.
    Literal,
    This,
    Parameter(usize),
    Result,
    Local(u32),
    Static(StaticId),
    Member(Box<Code>, MemberId),
    /// Of some part of an object, or of the object as another type.
    Within(Box<Code>),
    /// Of an object as a class that derives from its own.
    Downcast(Box<Code>),
    /// Of what a pointer points to, which must be there.
    Deref(Box<Code>),
    /// Of an array's first item.
    Decay(Box<Code>, Option<u64>),
    /// Of new memory, with this number of items.
    New(Box<Code>, Allocation),

    Load(Box<Code>, Sort),
    /// Gives the address.
    Store(Box<Code>, Box<Code>, Sort),
    /// Leaves what is at an address without a value.
    Unset(Box<Code>, Sort),
    /// A pointer plus a number.
    Offset(Box<Code>, Box<Code>),
    /// A pointer to items of this size, as a pointer to their bytes.
    Bytes(Box<Code>, Option<u64>),
    /// With the type of its operands, which is `None` for pointers.
    Binary(Operator, Option<Scalar>, Box<Code>, Box<Code>),
    Not(Box<Code>),
    /// A pointer as a number.
    Address(Box<Code>),
    /// An object that others still see is moved from, which leaves these pointers null.
    Vacated(Vec<MemberId>),
    /// To a type that cannot hold every value of the other, and whether it has fewer bits.
    Convert(Scalar, bool, Box<Code>),
    /// A number that is computed from these, in a way that does not matter.
    Computed(Vec<Code>),
    Call(Box<Call>),
    Delete(Box<Code>, Allocation),
    /// A pointer that a smart pointer will free in this way.
    Adopted(Box<Code>, Allocation),
    /// Runs a destructor or a copy at some time, on an object of no interest.
    Eventually(Callee),
    /// A lambda: the values that it captures, and its body, whose result is in this local variable.
    Closure(Vec<Code>, Box<Code>, u32),
    /// What a lambda is called with.
    Given,

    /// Gives the last one's value.
    Sequence(Vec<Code>),
    /// These local variables end with it.
    Scope(Range<u32>, Box<Code>),
    If(Box<[Code; 3]>),
    /// A condition, a body and a step.
    Loop(Box<[Code; 3]>),
    /// An iterator at an address, which from now on is at some item before its end.
    Advance(Box<Code>, Sort),
    /// Each statement has its labels, where `None` is `default`.
    Switch(Box<Code>, Scalar, Vec<(Vec<Option<i128>>, Code)>),
    /// With its handlers, and whether they catch everything.
    Try(Box<Code>, Vec<Code>, bool),
    /// The initialisation of a static, which the compiler guards.
    Once(Box<Code>),
    Return,
    Break,
    Continue,
    Throw,
    Abort,
    /// The body has paths that its code does not show, as it has with a `goto`.
    Irregular,
    /// A construct whose safety cannot be judged. It gives the value of the code in it.
    Doubtful(&'static str, Box<Code>),
    /// A construct whose effect is not known either, with its operands.
    Unknown(String, Vec<Code>),
}

#[derive(Clone)]
pub(crate) struct Call {
    pub callee: Callee,
    /// For a constructor, it is the object to make.
    pub object: Option<Operand>,
    pub arguments: Vec<Operand>,
    /// The address at which the result is made.
    pub into: Code,
    pub result: Sort,
}

#[derive(Clone)]
pub(crate) enum Callee {
    Direct(RoutineId),
    Virtual(RoutineId),
    /// A function of the C or C++ library, or a member of one of its classes. A constructor is [`CONSTRUCTOR`].
    Standard(String),
    /// The object is a lambda or a pointer to a function.
    Indirect,
}

pub(crate) const CONSTRUCTOR: &str = "(constructor)";

#[derive(Clone)]
pub(crate) struct Operand {
    pub address: Code,
    pub sort: Sort,
    pub passed: Passed,
}

impl Code {
    pub const NOTHING: Self = Self::Sequence(Vec::new());

    pub fn load(self, sort: Sort) -> Self {
        Self::Load(Box::new(self), sort)
    }

    pub fn store(self, value: Self, sort: Sort) -> Self {
        Self::Store(Box::new(self), Box::new(value), sort)
    }

    pub fn then(self, next: Self) -> Self {
        Self::Sequence(vec![self, next])
    }

    pub fn within(self) -> Self {
        Self::Within(Box::new(self))
    }

    pub fn doubtful(self, what: &'static str) -> Self {
        Self::Doubtful(what, Box::new(self))
    }

    pub fn choice(condition: Self, yes: Self, no: Self) -> Self {
        Self::If(Box::new([condition, yes, no]))
    }
}

impl Index<RoutineId> for Program {
    type Output = Routine;

    fn index(&self, id: RoutineId) -> &Routine {
        &self.routines[id.0]
    }
}

impl Index<MemberId> for Program {
    type Output = Member;

    fn index(&self, id: MemberId) -> &Member {
        &self.members[id.0 as usize]
    }
}

impl Index<StaticId> for Program {
    type Output = Static;

    fn index(&self, id: StaticId) -> &Static {
        &self.statics[id.0 as usize]
    }
}
