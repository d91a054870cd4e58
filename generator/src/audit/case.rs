//! One experiment, as a tree of the calls that make an object and then use it.

use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Case {
    pub call: Call,
    /// The index of the part of the call's result that is kept.
    pub part: Option<usize>,
    /// Calls on that object, whether they succeed or not.
    pub then: Vec<Call>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Call {
    /// An index into the catalogue.
    pub function: usize,
    pub arguments: Vec<Value>,
    /// All that was made for the call is freed after it, as far as the borrow checker allows.
    pub frees_arguments: bool,
    /// It has been seen to panic.
    pub panics: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Value {
    Number(i128),
    /// The bits of an `f64`.
    Float(u64),
    Text(Vec<u8>),
    /// Items or fields. An `Option` has none or one.
    List(Vec<Value>),
    Variant(usize, Box<Value>),
    Object(Box<Case>),
    /// The object that the call follows.
    This,
    /// The same object as an earlier argument.
    Same(usize),
    /// What an object becomes in a `Program`.
    Variable(usize),
}

impl Call {
    pub fn new(function: usize, arguments: Vec<Value>) -> Self {
        Self { function, arguments, frees_arguments: false, panics: false }
    }
}

impl Case {
    pub fn of(call: Call, part: Option<usize>) -> Self {
        Self { call, part, then: Vec::new() }
    }

    /// The object of one of a call's arguments, followed by that call.
    pub fn after(call: &Call, argument: usize) -> Option<Self> {
        let mut call = call.clone();
        let Value::Object(mut case) = std::mem::replace(&mut call.arguments[argument], Value::This) else {
            return None;
        };
        case.then.push(call);
        Some(*case)
    }

    /// The calls of its own, not those that make their arguments.
    pub fn own_calls(&self) -> impl DoubleEndedIterator<Item = &Call> {
        [&self.call].into_iter().chain(&self.then)
    }

    /// The calls that follow the making of an object, in it and in its arguments.
    pub fn sequels(&self) -> Vec<&Call> {
        let objects = self.own_calls().flat_map(|call| &call.arguments).flat_map(Value::objects);
        objects.flat_map(Self::sequels).chain(&self.then).collect()
    }

    /// All its calls, in the order in which they run.
    pub fn calls(&self) -> Vec<&Call> {
        let mut calls = Vec::new();
        for call in self.own_calls() {
            calls.extend(call.arguments.iter().flat_map(Value::objects).flat_map(Self::calls));
            calls.push(call);
        }
        calls
    }
}

impl Value {
    pub const NOTHING: Self = Self::List(Vec::new());

    /// The outermost objects in it.
    pub fn objects(&self) -> Vec<&Case> {
        match self {
            Self::Object(case) => vec![case],
            Self::List(items) => items.iter().flat_map(Self::objects).collect(),
            Self::Variant(_, value) => value.objects(),
            _ => Vec::new(),
        }
    }

    /// The variables in it.
    pub fn variables(&self) -> Vec<usize> {
        match self {
            Self::Variable(variable) => vec![*variable],
            Self::List(items) => items.iter().flat_map(Self::variables).collect(),
            Self::Variant(_, value) => value.variables(),
            _ => Vec::new(),
        }
    }
}
