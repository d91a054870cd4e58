//! One Rust function, and how it reaches C++.

use super::call::{Call, Precondition};
use super::docs::{Docs, Note};
use super::hazard::{Hazard, Unread};
use crate::passing::{Needs, OnFailure, Setting, Way};
use crate::preset::{Gate, Status, Turn};
use crate::rust::{Known, Life, Path, RustType};

#[derive(Clone)]
pub(crate) struct Callable {
    /// The same from run to run, for the name lock and for rejections.
    pub key: String,
    pub name: String,
    pub public: bool,
    pub docs: Docs,
    pub receiver: Option<Receiver>,
    pub parameters: Vec<Parameter>,
    pub result: Option<Way>,
    pub route: Route,
    pub preconditions: Vec<Precondition>,
    pub status: Option<Status>,
    pub on_failure: OnFailure,
    pub noexcept: bool,
    /// It is `unsafe` if it has any.
    pub hazards: Vec<Hazard>,
    pub grounds: Grounds,
    pub protection: Protection,
    /// The other forms in which it is offered, each with the suffix of its name.
    pub variants: Vec<(&'static str, Callable)>,
    /// It is such a form, and calls the other's shim.
    pub shares_shim: bool,
    /// Its signature uses `'a`.
    pub lifetime: bool,
    /// Its result borrows the context of its arguments, and none of them.
    pub borrows_context: bool,
    /// The result takes over the shim's temporaries.
    pub attaches: bool,
    pub anchor: Option<Anchor>,
    /// The result's memory is zeroed first.
    pub zeroes: bool,
    pub gate: Gate,
}

/// An object that lasts until those which were made with it have been destroyed.
#[derive(Clone, Copy)]
pub(crate) struct Anchor {
    /// The index of its out parameter, unless it is the result.
    pub whole: Option<usize>,
    /// The same for the list of the others.
    pub parts: usize,
}

/// Why a function with no hazards is safe.
#[derive(Clone, Default, PartialEq)]
pub(crate) enum Grounds {
    /// It runs none of the library's code.
    #[default]
    Declarations,
    Body,
    /// A `trust` rule vouches for this code.
    Trust(Unread),
    /// A `safe` rule says so, in these words.
    Rule(String),
}

/// What is done around a call.
#[derive(Clone, Default)]
pub(crate) struct Protection {
    /// It holds the lock for statics.
    pub locks: bool,
    /// The shared objects that it uses while it calls back, as in a [`Precondition`].
    pub occupies: Vec<Occupant>,
    /// Those that it changes, and that no call further up may be using.
    pub needs_vacant: Vec<Occupant>,
    /// Rust takes this turn, and the shim does the rest.
    pub turn: Turn,
    /// Each makes an object that lives during the call.
    pub guards: Vec<Precondition>,
    /// It is evaluated in place of the call, which it may have as `{call}`.
    pub replacement: Option<Precondition>,
}

/// The receiver, or else the parameter of this name.
pub(crate) type Occupant = Option<String>;

/// How a Rust function does its work.
#[derive(Clone)]
pub(crate) enum Route {
    Shim(Call),
    /// It calls a C function, which may return this status `code`.
    Symbol {
        symbol: Symbol,
        code: Option<Way>,
    },
    Field {
        offset: u64,
        access: FieldAccess,
    },
    /// It makes a value whose every byte is zero.
    Zeroed,
}

#[derive(Clone)]
pub(crate) struct Symbol {
    pub name: String,
    /// The feature whose libraries have it, unless the preset's own do.
    pub feature: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FieldAccess {
    Read,
    Lend,
    Write,
}

#[derive(Clone)]
pub(crate) struct Receiver {
    pub class: RustType,
    /// The class in C++, with the method's `const`.
    pub cpp: String,
    pub by: SelfBy,
}

#[derive(Clone, Copy)]
pub(crate) enum SelfBy {
    Value,
    /// The owner of an opaque object, which Rust allows only as an ordinary parameter.
    Owner,
    Shared(Life),
    Exclusive(Life),
}

#[derive(Clone)]
pub(crate) struct Parameter {
    pub name: String,
    pub way: Way,
    pub role: Role,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Role {
    In,
    /// Converted, and passed as a const reference.
    Constant,
    /// Declared in the type in which a callback receives it.
    Forwarded,
    /// It has a default, and is set by name.
    Named(Setting),
    /// A local of this C++ type, which becomes part of the result.
    Out {
        cpp: String,
        pointer: bool,
    },
}

/// A bound function that a trait's method calls.
#[derive(Clone)]
pub(crate) struct Delegate {
    pub path: Path,
    pub on_failure: OnFailure,
    pub gate: Gate,
}

impl Delegate {
    /// For a function of the class or module `owner`.
    pub fn to(owner: &Path, callable: &Callable) -> Self {
        Self { path: owner.join(&callable.name), on_failure: callable.on_failure, gate: callable.gate }
    }
}

impl Receiver {
    /// Its type as an ordinary parameter.
    pub fn ty(&self) -> RustType {
        match self.by {
            SelfBy::Value => self.class.clone(),
            SelfBy::Owner => Known::Owned.of(self.class.clone()),
            SelfBy::Shared(life) => self.class.clone().shared(life),
            SelfBy::Exclusive(life) => self.class.clone().reference(life, true),
        }
    }
}

impl Parameter {
    pub fn is_out(&self) -> bool {
        matches!(self.role, Role::Out { .. })
    }
}

impl Callable {
    /// One that takes and gives nothing, and cannot throw unless a passing does. It is named later.
    pub fn new(key: String, route: Route) -> Self {
        Self {
            key,
            name: String::new(),
            public: true,
            docs: Docs::default(),
            receiver: None,
            parameters: Vec::new(),
            result: None,
            route,
            preconditions: Vec::new(),
            status: None,
            on_failure: OnFailure::Panic,
            noexcept: true,
            hazards: Vec::new(),
            grounds: Grounds::default(),
            protection: Protection::default(),
            variants: Vec::new(),
            shares_shim: false,
            lifetime: false,
            borrows_context: false,
            attaches: false,
            anchor: None,
            zeroes: false,
            gate: Gate::default(),
        }
    }

    pub fn shim(key: String, call: Call) -> Self {
        Self::new(key, Route::Shim(call))
    }

    pub fn on(self, receiver: Receiver) -> Self {
        Self { receiver: Some(receiver), ..self }
    }

    pub fn taking(mut self, name: &str, way: Way) -> Self {
        self.parameters.push(Parameter { name: name.to_owned(), way, role: Role::In });
        self
    }

    pub fn giving(self, way: Way) -> Self {
        Self { result: Some(way), ..self }
    }

    /// What its docs say of its checks and its protection.
    pub fn notes(&self) -> Vec<Note> {
        let Protection { locks, turn, replacement, .. } = &self.protection;
        let checks = self.preconditions.iter().map(|condition| Note::Checks(condition.text.clone()));
        let replaced = replacement.iter().map(|code| Note::Replaced(code.text.clone()));
        let locking = [locks.then_some(Note::Locks), (*turn == Turn::Write).then_some(Note::RunsAlone)];
        checks.chain(replaced).chain(locking.into_iter().flatten()).collect()
    }

    /// The parameters that Rust passes.
    pub fn inputs(&self) -> impl Iterator<Item = &Parameter> {
        self.parameters.iter().filter(|parameter| !parameter.is_out())
    }

    /// The parameters that are set by name, with how each is kept.
    pub fn settings(&self) -> impl Iterator<Item = (&String, &Setting)> {
        self.parameters
            .iter()
            .filter_map(|it| if let Role::Named(how) = &it.role { Some((&it.name, how)) } else { None })
    }

    pub fn takes_raw_pointer(&self) -> bool {
        self.inputs().any(|parameter| parameter.way.sent().has(Needs::RAW))
    }

    /// Whether a raw pointer goes in or comes out.
    pub fn has_raw_pointer(&self) -> bool {
        let gives = self.result.as_ref().is_some_and(|way| matches!(way.result(), RustType::Pointer { .. }));
        gives || self.takes_raw_pointer()
    }

    /// What it returns on success.
    pub fn yields(&self) -> Vec<&Way> {
        let outs = self.parameters.iter().filter(|parameter| parameter.is_out());
        self.result.iter().chain(outs.map(|parameter| &parameter.way)).collect()
    }

    pub fn success_type(&self) -> RustType {
        match &self.yields()[..] {
            [only] => only.result(),
            all => RustType::Tuple(all.iter().map(|way| way.result()).collect()),
        }
    }

    pub fn result_type(&self) -> RustType {
        self.on_failure.wrap_type(self.success_type())
    }
}
